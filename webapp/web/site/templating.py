"""What every template can use."""

import math
import time
from datetime import timedelta
from functools import lru_cache

from babel.dates import format_date, format_timedelta
from flask import Flask

from webapp.clubs.members import LONGEST_TITLE
from webapp.games.registry import GAMES, RULES
from webapp.match.terms import TimeControl
from webapp.text import LANGUAGES, Message, msg, msgn
from webapp.text.user_input import MAX_NAME
from webapp.web.http import visitors
from webapp.web.server.addresses import is_loopback
from webapp.web.services import services
from webapp.web.site import assets, links


def _say(message: Message) -> str:
    return message.render(visitors.language())


def _translate(text: str, /, **params: object) -> str:
    return _say(Message(text, params)) if params else _fixed_text(text, visitors.language())


@lru_cache(maxsize=4096)
def _fixed_text(text: str, language: str) -> str:
    return Message(text, {}).render(language)


def _ago(instant: int) -> str:
    return _minutes_ago(max(round((time.time() - instant / 1000) / 60), 1), visitors.language())


@lru_cache(maxsize=1024)
def _minutes_ago(minutes: int, language: str) -> str:
    since = timedelta(minutes=-minutes)
    locale = language.replace("-", "_")
    return format_timedelta(since, granularity="minute", add_direction=True, locale=locale)


def _time_left(milliseconds: int) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    hours, minutes = divmod(milliseconds // 60_000, 60)
    if hours >= 24:
        return _say(msg("{days}d {hours}h left", days=hours // 24, hours=hours % 24))
    return _say(msg("{hours}h {minutes}m left", hours=hours, minutes=minutes))


def _time_control(clock: TimeControl) -> str:
    if clock.days:
        return _say(msgn("{n} day a move", "{n} days a move", clock.days))
    minutes, seconds = divmod(clock.initial // 1000, 60)
    initial = f"{minutes}:{seconds:02}" if seconds else str(minutes)
    named = f"{initial}+{clock.increment / 1000:g}"
    if not clock.per_move:
        return named
    return _say(
        msg("{clock}, at most {n} s a move", clock=named, n=math.ceil(clock.per_move / 1000))
    )


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        say=_say,
        notated=lambda move: Message("{move}", {"move": move}).render(
            visitors.language(), visitors.notation()
        ),
        day=lambda day: format_date(day, locale=visitors.language().replace("-", "_")),
        ago=_ago,
        time_control=_time_control,
        as_time_left=_time_left,
    )
    app.jinja_env.globals.update(
        _=_translate,
        asset=assets.asset,
        stylesheet=assets.stylesheet,
        modules=assets.modules,
        language=visitors.language,
        preference=visitors.preference,
        notation=visitors.notation,
        nickname=visitors.remembered_nickname,
        is_loopback=is_loopback,
        qr_code=links.qr_code,
        settings=lambda: services().settings,
        GAMES=GAMES,
        RULES=RULES,
        LANGUAGES=LANGUAGES,
        MAX_NAME=MAX_NAME,
        LONGEST_TITLE=LONGEST_TITLE,
    )
