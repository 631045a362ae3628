"""Analyses an input: who stands better in each position, what to play, and what is proved."""

from collections.abc import Mapping

from webapp.analysis.searching import evaluate
from webapp.checker.checking import records_in, require_language, require_seconds
from webapp.checker.report import AnalysedLine, Analysis
from webapp.checker.solving import fill_in
from webapp.engines.choice import EngineChoice
from webapp.engines.evaluation import Evaluation
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.searching import MOST_LINES
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.records.record import Record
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
    rule: str | None = None,
) -> list[Analysis]:
    """Search each position in an input for up to `seconds`. `engine` is a UCI engine's command."""
    require_seconds(seconds)
    require_lines(lines)
    resources = Resources(EngineChoice(EngineCommand.of(engine, engine_options)))
    language = require_language(language)
    found = records_in(text, game, k, encoding, rule)
    return [analysis_of(each, seconds, lines, language, resources) for each in found]


def analysis_of(
    record: Record, seconds: float, lines: int, language: str, resources: Resources
) -> Analysis:
    limit = resources.limit(seconds)
    is_due = record.is_searchable
    found = evaluate(record, limit, resources, lines=lines) if is_due else None
    return report_evaluation(record, found, language)


def report_evaluation(record: Record, found: Evaluation | None, language: str) -> Analysis:
    fill_in(analysis := Analysis(), record, found, language)
    if found and found.lines:
        analysis.best, analysis.score = found.best, found.score
        analysis.engine, analysis.depth = found.engine, found.depth
        spell = record.spell_line
        analysis.lines = [AnalysedLine(moves, score, spell(moves)) for moves, score in found.lines]
    return analysis
