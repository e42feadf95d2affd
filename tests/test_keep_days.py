"""`--keep-days`, on a database that servers with their calendars set back have filled."""

import sys
from contextlib import contextmanager

from tests.support.api import play_round, refusal
from tests.support.databases import sql
from tests.support.programs import eventually
from tests.support.server import Server, run_blackjack
from tests.support.tournament_api import open_tournament, play_stage

BACKDATED = """
import time
now = time.time
time.time = lambda: now() - {days} * 24 * 60 * 60
from blackjack import cli
cli.main()
"""


class BackdatedServer(Server):
    def __init__(self, folder, days, database):
        super().__init__(folder, database=database)
        self._command[:3] = [sys.executable, "-c", BACKDATED.format(days=days)]


@contextmanager
def days_ago(days, tmp_path, database):
    with BackdatedServer(tmp_path / f"{days} days ago", days, database) as server:
        yield server
        server.stop()


def stored(database, table, column):
    return {value for (value,) in sql(database, f"SELECT {column} FROM {table}")}


def paused_after_a_heat(api):
    host, entrants = open_tournament(api, 3, seats=2)
    tables = {table["code"] for table in host.act("start")["tables"]}
    play_stage(entrants)
    host.act("pause")
    return host, tables, {guest.id for guest in (host, *entrants)}


def test_only_what_was_idle_for_that_long_goes_and_only_when_asked(start_server, database, tmp_path):
    with days_ago(62, tmp_path, database) as server:
        (idle,) = server.api.table("Ann")
        recent, absent = server.api.table("Bo", "Cy")
        play_round([idle])
        play_round([recent, absent])
        tableless = server.api.guest("Di")
        paused_after_a_heat(server.api)
        organiser, old_heats, entrants = paused_after_a_heat(server.api)
    with days_ago(29, tmp_path, database) as server:
        recent.via(server).act("lock")
        organiser.via(server).act("enter")
        newcomer = server.api.guest("Ed")
    assert idle.code in stored(database, "rooms", "code")

    server = start_server("--keep-days", "30", database=database)
    eventually(lambda: "Deleted as no longer used" in server.log)
    kept_guests = {recent.id, absent.id, newcomer.id, *entrants}
    assert stored(database, "rooms", "code") == {organiser.code, recent.code, *old_heats}
    assert stored(database, "guests", "id") == stored(database, "tokens", "guest") == kept_guests
    eventually(lambda: stored(database, "rounds", "code") == {recent.code, *old_heats})
    assert refusal(server.api.watcher(idle.code).request("GET")) == (404, "not_found")
    assert refusal(server.api.http.post("/api/v1/tables", headers=tableless.headers)) == (401, "unknown_guest")
    absent.via(server).view()  # or the deal would not wait for them
    assert play_round([recent.via(server), absent.via(server)])["rounds_played"] == 2


def test_no_days_at_all_is_refused():
    assert run_blackjack("--keep-days", "0").returncode == 2
