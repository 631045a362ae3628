import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.clubs import Club
from tests.support.commands import run_here
from tests.support.devices import join, link_of
from tests.support.forking import Server
from tools.client import Socket, Visitor, play
from webapp.checker import check
from webapp.course.lessons import stages

FIRST_WINS = "0,0 1,0 0,1 1,1 0,2"


def play_out(club, board):
    first, second = (club.pupil(board[seat]).connect(board["game"]) for seat in ("first", "second"))
    with first, second:
        play(first, second, FIRST_WINS)


def test_results_enter_by_themselves_outlast_a_crash_and_can_be_corrected(database_url, tmp_path):
    with Server(tmp_path, database=database_url) as server:
        club = Club(teacher := Visitor(server.port), *"ABCDE")
        tournament = club.tournament(rounds=2)
        with ThreadPoolExecutor(3) as tabs:
            statuses = tabs.map(lambda _: teacher.post(f"{tournament}/rounds").status, range(3))
        assert sorted(statuses) == [201, 409, 409]
        played, waiting, bye = club.boards(tournament)
        play_out(club, played)
        server.kill()
        server.start()
        assert [each["result"] for each in club.boards(tournament)] == ["first", None, "first"]
        assert teacher.post(f"{tournament}/rounds").status == 409
        for board, result in ((1, "second"), (2, "draw")):
            teacher.post(f"{tournament}/results", {"round": 1, "board": board, "result": result})
        assert teacher.state(waiting["game"])["reason"] == "ruled_draw"
        assert [each["corrected"] for each in club.boards(tournament)] == [True, True, False]
        points = club.points(tournament)
        assert [
            points[each]
            for each in (played["first"], played["second"], waiting["first"], bye["first"])
        ] == [0, 2, 1, 2]
        assert teacher.post(f"{tournament}/rounds").status == 201
        text = teacher.get(f"/t/{tournament[-16:]}/download").text
        assert (len(check(text)), text.count('[OrganiserResult "0-2"]')) == (4, 1)
        assert teacher.request("DELETE", club.api).status == 204
        assert teacher.get(f"/api/games/{played['game']}").status == 404


def test_over_the_board_with_a_player_who_has_no_device_and_a_round_paired_by_hand(alice):
    club = Club(alice, "Ann")
    ann, ben = (
        club.members["Ann"],
        alice.post(f"{club.api}/members", {"name": "Ben"}).json["member"],
    )
    online = {"game": "xiangqi", "system": "swiss", "players": [ann, ben]}
    assert "Ben has no device" in alice.post(f"{club.api}/tournaments", online).text
    tournament = club.tournament(players=[ann, ben], over_the_board=True, rounds=3)
    alice.post(f"{tournament}/rounds")
    assert club.boards(tournament)[0]["game"] is None
    assert (
        alice.post(f"{tournament}/results", {"round": 1, "board": 2, "result": "draw"}).status
        == 400
    )
    alice.post(f"{tournament}/results", {"round": 1, "board": 1, "result": "first"})
    assert alice.post(f"{tournament}/rounds").json["error"]["code"] == "no_pairing"
    for pairs, status in (([[ben, ann], ["", None]], 400), ([[ben, ann]], 409)):
        assert alice.post(f"{tournament}/rounds", {"pairs": pairs}).status == status
    alice.post(f"{tournament}/rounds", {"pairs": [[ben, ann]], "allow_repeats": True})
    alice.post(f"{tournament}/results", {"round": 2, "board": 1, "result": "draw"})
    alice.request("DELETE", f"{club.api}/members/{ben}")
    alice.post(f"{tournament}/end")
    assert (club.points(tournament), alice.get(tournament).json["over"]) == ({ann: 3, ben: 1}, True)
    assert "Ben" in alice.get(f"/t/{tournament[-16:]}").text


def test_a_tournament_game_cannot_be_dodged_and_its_chat_is_the_clubs_to_switch(alice):
    club = Club(alice, "Ann", "Ben")
    alice.post(f"{(tournament := club.tournament())}/rounds")
    game = club.boards(tournament)[0]["game"]
    assert club.pupils["Ann"].get(f"{club.api[4:]}/calls").json["address"] == f"/g/{game}"
    with club.pupils["Ann"].connect(game) as socket:
        assert socket.ask("abort")["code"] == "not_allowed"
        assert socket.ask("chat", text="Hello")["type"] == "chat"
        alice.post(club.api, {"chat": False})
        assert socket.ask("chat", text="Hello?")["code"] == "not_allowed"
    alice.request("DELETE", f"{club.api}/members/{club.members['Ann']}")
    assert (club.boards(tournament)[0]["result"], club.pupils["Ann"].get(f"/g/{game}").status) == (
        "second",
        403,
    )


def test_pupils_who_have_one_tablet_between_them_do_not_play_online_at_once(alice):
    club = Club(alice, "Ann", "Cai")
    ben = club.join(club.pupils["Ann"], "Ben", is_another=True).json["member"]
    everyone = {"game": "xiangqi", "system": "swiss", "players": [*club.members.values(), ben]}
    assert "Ann, Ben" in alice.post(f"{club.api}/tournaments", everyone).text
    assert alice.post(f"{club.tournament()}/players", {"member": ben}).status == 400
    club.tournament(**everyone, over_the_board=True)
    club.tournament(**everyone, clock={"days": 2})
    join(Visitor(alice.port), link_of(club.pupils["Ann"]))  # The tablet is Ben's just now.
    club.tournament(**everyone)


