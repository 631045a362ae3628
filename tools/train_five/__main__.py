"""python -m tools.train_five FOLDER: play, fit, and repeat. It goes on from what is there."""

import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
import numpy as np

from tools.train_five.fitting import errors, first_guess, fit
from tools.train_five.samples import samples_of
from tools.train_five.self_play import play
from webapp.engines.five.weights import Weights, read_weights

_PART = 1000  # Games in a file.
_HELD_OUT = 300  # Of the newest games, to measure the fit on.
_KEPT_SHARE = 0.8  # The oldest games were played too badly to learn from.


def _save(weights: Weights, path: Path) -> None:
    halved: Any = {name: each.astype(np.float16) for name, each in weights.items()}
    np.savez_compressed(path.with_name("unfinished.npz"), **halved)
    path.with_name("unfinished.npz").replace(path)


def _play_part(weights: Path, nodes: int, path: Path) -> None:
    if not path.exists():
        unfinished = path.with_name(f"unfinished-{path.name}")
        np.save(unfinished, play(weights, _PART, nodes, seed=path.name))
        unfinished.replace(path)


def _next_generation(folder: Path, number: int, processes: int) -> tuple[float, float]:
    parent = folder / f"weights-{number - 1:02}.npz"
    nodes, parts = min(400 * number, 3000), min(2 * number, 12)
    paths = [folder / f"games-{number:02}-{part:02}.npy" for part in range(parts)]
    with ProcessPoolExecutor(processes) as pool:
        list(pool.map(_play_part, [parent] * parts, [nodes] * parts, paths))
    played = sorted(folder.glob("games-*.npy"))
    games = np.concatenate([*map(np.load, played[int(len(played) * (1 - _KEPT_SHARE)) :])])
    is_held_out = np.arange(len(games))[::-1] % 7 == 0
    is_held_out[: -7 * _HELD_OUT] = False
    weights = read_weights(parent)
    fit(weights, samples_of(games[~is_held_out]), 2, 0.004)
    _save(weights, folder / f"weights-{number:02}.npz")
    return errors(weights, samples_of(games[is_held_out]))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--generations", default=12, show_default=True)
@click.option("--processes", default=2, show_default=True)
def main(folder: Path, generations: int, processes: int) -> None:
    folder.mkdir(exist_ok=True)
    _save(first_guess(), folder / "weights-00.npz")
    for number in range(1, generations + 1):
        if not (folder / f"weights-{number:02}.npz").exists():
            began = time.monotonic()
            value, policy = _next_generation(folder, number, processes)
            seconds = time.monotonic() - began
            print(f"{number}: value {value:.5f}, policy {policy:.3f}, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
