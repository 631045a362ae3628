"""Fuzzes the readers: python -m tools.fuzz SEED_FOLDER -max_total_time=600  (needs atheris)"""

import sys
from itertools import islice

import atheris

with atheris.instrument_imports(include=["webapp"]):
    from webapp.checker.adapters import ADAPTERS
    from webapp.checker.checking import Checked
    from webapp.checker.exporting import as_picture
    from webapp.games.drawing import View
    from webapp.paste.reading import Options, read_input


def try_input(data: bytes) -> None:
    """Nothing may raise, and whatever is read must read back the same."""
    for document in islice(read_input(data, Options()).documents(), 3):
        report = (checked := Checked.of(document)).report("en")
        if record := document.record:
            as_picture(checked, "en", View())
            (again,) = read_input(
                ADAPTERS[record.game].write(record), Options(record.game)
            ).documents()
            read_back = Checked.of(again).report("en")
            assert (read_back.position, len(read_back.variations)) == (
                report.position,
                len(report.variations),
            )


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
