"""Analyses an input: who stands better in each position, what to play, and what is proved."""

from collections.abc import Mapping

from webapp.analysis.sentences import describe_findings
from webapp.checker.checking import Checked, check_each, require_language, require_seconds
from webapp.checker.report import AnalysedLine, Analysis
from webapp.checker.solving import of_finished_game
from webapp.checker.spelling import spell_line
from webapp.engines.analysts import ANALYSTS
from webapp.engines.estimates import Findings
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.searching import MOST_LINES
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.games.registry import GAMES, side_names
from webapp.text import ExplainedError, msg


def require_lines(lines: int) -> None:
    if type(lines) is not int or not 1 <= lines <= MOST_LINES:
        raise ExplainedError(msg("lines must be from 1 to {most}.", most=MOST_LINES))


def analyse(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    seconds: float = 2,
    *,
    lines: int = 1,
    engine: str | None = None,
    engine_options: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> list[Analysis]:
    """Search each position in an input for up to `seconds`. `engine` is a UCI engine's command."""
    require_seconds(seconds)
    require_lines(lines)
    resources = Resources(EngineCommand.of(engine, engine_options))
    language, found = require_language(language), check_each(text, game, k, encoding)
    return [analysis_of(each, seconds, lines, language, resources) for each in found]


def analysis_of(
    checked: Checked, seconds: float, lines: int, language: str, resources: Resources
) -> Analysis:
    record, judged = checked.document.record, checked.judgement
    analysis = Analysis(game=checked.document.game, faults=checked.said_faults(language))
    if not (record and judged):
        return analysis
    analysis.position, analysis.to_move = judged.position, judged.to_move
    if not (outcome := checked.searchable_outcome):
        return analysis
    sentences = judged.summary
    if outcome.over:
        found = Findings(of_finished_game(outcome, judged.to_move))
    else:
        analyst = ANALYSTS[record.game]
        position = analyst.position_after(record.setup, record.moves_to(checked.path))
        found = analyst.analyse(position, resources.limit(seconds), lines, resources)
        if record.game in GAMES:
            names = side_names(record.game, record.setup, judged.to_move)
            sentences = describe_findings(found, *names)
    proof, info = found.proof, found.info
    analysis.summary = [sentence.render(language) for sentence in sentences]
    analysis.value, analysis.awaits_table = proof.value, proof.awaits_table
    analysis.win_in = proof.moves if proof.value == "win" else None
    analysis.lost_in = proof.moves if proof.value == "loss" else None
    if info:
        analysis.best, analysis.score = info.best, found.score
        analysis.engine, analysis.depth = info.engine, info.depth
        analysis.lines = [
            AnalysedLine(moves, score, spell_line(record.game, judged.setup, moves))
            for moves, score in info.lines
        ]
    return analysis
