"""python -m tools.train FOLDER: play, fit, and repeat. It goes on from what the folder holds.

A first phase learns from piece values alone. A second refines its last network with far more
games, which are searched less deep. The last file in FOLDER/refined is the result.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from tools.train.fitting import Arrays, fit, material_only
from tools.train.self_play import play

_PART = 50_000  # Samples in a file.


class _Generation(NamedTuple):
    nodes: int  # For each move.
    parts: int
    epochs: int
    rate: float


class _Phase(NamedTuple):
    generations: list[_Generation]
    kept_share: float  # Of the samples so far, the newest.
    refits_start: bool  # Else each generation's fit goes on from the one before.


# An early network soon outgrows its games, so those generations are short.
_EARLY = [_Generation(300 + 40 * n, min(n + n % 2, 12), 3, 0.002) for n in range(1, 16)]
_LEARNING = _Phase([*_EARLY, _Generation(1200, 48, 2, 0.001)], 0.7, refits_start=False)
# Going on from the last fit would pass over the same samples again, and overfit them.
_REFINING = _Phase([_Generation(400, 76, 2, 0.001)] * 3, 1, refits_start=True)


def _save(weights: Arrays, path: Path) -> None:
    np.savez_compressed(path.with_name("unfinished.npz"), allow_pickle=False, **weights)
    path.with_name("unfinished.npz").replace(path)


def _play_part(weights: Path, nodes: int, path: Path) -> None:
    if not path.exists():
        unfinished = path.with_name(f"unfinished-{path.name}")
        np.save(unfinished, play(weights, _PART, nodes, seed=path.name))
        unfinished.replace(path)


def _weights(folder: Path, number: int) -> Path:
    return folder / f"weights-{number:02}.npz"


def _parts(phase: _Phase, folder: Path, number: int) -> list[Path]:
    count = phase.generations[number - 1].parts
    return [folder / f"samples-{number:02}-{part:02}.npy" for part in range(count)]


def _next_generation(phase: _Phase, folder: Path, number: int, processes: int) -> float:
    nodes, parts, epochs, rate = phase.generations[number - 1]
    parent = _weights(folder, number - 1)
    paths = _parts(phase, folder, number)
    with ProcessPoolExecutor(processes) as pool:
        list(pool.map(_play_part, [parent] * parts, [nodes] * parts, paths))
    played = [path for n in range(1, number + 1) for path in _parts(phase, folder, n)]
    kept = played[int(len(played) * (1 - phase.kept_share)) :]
    samples = np.concatenate([np.load(path) for path in kept])
    start = np.load(_weights(folder, 0) if phase.refits_start else parent)
    weights, error = fit(dict(start), samples, epochs, rate)
    _save(weights, _weights(folder, number))
    return error


def _run(phase: _Phase, start: Arrays, folder: Path, processes: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if not (first := _weights(folder, 0)).exists():
        _save(start, first)
    if not all(np.array_equal(start[name], kept) for name, kept in np.load(first).items()):
        raise click.ClickException(f"{folder} holds a run from another start. Name a new folder.")
    for number in range(1, len(phase.generations) + 1):
        if not (made := _weights(folder, number)).exists():
            began = time.monotonic()
            error = _next_generation(phase, folder, number, processes)
            print(f"{made}: error {error:.5f}, {time.monotonic() - began:.0f} s", flush=True)
    return _weights(folder, len(phase.generations))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A network to refine, in place of the first phase.",
)
@click.option("--processes", default=2, show_default=True)
def main(folder: Path, start: Path | None, processes: int) -> None:
    start = start or _run(_LEARNING, material_only(), folder, processes)
    _run(_REFINING, dict(np.load(start)), folder / "refined", processes)


if __name__ == "__main__":
    main()
