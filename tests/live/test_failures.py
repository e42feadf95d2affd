import json
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import psutil
import pytest

from tests.support.api import deal_live_round, finish_round, play_round, refusal
from tests.support.databases import every_row, sql, stored_table
from tests.support.programs import eventually
from tests.support.watching import at_once, read_up_to, received, stalled_page, talk_a_lot

UNAVAILABLE = (503, "unavailable")


@contextmanager
def full_disk(server, room=4096):
    """No file of the server's can be written past `room` bytes: enough for its log, and not for a commit."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (room, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def failing_commits(server):
    """PostgreSQL accepts each statement, and then refuses the commit with an error that quotes the row."""
    refuse = "BEGIN RAISE EXCEPTION 'out of order' USING DETAIL = NEW::text; END"
    sql(server.database, f"CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ {refuse} $$")
    for name in ("rooms", "guests"):
        trigger = f"AFTER INSERT OR UPDATE ON {name} INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()"
        sql(server.database, f"CREATE CONSTRAINT TRIGGER refuse {trigger}")
    yield
    sql(server.database, "DROP FUNCTION refuse CASCADE")


def rows_but_last_seen(database):
    """When a guest was last seen is stored up to a second later."""
    return every_row(database) | {
        "guests": sql(database, "SELECT id, name, picture FROM guests ORDER BY id"),
        "sightings": [],
    }


@pytest.mark.parametrize(
    ("database", "trouble"),
    [("sqlite", full_disk), ("sqlite", partial(full_disk, room=0)), ("postgresql", failing_commits)],
    ids=["full disk", "no room for the log either", "failed commit"],
    indirect=["database"],
)
def test_a_change_that_cannot_be_stored_is_a_503_that_nobody_sees_and_play_goes_on(start_server, database, trouble):
    server = start_server(database=database)
    guests = ann, bo = server.api.table("Ann", "Bo")
    before, rows = deal_live_round(guests), rows_but_last_seen(database)
    with ann.stream() as stream, bo.live_board() as board:
        with trouble(server):
            for response in (
                ann.attempt("hit", decision=before["you"]["decision"]),
                ann.attempt("stand"),
                bo.say("Anyone there?"),
                server.api.http.post("/api/v1/guests", json={"name": "Cy"}),
                server.api.http.post("/api/v1/tables", headers=ann.headers),
            ):
                assert refusal(response) == UNAVAILABLE
            assert ann.page(method="POST", data={"action": "hit"}).status_code == 503
            assert ann.view() == before
            assert rows_but_last_seen(database) == rows
        after = ann.act("pause")
        assert after["version"] == before["version"] + 1
        assert all(view in (before, after) for view in read_up_to(stream, after["version"]))
        assert "Anyone there?" not in str(read_up_to(board, after["version"]))
    assert stored_table(database, ann.code)["secret"] not in server.log
    assert ann.token not in server.log
    ann.act("resume")
    ann.act("stand")
    last = finish_round(guests)
    server.restart()
    assert ann.view() == last


def test_a_change_refused_on_a_full_disk_does_not_appear_after_a_crash(start_server):
    server = start_server()
    guests = ann, _ = server.api.table("Ann", "Bo")
    before = deal_live_round(guests)
    with full_disk(server, room=(server.folder / "blackjack.db-wal").stat().st_size + 3000):
        assert refusal(ann.attempt("hit")) == UNAVAILABLE
    server.restart()
    assert ann.view() == before


def test_another_program_that_locks_the_file_causes_a_503_until_it_lets_go(start_server):
    server = start_server()
    [ann] = server.api.table("Ann")
    before = ann.view()
    with closing(sqlite3.connect(server.database, 20, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert refusal(ann.attempt("lock")) == UNAVAILABLE
        assert ann.view() == before
    assert ann.act("lock")["locked"]


def test_a_timeout_that_could_not_be_stored_is_tried_again(start_server):
    server = start_server()
    ann, _ = server.api.table("Ann", "Bo", turn_seconds=2)
    while True:  # until the disk has filled up before the clock ran out
        before = ann.act("bet", amount=5)
        with full_disk(server):
            if ann.view()["version"] == before["version"]:
                eventually(lambda: "could not be stored" in server.log)
                assert ann.view() | {"seconds_left": 0} == before | {"seconds_left": 0}
                break
        eventually(lambda: "bet" in ann.view()["you"]["actions"])
    eventually(lambda: stored_table(server.database, ann.code)["rounds_played"] > before["rounds_played"])


def test_six_copies_sent_at_once_count_once(server):
    ann, bo = server.api.table("Ann", "Bo")
    bo.act("bet", amount=5)
    server.stack("2S 2H 9S 9H TD 7D 2D")
    for action, fields in (("bet", {"amount": 10}), ("hit", {}), ("stand", {})):
        before = ann.view()
        copy = partial(ann.attempt, action, decision=before["you"]["decision"], **fields)
        answers = at_once(*[copy] * 6)
        assert [refusal(response) for response in answers if not response.is_success] == [(409, "stale")] * 5
        assert ann.view()["version"] == before["version"] + 1
    assert ann.view()["seats"][0]["hands"][0]["cards"] == ["2S", "2H", "2D"]


def test_unreadable_rows_harm_no_other_table_and_are_not_quoted_in_the_log(start_server):
    server = start_server()
    damages = [
        "state = substr(state, 1, length(state) - 9)",
        "format = 99",
        "state = CAST(x'ff' AS TEXT) || substr(state, instr(state, '\"secret\"'))",
        "state = json_set(state, '$.clocks', json('{\"7\": 1}'))",  # the clock of a seat that nobody has
    ]
    broken = [server.api.table("Cy")[0] for _ in damages]
    guests = ann, bo = server.api.table("Ann", "Bo", turn_seconds=2)
    ann.act("bet", amount=5)
    server.kill()
    secrets = [stored_table(server.database, cy.code)["secret"] for cy in broken]
    for cy, damage in zip(broken, damages, strict=True):
        sql(server.database, f"UPDATE rooms SET {damage}, due = 1 WHERE code = '{cy.code}'")
    server.start()

    eventually(lambda: stored_table(server.database, ann.code)["rounds_played"] == 1, 60)
    for cy in broken:
        assert refusal(cy.request("GET")) == UNAVAILABLE
        assert cy.page().status_code == 503
        assert cy.code in server.log
    ann.act("set_rules", rules={"turn_seconds": 0})
    assert play_round(guests)["rounds_played"] == 2
    assert bo.api.http.get("/healthz").status_code == 200
    assert not any(secret[:16] in server.log for secret in secrets)


def test_a_stalled_reader_holds_up_nobody_and_later_gets_the_newest_board(server):
    guests = ann, bo = server.api.table("Ann", "Bo")
    with stalled_page(bo) as stalled, bo.stream(max_queue=None) as stream:
        first = received(stalled)["version"]
        talk_a_lot(ann)
        newest = play_round(guests)["version"]
        assert read_up_to(stream, newest)[-1] == bo.view()
        versions = {board["version"] for board in read_up_to(stalled, newest)}
    assert len(versions) < (newest - first) / 2, "the server kept the boards for it"


def test_neither_tokens_nor_a_live_rounds_secret_reach_the_log(start_server, postgres):
    server = start_server(database=postgres.new_database())
    guests = ann, _ = server.api.table("Ann", "Bo")
    deal_live_round(guests)
    secret = stored_table(server.database, ann.code)["secret"]
    for errcode in ("disk_full", "check_violation", "data_corrupted"):
        refuse = f"BEGIN RAISE EXCEPTION 'out of order' USING DETAIL = NEW::text, ERRCODE = '{errcode}'; END"
        sql(server.database, f"CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ {refuse} $$")
        sql(server.database, "CREATE TRIGGER refuse BEFORE UPDATE ON rooms FOR EACH ROW EXECUTE FUNCTION refuse()")
        assert refusal(ann.attempt("hit")) == UNAVAILABLE
        sql(server.database, "DROP FUNCTION refuse CASCADE")
    ann.request("POST", "/actions", content=json.dumps({"action": ann.token})[:-1])
    ann.request("GET", params={"token": ann.token})
    ann.page("/rounds/999")
    server.api.http.get(f"/me/link/{ann.token}", headers={"Authorization": f"Bearer {ann.token}x"})
    with ann.stream() as stream:
        stream.send(ann.token)
        eventually(lambda: "error" in received(stream))
    server.stop()
    assert "out of order" in server.log
    assert secret not in server.log
    assert ann.token not in server.log
