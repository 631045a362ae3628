"""Fuzzes the readers: python -m tools.fuzz SEED_FOLDER -max_total_time=600  (needs atheris)"""

import sys

import atheris

with atheris.instrument_imports(include=["webapp"]):
    from webapp.checker import check, study
    from webapp.formats.pictures import draw


def try_input(data: bytes) -> None:
    """Nothing may raise, and whatever is read must read back the same."""
    for report in check(data)[:3]:
        if report.position is not None:
            draw(report, "en", "iccs")
            again = check(study.write(report, as_file=True), report.game, report.k)
            assert [each.position for each in again] == [report.position]


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
