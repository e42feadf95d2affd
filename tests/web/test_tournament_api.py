import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import answer, refusal
from tests.support.databases import every_row
from tests.support.programs import eventually
from tests.support.tournament_api import (
    attempt_tournament,
    check_against_tables,
    open_tournament,
    play_on,
    play_stage,
    play_to_the_end,
)


def read_until(stream, wanted):
    while not wanted(view := json.loads(stream.recv(10))):
        pass
    return view


def test_a_new_tournament_has_the_usual_rules_and_its_host_has_not_entered(api):
    host = api.guest("Ann")
    view = answer(attempt_tournament(host, name="Office night"), 201)
    expected = {"name": "Office night", "host": host.id, "phase": "lobby", "paused": False, "stage": 0, "stages": 3}
    assert view | expected == view
    assert (view["seconds_left"], view["winners"], view["tables"], view["standings"]) == (None, [], [], [])
    assert (view["you"]["table"], view["you"]["actions"]) == (None, ["enter", "announce"])
    assert view["rules"] | {"decks": 6, "match_rounds": 10, "min_bet": 25, "rebuys": False} == view["rules"]


@pytest.mark.parametrize(
    "body",
    [
        {"heats": -1},
        {"heats": 6},
        {"heats": "2"},
        {"preset": "poker"},
        {"name": "x" * 61},
        {"prize": 1},
        {"rules": {"rebuys": True}},
        {"rules": {"turn_seconds": 0}},
        {"rules": {"starting_chips": 10}},
    ],
)
def test_impossible_terms_are_refused(api, body):
    assert refusal(attempt_tournament(api.guest("Ann"), **body)) == (422, "invalid")


@pytest.mark.slow
def test_it_runs_from_lobby_to_winner_and_its_stream_tells_each_stage(api):
    host, guests = open_tournament(api, 5, heats=2, seats=3, match_rounds=2)
    with guests[0].stream() as stream:
        host.act("start")
        view = read_until(stream, lambda view: view["phase"] == "playing")
        assert [len(table["guests"]) for table in view["tables"]] == [3, 2]
        table = guests[0].at(view["you"]["table"]).view()
        assert (table["tournament"], table["host"]) == (host.code, host.id)
        play_stage(guests)
        assert 25 < read_until(stream, lambda view: view["phase"] == "break")["seconds_left"] <= 30
        play_to_the_end(host, guests)
        told = read_until(stream, lambda view: view["phase"] == "finished")
    view = check_against_tables(host)
    assert told["standings"] == view["standings"]
    assert [table["stage"] for table in view["tables"]] == [1, 1, 2, 2, 3, 3]
    assert view["winners"][0] in view["tables"][4]["guests"]
    assert guests[0].view()["you"]["actions"] == []


def test_refusals_say_why_and_change_nothing(api):
    host, [ann] = open_tournament(api, 1)
    assert refusal(host.attempt("start")) == (409, "not_now")
    bo = host.newcomer("Bo")
    bo.act("enter")
    assert refusal(ann.attempt("start")) == (403, "forbidden")
    before = host.act("start")
    stranger = host.newcomer("Cy")
    table = before["tables"][0]["code"]
    assert ann.act("enter")["version"] == before["version"]
    assert refusal(stranger.attempt("enter")) == (409, "not_now")
    assert refusal(stranger.at(table).attempt("sit")) == (409, "not_now")
    assert refusal(stranger.request("DELETE")) == (403, "forbidden")
    assert refusal(host.at(table).request("DELETE")) == (409, "not_now")
    assert refusal(host.attempt("dance")) == (422, "invalid")
    assert refusal(host.attempt("remove", guest=stranger.id)) == (422, "invalid")
    for nobody in (None, "g0", "\x00", ann.id, bo.id):
        assert refusal(host.attempt("reassign", guest=ann.id, to=nobody)) == (422, "invalid")
    assert refusal(api.http.post(f"/api/v1/tournaments/{host.code}/actions", json={"action": "enter"}))[0] == 401
    assert refusal(api.http.get(f"/api/v1/tournaments/{table}")) == (404, "not_found")
    assert refusal(api.http.get(f"/api/v1/tables/{host.code}")) == (404, "not_found")
    assert host.view() == before


def test_a_pause_stops_every_table_before_it_is_answered(api):
    host, guests = open_tournament(api, 4, seats=2)
    host.act("start")
    host.act("pause")
    for guest in guests:
        assert refusal(guest.at_table().attempt("bet", amount=25)) == (409, "not_now")
    assert refusal(guests[0].attempt("resume")) == (409, "not_now")
    host.act("resume")
    assert all("bet" in guest.at_table().view()["you"]["actions"] for guest in guests)


