"""python -m tools.train FOLDER: play, fit, and repeat. It goes on from what the folder holds."""

import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
import numpy as np

from tools.train.fitting import fit, material_only
from tools.train.self_play import play
from webapp.engines.compiling import new
from webapp.engines.xiangqi.core.loading import read_weights
from webapp.engines.xiangqi.core.network import Weights

_PART = 50_000  # Samples in a file.
_KEPT_SHARE = 0.7  # The oldest games were played too badly to learn from.


def _save(weights: Any, path: Path) -> None:
    halved = {name: weights[name].astype(np.float16) for name in Weights.__annotations__}
    np.savez_compressed(path.with_name("unfinished.npz"), **halved)
    path.with_name("unfinished.npz").replace(path)


def _play_part(weights: Path, nodes: int, path: Path) -> None:
    if not path.exists():
        unfinished = path.with_name(f"unfinished-{path.name}")
        np.save(unfinished, play(weights, _PART, nodes, seed=path.name))
        unfinished.replace(path)


def _next_generation(folder: Path, number: int, processes: int) -> float:
    parent = folder / f"weights-{number - 1:02}.npz"
    nodes, parts = min(300 + 40 * number, 1000), min(number + number % 2, 12)
    paths = [folder / f"samples-{number:02}-{part:02}.npy" for part in range(parts)]
    with ProcessPoolExecutor(processes) as pool:
        list(pool.map(_play_part, [parent] * parts, [nodes] * parts, paths))
    played = sorted(folder.glob("samples-*.npy"))
    kept = played[int(len(played) * (1 - _KEPT_SHARE)) :]
    weights = new(Weights)
    read_weights(weights, parent)
    weights, error = fit(weights, np.concatenate([np.load(path) for path in kept]), 3, 0.002)
    _save(weights, folder / f"weights-{number:02}.npz")
    return error


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--generations", default=15, show_default=True)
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
