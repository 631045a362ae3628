import html
import re

from tools.client import play
from webapp.checker import check


def listed(visitor, path):
    """The games on a page, and the address of the next."""
    page = visitor.get(path).text
    older = re.search(r'rel="next" href="([^"]+)"', page)
    return re.findall(r'href="/g/(\w+)"', page), older and html.unescape(older[1])


def test_every_game_is_listed_once_and_no_withdrawn_invitation(alice):
    games = [alice.create("xiangqi" if n % 8 == 0 else "tictactoe", computer=1) for n in range(33)]
    withdrawn = alice.create()
    alice.post(f"/g/{withdrawn}/withdraw")
    first, older = listed(alice, "/games")
    second, end = listed(alice, older)
    assert (len(first), sorted(first + second), end) == (30, sorted(games), None)
    assert sorted(listed(alice, "/games?game=xiangqi")[0]) == sorted(games[::8])
    assert withdrawn not in alice.get("/").text
    assert alice.get("/games?game=go").status == 400


def test_the_download_reads_back_as_each_game_stands(alice, bob):
    for game, moves in (("tictactoe", "0,0 1,1 2,2"), ("xiangqi", "h2e2 h9g7 h0g2")):
        game_id = alice.create(game)
        bob.join(game_id)
        with alice.connect(game_id) as first, bob.connect(game_id) as second:
            play(first, second, moves)
            second.wait_for("event", version=first.ask("offer", what="takeback")["version"])
            second.ask("accept", what="takeback")
            second.ask("resign")
    reports = check(alice.get("/games/download").body)
    assert [(report.moves, report.tags["Result"]) for report in reports] == [
        (["h2e2", "h9g7"], "1-0"),
        (["0,0", "1,1"], "1-0"),
    ]
    assert len(check(bob.get("/games/download?game=xiangqi").body)) == 1


def test_a_played_game_is_downloaded(alice):
    game = alice.create("xiangqi", local=True)
    with alice.connect(game) as socket:
        socket.ask("move", move="h2e2")
    assert check(alice.get(f"/g/{game}/download?kind=xqf").body)[0].moves == ["h2e2"]


def test_my_games_are_searched_by_name_game_and_result(alice, bob):
    won, running = bob.create("xiangqi", name="Ｍei Lin"), alice.create(computer=3)
    alice.join(won)
    with bob.connect(won) as first, alice.connect(won) as second:
        play(first, second, "h2e2 h9g7")
        first.ask("resign")
    searches = {
        "q=lin+MEI": [won],
        "q=xiangqi+0-1": [won],
        "result=won": [won],
        "result=lost": [],
        "q=level+3&result=unfinished": [running],
        "q=mei&game=tictactoe": [],
    }
    assert {each: listed(alice, f"/games?{each}")[0] for each in searches} == searches
    assert len(check(alice.get("/games/download?result=won").body)) == 1


def test_odds_and_swap2_are_searched_as_the_list_names_them(alice):
    games = {
        "horses": alice.create("xiangqi", odds="two_horses", computer=1),
        "swap2": alice.create(swap2=True, local=True),
    }
    for word in games:
        listed = alice.get(f"/games?q={word}").text
        assert [name for name, game in games.items() if game in listed] == [word]
