"""The list of all of a visitor's games, and its download."""

import re
from functools import partial

from flask import Blueprint, Response, render_template, request

from webapp.store.lists import Cursor
from webapp.text import ExplainedError, msg
from webapp.usecases import history
from webapp.web.http.bodies import download
from webapp.web.http.visitors import language, spend, visitor
from webapp.web.services import services

blueprint = Blueprint("history", __name__, url_prefix="/games")
PAGE_SIZE = 30
_SCAN_LIMIT = 400


def _filter() -> history.GameFilter:
    if (kind := request.args.get("game") or None) not in (None, *history.KINDS):
        raise ExplainedError(msg("The game must be one of: {games}.", games=list(history.KINDS)))
    result = request.args.get("result", "")
    query = request.args.get("q", "")
    return history.GameFilter(kind, result, query.strip(), language())


@blueprint.get("")
def page() -> str:
    spend("histories")
    wanted = _filter()
    after = re.fullmatch("([0-9]{1,15})-([a-z0-9]{1,32})", request.args.get("after", ""))
    cursor = Cursor(int(after[1]), after[2]) if after else Cursor()
    store = services().registry.store
    games = store.lists.history(visitor(), cursor)
    found = history.page_of(games, partial(wanted.accepts, store), PAGE_SIZE, _SCAN_LIMIT)
    return render_template(
        "history.html",
        page=found,
        openings={game.terms.id: history.opening_of(store, game) for game in found.games},
        wanted=wanted,
        kinds=history.KINDS,
        results=[(code, name.render(language())) for code, name in history.RESULTS.items()],
        is_first=not after,
    )


@blueprint.get("/download")
def save() -> Response:
    spend("downloads")
    records = history.write_games(services().registry.store, visitor(), _filter())
    return download(records, "qipan-games.pgn")
