"""An event over the JSON API: editing, the open floor, a failed network, playing again, and erasing."""

import json
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.support.api import answer, play_round, refusal
from tests.support.in_process import InProcessServer
from tests.support.long_nights import holds, jobs_are_done
from tests.support.programs import eventually
from tests.support.tournament_api import check_against_tables, open_tournament, play_on

FLOOR = {"heats": 0, "match_rounds": 0, "match_minutes": 1}


def edit(host, **changes):
    return host.request("PATCH", json=changes)


def cut_off(server, code, streams):
    def connected():
        return len(server.lobby.rooms.presence.connected(code))

    left = connected() - len(streams)
    for stream in streams:
        stream.close()
    eventually(lambda: connected() == left)


def test_only_the_host_edits_and_times_come_back_in_utc(api):
    host, (ann, _) = open_tournament(api, 2)
    view = answer(edit(host, about="<b>Bring cake</b>", starts_at="2030-06-01T19:30:00+02:00", teams=["<i>", "B"]))
    assert (view["about"], view["starts_at"]) == ("<b>Bring cake</b>", "2030-06-01T17:30:00Z")
    assert [(team["name"], team["score"], team["place"]) for team in view["teams"]] == [
        ("<i>", None, None),
        ("B", None, None),
    ]
    assert ann.act("enter", team="B")["you"]["team"] == "B"
    assert refusal(edit(ann, name="Mine")) == (403, "forbidden")
    assert refusal(edit(host, starts_at=5)) == (422, "invalid")
    assert refusal(host.attempt("announce", text="x" * 201)) == (422, "invalid")
    assert answer(edit(host, starts_at=None))["starts_at"] is None
    host.act("start")
    assert refusal(edit(host, heats=3)) == (409, "not_now")
    assert host.act("announce", text="Cake is served")["announcement"] == "Cake is served"
    assert host.act("announce", text="")["announcement"] is None


@pytest.mark.slow
def test_an_open_floor_seats_latecomers_at_once_and_ends_by_the_clock(timed):
    host, guests = open_tournament(timed.api, 2, seats=2, **FLOOR)
    ends_at = host.act("start")["ends_at"]
    guests += [host.newcomer(name) for name in ("Cy", "Di", "Eve")]
    seated = [guest.at(guest.act("enter")["you"]["table"]) for guest in guests]
    assert [len(table["guests"]) for table in host.view()["tables"]] == [2, 2, 1]
    assert {guest.view()["ends_at"] for guest in seated} == {ends_at}
    while seated[-1].view()["rounds_played"] < 5:
        play_on(seated[-1:])
    timed.advance(60)
    view = check_against_tables(host)
    assert (view["phase"], view["winners"], len(view["standings"])) == ("finished", [guests[-1].id], 1)


def test_a_timed_match_ends_by_itself(timed):
    guests = timed.api.table("Ann", "Bo", match_minutes=1)
    assert play_round(guests)["ends_at"]
    timed.advance(60)
    assert timed.lobby.rooms.in_memory[guests[0].code].state.finished


@pytest.mark.parametrize("ended_by", ["half coming back", "the host"])
def test_it_pauses_when_the_network_fails(timed, ended_by):
    host, guests = open_tournament(timed.api, 4)
    host.act("start")
    with ExitStack() as stack:
        streams = [stack.enter_context(guest.at_table().stream()) for guest in guests]
        eventually(lambda: len(timed.lobby.rooms.presence.connected(host.code)) == 4)
        table = host.at(host.view()["tables"][0]["code"])
        cut_off(timed, host.code, streams)
    timed.advance(6)
    assert (table.view()["paused"], host.view()["network_failed"]) == (True, True)
    guests[0].view()
    timed.advance(2)
    assert host.view()["paused"]
    if ended_by == "the host":
        host.act("resume")
    else:
        guests[1].view()
    timed.advance(6)
    assert (table.view()["paused"], host.view()["paused"]) == (False, False)


def test_phones_that_move_to_another_page_do_not_pause_it(timed):
    host, guests = open_tournament(timed.api, 4)
    host.act("start")
    with ExitStack() as stack:
        streams = [stack.enter_context(guest.stream()) for guest in guests]
        eventually(lambda: len(timed.lobby.rooms.presence.connected(host.code)) == 4)
        cut_off(timed, host.code, streams)
        for guest in guests:
            stack.enter_context(guest.at_table().stream()).recv()
        timed.advance(10)
        assert not host.view()["paused"]


@pytest.mark.slow
def test_a_tournament_whose_day_is_still_to_come_is_not_pruned(tmp_path):
    with InProcessServer(tmp_path) as server:
        planned, forgotten = (open_tournament(server.api, 0)[0] for _ in range(2))
        answer(edit(planned, starts_at="2999-01-01T00:00:00Z"))
        server.run(server.lobby.upkeep.prune(time.time() + 1))
        assert [replace(planned, code=one.code).request("GET").status_code for one in (planned, forgotten)] == [
            200,
            404,
        ]


@pytest.mark.slow
def test_once_the_next_event_is_deleted_nothing_leads_there_and_the_host_can_play_again(start_server, database):
    server = start_server(database=database)
    host, (ann, _) = open_tournament(server.api, 2, **FLOOR)
    host.act("start")
    host.act("finish")
    first = replace(host, code=host.act("play_again")["next_event"])
    with ann.stream() as stream:
        assert json.loads(stream.recv(10))["next_event"] == first.code
        assert first.request("DELETE").status_code == 204
        while json.loads(stream.recv(10))["next_event"]:
            pass
    assert first.code not in ann.page().text + ann.page("/tv").text + ann.page("/following").text

    second = replace(host, code=host.act("play_again")["next_event"])
    server.restart()  # so that the earlier event is not in memory
    assert second.request("DELETE").status_code == 204
    assert ann.view()["next_event"] is None
    assert replace(host, code=host.act("play_again")["next_event"]).view()["phase"] == "lobby"


@pytest.mark.slow
def test_playing_again_opens_one_event_like_it_and_erasing_its_writer_reaches_both(start_server, database):
    server = start_server(database=database)
    opener, (ann, _) = open_tournament(server.api, 2, name="Zenobia's night", **FLOOR)
    answer(edit(opener, about="At Zenobia's", teams=["Zenobians", "Rest"], starts_at="2030-06-01T19:30:00Z"))
    opener.act("announce", text="Zenobia says hello")
    opener.act("start")
    assert refusal(opener.attempt("play_again")) == (409, "not_now")
    opener.act("hand_over", guest=ann.id)
    old = ann.act("finish")
    code = ann.act("play_again")["next_event"]
    assert ann.act("play_again")["next_event"] == code
    server.restart()
    again = replace(ann, code=code)
    new = again.view()
    assert (new["phase"], new["host"], new["starts_at"], new["announcement"]) == ("lobby", ann.id, None, None)
    assert all(new[field] == old[field] for field in ("name", "about", "heats", "rules", "teams"))
    assert ann.view()["announcement"] == "Zenobia says hello"

    assert server.api.http.delete("/api/v1/me", headers=opener.headers).status_code == 204
    assert "Zenobia" not in ann.request("GET").text + again.request("GET").text
    assert [team["name"] for team in again.view()["teams"]] == ["Team 1", "Team 2"]
    jobs_are_done(database)
    assert not holds(database, "Zenobia")
