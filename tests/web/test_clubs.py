import csv

from tests.support.clubs import Club
from tests.support.devices import join, link_of, merge
from tests.support.forking import Server
from tools.client import Visitor
from webapp.course.lessons import stages
from webapp.games.xiangqi.fen import START
from webapp.problems.catalogue import problems

MATE = "3k5/9/9/9/R8/9/9/9/1r1p5/4K4 w - - 0 1"


def set_study(club):
    study = club.teacher.post("/api/studies", {"text": MATE}).json["id"]
    return study, club.teacher.post(f"{club.api}/homework", {"study": study}).json["id"]


def try_move(pupil, homework, move):
    address = pupil.get(f"/homework/{homework}").text.split('href="/p/')[1].split("?")[0]
    key = pupil.get(f"/p/{address}").text.split('"key":"')[1].split('"')[0]
    return pupil.post("/practice/attempt", {"set": address, "key": key, "moves": [move]}).json


def results(visitor, homework):
    rows = visitor.get(f"/api/homework/{homework}").json["results"]
    return [[(each["solved"], each["tries"]) for each in row["problems"]] for row in rows]


def test_only_members_read_a_club_and_only_organisers_change_it(alice, bob):
    club = Club(alice, "Ann", "Ben")
    ann, ben = club.pupils["Ann"], club.members["Ben"]
    homework, tournament = f"/api/homework/{set_study(club)[1]}", club.tournament()
    pages = [homework[4:], f"/t/{tournament[-16:]}", f"/t/{tournament[-16:]}/download"]
    for path in (club.api, club.api[4:], f"{club.api}/lesson", homework, tournament, *pages):
        assert (bob.get(path).status, ann.get(path).status) == (403, 200), path
        assert club.invite not in ann.get(path).text
    for path in (
        f"{homework[4:]}/download",
        f"{tournament}/boards",
        f"{club.api[4:]}/members/{ben}",
    ):
        assert (ann.get(path).status, alice.get(path).status) == (403, 200), path
    changes = [
        f"{club.api}{end}"
        for end in ("", "/invite", "/members", "/homework", "/lesson", "/tournaments")
    ]
    changes += [f"{club.api}/members/{ben}{end}" for end in ("", "/place")]
    changes += [f"{tournament}/{end}" for end in ("rounds", "results", "players", "end")]
    for visitor in (ann, bob):
        assert {visitor.post(path, {}).status for path in changes} == {403}
        deleted = (club.api, homework, tournament, f"{club.api}/members/{ben}")
        assert {visitor.request("DELETE", path).status for path in deleted} == {403}


def test_members_come_and_go_and_a_club_keeps_an_organiser(alice, bob):
    club = Club(alice, "Ann", "Ben")
    ann, ben = (f"{club.api}/members/{club.members[name]}" for name in ("Ann", "Ben"))
    own = f"{club.api}/members/{alice.get(club.api).json['members'][0]['id']}"
    assert club.join(club.pupils["Ann"], "Again").json["member"] == club.members["Ann"]
    assert "Type a name" in club.join(bob, " ").text
    assert alice.request("DELETE", own).status == alice.post(own, {"role": "pupil"}).status == 409
    assert alice.request("DELETE", ben).status == 204
    assert club.pupils["Ben"].get(club.api).status == 403
    alice.post(ann, {"name": "<b>安</b>", "role": "organiser"})
    assert club.names() == ["Organiser", "<b>安</b>"]
    assert "<b>安" not in alice.get(club.api[4:]).text
    assert club.pupils["Ann"].post(f"{club.api}/invite", {}).status == 200
    assert club.join(bob, "Late").status == 403


def test_the_table_of_homework_counts_what_the_server_judged(alice):
    club = Club(alice, "=Ann", "小明", "Cy")
    homework, (ann, ming, _) = set_study(club)[1], club.pupils.values()
    for pupil, moves in ((ann, "a5i5 a5d5 a5i5"), (ming, "a5i5")):
        for move in moves.split():
            try_move(pupil, homework, move)
    assert results(alice, homework) == [[(True, 2)], [(False, 1)], [(False, 0)]]
    assert results(ming, homework) == [[(False, 1)]]
    assert "Ann" not in ming.get(f"/homework/{homework}").text
    assert "R9=1 ×2" in alice.get(f"/homework/{homework}").text
    body = alice.get(f"/homework/{homework}/download").body
    assert body.startswith(b"\xef\xbb\xbf")
    rows = [*csv.reader(body.decode("utf-8-sig").splitlines())]
    assert rows[1:3] == [["'=Ann", "1", "Solved at try 2"], ["小明", "0", "Not solved, tries: 1"]]


