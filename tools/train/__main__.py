"""python -m tools.train FOLDER: play, fit, and repeat. It goes on from what the folder holds."""

import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import numpy as np

from tools.train.fitting import Arrays, fit, material_only
from tools.train.self_play import play

_PART = 50_000  # Samples in a file.
_EARLY = 15  # Generations that are short, since each soon outgrows its games.
_KEPT_SHARE = 0.7  # The oldest games were played too badly to learn from.


def _save(weights: Arrays, path: Path) -> None:
    np.savez_compressed(path.with_name("unfinished.npz"), allow_pickle=False, **weights)
    path.with_name("unfinished.npz").replace(path)


def _play_part(weights: Path, nodes: int, path: Path) -> None:
    if not path.exists():
        unfinished = path.with_name(f"unfinished-{path.name}")
        np.save(unfinished, play(weights, _PART, nodes, seed=path.name))
        unfinished.replace(path)


def _next_generation(folder: Path, number: int, processes: int) -> float:
    parent = folder / f"weights-{number - 1:02}.npz"
    is_early = number <= _EARLY
    nodes, parts = (300 + 40 * number, min(number + number % 2, 12)) if is_early else (1200, 48)
    paths = [folder / f"samples-{number:02}-{part:02}.npy" for part in range(parts)]
    with ProcessPoolExecutor(processes) as pool:
        list(pool.map(_play_part, [parent] * parts, [nodes] * parts, paths))
    played = sorted(folder.glob("samples-*.npy"))
    kept = played[int(len(played) * (1 - _KEPT_SHARE)) :]
    samples = np.concatenate([np.load(path) for path in kept])
    weights, error = fit(dict(np.load(parent)), samples, *((3, 0.002) if is_early else (2, 0.001)))
    _save(weights, folder / f"weights-{number:02}.npz")
    return error


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--generations", default=_EARLY + 1, show_default=True)
@click.option("--processes", default=2, show_default=True)
def main(folder: Path, generations: int, processes: int) -> None:
    folder.mkdir(exist_ok=True)
    _save(material_only(), folder / "weights-00.npz")
    for number in range(1, generations + 1):
        if not (folder / f"weights-{number:02}.npz").exists():
            began = time.monotonic()
            error = _next_generation(folder, number, processes)
            print(f"{number}: error {error:.5f}, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
