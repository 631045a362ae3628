import re

import pytest

from tools import messages
from webapp.checker import check
from webapp.text import known_language


@pytest.fixture(scope="module")
def texts():
    return set(messages.texts())


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
def test_every_text_is_translated_with_its_parameters(language, texts):
    entries = [entry for entry in messages.load(language) if entry.id]
    assert {entry.id for entry in entries} == texts, "run python -m tools.messages"
    for entry in entries:
        english, chinese = (t if isinstance(t, str) else t[0] for t in (entry.id, entry.string))
        assert chinese, english
        assert not entry.fuzzy, english
        assert set(re.findall(r"\{\w+\}", chinese)) == set(re.findall(r"\{\w+\}", english)), english


@pytest.mark.parametrize(
    ("tag", "language"),
    [
        ("zh", "zh-Hans"),
        ("zh-CN", "zh-Hans"),
        ("zh_TW", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("fr", None),
    ],
)
def test_tags_map_by_script(tag, language):
    assert known_language(tag) == language


def test_sentences_change_with_the_language_and_codes_do_not():
    faults = [check("h0f1", language=tag)[0].faults[0] for tag in ("en", "zh-CN", "zh-TW")]
    assert {fault.code for fault in faults} == {"illegal_move"}
    assert [fault.message[-5:] for fault in faults] == ["t g0.", " 蹩马腿。", " 拐馬腳。"]


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
def test_the_glossary_is_followed(language):
    page = (messages.ROOT / "docs" / "chinese.md").read_text()
    rows = [[cell.strip() for cell in row.split("|")] for row in re.findall(r"^\| .*", page, re.M)]
    banned = [word for row in rows[1:] for word in row[4].split(", ") if word]
    if language == "zh-Hant":  # A mainland word that Taiwan would write with the same characters.
        banned += [row[2] for row in rows[1:] if row[2] != row[3] and "," not in row[2]]
    used = "\n".join("".join(entry.string) for entry in messages.load(language) if entry.id)
    assert len(banned) > 30
    assert [word for word in banned if word in used] == []
