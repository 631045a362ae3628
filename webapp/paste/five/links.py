"""The links that gomocalc shares, which end in the moves: `https://www.gomocalc.com/#/h8i9h9`."""

import re
from collections.abc import Iterator

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.paste.five import movetext
from webapp.paste.pasted_text import PastedText
from webapp.records.written_tree import WrittenMove

_LINK = re.compile(r"(?i)(?:https?://)?(?:www\.)?gomocalc\.com[\w/]{0,20}#/((?:[a-z][0-9]{1,2})++)")


def read_links(source: PastedText) -> Iterator[WrittenRecord]:
    for link in _LINK.finditer(source.text):
        if not source.in_comment(link.start()):
            record = record_at(source, link.span())
            movetext.begin(record, movetext.size_to_hold(link[1]))
            for point in re.finditer("[A-Za-z][0-9]+", link[1]):
                record.tree.add(record.tree.main, WrittenMove(point[0], link.start()))
            yield record
