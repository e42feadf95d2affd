"""Who is here, by real requests and sockets, with a clock that the test moves."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.support.api import finish_round
from tests.support.databases import sql
from tests.support.in_process import InProcessServer
from tests.support.programs import eventually
from tests.support.reading import text_of
from tests.support.tournament_api import open_tournament

HOUR = 3600


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    with InProcessServer(tmp_path_factory.mktemp("presence")) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def away(server, code):
    return [seat["name"] for seat in server.api.watcher(code).view()["seats"] if seat["away"]]


def heard(socket, word):
    """The answer to a ping comes after what was sent before it."""
    socket.send(word)
    socket.ping().wait(5)


def press(guest, action, path="", **fields):
    return guest.page(path, "POST", data={"action": action, **fields})


def test_a_guest_is_here_while_a_page_is_in_view_or_a_stream_open_and_for_two_minutes_after(timed):
    page, stream, asker, hidden, tv, gone = timed.api.table("Page", "Stream", "Asker", "Hidden", "Tv", "Gone")
    page.act("add_bot")
    with page.live_board() as one, stream.stream() as two, tv.live_board("?tv") as three, hidden.live_board() as tab:
        for socket in (one, two, three, tab):
            socket.recv()
        heard(tab, "hidden")
        timed.advance(110)
        assert away(timed, page.code) == []
        asker.view()
        tv.page("/tv")
        hidden.page("?hidden=")
        timed.advance(12)
        assert away(timed, page.code) == ["Hidden", "Tv", "Gone"]
        while not json.loads(two.recv(5))["seats"][5]["away"]:
            pass
        tab.send("visible")
        eventually(lambda: away(timed, page.code) == ["Tv", "Gone"])
    timed.advance(104)
    assert away(timed, page.code) == ["Tv", "Gone"]
    timed.advance(20)
    assert len(away(timed, page.code)) == 6
    assert gone.view()["turn"] == [6]


def test_next_week_the_first_guest_back_waits_for_nobody(timed):
    ann, *_ = timed.api.table("Ann", "Bo", "Cy")
    timed.jump(7 * 24 * HOUR)
    assert text_of(ann.page()).count("away") >= 2
    timed.stack("2C 3D KH 7S")
    assert ann.act("bet", amount=10)["phase"] == "playing"


def test_after_a_sleep_those_who_were_here_have_two_minutes(timed):
    ann, _ = timed.api.table("Ann", "Bo")
    timed.advance(100)
    ann.view()
    timed.advance(30)
    timed.jump(HOUR - 60)
    timed.advance(110)
    assert away(timed, ann.code) == ["Bo"]
    timed.advance(12)
    assert away(timed, ann.code) == ["Ann", "Bo"]


@pytest.mark.parametrize(("down", "gone"), [(HOUR - 60, ["Bo"]), (HOUR + 60, ["Ann", "Bo"])])
def test_who_was_here_at_a_stop_is_here_after_the_start_unless_that_took_an_hour(tmp_path, database, down, gone):
    with InProcessServer(tmp_path, database) as server:
        ann, _ = server.api.table("Ann", "Bo")
        with ann.stream() as stream:
            stream.recv()
            server.advance(160)
    if database.startswith("postgresql"):
        sql(database, "SELECT setval('pulse', 1)")  # it goes by PostgreSQL's own clock
    with InProcessServer(tmp_path, database, ahead=160 + down) as server:
        server.advance(110)
        assert away(server, ann.code) == gone
        server.advance(12)
        assert away(server, ann.code) == ["Ann", "Bo"]


def test_a_room_that_all_have_left_writes_nothing_more(tmp_path):
    with InProcessServer(tmp_path) as server:
        ann, _ = server.api.table("Ann", "Bo")
        server.advance(360)
        version = server.api.watcher(ann.code).view()["version"]
        writes = []
        write = server.lobby.database.write
        server.lobby.database.write = lambda *what: writes.append(what) or write(*what)
        server.advance(200)
        assert (writes, server.api.watcher(ann.code).view()["version"]) == ([], version)


def test_no_stamp_brings_back_a_deleted_room(timed):
    ann, _ = timed.api.table("Ann", "Bo")
    assert ann.request("DELETE").status_code == 204
    timed.advance(32)
    assert sql(timed.database, f"SELECT guest FROM sightings WHERE code = '{ann.code}'") == []


def test_no_stamp_brings_back_an_erased_guest_and_one_who_left_loses_their_row(timed):
    ann, bo, cy = timed.api.table("Ann", "Bo", "Cy")

    def sighted():
        return {guest for (guest,) in sql(timed.database, f"SELECT guest FROM sightings WHERE code = '{ann.code}'")}

    with ann.stream() as stays, bo.stream() as ends:
        stays.recv()
        ends.recv()
        timed.advance(32)
        assert sighted() == {ann.id, bo.id, cy.id}
        assert timed.api.http.delete("/api/v1/me", headers=bo.headers).status_code == 204
        timed.advance(32)
        assert sighted() == {ann.id, cy.id}
        timed.advance(90)
        assert sighted() == {ann.id}


def test_servers_share_their_sightings_and_nobody_flaps(tmp_path, postgres):
    url = postgres.new_database()
    with ExitStack() as stack:
        one, two = (stack.enter_context(InProcessServer(tmp_path / name, url)) for name in ("one", "two"))

        def advance(seconds):
            for _ in range(0, seconds, 10):
                one.jump(10)
                two.jump(10)

        ann, bo, cy = one.api.table("Ann", "Bo", "Cy")
        for socket in (ann.stream(), bo.via(two).stream()):
            stack.enter_context(socket).recv()
        version = ann.view()["version"]
        for _ in range(3):
            advance(100)
            cy.via(two).view()
        assert ann.view()["version"] == version
        advance(130)
        assert away(one, ann.code) == away(two, ann.code) == ["Cy"]
        cy.view()
        advance(60)
        assert (away(two, ann.code), ann.view()["version"]) == ([], version + 2)


def test_an_entrant_is_here_at_any_of_the_tournaments_tables_or_at_its_own_page(timed):
    host, (ana, bo, cy) = open_tournament(timed.api, ["Ana", "Bo", "Cy"], turn_seconds=600)
    host.act("start")
    at_table, cy_at_table = ana.at_table(), cy.at_table()
    timed.advance(100)
    at_table.view()
    bo.view()
    timed.advance(30)
    assert [row["name"] for row in host.view()["standings"] if row["away"]] == away(timed, at_table.code) == ["Cy"]
    assert len(at_table.view()["turn"]) == 2
    assert host.page().text.count('class="tag away"') == 1
    assert len(cy_at_table.view()["turn"]) == 3
    assert not any(row["away"] for row in host.view()["standings"])


def test_a_newcomer_at_an_idle_table_is_told_who_is_here_and_what_to_do(timed):
    ann, bo = timed.api.table("Ann", "Bo", match_rounds=1)
    for guest in (ann, bo):
        guest.act("bet", amount=10)
    finish_round([ann, bo])
    assert "The match is over." in text_of(ann.page())
    timed.advance(124)
    cy = timed.api.guest("Cy", ann.code)
    page = cy.page()
    assert "Nobody else is here. Take a seat for a new match." in text_of(page)
    assert 'class="podium"' not in page.text
    cy.act("sit")
    bo.view()
    assert "1 guest is here. Start a new match when you are ready." in text_of(cy.page())


def test_a_host_who_leaves_is_asked_who_takes_over(timed):
    ann, bo, cy = timed.api.table("Ann", "Bo", "Cy")
    assert press(cy, "leave").status_code == 303
    question = press(ann, "leave")
    assert "Who takes over?" in text_of(question)
    assert re.findall(r'value="(leave [^"]+)"', question.text) == [f"leave {bo.id}", "leave as_host"]
    press(ann, "leave as_host")
    assert (ann.view()["host"], ann.view()["you"]["seat"]) == (ann.id, None)
    ann.act("sit")
    press(ann, f"leave {bo.id}")
    assert (ann.view()["host"], ann.view()["you"]["seat"]) == (bo.id, None)


def test_a_guests_rematch_does_not_throw_away_the_rules_that_the_host_is_choosing(timed):
    ann, bo = timed.api.table("Ann", "Bo")
    ann.act("finish")
    bo.act("rematch")
    assert press(ann, "rematch", "/host", starting_chips="300").status_code == 303
    assert [seat["chips"] for seat in bo.view()["seats"]] == [300, 300]


def test_nor_does_a_deal(timed):
    ann, bo = timed.api.table("Ann", "Bo")
    for guest in (ann, bo):
        guest.act("bet", amount=10)
    finish_round([ann, bo])
    page = press(ann, "rematch", "/host", starting_chips="300")
    assert "Finish this match and start one with these rules" in text_of(page)
    assert re.search(r'name="starting_chips"[^>]*value="300"', page.text)
    assert press(bo, "restart", "/host", starting_chips="300").status_code == 403
    for _ in range(2):
        assert press(ann, "restart", "/host", starting_chips="300").status_code == 303
    view = bo.view()
    assert ([seat["chips"] for seat in view["seats"]], view["match_number"]) == ([300, 300], 2)
