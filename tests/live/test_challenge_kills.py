"""A kill at any moment loses nothing of an attempt, and neither does a restore change its cards."""

import json

from tests.support.challenge_api import at_daily, hit, in_a_hand, make_challenge, play, stand
from tests.support.databases import sql, stored_table
from tests.support.programs import eventually
from tests.support.server import run_blackjack


def secrets_of(attempt):
    return [record["deal"]["secret"] for record in attempt.get("/rounds")["rounds"]]


def test_a_kill_in_mid_attempt_or_just_after_its_last_move_loses_nothing(start_server, database):
    server = start_server(database=database)
    ann = make_challenge(server.api, rounds=12)
    anns, bos = ann.enter(), ann.friend("Bo").finish(hit)
    before = play(anns, hit, until=lambda view: view["rounds_played"] and in_a_hand(view))
    server.restart()
    assert anns.view() == before
    play(anns, hit)
    standings = ann.view()["standings"]
    assert standings[0]["cost"] == standings[1]["cost"] > 0
    assert secrets_of(anns) == secrets_of(bos)

    server.kill()  # as if the last move were on disk, and the challenge had never heard of it
    state = json.dumps(stored_table(database, anns.code) | {"handed_in": False})
    sql(database, f"UPDATE rooms SET state = '{state}', due = 0 WHERE code = '{anns.code}'")
    sql(database, f"UPDATE attempts SET finished = false, cost = 0 WHERE attempt = '{anns.code}'")
    server.start()
    eventually(lambda: sql(database, "SELECT count(*) FROM rooms WHERE due IS NOT NULL") == [(0,)])
    assert ann.view()["standings"] == standings


def test_two_servers_share_a_challenge_and_one_daily(start_server, postgres):
    database = postgres.new_database()
    first, second = start_server(database=database), start_server(database=database)
    ann = make_challenge(first.api)
    bos = ann.friend("Bo").enter()
    ann.via(second).finish()
    assert ann.view()["finished"] == 1
    assert at_daily(ann).code == at_daily(ann.via(second)).code
    ann.via(second).act("close")
    assert bos.attempt("bet", amount=10).status_code == 409


def test_a_restored_attempt_is_dealt_the_same_cards(start_server, tmp_path):
    server = start_server()
    ann = make_challenge(server.api)
    anns = ann.enter()
    assert run_blackjack("backup", tmp_path / "copy.db", "--database", server.database).returncode == 0
    play(anns, stand)
    secrets = secrets_of(anns)
    server.stop()
    assert run_blackjack("restore", tmp_path / "copy.db", "--database", server.database).returncode == 0
    server.start()
    assert anns.view()["rounds_played"] == 0
    play(anns, stand)
    assert secrets_of(anns) == secrets
