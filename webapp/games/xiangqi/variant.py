"""Xiangqi, by the World Xiangqi Federation's rules."""

from webapp.games.drawing import Drawing, Marked, View
from webapp.games.judgement import Judgement
from webapp.games.names import Name
from webapp.games.variant import Setup, Variant
from webapp.games.xiangqi.drawing import paint
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.games.xiangqi.legality import find_faults
from webapp.games.xiangqi.notation.moves import DIALECTS, parse
from webapp.games.xiangqi.odds import ODDS, position_at_odds
from webapp.games.xiangqi.openings.ecco import NAMED_PLIES, code_of
from webapp.games.xiangqi.openings.names import ecco_names
from webapp.games.xiangqi.pieces import SIDE_NAMES, SIDES
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.text import msg

_FORMATS = {"iccs": "ICCS", "wxf": "WXF", "zh-Hans": "Chinese", "zh-Hant": "Chinese"}


class Xiangqi(Variant):
    key = game = engine = "xiangqi"
    name = msg("Xiangqi")
    sides, side_names = SIDES, SIDE_NAMES
    usual_start = START
    named_plies, opening_tag = NAMED_PLIES, "ECCO"
    has_spellings = True
    file_suffix = "pgn"
    other_formats = ("xqf",)
    odds = ODDS

    def prepare(self, asked: Setup) -> Setup:
        return Setup() if asked.position is None else Setup(parse_fen(asked.position).fen)

    def start_at_odds(self, odds: str) -> str:
        return position_at_odds(odds)

    def first_ply(self, start: str) -> int:
        layout = parse_fen(start)
        return 2 * (layout.number - 1) + layout.side

    def opening_of(self, start: str, moves: list[str]) -> Name | None:
        is_usual = moves and start.split()[:2] == START.split()[:2]
        return ecco_names()[code_of(moves)] if is_usual else None

    def judge_start(self, start: str) -> Judgement:
        layout = parse_fen(start)
        judged = Judgement(start, SIDES[layout.side], find_faults(layout))
        for fault in judged.faults:
            if fault.code == "idle_side_in_check":
                *attackers, general = fault.cells
                judged.winning_moves = [origin + general for origin in attackers]
        return judged

    def begin(self, start: str) -> XiangqiPlay:
        return XiangqiPlay(start)

    def tags(self, start: str, notation: str) -> dict[str, str]:
        return {"Game": "Chinese Chess", "Format": _FORMATS[notation], "FEN": parse_fen(start).fen}

    def write_move(self, move: str) -> str:
        return f"{move[:2]}-{move[2:]}".upper()

    def write_unplayed(self, text: str) -> str | None:
        is_move = text == text.strip() and any(parse(text, each) for each in DIALECTS)
        return text if is_move else None

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        return paint(judged.position, marked, view)
