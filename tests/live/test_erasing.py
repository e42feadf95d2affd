"""Erasing guests and pruning, against real servers on both databases."""

import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import answer, deal_live_round, finish_round, play_round, refusal
from tests.support.databases import every_row, is_postgres, set_last_active, sql
from tests.support.ledger import check_ledger
from tests.support.long_nights import holds, jobs_are_done, long_night
from tests.support.programs import eventually
from tests.support.tournament_api import cautious_move, open_tournament, play_stage
from tests.support.watching import received

NAME = "Zenobia"
PAGES = ("", "/tv", "/history", "/history.csv", "/rounds/1")
ROUTES = ("", "/rounds", "/rounds/1", "/standings", "/talk", "/matches")
DAY = 24 * 60 * 60


def me(guest, method="GET", path="", **options):
    return guest.api.http.request(method, f"/api/v1/me{path}", headers=guest.headers, **options)


def all_that_is_shown(guest):
    return "".join([guest.page(page).text for page in PAGES] + [guest.request("GET", route).text for route in ROUTES])


def test_an_erased_guest_is_gone_from_every_server_at_once_and_then_from_the_database(start_server, database):
    server = start_server(database=database)
    other = start_server(database=database) if is_postgres(database) else server
    zenobia = server.api.guest(NAME)
    opened = server.api.http.post("/api/v1/tables", json={"name": f"{NAME}'s table"}, headers=zenobia.headers)
    zenobia.code = answer(opened, 201)["code"]
    guests = [zenobia, server.api.guest("Bo", zenobia.code)]
    bo = guests[1].via(other)
    for guest in guests:
        guest.act("sit")
    play_round(guests)
    zenobia.say("My own words")
    deal_live_round(guests)
    assert NAME in all_that_is_shown(bo)

    with zenobia.via(other).stream() as stream:
        assert me(zenobia, "DELETE").status_code == 204
        with pytest.raises(ConnectionClosed, match="4401"):
            eventually(lambda: not received(stream))
    for there in (server, other):
        assert refusal(zenobia.via(there).request("GET")) == (401, "unknown_guest")
    shown = all_that_is_shown(bo)
    assert NAME not in shown
    assert "My own words" not in shown
    assert bo.get("/rounds/1")["guests"][0]["name"] == "Former guest"

    assert finish_round([bo])["host"] == bo.id
    play_round([bo])
    check_ledger(bo)
    jobs_are_done(database)
    assert not holds(database, NAME)
    assert not holds(database, "My own words")
    assert bo.get("/rounds/1")["guests"][0]["name"] == "Former guest"


def test_an_erasure_that_was_acknowledged_is_completed_after_a_kill(start_server, database):
    ann, zenobia = long_night(database, ["Ann", NAME], rounds=250, codes=["N1GHT001", "N1GHT002"])
    server = start_server(database=database)
    assert me(zenobia.via(server), "DELETE").status_code == 204
    server.kill()
    assert sql(database, "SELECT kind FROM jobs") == [("erase",)]
    ann = ann.via(server.start())
    assert NAME not in all_that_is_shown(ann)
    jobs_are_done(database)
    assert not holds(database, NAME)
    check_ledger(ann)


def test_erasing_after_a_reassignment_takes_the_old_name_and_then_the_members_words(start_server, database):
    server = start_server(database=database)
    guests = ann, zenobia = server.api.table("Ann", NAME)
    play_round(guests)
    zenobia.say("My own words")
    newcomer = server.api.guest("Cy", ann.code)
    newcomer.act("sit")
    ann.act("reassign", guest=zenobia.id, to=newcomer.id)
    assert me(zenobia, "DELETE").status_code == 204
    assert NAME not in all_that_is_shown(ann)
    jobs_are_done(database)
    assert not holds(database, NAME)
    assert me(newcomer, "DELETE").status_code == 204
    jobs_are_done(database)
    assert not holds(database, "My own words")


def test_erasing_reaches_a_tournament_and_all_its_tables(start_server, database):
    api = start_server(database=database).api
    host, entrants = open_tournament(api, [NAME, "Bo", "Cy"], seats=2)
    host.act("start")
    play_stage(entrants)
    eventually(lambda: host.attempt("next").is_success)
    zenobia, *others = entrants
    assert [each["code"] for each in answer(me(zenobia, path="/data"))["tournaments"]] == [host.code]
    for guest in (zenobia, host):
        assert me(guest, "DELETE").status_code == 204
    assert NAME not in str(others[0].view())
    play_stage(others)
    eventually(lambda: others[0].view()["phase"] == "finished")
    jobs_are_done(database)
    assert not holds(database, NAME)