def test_leaving_its_table_is_leaving_it_and_leaving_it_frees_the_seat(api):
    host, guests = open_tournament(api, 6, seats=3)
    host.act("start")
    guests[0].at_table().act("leave")
    assert guests[0].view()["you"]["actions"] == ["enter"]
    table = guests[1].at_table()
    guests[1].act("leave")
    assert table.view()["you"]["seat"] is None
    assert guests[1].act("enter")["you"]["table"] is None
    assert refusal(table.attempt("sit")) == (409, "not_now")
    assert len(host.view()["standings"]) == 5


def test_a_new_phone_that_never_entered_plays_on_in_the_final(api):
    host, guests = open_tournament(api, ["Ann", "Bo"], match_rounds=2)
    host.act("start")
    phone = host.newcomer("Phone")
    answer(phone.request("POST", "/claims", json={"guest": guests[0].id}))
    assert refusal(guests[1].request("DELETE", f"/claims/{phone.id}")) == (403, "forbidden")
    wanted = {"entrant": guests[0].id, "old": guests[0].id, "old_label": "Ann"}
    assert host.view()["you"]["claims"] == [{"guest": phone.id, "name": "", **wanted}]
    host.act("reassign", guest=guests[0].id, to=phone.id)
    view = play_to_the_end(host, [phone, guests[1]])
    assert {(each["guest"], each["name"]) for each in view["standings"]} == {(phone.id, "Ann"), (guests[1].id, "Bo")}


@pytest.mark.slow
def test_standings_follow_rounds_with_nobody_asking(api):
    host, guests = open_tournament(api, 2, match_rounds=3)
    host.act("start")
    seated = [guest.at_table() for guest in guests]
    with host.stream() as stream:
        while not seated[0].view()["rounds_played"]:
            play_on(seated)
        read_until(stream, lambda view: view["tables"][0]["rounds_played"] == 1)


def test_it_ends_by_itself_and_places_nobody_when_nobody_plays(timed):
    host, _ = open_tournament(timed.api, 2, turn_seconds=10)
    with host.stream() as stream:
        host.act("start")
        timed.advance(40)
        view = read_until(stream, lambda view: view["phase"] == "finished")
    assert (view["tables"][0]["rounds_played"], view["standings"], view["winners"]) == (1, [], [])


def test_an_erased_guest_leaves_and_a_past_winner_becomes_a_former_guest(api):
    host, guests = open_tournament(api, 3)
    host.act("start")
    assert api.http.delete("/api/v1/me", headers=guests[2].headers).status_code == 204
    assert len(host.view()["standings"]) == 2
    play_to_the_end(host, guests[:2])
    assert api.http.delete("/api/v1/me", headers=guests[0].headers).status_code == 204
    assert {standing["name"] for standing in host.view()["standings"]} == {"Former guest", "Guest 1"}


def test_deleting_it_deletes_its_tables_and_ends_their_streams(start_server, database):
    host, guests = open_tournament(start_server(database=database).api, 3, seats=2)
    host.act("start")
    play_stage(guests)
    host.act("next")
    table = guests[0].at_table()
    with host.stream() as stream, table.stream() as tables_stream:
        assert host.request("DELETE").status_code == 204
        for ending in (stream, tables_stream):
            with pytest.raises(ConnectionClosed, match="4404"):
                read_until(ending, lambda view: False)
    assert refusal(host.request("GET")) == refusal(table.request("GET")) == (404, "not_found")
    kept = ("rooms", "members", "rounds", "plays")
    eventually(lambda: not any(every_row(database)[name] for name in kept))


def test_the_passphrase_and_the_limit_on_new_tables_cover_it(start_server):
    api = start_server("--passphrase", "open sesame", limits=True).api
    host = api.guest("Ann")
    assert refusal(attempt_tournament(host, passphrase="guess")) == (403, "forbidden")
    for _ in range(30):
        answer(attempt_tournament(host, passphrase="open sesame"), 201)
    assert refusal(attempt_tournament(host, passphrase="open sesame")) == (429, "slow_down")


def test_a_hundred_guests_at_fifty_tables_fit_the_limits_of_one_address(start_server):
    host, _ = open_tournament(start_server(limits=True).api, 100, seats=2)
    assert refusal(host.attempt("enter")) == (409, "not_now")
    assert len(host.act("start")["tables"]) == 50
    answer(attempt_tournament(host), 201)


def test_at_a_table_that_has_finished_the_present_host_rules_the_talk_and_a_removed_guest_has_no_voice(api):
    host, entrants = open_tournament(api, 4, seats=2)
    mal = entrants[0]
    host.act("hand_over", guest=mal.id)
    mal.act("start")
    table = mal.at_table()
    play_stage(entrants)
    said = table.say("Rude").json()["number"]
    host.act("take_over")
    host.act("remove", guest=mal.id)
    assert (refusal(table.say("Ruder")), table.view()["you"]["may_talk"]) == ((403, "forbidden"), False)
    assert host.at(table.code).request("DELETE", f"/talk/{said}").status_code == 204
