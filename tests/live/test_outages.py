"""A clock that was running while the server was down starts again in full."""

import json
import signal
import time

import pytest

from tests.support.api import deal_live_round
from tests.support.databases import is_postgres, sql, stored_table
from tests.support.programs import eventually

LONG_ENOUGH_TO_BE_AN_OUTAGE = 3.2


def set_clock(database, code, seconds_left):
    due = time.time() + seconds_left
    state = json.dumps(stored_table(database, code) | {"clocks": {"1": due}})
    sql(database, f"UPDATE rooms SET due = {due}, state = '{state}', version = version + 1")


def next_state(server, before):
    return eventually(lambda: (now := stored_table(server.database, before["code"])) != before and now)


def is_restarted(before, after):
    return after["round"] == before["round"] and after["clocks"]["1"] > before["clocks"]["1"]


@pytest.mark.parametrize("seconds_left", [-1, 100], ids=["it ran out meanwhile", "it has time left"])
def test_a_clock_starts_again_in_full_after_a_restart(start_server, database, seconds_left):
    server = start_server(database=database)
    guests = ann, _ = server.api.table("Ann", "Bo", turn_seconds=600)
    before = deal_live_round(guests)
    server.kill()
    set_clock(database, ann.code, seconds_left)
    if is_postgres(database):
        sql(database, "SELECT setval('pulse', last_value - 4000) FROM pulse")
    server.start()
    after = ann.view()
    assert after["seconds_left"] > 500
    assert [after[part] for part in ("turn", "seats", "you")] == [before[part] for part in ("turn", "seats", "you")]


def test_a_server_that_starts_beside_a_running_one_leaves_its_clocks_alone(start_server, postgres):
    east = start_server(database=postgres.new_database())
    guests = ann, _ = east.api.table("Ann", "Bo", turn_seconds=600)
    version = deal_live_round(guests)["version"]
    west = start_server(database=east.database)
    assert ann.via(west).view()["version"] == version


def test_a_clock_that_runs_out_while_the_server_sleeps_starts_again(start_server, database):
    server = start_server(database=database)
    guests = ann, _ = server.api.table("Ann", "Bo", turn_seconds=3)
    deal_live_round(guests)
    before = stored_table(server.database, ann.code)
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(LONG_ENOUGH_TO_BE_AN_OUTAGE)
    server.process.send_signal(signal.SIGCONT)
    assert is_restarted(before, next_state(server, before))


def test_a_clock_that_runs_out_while_postgresql_is_down_starts_again(start_server, postgres):
    server = start_server(database=postgres.new_database())
    guests = ann, _ = server.api.table("Ann", "Bo", turn_seconds=3)
    deal_live_round(guests)
    before = stored_table(server.database, ann.code)
    postgres.stop("fast")
    time.sleep(LONG_ENOUGH_TO_BE_AN_OUTAGE)
    postgres.start()
    assert is_restarted(before, next_state(server, before))