def test_erasing_a_new_phone_takes_the_name_off_the_table_that_the_old_one_opened(api):
    old = api.guest(NAME)
    opened = api.http.post("/api/v1/tables", json={"name": f"Friday with {NAME}"}, headers=old.headers)
    old.code = answer(opened, 201)["code"]
    old.act("sit")
    play_round([old])
    new = api.guest("New phone", old.code)
    new.request("POST", "/claims", json={"guest": old.id})
    answer(old.request("POST", f"/claims/{new.id}/grant"))
    assert me(new, "DELETE").status_code == 204
    watcher = api.watcher(old.code)
    assert watcher.view()["name"] == ""
    assert NAME not in all_that_is_shown(watcher)


def test_erasing_a_host_takes_their_name_off_their_tournament(start_server, database):
    api = start_server(database=database).api
    host, (bo, _) = open_tournament(api, 2, name=f"{NAME}'s birthday")
    me(host, "PUT", "/name", json={"name": NAME})
    host.act("start")
    assert me(host, "DELETE").status_code == 204
    assert bo.view()["name"] == bo.at_table().view()["name"] == ""
    jobs_are_done(database)
    assert not holds(database, NAME)


@pytest.mark.parametrize("in_mid_round", [False, True])
def test_erasing_a_new_phone_reaches_all_that_the_old_one_played_in_a_tournament(start_server, database, in_mid_round):
    server = start_server(database=database, stacked=True)
    host, entrants = open_tournament(server.api, [NAME, "Bo", "Cy", "Di"], seats=2)
    old, *others = entrants
    host.act("start")
    play_stage(entrants)
    eventually(lambda: host.attempt("next").is_success)
    if in_mid_round:
        server.stack("9C 7C 9D 7D KH 8S")
        for guest in [each.at_table() for each in entrants if each.at_table().code == old.at_table().code]:
            guest.act(**cautious_move(guest.view()))
    new = old.newcomer("New phone")
    answer(new.request("POST", "/claims", json={"guest": old.id}))
    host.act("reassign", guest=old.id, to=new.id)

    assert me(new, "DELETE").status_code == 204
    tables = [host.at(table["code"]) for table in host.view()["tables"]]
    assert not any(NAME in all_that_is_shown(table) for table in tables)
    jobs_are_done(database)
    play_stage(others)
    eventually(lambda: host.view()["phase"] == "finished")
    for table in tables[:2]:  # those of the heat, whose cards were not stacked
        check_ledger(table)
    rounds = [row["rounds"] for table in tables for row in table.get("/standings")["guests"] if row["guest"] == new.id]
    assert rounds == [1, in_mid_round]
    assert not holds(database, NAME)


def test_a_guests_download_holds_what_is_theirs(start_server, database):
    ann, bo = long_night(database, ["Ann", "Bo"], rounds=130)
    server = start_server(database=database)
    ann = ann.via(server)
    bo = bo.via(server)
    ann.say("Not Bo's words")
    bo.say("Good night")
    empty = bo.host()
    data = answer(me(bo, path="/data"))
    assert (data["id"], data["name"], data["devices"], data["tournaments"]) == (bo.id, "Bo", 1, [])
    tables = {table["code"]: table for table in data["tables"]}
    assert (tables[empty.code]["opened"], tables[empty.code]["rounds"]) == (True, [])
    assert tables[bo.code]["rounds"] == check_ledger(bo)
    assert [message["text"] for message in tables[bo.code]["messages"]] == ["Good night"]
    assert tables[bo.code]["member"]["chips"] == bo.view()["seats"][1]["chips"]
    assert bo.token not in str(data)


def test_keep_days_deletes_idle_tables_and_then_guests_who_have_none(start_server, database):
    ann, _ = long_night(database, ["Ann", "Bo"], rounds=130)
    server = start_server(database=database)
    [cy] = server.api.table("Cy")
    server.api.guest("Di")
    sql(database, f"UPDATE guests SET seen_at = {time.time() - 31 * DAY}")
    set_last_active(database, cy.code, time.time() - 29 * DAY)
    set_last_active(database, ann.code, time.time() - 31 * DAY)
    server.api.guest("Ed")
    server.kill()

    server = start_server("--keep-days", "30", database=database)
    eventually(lambda: "1 tables and tournaments, and 3 guests" in server.log)
    jobs_are_done(database)
    assert sorted(sql(database, "SELECT name FROM guests")) == [("Cy",), ("Ed",)]
    assert sql(database, "SELECT count(*) FROM tokens") == [(2,)]
    assert [name for name, rows in every_row(database).items() if ann.code in str(rows)] == ["deleted_rooms"]
    assert "was deleted" in server.api.watcher(ann.code).request("GET").json()["detail"]
    assert refusal(me(ann.via(server))) == (401, "unknown_guest")
    assert play_round([cy.via(server)])["rounds_played"] == 1
