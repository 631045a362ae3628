"""python -m tools.pictures: `train` remakes the reader's weights, and `measure` tests them.

Both take the folder that `tools/pictures/fetch-fonts` fills. Training needs PyTorch.
`stones` tests the reader of five in a row, which has no weights.
"""

from pathlib import Path

import click

from tools.pictures.glyphs import load_families
from tools.pictures.samples import write_part
from tools.pictures.stones import HELD_OUT, screenshot
from webapp.checker import check
from webapp.vision.network import WEIGHTS

_BOARDS_IN_A_PART = 500
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("fonts", type=_FOLDER)
@click.argument("work", type=_FOLDER)
@click.option("--parts", default=20, help=f"Files of {_BOARDS_IN_A_PART} boards to draw.")
@click.option("--passes", default=8)
def train(fonts: Path, work: Path, parts: int, passes: int) -> None:
    """Draw boards and fit the network. It goes on from what WORK holds."""
    from tools.pictures import training

    work.mkdir(exist_ok=True)
    paths = [work / f"part-{number}.npz" for number in range(parts)]
    if missing := [path for path in paths if not path.exists()]:
        families = load_families(fonts / "training")
        for path in missing:
            write_part(path, families, _BOARDS_IN_A_PART)
    training.train(paths, passes, work / "checkpoint.pt", WEIGHTS)


@main.command()
@click.argument("fonts", type=_FOLDER)
@click.option("--pictures", default=300)
@click.option("--keep", type=_FOLDER, help="Where to save the pictures that were misread.")
def measure(fonts: Path, pictures: int, keep: Path | None) -> None:
    """Read whole pictures, drawn in the fonts that training never saw."""
    from tools.pictures import measuring

    click.echo(measuring.measure(load_families(fonts / "held-out"), pictures, keep))


@main.command()
@click.option("--pictures", default=50, help="Of each style.")
def stones(pictures: int) -> None:
    """Read boards of stones, drawn in the styles that the reader was not tuned on."""
    for name, style in HELD_OUT.items():
        drawn = (screenshot(style, f"{name}{number}") for number in range(pictures))
        right = sum(check(data)[0].position == position for data, position in drawn)
        click.echo(f"{name}: {right} of {pictures}")


if __name__ == "__main__":
    main()
