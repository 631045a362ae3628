import click
import pytest

from tools.match_log import MatchLog, Played


def play_out(match):
    for number in match.numbers():
        match.add(Played(number, number % 2, "checkmate", ""))


def test_a_match_goes_on_after_a_line_that_was_cut_short(tmp_path):
    play_out(MatchLog(log := tmp_path / "log", {"seed": 1}, pairs=1))
    log.write_text(log.read_text()[:-5])
    match = MatchLog(log, {"seed": 1}, pairs=2)
    assert [game.number for game in match.games] == [0]
    match.play(lambda: play_out(match), tables=2)
    assert MatchLog(log, {"seed": 1}, pairs=2).summary().startswith("50.0% ± 0.0% (95%) in 4 games")


def test_the_games_of_another_match_are_not_counted_or_lost(tmp_path):
    play_out(MatchLog(log := tmp_path / "log", {"seed": 1}, pairs=1))
    with pytest.raises(click.ClickException, match="these settings"):
        MatchLog(log, {"seed": 2}, pairs=1)
    assert len(MatchLog(log, {"seed": 1}, pairs=1).games) == 2


def test_a_file_that_is_no_log_is_left_alone(tmp_path):
    (other := tmp_path / "tuning").write_text('{"pairs": 9000}')
    with pytest.raises(click.ClickException):
        MatchLog(other, {"seed": 1}, pairs=1)
    assert other.read_text() == '{"pairs": 9000}'