def test_a_stage_and_a_theme_are_homework_too(alice):
    club = Club(alice, "Ann")
    ann, path = club.pupils["Ann"], f"{club.api}/homework"
    stage = alice.post(path, {"stage": "captures", "due": "2030-01-02"}).json["id"]
    for move in ("a0a1", "a0a6"):
        ann.post(
            "/learn/step",
            {"stage": "captures", "key": stages()["captures"].lessons[0].key, "move": move},
        )
    assert results(alice, stage)[0][:2] == [(True, 2), (False, 0)]
    theme = alice.post(path, {"theme": "xiangqi/mate_1", "count": 2}).json["id"]
    key = ann.get(f"/homework/{theme}").text.split("problem=")[1][:12]
    ann.post("/practice/rated/hint", {"key": key})
    ann.post("/practice/rated/attempt", {"key": key, "moves": problems()[key].line})
    first = alice.get(f"/api/homework/{theme}").json["results"][0]["problems"][0]
    assert first == {"solved": True, "tries": 1, "helped": True}
    assert "Jan 2, 2030" in ann.get(club.api[4:]).text
    assert alice.post(path, {"stage": "none"}).status == alice.post(path, {}).status == 400


def test_a_lost_place_is_given_back_with_its_homework_and_its_game(alice, bob):
    club = Club(alice, "Ann", "Ben")
    homework, tournament = set_study(club)[1], club.tournament()
    try_move(club.pupils["Ann"], homework, "a5d5")
    alice.post(f"{tournament}/rounds")
    again = club.join(bob, "ann").json["member"]
    later = club.tournament(players=[again, club.members["Ben"]])
    try_move(bob, homework, "a5i5")
    assert "Ann has joined a second time" in alice.get(club.api[4:]).text
    alice.post(f"{club.api}/members/{again}/place", {"member": club.members["Ann"]})
    game = club.boards(tournament)[0]["game"]
    assert (club.names()[1:], results(bob, homework)) == (["Ann", "Ben"], [[(True, 1)]])
    assert bob.state(game)["you"] == "x"
    assert club.points(later).keys() == {*club.members.values()}
    assert club.pupils["Ann"].get(f"/api/games/{game}").status == 403
    assert club.pupils["Ann"].get(club.api).status == 403


def test_pupils_take_turns_on_one_device(alice, bob):
    club = Club(alice, "Ann")
    tablet, homework = club.pupils["Ann"], set_study(club)[1]
    try_move(tablet, homework, "a5d5")
    club.join(tablet, "Ben", is_another=True)
    assert results(tablet, homework) == [[(False, 0)]]
    assert "/devices/merge" not in tablet.get("/devices").text
    assert tablet.post(f"{club.api}/turn", {"member": club.members["Ann"]}).status == 200
    assert results(tablet, homework) == [[(True, 1)]]
    assert "cannot be an organiser" in tablet.post("/api/clubs", {"name": "Mine"}).text
    promoted = alice.post(f"{club.api}/members/{club.members['Ann']}", {"role": "organiser"})
    assert promoted.status == 400
    organiser = alice.get(club.api).json["members"][0]["id"]
    assert tablet.post(f"{club.api}/turn", {"member": organiser}).status == 403
    assert bob.post(f"{club.api}/turn", {"member": club.members["Ann"]}).status == 403


def test_a_club_follows_its_organiser_into_a_merge(alice, bob):
    club = Club(alice)
    join(alice, link_of(bob))
    merge(alice)
    assert bob.get(club.api).json["name"] == "Lakeside"


def test_an_organiser_who_signs_in_on_a_shared_tablet_never_takes_turns(alice):
    club = Club(alice, "Ann")
    club.join(tablet := club.pupils["Ann"], "Ben", is_another=True)
    join(tablet, link_of(alice))
    assert tablet.post(f"{club.api}/turn", {"member": club.members["Ann"]}).status == 403
    assert alice.post("/api/clubs", {"name": "Another"}).status == 201


def test_a_removed_pupil_leaves_nothing_to_the_next_and_sharing_ends_with_the_club(alice):
    club = Club(alice, "Ann")
    ben = club.join(tablet := club.pupils["Ann"], "Ben", is_another=True).json["member"]
    game = tablet.create()
    alice.request("DELETE", f"{club.api}/members/{ben}")
    club.join(tablet, "Cai")
    assert tablet.state(game)["you"] is None
    alice.request("DELETE", club.api)
    assert tablet.post("/api/clubs", {"name": "Mine"}).status == 201


def test_pupils_on_a_tablet_keep_their_own_games_in_a_second_club_and_a_new_term(alice):
    first = Club(alice, "Ann")
    tablet = first.pupils["Ann"]
    games = {"Ann": tablet.create()}
    first.join(tablet, "Ben", is_another=True)
    games["Ben"] = tablet.create()

    def owners():
        return [name for name, game in games.items() if tablet.state(game)["you"]]

    (second := Club(alice)).join(tablet, "ann", is_another=True)
    assert owners() == ["Ann"]
    for club in (first, second):
        alice.request("DELETE", club.api)
    (third := Club(alice)).join(tablet, "Ben")
    assert owners() == ["Ben"]
    for name, own in (("Cai", []), ("Ann", ["Ann"])):
        third.join(tablet, name, is_another=True)
        assert owners() == own