def test_a_tournament_that_is_reopened_pairs_nobody_who_has_left_the_club(alice):
    club = Club(alice, "Ann", "Ben", "Cai")
    tournament = club.tournament(over_the_board=True, rounds=1)
    alice.post(f"{tournament}/rounds")
    alice.post(f"{tournament}/results", {"round": 1, "board": 1, "result": "neither"})
    alice.request("DELETE", f"{club.api}/members/{club.members.pop('Ann')}")
    alice.request("DELETE", f"{tournament}/rounds/1")
    alice.post(f"{tournament}/rounds")
    (board,) = club.boards(tournament)
    assert {board["first"], board["second"]} == {*club.members.values()}


def test_the_operator_sees_what_is_stored_and_removes_a_visitor_and_a_club(own_server):
    def qipan(*arguments):
        return run_here(*arguments, "--database", own_server.database).output

    club = Club(teacher := Visitor(own_server.port), "Annabel", "Ben")
    teacher.post(f"{(tournament := club.tournament())}/rounds")
    play_out(club, club.boards(tournament)[0])
    assert "Stop it first" in qipan("remove", "club", club.id, "--yes")
    own_server.stop()
    visitor = qipan("stored", "club", club.id).split(" pupil Annabel")[0][-32:]
    assert "Games deleted: 1" in qipan("remove", "visitor", visitor, "--yes")
    assert b"Annabel" not in (own_server.folder / "qipan.db").read_bytes()
    own_server.start()
    assert club.points(tournament) == dict(zip(club.members.values(), (2, 0), strict=True))
    own_server.stop()
    qipan("remove", "club", club.id, "--yes")
    assert "clubs: 0\nmembers of clubs: 0" in qipan("stored")


def test_two_processes_share_a_club(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path, database=url) as one, Server(tmp_path, database=url) as other:
        club = Club(teacher := Visitor(one.port), "Ann", "Ben")
        twin, tournament = Visitor(other.port, teacher.cookie), club.tournament()
        homework = twin.post(f"{club.api}/homework", {"stage": "pieces"}).json["id"]
        step = {"stage": "pieces", "key": stages()["pieces"].lessons[0].key, "move": "a0a5"}
        club.pupils["Ann"].post("/learn/step", step)
        with ThreadPoolExecutor(2) as tabs:
            paired = tabs.map(lambda each: each.post(f"{tournament}/rounds"), (teacher, twin))
        assert sorted(each.status for each in paired) == [201, 409]
        again = club.join(found := Visitor(other.port), "Ann").json["member"]
        twin.post(f"{club.api}/members/{again}/place", {"member": club.members["Ann"]})
        club.pupils["Ann"] = found
        assert found.get(f"/api/homework/{homework}").json["results"][0]["problems"][0]["solved"]
        address = f"ws://127.0.0.1:{other.port}/ws/clubs/{club.id}?topics=results"
        with Socket(address, teacher.cookie) as socket:
            play_out(club, club.boards(tournament)[0])
            socket.wait_for("changed", topic="results")
        assert twin.get(tournament).json["over"]


def test_a_round_is_undone_with_its_games_until_one_is_played_to_a_result(alice):
    club = Club(alice, *"ABCD")
    tournament = club.tournament(rounds=3)
    alice.post(f"{tournament}/rounds")
    for board in club.boards(tournament):
        play_out(club, board)
    assert alice.request("DELETE", f"{tournament}/rounds/1").status == 409
    points = club.points(tournament)
    alice.post(f"{tournament}/rounds")
    game = club.boards(tournament)[0]["game"]
    assert club.pupils["A"].request("DELETE", f"{tournament}/rounds/2").status == 403
    assert [alice.request("DELETE", f"{tournament}/rounds/2").status for _ in "12"] == [204, 409]
    assert (alice.get(f"/api/games/{game}").status, club.points(tournament)) == (404, points)
    assert alice.post(f"{tournament}/rounds").json == {"round": 2}


def test_too_few_players_are_refused_and_an_emptied_tournament_is_filled_again(alice):
    club = Club(alice, "Ann", "Ben")
    asked = {"game": "tictactoe", "system": "swiss", "players": [club.members["Ann"]]}
    assert "2 to 300 players" in alice.post(f"{club.api}/tournaments", asked).text
    tournament = club.tournament(system="round_robin")
    for withdraw in (True, False):
        for member in club.members.values():
            entry = {"member": member, "withdraw": withdraw}
            assert alice.post(f"{tournament}/players", entry).status == 200
    assert alice.post(f"{tournament}/rounds").status == 201


def test_slow_games_stay_in_sight_and_all_end_when_a_pupil_is_removed(alice):
    club = Club(alice, "Ann", "Ben")
    ann, tournaments = club.pupils["Ann"], [club.tournament(clock={"days": 2}) for _ in "12"]
    for each in tournaments:
        alice.post(f"{each}/rounds")
    assert re.search(r"[12]d \d+h left", ann.get("/").text)
    for _ in range(21):
        ann.create(local=True)
    assert ann.get(f"/clubs/{club.id}").text.count("Go to your game") == 2
    alice.request("DELETE", f"{club.api}/members/{club.members['Ann']}")
    assert [club.points(each)[club.members["Ben"]] for each in tournaments] == [2, 2]


def test_a_slip_over_the_board_is_cleared_and_a_removed_pupil_forfeits(alice):
    club = Club(alice, "Ann", "Ben")
    board, online = club.tournament(over_the_board=True), club.tournament()
    cleared = {"round": 1, "board": 1, "result": "none"}
    for each in (board, online):
        alice.post(f"{each}/rounds")
    alice.post(f"{board}/results", cleared | {"result": "first"})
    assert [alice.post(f"{each}/results", cleared).status for each in (board, online)] == [200, 409]
    assert alice.request("DELETE", f"{board}/rounds/1").status == 204
    alice.request("DELETE", f"{club.api}/members/{club.members['Ann']}")
    assert [(each["result"], each["forfeit"]) for each in club.boards(online)] == [("second", True)]
