"""The form for a new game, which the lobby and Analysis both have."""

import re

from flask import request

from webapp.games.registry import VARIANTS
from webapp.match.new_game import ClockRequest, NewGameRequest
from webapp.text import ExplainedError, msg
from webapp.web.http.bodies import whole_number
from webapp.web.http.visitors import nickname

_PRESET = re.compile(r"([0-9]{1,4})\+([0-9]{1,4})")


def _clock() -> ClockRequest | None:
    form = request.form
    kind = request.form.get("clock", "other")
    if preset := _PRESET.fullmatch(kind):
        return ClockRequest(60 * int(preset[1]), int(preset[2]))
    if kind == "days":
        return ClockRequest(days=whole_number(form, "days", msg("The time")) or 0)
    if kind != "other":
        return None
    minutes = whole_number(form, "minutes", msg("The time"))
    increment = whole_number(form, "increment", msg("The increment")) or 0
    per_move = whole_number(form, "per_move", msg("The time")) or None
    if per_move and not minutes:
        raise ExplainedError(msg("A limit for one move needs a clock. Give the minutes too."))
    if increment and not minutes:
        raise ExplainedError(msg("Seconds can be added only to a clock. Give the minutes too."))
    return ClockRequest(60 * minutes, increment, per_move=per_move) if minutes else None


def read_form() -> NewGameRequest:
    form = request.form
    opponent = request.form.get("opponent", "friend")
    asked = NewGameRequest(
        game=form.get("game", ""),
        size=whole_number(form, "size", msg("The board's size")),
        k=whole_number(form, "k", msg("The run length")),
        rule=form.get("rule") or None,
        side=form.get("side", "random"),
        public=opponent == "anyone",
        clock=_clock(),
        position=form.get("position"),
        computer=whole_number(form, "level") if opponent == "computer" else None,
        name="" if opponent == "local" else nickname(),
        local=opponent == "local",
        swap2=form.get("opening") == "swap2",
    )
    if (variant := VARIANTS.get(asked.game)) and variant.key != variant.game:
        asked.game = variant.game
        asked.rule = asked.rule or variant.rule_name
        asked.size = whole_number(form, "points", msg("The board's size"))
        asked.k = None
    if variant and variant.odds and form.get("odds"):
        asked.side, _, asked.odds = form["odds"].rpartition(" ")  # Such as "black horse".
    if asked.side in ("first", "second") and variant:
        first = variant.first_to_move(asked.position or variant.usual_start)
        asked.side = first if asked.side == "first" else variant.other(first)
    return asked
