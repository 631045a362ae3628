"""python -m tools.mine FOLDER: makes the rated problems again. It can be stopped and resumed."""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click

from tools.mine import five, xiangqi
from tools.mine.games import rated
from webapp.engines.resources import prepare_now
from webapp.problems.catalogue import PATH
from webapp.problems.problem import RatedProblem

_MINERS = {"xiangqi": xiangqi, "five": five}
_FEWEST_IN_A_THEME, _GAMES_AT_ONCE = 20, 20


def _mine(name: str, wanted: set[str], seed: int) -> list[str]:
    found = [*_MINERS[name].problems_in(seed, wanted)]
    return [rated(each, Random(seed)).row for each in found]


def _problems(name: str, log: Path, pool: ProcessPoolExecutor) -> list[RatedProblem]:
    """The log has a line for each game."""
    log.touch()
    while True:
        games = [*map(json.loads, log.read_text().splitlines())]
        found = [RatedProblem.parse(row) for rows in games for row in rows]
        found = [*{each.play([]).position.split()[0]: each for each in found}.values()]
        counts = Counter(each.themes[0] for each in found)
        quotas = _MINERS[name].QUOTAS
        click.echo(f"{len(games)} games, {len(found)} problems: {dict(counts)}")
        if len(found) >= _MINERS[name].WANTED:
            return found
        wanted = {theme for theme, most in quotas.items() if counts[theme] < most}
        seeds = range(len(games), len(games) + _GAMES_AT_ONCE)
        mined = [*pool.map(partial(_mine, name, wanted), seeds)]
        with log.open("a") as file:
            file.writelines(json.dumps(rows) + "\n" for rows in mined)


def _without_rare_themes(problems: list[RatedProblem]) -> list[RatedProblem]:
    counts = Counter(theme for each in problems for theme in each.themes)
    kept = []
    for each in problems:
        themes = [theme for theme in each.themes if counts[theme] >= _FEWEST_IN_A_THEME]
        if each.goal == "gain" and each.themes[0] not in themes:
            themes.insert(0, "combination")
        kept += [each._replace(themes=themes)] if themes else []
    return kept


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--processes", default=2, show_default=True)
def main(folder: Path, processes: int) -> None:
    folder.mkdir(exist_ok=True)
    prepare_now(None)
    with ProcessPoolExecutor(processes) as pool:
        found = [_problems(name, folder / f"{name}.log", pool) for name in _MINERS]
    rows = [each.row + "\n" for problems in found for each in _without_rare_themes(problems)]
    PATH.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
