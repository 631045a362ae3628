"""Text for users: written once in English, and put into their language as late as possible."""

from webapp.text.catalogue import LANGUAGES, catalogue, known_language
from webapp.text.message import (
    ANY_NOTATION,
    ExplainedError,
    Message,
    Notated,
    Rendered,
    Renderings,
    msg,
    msgn,
    render_all,
)
from webapp.text.refusal import Refusal

__all__ = [
    "ANY_NOTATION",
    "LANGUAGES",
    "ExplainedError",
    "Message",
    "Notated",
    "Refusal",
    "Rendered",
    "Renderings",
    "catalogue",
    "known_language",
    "msg",
    "msgn",
    "render_all",
]
