"""A report's board as SVG: for downloads, and for the page where there is no script."""

from html import escape

from webapp.checker import study
from webapp.checker.report import Report
from webapp.formats.detection import GAME_NAMES
from webapp.formats.pictures import boards, capture
from webapp.formats.pictures.shapes import WOOD, tag

_PAINTERS = {"xiangqi": boards.xiangqi, "tictactoe": boards.tictactoe, "capture": capture.paint}


def draw(report: Report, language: str, notation: str, *, standalone: bool = False) -> str:
    marked = {cell: kind for kind, cells in report.marks.items() for cell in cells}
    marked |= {cell: "fault" for fault in report.faults for cell in fault.cells}
    width, height, elements = _PAINTERS[report.game or ""](report, marked)
    if report.game == "xiangqi":
        elements.insert(0, boards.xiangqi_labels(notation))
    # The position rides along, so that the checker can read its own pictures.
    note = tag("desc", escape(_position_text(report)), id="position") if standalone else ""
    wood = tag("rect", width=width, height=height, rx=min(width, height) // 50, fill=WOOD)
    return tag(
        "svg",
        "".join([note, wood, *elements]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=escape(GAME_NAMES[report.game or ""].render(language)),
    )


def _position_text(report: Report) -> str:
    if report.game != "tictactoe":
        return report.position or ""
    return study.write(Report(game=report.game, position=report.position, k=report.k), as_file=True)
