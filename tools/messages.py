"""Brings the catalogues up to date with the texts in the code: python -m tools.messages

New texts appear with an empty translation, and the tests fail until it is filled in.
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from webapp.text.catalogue import LANGUAGES, catalogue_path
from webapp.web.site.assets import texts_in_script

ROOT = Path(__file__).parents[1]
_KEYWORDS = {"msg": None, "msgn": (1, 2), "_": None}

MessageId = str | tuple[str, ...]


def _texts_in(path: Path) -> list[MessageId]:
    if path.suffix == ".js":
        return [*texts_in_script(path.read_text(encoding="utf-8"))]
    method = "python" if path.suffix == ".py" else "jinja2"
    found = extract_from_file(method, path, _KEYWORDS, options={"silent": "false"})
    return [text for _, text, _, _ in found]


def texts() -> dict[MessageId, set[str]]:
    """Each text for users, with the files that hold it."""
    found: dict[MessageId, set[str]] = {}
    for pattern in ("webapp/**/*.py", "templates/**/*.html", "static/js/**/*.js"):
        for path in sorted(ROOT.glob(pattern)):
            for text in _texts_in(path):
                found.setdefault(text, set()).add(path.relative_to(ROOT).as_posix())
    return found


def load(language: str) -> Catalog:
    return read_po(io.BytesIO(catalogue_path(language).read_bytes()))


def update(language: str) -> None:
    old = load(language)
    new = Catalog(old.locale, project="Qipan", charset="utf-8", fuzzy=False)
    for text, files in texts().items():
        known = old.get(text if isinstance(text, str) else text[0])
        new.add(
            text, known.string if known else None, locations=[(name, 0) for name in sorted(files)]
        )
    body = io.BytesIO()
    write_po(body, new, width=0, omit_header=True, include_lineno=False)
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {language.replace("-", "_")}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        '"Plural-Forms: nplurals=1; plural=0;\\n"\n\n'
    )
    catalogue_path(language).write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    for each in LANGUAGES.keys() - {"en"}:
        update(each)
