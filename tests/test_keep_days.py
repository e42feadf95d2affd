"""`--keep-days`, on a server that is started again after its database has been made to look older."""

from tests.support.api import play_round, refusal
from tests.support.databases import sql
from tests.support.programs import eventually
from tests.support.server import Server, run_blackjack
from tests.support.tournament_api import open_tournament

DAY = 24 * 60 * 60


def age(database, days, table, column, which="TRUE"):
    sql(database, f"UPDATE {table} SET {column} = {column} - {days * DAY} WHERE {which}")


def stored(database, table, column):
    return {value for (value,) in sql(database, f"SELECT {column} FROM {table}")}


def start_tournament(api):
    host, entrants = open_tournament(api, 2)
    [table] = host.act("start")["tables"]
    host.act("pause")
    return host.code, table["code"], {guest.id for guest in (host, *entrants)}


def test_only_what_was_idle_for_that_long_goes_and_only_when_asked(start_server, database, tmp_path):
    with Server(tmp_path / "before", database=database) as before:
        (idle,) = before.api.table("Ann")
        (recent,) = before.api.table("Bo")
        play_round([idle])
        play_round([recent])
        tableless = before.api.guest("Cy")
        idle_tournament, _, _ = start_tournament(before.api)
        recent_tournament, its_table, its_guests = start_tournament(before.api)
        newcomer = before.api.guest("Flo")
        before.stop()
    age(database, 29, "tables", "active_at")
    age(database, 2, "tables", "active_at", f"code != '{recent.code}'")
    age(database, 31, "tournaments", "active_at", f"code = '{idle_tournament}'")
    age(database, 31, "guests", "seen_at", f"id != '{newcomer.id}'")

    with Server(tmp_path / "keeping", database=database) as keeping:
        assert keeping.api.watcher(idle.code).view()["rounds_played"] == 1
        keeping.stop()

    server = start_server("--keep-days", "30", database=database)
    eventually(lambda: "Deleted as no longer used" in server.log)
    assert stored(database, "tournaments", "code") == {recent_tournament}
    assert stored(database, "tables", "code") == {recent.code, its_table}
    assert (
        stored(database, "guests", "id") == stored(database, "tokens", "guest") == {recent.id, newcomer.id, *its_guests}
    )
    eventually(lambda: stored(database, "rounds", "code") == {recent.code})
    assert refusal(server.api.watcher(idle.code).request("GET")) == (404, "not_found")
    assert refusal(server.api.http.post("/api/v1/tables", headers=tableless.headers)) == (401, "unknown_guest")
    assert play_round([recent.via(server)])["rounds_played"] == 2


def test_no_days_at_all_is_refused():
    assert run_blackjack("--keep-days", "0").returncode == 2
