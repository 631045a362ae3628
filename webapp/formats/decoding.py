"""From bytes to text."""

import codecs
import re
from collections.abc import Iterable

import chardet

from webapp.text import ExplainedError, msg

# By the name that a user gives: Python's codec, and the name to show.
ENCODINGS = {
    "utf-8": ("utf-8-sig", "UTF-8"),
    "gb18030": ("gb18030", "GB18030 (GBK, GB2312)"),
    "big5": ("cp950", "Big5"),
    "windows-1252": ("cp1252", "Windows-1252"),
    "utf-16": ("utf-16", "UTF-16"),
    "utf-16-le": ("utf-16-le", "UTF-16 LE"),
    "utf-16-be": ("utf-16-be", "UTF-16 BE"),
    "utf-32": ("utf-32", "UTF-32"),
}
_ALIASES = {"gbk": "gb18030", "gb2312": "gb18030", "cp936": "gb18030", "latin1": "cp1252"}
_ASCII_RUN = re.compile(rb"[\t-~]{6,}")
_NAMES = dict(ENCODINGS.values())


def codec_for(encoding: str) -> str:
    """Raises ExplainedError."""

    def plain(name: str) -> str:
        return name.lower().replace("-", "").replace("_", "")

    asked = _ALIASES.get(plain(str(encoding)), plain(str(encoding)))
    for name, (codec, _) in ENCODINGS.items():
        if asked in (plain(name), plain(codec)):
            return codec
    raise ExplainedError(msg("The encoding must be one of: {names}.", names=list(ENCODINGS)))


def guess_codec(data: bytes, among: Iterable[str] = ("ascii", "utf-8", *_NAMES)) -> str:
    """Long runs of ASCII, such as moves, are left out: they would drown two Chinese names."""
    telling = _ASCII_RUN.sub(lambda run: run[0][: 2 + len(run[0]) % 2] + run[0][-2:], data)
    candidates = [*among]
    found = chardet.detect(
        telling,
        include_encodings=candidates,
        compat_names=False,
        no_match_encoding="cp1252" if "cp1252" in candidates else candidates[0],
        empty_input_encoding=candidates[0],
    )
    return found["encoding"] or "utf-8"


class Decoder:
    """For a file in blocks. The first block that is not plain ASCII names the codec."""

    def __init__(self, codec: str | None) -> None:
        self.codec = codec
        self._decoder = codecs.getincrementaldecoder(codec or "ascii")("replace")

    def decode(self, block: bytes) -> str:
        """An empty block is the end."""
        if not self.codec and (not block.isascii() or b"\0" in block):
            self.codec = guess_codec(block)
            self._decoder = codecs.getincrementaldecoder(self.codec)("replace")
        return self._decoder.decode(block, not block)


def name_of_guess(codec: str) -> str | None:
    """None for one that is as good as certain."""
    names = _NAMES | {"big5hkscs": "Big5"}  # The detector names the widest form of Big5.
    return None if codec.startswith(("utf", "ascii")) else names.get(codec, codec)
