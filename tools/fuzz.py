"""Fuzzes the readers: python -m tools.fuzz SEED_FOLDER -max_total_time=600  (needs atheris)"""

import sys
from itertools import islice

import atheris

with atheris.instrument_imports(include=["webapp"]):
    from webapp.checker.exporting import as_picture
    from webapp.checker.reporting import report_on
    from webapp.formats.pgn import write_game
    from webapp.games.drawing import View
    from webapp.paste.options import Options
    from webapp.paste.reading import read_records


def try_input(data: bytes) -> None:
    """Nothing may raise, and whatever is read must read back the same."""
    for record in islice(read_records(data, Options()), 3):
        report = report_on(record, "en")
        if record.start:
            as_picture(record, "en", View())
            (again,) = read_records(write_game(record), Options(record.variant.game))
            read_back = report_on(again, "en")
            assert (read_back.position, len(read_back.variations)) == (
                report.position,
                len(report.variations),
            )


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
