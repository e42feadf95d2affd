"""A kill at any moment loses nothing and seats nobody twice."""

import json
from contextlib import suppress
from functools import partial

import httpx
import pytest

from tests.support.databases import sql, stored_table
from tests.support.programs import eventually
from tests.support.tournament_api import check_against_tables, open_tournament, play_stage, play_to_the_end
from tests.support.watching import at_once


def store(database, state, due):
    text = json.dumps(state).replace("'", "''")
    columns = f"state = '{text}', version = {state['version']}, phase = '{state['phase']}', due = {due}"
    sql(database, f"UPDATE rooms SET {columns} WHERE code = '{state['code']}'")


def tables_stored(database):
    return sql(database, "SELECT count(*) FROM rooms WHERE kind = 'table'")[0][0]


def test_a_kill_between_the_last_round_and_the_break_is_made_good_unasked(start_server, database):
    server = start_server(database=database)
    host, guests = open_tournament(server.api, 4, seats=2)
    host.act("start")
    as_started = stored_table(database, host.code)
    play_stage(guests)
    standings = host.view()["standings"]
    server.kill()
    store(database, as_started, due=0)  # the tables' ends are on disk, and the tournament never heard of them
    server.start()
    eventually(lambda: stored_table(database, host.code)["phase"] == "break")
    assert host.view()["standings"] == standings
    play_to_the_end(host, guests)
    check_against_tables(host)


def test_a_kill_before_the_tables_heard_of_a_removal_is_made_good_unasked(start_server, database):
    server = start_server(database=database)
    host, guests = open_tournament(server.api, 3)
    host.act("start")
    table = guests[0].at_table()
    server.kill()
    state = stored_table(database, host.code)
    [(member,)] = sql(database, f"SELECT id FROM members WHERE guest = '{guests[0].id}'")
    sql(database, f"UPDATE members SET removed = true WHERE id = '{member}'")
    state["entrants"][member]["present"] = False
    state["seatings"][0]["gone"] = [member]
    store(database, state, due=0)
    server.start()
    eventually(lambda: table.view()["you"]["seat"] is None)


def test_a_break_that_the_server_missed_starts_again_in_full(start_server, database):
    server = start_server(database=database)
    host, guests = open_tournament(server.api, 3, seats=2)
    host.act("start")
    play_stage(guests)
    assert host.view()["phase"] == "break"
    server.kill()
    state = stored_table(database, host.code)
    state["break_ends"] -= 100
    store(database, state, due=state["break_ends"])
    view = server.start() and host.view()
    assert (view["phase"], view["seconds_left"] > 20) == ("break", True)


@pytest.fixture
def pair(start_server, postgres):
    url = postgres.new_database()
    return start_server(database=url), start_server(database=url)


def test_two_servers_seat_each_stage_once_whichever_is_asked_or_killed(pair):
    east, west = pair
    host, guests = open_tournament(east.api, 5, heats=3, seats=3)
    spread = [guest.via(pair[number % 2]) for number, guest in enumerate(guests)]
    with guests[0].via(west).stream() as stream:
        starts = at_once(*[partial(host.via(server).attempt, "start") for server in pair * 3])
        assert sorted(response.status_code for response in starts) == [200] + [409] * 5
        play_stage(spread)
        while json.loads(stream.recv(10))["phase"] != "break":
            pass

    def next_at_east():
        with suppress(httpx.TransportError):
            host.attempt("next")

    at_once(next_at_east, east.kill, partial(host.via(west).attempt, "next"))
    host = host.via(west)
    guests = [guest.via(west) for guest in guests]
    assert (host.view()["stage"], tables_stored(west.database)) == (2, 4)

    play_stage(guests)
    assert host.view()["phase"] == "break"
    east.start()
    state = stored_table(west.database, host.code)
    state["version"] += 1
    state["break_ends"] -= host.view()["seconds_left"] - 1
    store(west.database, state, due=state["break_ends"])  # both sweeps will find the break over
    eventually(lambda: stored_table(west.database, host.code)["stage"] == 3, seconds=45)
    west.kill()
    host = host.via(east)
    play_to_the_end(host, [guest.via(east) for guest in guests])
    assert len(check_against_tables(host)["tables"]) == tables_stored(east.database) == 8
