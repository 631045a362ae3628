"""The languages on offer, and their translations."""

import gettext
import io
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
_TRADITIONAL_REGIONS = {"tw", "hk", "mo"}


def known_language(tag: str | None) -> str | None:
    """Return the language on offer that a tag such as `zh-TW` or `en_GB` asks for."""
    language, *rest = (tag or "").replace("_", "-").lower().split("-")
    if language != "zh":
        return "en" if language == "en" else None
    traditional = "hant" in rest or ("hans" not in rest and _TRADITIONAL_REGIONS & set(rest))
    return "zh-Hant" if traditional else "zh-Hans"


def catalogue_path(language: str) -> Path:
    return Path(__file__).parent / "catalogues" / f"{language}.po"


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compile a catalogue in memory, so that there is no built copy to go stale."""
    if language == "en":
        return gettext.NullTranslations()
    # Imported here so that a command run in English does not pay for Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(catalogue_path(language).read_bytes())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
