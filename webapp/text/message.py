"""A sentence and its parameters, not yet in any language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from webapp.text.catalogue import LANGUAGES, catalogue

ANY_NOTATION = "any"  # The key of a name that is the same in every notation.
_HAN = "[\u4e00-\u9fff]"


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    params: Mapping[str, object]
    plural: str | None = None
    count: int = 1

    def render(self, language: str = "en", notation: str = "iccs") -> str:
        translations = catalogue(
            language if self.text else "en"
        )  # gettext keeps "" for its header.
        if self.plural is None:
            template = translations.gettext(self.text)
        else:
            template = translations.ngettext(self.text, self.plural, self.count)
        words = {name: _render(value, language, notation) for name, value in self.params.items()}
        for name, value in self.params.items():
            if isinstance(value, Notated) and not words[name].isascii():
                # Chinese has spaces around `h2`, but not around 五路.
                template = re.sub(
                    rf"(?<={_HAN}) (?={{{name}}})|(?<={{{name}}}) (?={_HAN})", "", template
                )
        return template.format_map(words)

    def __str__(self) -> str:
        return self.render()


Renderings = dict[str, str]  # By language, or by language and notation where that differs.


def render_all(message: Message) -> Renderings:
    """For a message that is kept where its reader's language is not known."""
    texts = {language: message.render(language) for language in LANGUAGES}
    for language in LANGUAGES:
        for notation in ("wxf", "zh-Hant" if language == "zh-Hant" else "zh-Hans"):
            if (text := message.render(language, notation)) != texts[language]:
                texts[f"{language} {notation}"] = text
    return texts


@dataclass(frozen=True, slots=True)
class Rendered(Message):
    """A message that was kept. Its `params` are its renderings."""

    @classmethod
    def of(cls, renderings: Mapping[str, str]) -> "Rendered":
        return cls("", renderings)

    def render(self, language: str = "en", notation: str = "iccs") -> str:
        return str(self.params.get(f"{language} {notation}") or self.params.get(language, ""))


@dataclass(frozen=True, slots=True)
class Notated:
    """A parameter, such as a move or a point, whose name depends on the reader's notation."""

    plain: str
    by_notation: Mapping[str, Message | str]

    def spelt(self, notation: str) -> Message | str:
        return self.by_notation.get(notation) or self.by_notation.get(ANY_NOTATION, self.plain)


def _render(value: object, language: str, notation: str) -> str:
    if isinstance(value, Notated):
        value = value.spelt(notation)
    if isinstance(value, Message):
        return value.render(language, notation)
    if isinstance(value, list | tuple):
        items = [_render(item, language, notation) for item in value]
        separator = "; " if any(", " in item for item in items) else ", "
        return (separator if language == "en" else "、").join(items)
    return str(value)


def msg(text: str, /, **params: object) -> Message:
    """Mark a text for translation. A parameter may be another message, or a list."""
    return Message(text, params)


def msgn(singular: str, plural: str, n: int, /, **params: object) -> Message:
    return Message(singular, {"n": n, **params}, plural, n)


class ExplainedError(ValueError):
    """An error whose cause can be told to a user in their language."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
