from contextlib import ExitStack
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import deal_live_round, finish_round, play_round, refusal
from tests.support.databases import sql, stored_table
from tests.support.ledger import check_ledger
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.watching import at_once, read_up_to, received


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    url = postgres.new_database()
    with (
        Server(tmp_path_factory.mktemp("east"), database=url, stacked=True) as east,
        Server(tmp_path_factory.mktemp("west"), database=url) as west,
    ):
        yield east, west
    assert "Traceback" not in east.log + west.log, east.log + west.log


@pytest.fixture
def guests(pair):
    """Ann at one server, and Bo at the other."""
    ann, bo = pair[0].api.table("Ann", "Bo")
    return ann, bo.via(pair[1])


def test_guests_on_different_servers_see_each_other_live(guests):
    ann, bo = guests
    with ann.stream() as anns_stream, bo.stream() as bos_stream, bo.live_board() as bos_board:
        version = ann.act("bet", amount=35)["version"]
        assert read_up_to(bos_stream, version)[-1]["seats"][0]["bet"] == 35
        ann.say("Your bet, Bo")
        assert "Your bet, Bo" in str(read_up_to(bos_board, version + 1))
        assert read_up_to(anns_stream, bo.act("sit_out")["version"])[-1]["seats"][1]["sitting_out"]


def test_any_server_answers_with_the_newest_version(pair, guests):
    ann = guests[0]
    for turn in range(30):
        here, there = pair if turn % 2 else pair[::-1]
        answered = ann.via(here).act("unlock" if turn % 2 else "lock")
        assert ann.via(there).view() == answered


def test_copies_of_an_action_that_race_through_both_servers_apply_once(pair, guests):
    ann = guests[0]
    for action, fields in [("bet", {"amount": 10}), ("withdraw", {})] * 8:
        before = ann.view()
        fields = {"decision": before["you"]["decision"], **fields}
        answers = at_once(*[partial(ann.via(server).attempt, action, **fields) for server in pair * 3])
        assert [refusal(response) for response in answers if not response.is_success] == [(409, "stale")] * 5
        assert ann.view()["version"] == before["version"] + 1


def test_different_guests_actions_that_race_all_apply(pair):
    seated = pair[0].api.table(*"ABCDEF", all_at_once=True)
    seated = [guest.via(server) for guest, server in zip(seated, pair * 3, strict=True)]
    for _ in range(4):
        at_once(*[partial(guest.act, "bet", amount=5) for guest in seated])
        if deciding := [guest for guest in seated if "stand" in guest.view()["you"]["actions"]]:
            at_once(*[partial(guest.act, "stand") for guest in deciding])
    assert [len(record["guests"]) for record in check_ledger(seated[0])] == [6] * 4


def test_a_clock_and_a_bot_that_both_servers_watch_act_once(pair):
    [ann] = pair[0].api.table("Ann", turn_seconds=2)
    ann.act("add_bot")
    with ann.via(pair[1]).stream() as stream:
        pair[0].stack("TS 9S TH 9H TD 7D")
        ann.act("bet", amount=5)
        eventually(lambda: received(stream)["rounds_played"])
    [record] = ann.get("/rounds")["rounds"]
    assert [(move["seat"], move["action"]) for move in record["moves"]] == [(1, "stand"), (2, "stand")]


def test_a_table_deleted_on_one_server_is_gone_from_the_other(guests):
    ann, bo = guests
    with bo.stream() as stream:
        version = received(stream)["version"]
        assert ann.request("DELETE").status_code == 204
        with pytest.raises(ConnectionClosed, match="deleted"):
            read_up_to(stream, version + 1)
    assert refusal(bo.request("GET")) == (404, "not_found")


def test_text_that_postgresql_cannot_hold_is_no_server_error(guests):
    ann, bo = guests
    play_round(guests)
    for response in (
        ann.page("/history", params={"guest": "\0"}),
        ann.say("a\0b"),
        ann.attempt("reassign", guest="\0", to=bo.id),
        ann.api.http.post("/api/v1/tables", json={"name": "a\0b"}, headers=ann.headers),
        ann.api.http.post("/api/v1/guests", json={"name": "a\0b"}),
    ):
        assert response.status_code < 500, response.request


@pytest.mark.parametrize("mode", ["fast", "immediate"], ids=["orderly", "crash"])
def test_while_postgresql_restarts_answers_are_503_and_then_play_resumes_on_open_sockets(postgres, pair, guests, mode):
    ann, bo = guests
    play_round(guests)
    before = deal_live_round(guests)
    with bo.stream() as stream, bo.live_board() as board:
        postgres.stop(mode)
        try:
            for response in (ann.attempt("hit"), bo.request("GET"), *(at.api.http.get("/healthz") for at in pair)):
                assert refusal(response) == (503, "unavailable")
            assert bo.page().status_code == 503
        finally:
            postgres.start()
        assert ann.view() == before
        version = ann.act("stand", decision=before["you"]["decision"])["version"]
        for feed in (stream, board):
            read_up_to(feed, version)
        finish_round(guests)
        ann.say("That was close")
        assert "That was close" in str(read_up_to(board, ann.view()["version"]))
    check_ledger(bo)


def test_a_frozen_postgresql_causes_a_503_and_keeps_no_server_from_ending(start_server, postgres, pair, guests):
    ann, third = guests[0], start_server(database=pair[0].database)
    before = ann.view()
    with postgres.frozen():
        for response in at_once(partial(ann.attempt, "lock"), partial(third.api.http.get, "/healthz")):
            assert refusal(response) == (503, "unavailable")
        assert third.stop() == 0
    assert ann.view() == before
    assert ann.act("lock")["locked"]


def test_a_change_made_while_a_server_was_not_listening_still_reaches_its_sockets(pair, guests):
    ann, bo = guests
    listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
    eventually(lambda: sql(pair[0].database, f"SELECT count(*) {listeners}") == [(2,)])
    with bo.stream() as stream:
        sql(pair[0].database, f"SELECT pg_terminate_backend(pid) {listeners}")
        assert read_up_to(stream, ann.act("lock")["version"])[-1]["locked"]


def test_when_a_server_is_killed_another_carries_on_its_clocks_and_bots(start_server, pair):
    doomed = start_server(database=pair[0].database, stacked=True)
    [ann] = doomed.api.table("Ann", turn_seconds=2)
    ann.act("add_bot")
    doomed.stack("TS 9S TH 9H TD 7D")
    ann.act("bet", amount=5)
    doomed.kill()
    eventually(lambda: stored_table(doomed.database, ann.code)["rounds_played"], 60)
    [record] = ann.via(pair[1]).get("/rounds")["rounds"]
    assert [(move["seat"], move["automatic"]) for move in record["moves"]] == [(1, True), (2, False)]


def test_servers_that_start_together_migrate_once(postgres, tmp_path):
    url = postgres.new_database()
    servers = [Server(tmp_path / name, database=url) for name in "abc"]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server).launch()
        [ann] = servers[0].wait().api.table("Ann")
        assert [ann.via(server.wait()).view() for server in servers] == [ann.view()] * 3
    assert len(sql(url, "SELECT * FROM alembic_version")) == 1
    assert not any("ERROR" in server.log for server in servers)