def test_a_place_given_back_keeps_every_try_and_the_points_that_were_played_for(alice, bob):
    club = Club(alice, "Ann", "Ben", "Cai")
    ann, ben, cai = club.members.values()
    homework = set_study(club)[1]
    try_move(club.pupils["Ann"], homework, "a5i5")
    again = club.join(bob, "Ann").json["member"]
    try_move(bob, homework, "a5d5")
    tournament = club.tournament(players=[ann, ben, cai, again], over_the_board=True)
    alice.post(f"{tournament}/rounds", {"pairs": [[again, ben], [cai, ann]]})
    for board in (1, 2):
        result = {"round": 1, "board": board, "result": "first", "forfeit": board == 2}
        alice.post(f"{tournament}/results", result)
    alice.post(f"{club.api}/members/{again}/place", {"member": ann})
    assert (results(bob, homework), club.points(tournament)[ann]) == ([[(True, 2)]], 2)


def test_a_link_to_a_puzzle_that_has_changed_opens_no_other(alice):
    club = Club(alice, "Ann")
    page = club.pupils["Ann"].get(f"/homework/{set_study(club)[1]}").text
    link = "/p/" + page.split('href="/p/')[1].split('"')[0]
    assert club.pupils["Ann"].get(link).status == 200
    assert "has changed since it was set" in club.pupils["Ann"].get(f"{link}0").text


def test_a_lesson_calls_pupils_away_from_a_slow_game_only(alice):
    club = Club(alice, "Ann", "Ben")
    place = {"game": "xiangqi", "start": START}
    lesson = {"id": "1", "study": "secret", "item": 0, "place": place}
    alice.post(f"{club.api}/lesson", {"lesson": lesson})
    for clock, address in (({"days": 3}, "/lesson"), ({"initial": 600}, "/g/")):
        alice.post(f"{club.tournament(clock=clock)}/rounds")
        assert address in club.pupils["Ann"].get(f"{club.api[4:]}/calls").json["address"]


def test_a_pupil_who_joined_twice_is_one_pupil_after_a_merge(alice):
    club = Club(alice, "Ann", "Annie")
    join(club.pupils["Annie"], link_of(club.pupils["Ann"]))
    merge(club.pupils["Annie"])
    assert club.names()[1:] == ["Ann"]
    assert [each.get(club.api).status for each in club.pupils.values()] == [200, 200]


def test_a_place_given_back_keeps_the_newcomers_entry_in_a_tournament(alice, bob):
    club = Club(alice, "Ann", "Ben", "Cai")
    tournament, ann = club.tournament(over_the_board=True, rounds=3), club.members["Ann"]
    alice.post(f"{tournament}/rounds")
    again = club.join(bob, "Ann").json["member"]
    alice.post(f"{tournament}/players", {"member": ann, "withdraw": True})
    alice.post(f"{tournament}/players", {"member": again})
    alice.post(f"{club.api}/members/{again}/place", {"member": ann})
    alice.post(f"{tournament}/results", {"round": 1, "board": 1, "result": "draw"})
    alice.post(f"{tournament}/rounds")
    paired = {each[seat] for each in club.boards(tournament) for seat in ("first", "second")}
    assert paired == {*club.members.values(), None}


def test_votes_are_hidden_until_revealed_and_go_with_the_position(alice):
    club = Club(alice, "Ann", "Ben")
    (ann, ben), path = club.pupils.values(), f"{club.api}/lesson"
    place = {"game": "xiangqi", "start": START}
    lesson = {"id": "1", "study": "secret", "item": 0, "place": place, "question": "open"}
    alice.post(path, {"lesson": lesson})
    for pupil, move in ((ann, "c3c4"), (ann, "h2e2"), (ben, "h2e2"), (ben, "a0a9")):
        status = pupil.post(f"{path}/vote", {"place": place, "move": move}).status
        assert status == (409 if move == "a0a9" else 200)
    assert [each["names"] for each in alice.get(path).json["votes"]] == [["Ann", "Ben"]]
    assert ann.get(path).json["votes"] == alice.get(f"{path}?projector").json["votes"] == []
    alice.post(path, {"lesson": lesson | {"question": "revealed"}})
    assert [(each["count"], each["names"]) for each in ann.get(path).json["votes"]] == [(2, [])]
    assert "secret" not in ann.get(path).text
    assert ann.post(f"{path}/vote", {"place": place, "move": "c3c4"}).status == 409
    alice.post(path, {"lesson": lesson | {"place": place | {"moves": ["h2e2"]}}})
    assert alice.get(path).json["answered"] == 0


def test_a_school_switches_off_public_games_and_chat(tmp_path):
    with Server(tmp_path, "--public-lobby=off", "--chat=off") as server:
        host = Visitor(server.port)
        assert host.post("/api/games", {"game": "xiangqi", "public": True}).status == 403
        assert 'value="anyone"' not in host.get("/").text
        with host.connect(host.create()) as socket:
            assert "switched off" in socket.ask("chat", text="Hello")["message"]
