"""Each ECCO code's name, from `names.tsv`."""

from functools import cache
from pathlib import Path

from webapp.games.names import Name
from webapp.text import LANGUAGES, Rendered


@cache
def ecco_names() -> dict[str, Name]:
    names = {}
    whole = list[str]()
    for line in Path(__file__).with_name("names.tsv").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        code, *texts = line.split("\t")
        if texts[0].startswith(":"):
            texts = [first + rest for first, rest in zip(whole, texts, strict=True)]
        else:
            whole = texts
        names[code] = Name(code, Rendered.of(dict(zip(LANGUAGES, texts, strict=True))))
    return names
