"""What each release stored opens whole. The dumps were made by those releases, and never change."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from blackjack.migrations.format_2.stored import without_names

from blackjack.game.round.record import Record
from blackjack.game.round.verify import verify
from blackjack.store.db import engines
from tests.store.dumps import restore, rows_of
from tests.support.api import Guest, answer, finish_round, play_round, refusal
from tests.support.databases import sql, stored_table
from tests.support.ledger import all_records, check_ledger
from tests.support.long_nights import holds, jobs_are_done
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.tournament_api import Entrant, check_against_tables, play_stage, play_to_the_end

ANN, BO, CY = "g00000000000000a1", "g00000000000000b2", "g00000000000000c3"
HARD = json.loads(Path(__file__).with_name("format_2_hard.json").read_text(encoding="utf-8"))
CODES, IDS = HARD["codes"], HARD["guests"]

KILLED_AT_THE_LAST_ROUND = """
import os, signal, sys
from blackjack.store.db import engines, progress

progress.progress = lambda what, done, total: done == total and os.kill(os.getpid(), signal.SIGKILL)
with engines.opened(sys.argv[1]):
    pass
"""


def test_a_database_of_format_1_opens_with_the_same_cards_and_turn_and_plays_on(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    api = start_server(database=tmp_path / "old.db").api
    bo, cy = (Guest(api, None, f"token-of-{name}", "F0RMAT01") for name in ("bo", "cy"))

    view = bo.view()
    assert (view["rounds_played"], view["turn"], view["house"]["cards"]) == (2, [2], ["8D", None])
    assert [(seat["name"], seat["chips"], seat["hands"][0]["cards"]) for seat in view["seats"]] == [
        ("Ann", 955, ["TC", None, "2S"]),
        ("Bo", 985, ["6D", "7S"]),
        ("Ada", 995, ["KD", None]),
    ]
    assert [message["text"] for message in bo.get("/talk")["messages"]] == ["Good night"]

    bo.act("stand", decision="21")
    eventually(lambda: bo.view()["rounds_played"] == 3, 60)
    assert check_ledger(bo)[-1]["deal"]["draws"][:9] == ["TC", "6D", "6D", "7S", "KD", "4S", "8D", "AC", "2S"]
    assert cy.act("sit")["you"]["seat"] == 4
    check_ledger(cy)
    for page in ("", "/history", "/rounds/1", "/recap"):
        assert bo.page(page).status_code == 200


def guests_of(server, code):
    return [
        Guest(server.api, guest, f"token-of-{name}", code) for guest, name in ((ANN, "ann"), (BO, "bo"), (CY, "cy"))
    ]


def test_the_first_releases_round_in_progress_plays_on_into_match_1(start_server, database, tmp_path):
    restore("format_1.sql", database, tmp_path)
    ann, bo, _ = guests_of(start_server(database=database), "F0RMAT01")
    assert bo.view()["seats"][1]["hands"][0]["cards"] == ["6D", "7S"]
    assert bo.get("/matches") == {"matches": []}
    bo.act("stand", decision="21")
    eventually(lambda: bo.view()["rounds_played"] == 3, 60)
    check_ledger(bo)
    ann.act("finish")
    assert [
        (match["number"], match["first_round"], match["last_round"]) for match in bo.get("/matches")["matches"]
    ] == [(1, 1, 3)]


def test_a_podium_on_show_in_the_first_release_becomes_match_1(start_server, database, tmp_path):
    restore("format_1_podium.sql", database, tmp_path)
    ann, _, cy = guests_of(start_server(database=database), "P0D1VM01")
    [match] = ann.get("/matches")["matches"]
    assert (match["number"], match["first_round"], match["last_round"]) == (1, 3, 5)
    assert match["podium"] == ann.view()["podium"]
    places = [(place["place"], place["label"], place["score"]) for place in match["podium"]]
    assert places == [(1, "Ann", -10), (1, "Bo", -10), (3, "Cy 陈 🂡", -15)]

    ann.act("lock")
    titles = {total["guest"]: (total["matches"], total["matches_won"]) for total in ann.get("/standings")["guests"]}
    assert titles == {ANN: (1, 1), BO: (1, 1), CY: (1, 0)}
    ann.act("rematch")
    cy.view()  # or the deal would not wait for a guest who has been away since the first release
    play_round([ann, cy])
    ann.act("finish")
    assert [(kept["number"], kept["first_round"]) for kept in ann.get("/matches")["matches"]] == [(2, 6), (1, 3)]


def test_what_the_first_release_deleted_is_cleared_from_the_file(start_server, tmp_path):
    file = tmp_path / "old.db"
    restore("format_1.sql", file, tmp_path)
    with closing(sqlite3.connect(file)) as old:
        long_ago = f"INSERT INTO guests VALUES ('g', '{'Zenobia' * 50_000}'); DELETE FROM guests WHERE id = 'g'"
        old.executescript(f"PRAGMA secure_delete = OFF; {long_ago}")
    assert holds(file, "Zenobia")
    start_server(database=file)
    assert not holds(file, "Zenobia")


def test_a_database_of_format_2_opens_whole_and_plays_on(start_server, database, tmp_path):
    restore("format_2.sql", database, tmp_path)
    server = start_server(database=database)
    named = dict(sql(database, "SELECT name, id FROM guests"))
    [(code,)] = sql(database, "SELECT code FROM room_names WHERE name = 'Friday'")
    ann, bo, di = (Guest(server.api, named[name], f"token-of-{name.lower()}", code) for name in ("Ann", "Bo", "Di"))

    view = ann.view()
    assert (view["rounds_played"], view["turn"], view["house"]["cards"]) == (1, [1], ["5H"])
    assert view["seats"][0]["side_bets"] == {"pair": {"bet": 2, "hit": None, "net": -2}}
    assert [claim["guest"] for claim in view["you"]["claims"]] == [di.id]
    assert [message["text"] for message in bo.get("/talk")["messages"]] == ["Good night"]
    assert [guest["name"] for guest in bo.get("/rounds/1")["guests"]] == ["Ann", "Bo", "Former guest", "Former guest"]
    [match] = bo.get("/matches")["matches"]
    assert [place["label"] for place in match["podium"]] == ["Ann", "Bo", "Former guest", "Former guest"]
    assert finish_round([ann, bo])["rounds_played"] == 2
    verify(msgspec.convert(all_records(bo), list[Record]))
    assert answer(server.api.http.get("/api/v1/practice/progress", headers=ann.headers))["answered"] == 1

    [(tournament,)] = sql(database, "SELECT code FROM rooms WHERE kind = 'tournament'")
    entrants = [Entrant(server.api, guest.id, guest.token, tournament) for guest in (ann, bo)]
    play_stage(entrants)
    eventually(lambda: entrants[0].view()["phase"] == "finished")
    jobs_are_done(database)
    assert not holds(database, "Zenobia")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def hard(request, tmp_path_factory):
    """A server on format_2_hard.sql. Its tests share it, so each changes only a room that no other looks at."""
    folder = tmp_path_factory.mktemp("hard")
    is_file = request.param == "sqlite"
    database = str(folder / "old.db") if is_file else request.getfixturevalue("postgres").new_database()
    restore("format_2_hard.sql", database, folder)
    with Server(folder, database=database) as server:
        jobs_are_done(database)
        yield server
        assert "Traceback" not in server.log, server.log


def at(server, room, *phones, kind=Guest):
    return [kind(server.api, IDS[phone], f"token-of-{phone}", CODES[room]) for phone in phones]


def talk_of(guest):
    return [(said["guest"], said["name"], said["text"]) for said in guest.get("/talk")["messages"]]


def without_new_fields(now, said):
    if isinstance(said, dict):
        return {field: without_new_fields(now[field], said[field]) for field in said}
    if isinstance(said, list):
        return [without_new_fields(*both) for both in zip(now, said, strict=True)]
    return now


def test_a_kill_in_mid_migration_loses_nothing_and_all_then_reads_as_the_release_said(start_server, database, tmp_path):
    restore("format_2_hard.sql", database, tmp_path)
    before = rows_of(database)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_THE_LAST_ROUND, database], timeout=60)
    assert killed.returncode == -signal.SIGKILL
    assert rows_of(database) == before

    server = start_server(database=database)
    assert "Taking the names out of finished rounds" in server.log
    for path, said in HARD["answers"].items():
        now = answer(server.api.http.get(path))
        if said.get("phase") == "betting":  # a bet is no longer awaited from those who are away
            away = [seat["seat"] for seat in now["seats"] if seat["away"]]
            now["turn"] = sorted(now["turn"] + [seat for seat in said["turn"] if seat in away])
        assert without_new_fields(now, said) == said, path


def test_the_migration_itself_leaves_no_name_in_rounds_states_or_jobs_and_no_erased_name_at_all(database, tmp_path):
    restore("format_2_hard.sql", database, tmp_path)
    with engines.opened(database):
        pass
    rows = rows_of(database)
    nameless = str([rows[table] for table in ("rounds", "plays", "matches", "rooms", "players", "jobs")])
    assert [phone for phone in IDS if f'"{phone.rstrip("0123456789").title()}' in nameless] == []
    erased = ("Zenobia", "Yolanda", "Wilhelmina", "Valentina", "Ulrike", "Xanthippe")
    assert [name for name in erased if holds(database, name)] == []
    assert CODES["deleted"] not in nameless


@pytest.mark.slow
def test_phones_from_over_twenty_reassignments_ago_keep_their_talk_and_go_with_an_erasure(hard):
    ann, bo, cy, di, ed, rude = at(hard, "many", "ann", "bo2", "cy22", "di", "ed", "rude")
    assert talk_of(ann) == [(bo.id, "Bo", "Hello from seat 2")]
    assert [(claim["guest"], claim["old"]) for claim in ann.view()["you"]["claims"]] == [(di.id, bo.id)]
    assert [guest.view()["you"]["news"] for guest in (ed, rude)] == ["claim_declined", "banned"]
    assert finish_round([ann, bo, cy])["rounds_played"] == 2
    verify(msgspec.convert(all_records(ann), list[Record]))

    first_phone, cys_first_phone = at(hard, "many", "bo", "cy")
    you = cys_first_phone.view()["you"]
    assert (you["news"], you["take_back"]) == ("reassigned", None)
    assert hard.api.http.delete("/api/v1/me", headers=bo.headers).status_code == 204
    assert talk_of(ann) == []
    assert hard.api.http.get("/api/v1/me", headers=first_phone.headers).status_code == 401


@pytest.mark.slow
def test_pending_reassignments_are_completed_and_a_phone_that_sat_down_again_is_somebody_else(hard):
    abe, bea, cal, dot = at(hard, "pending", "abe", "bea3", "cal", "bea")
    for guest in (abe, bea, cal, dot):
        guest.view()  # or the first to bet would be dealt alone
    play_round([abe, bea, cal, dot])
    for guest, rounds in ((bea, [1, 2, 3, 4, 5, 6]), (dot, [5, 6])):
        [table] = answer(hard.api.http.get("/api/v1/me/data", headers=guest.headers))["tables"]
        assert [record["number"] for record in table["rounds"]] == rounds
        assert table["member"]["rounds"] == len(rounds)


def test_a_reassigned_openers_role_and_the_tables_name_go_with_the_heir_and_the_host_stays(hard):
    first_phone, heir = at(hard, "opener", "fay", "fay2")
    view = first_phone.view()
    assert (view["name"], view["host"], view["you"]["is_opener"]) == ("Fays Tisch", first_phone.id, False)
    assert heir.view()["you"]["is_opener"]
    assert talk_of(heir) == [(heir.id, "Fay", "Mine")]
    assert hard.api.http.delete("/api/v1/me", headers=heir.headers).status_code == 204
    assert "Fay" not in str(first_phone.view())


@pytest.mark.parametrize(
    ("since_then", "opener", "days_to_take_back"),
    [
        ("SELECT 1", "fay2", 7),
        (f"UPDATE guests SET seen_at = seen_at + 3600 WHERE id = '{IDS['fay']}'", "fay", None),
        (f"DELETE FROM guests WHERE id = '{IDS['fay2']}'", "fay", None),
    ],
    ids=["nothing happened", "the old phone was used", "the heir was erased"],
)
def test_an_openers_role_leaves_only_a_phone_that_is_out_of_use(tmp_path, since_then, opener, days_to_take_back):
    database = str(tmp_path / "old.db")
    restore("format_2_hard.sql", database, tmp_path)
    sql(database, since_then)
    with engines.opened(database):
        assert stored_table(database, CODES["opener"])["opener"] == IDS[opener]
        rights = sql(database, "SELECT guest, round((until - lost_at) / 86400) FROM earlier_holders WHERE was_opener")
    assert rights == ([(IDS["fay"], days_to_take_back)] if days_to_take_back else [])


def test_an_erasure_that_had_only_begun_frees_the_seat_and_finds_a_new_host(hard):
    [eve] = at(hard, "erasing", "eve")
    view = eve.view()
    assert (view["name"], view["host"], [seat["guest"] for seat in view["seats"]]) == ("", eve.id, [eve.id])
    assert talk_of(eve) == []
    play_round([eve])
    check_ledger(eve)


def test_what_was_damaged_or_deleted_stays_so_and_harms_nothing_else(hard):
    [ida], [jan] = at(hard, "unreadable", "ida"), at(hard, "damaged_round", "jan")
    assert "can't be read" in ida.request("GET").json()["detail"]
    assert [played["name"] for played in jan.get("/rounds/2")["guests"]] == ["Jan", "Former guest"]
    deleted = hard.api.watcher(CODES["deleted"]).request("GET")
    assert refusal(deleted) == (404, "not_found")
    assert "deleted" in deleted.json()["detail"]


@pytest.mark.parametrize(
    ("damaged", "kept"),
    [
        ('{"guests":[{"name":"Ann","bet":5}],"moves":7}', {"guests": [{"name": "", "bet": 5}], "moves": 7}),
        ('{"number":1,"guests":[{"label":"Ann","name":"An', {"number": 1, "guests": [{"label": ""}]}),
        ('{"number":1,"guests":[{"seat":2,"na\0\0\0"Ann"}]}', {"number": 1, "guests": [{"seat": 2}]}),
        ('{"n\\u0061me" : "Ann", "bet": 5} Ann', {"name": "", "bet": 5}),
        ('me":"Ann"}', None),
        ("[" * 100_000, None),
    ],
    ids=["another shape", "cut short", "overwritten", "spelt otherwise", "no beginning", "too deep"],
)
def test_a_damaged_row_keeps_what_can_be_read_of_it_but_no_name(damaged, kept):
    assert json.loads(without_names(damaged)) == kept


def test_a_tournaments_lobby_keeps_its_claim_and_whom_it_removed(hard):
    kim, lea, removed, asker = at(hard, "lobby", "kim", "lea2", "max", "kim2", kind=Entrant)
    assert [(claim["guest"], claim["entrant"]) for claim in kim.view()["you"]["claims"]] == [(asker.id, kim.id)]
    assert removed.view()["you"]["news"] == "removed"
    play_to_the_end(kim, [kim, lea])
    check_against_tables(kim)


def test_a_seat_that_waited_for_its_heir_is_the_heirs_with_its_hand(hard):
    entrants = at(hard, "heir", "vic", "wes2", "xia", kind=Entrant)
    assert "stand" in entrants[1].at_table().view()["you"]["actions"]
    play_to_the_end(entrants[0], entrants)
    check_against_tables(entrants[0])


def test_a_tournament_goes_on_from_its_break_with_a_replaced_phone_that_entered_again(hard):
    entrants = at(hard, "break", "ned", "ola2", "pat", "ola", kind=Entrant)
    host, heir, *_ = entrants
    assert talk_of(heir.at_table()) == [(heir.id, "Ola", "Good luck")]
    host.act("resume")
    play_to_the_end(host, entrants)
    assert {standing["name"] for standing in check_against_tables(host)["standings"]} == {"Ned", "Ola", "Pat", "Rex"}


def test_an_entrant_with_a_new_phone_in_each_stage_is_one_member_at_all_tables(hard):
    [tia] = at(hard, "finished", "tia4", kind=Entrant)
    check_against_tables(tia)
    data = answer(hard.api.http.get("/api/v1/me/data", headers=tia.headers))
    assert [len(table["rounds"]) for table in data["tables"]] == [1, 1]


def test_a_database_of_format_3_opens_whole_and_plays_on(start_server, database, tmp_path):
    restore("format_3.sql", database, tmp_path)
    api = start_server(database=database).api
    rooms = dict(sql(database, "SELECT name, code FROM room_names"))

    def guest(phone):
        headers = {"Authorization": f"Bearer token-of-{phone}"}
        id_ = answer(api.http.get("/api/v1/me", headers=headers))["id"]
        return Guest(api, id_, f"token-of-{phone}", rooms["Friday"])

    ann, bo, old_phone, di = map(guest, ("ann", "bo2", "bo", "di"))
    jobs_are_done(database)
    assert not holds(database, "Zenobia")

    view = ann.view()
    assert (view["phase"], view["turn"]) == ("playing", [1])
    assert [(claim["guest"], claim["old"]) for claim in view["you"]["claims"]] == [(di.id, bo.id)]
    assert old_phone.view()["you"]["news"] == "reassigned"
    assert talk_of(ann) == [(bo.id, "Bo", "Good night")]
    [match] = ann.get("/matches")["matches"]
    assert {place["label"] for place in match["podium"]} == {"Ann", "Bo", "Former guest"}
    assert [played["guest"] for played in ann.get("/rounds/1")["guests"]][:2] == [ann.id, bo.id]
    assert finish_round([ann, bo])["rounds_played"] == view["rounds_played"] + 1
    verify(msgspec.convert(all_records(bo), list[Record]))  # so the cards are still those that were dealt

    entrants = [Entrant(api, one.id, one.token, rooms["Cup"]) for one in (ann, di)]
    play_stage(entrants)
    eventually(lambda: entrants[0].view()["phase"] == "finished")
    check_against_tables(entrants[0])


def test_a_member_that_a_later_holder_renamed_before_an_upgrade_is_taken_back_under_the_guests_name(
    start_server, database, tmp_path
):
    restore("format_3.sql", database, tmp_path)
    sql(database, "UPDATE earlier_holders SET renamed = TRUE, until = 1e10")
    sql(database, "UPDATE members SET name = 'Fool', label = 'Fool' WHERE name = 'Bo'")
    api = start_server(database=database).api
    rooms = dict(sql(database, "SELECT name, code FROM room_names"))
    old_phone = Guest(api, None, "token-of-bo", rooms["Friday"])
    taken = old_phone.request("POST", "/claims", json={"guest": old_phone.view()["you"]["take_back"]["old"]})
    assert answer(taken, 201)["you"]["name"] == "Bo"
