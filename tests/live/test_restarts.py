import json
import time

from tests.support.api import deal_live_round, finish_round, play_round
from tests.support.databases import sql, stored_table
from tests.support.programs import eventually


def test_after_kill_9_the_round_resumes_with_the_same_cards_and_turn(start_server, database):
    server = start_server(database=database)
    guests = ann, bo = server.api.table("Ann", "Bo")
    play_round(guests)
    deal_live_round(guests)
    bo.say("Back in a second")

    def everything():
        return [ann.view(), bo.view(), ann.get("/rounds"), ann.get("/standings"), ann.get("/talk")]

    before = everything()
    server.restart()
    assert everything() == before
    ann.act("stand", decision=before[0]["you"]["decision"])
    finish_round(guests)
    assert ann.get("/rounds")["rounds"][0]["deal"]["commitment"] == before[0]["commitment"]


def test_a_clock_more_than_five_seconds_overdue_starts_again_in_full(start_server):
    server = start_server()
    guests = ann, _ = server.api.table("Ann", "Bo", turn_seconds=600)
    before = deal_live_round(guests)
    server.kill()
    due = time.time() - 6
    state = json.dumps(stored_table(server.database, ann.code) | {"clocks": {"1": due}})
    sql(server.database, f"UPDATE rooms SET due = {due}, state = '{state}'")
    server.start()
    after = ann.view()
    assert after["seconds_left"] > 500
    assert [after[part] for part in ("turn", "seats", "you")] == [before[part] for part in ("turn", "seats", "you")]


def test_clocks_and_bots_run_with_nobody_connected_also_after_a_restart(start_server):
    server = start_server(stacked=True)
    [ann] = server.api.table("Ann", turn_seconds=2)
    ann.act("add_bot")
    for number, interruption in ((1, lambda: None), (2, server.restart)):
        server.stack("TS 9S TH 9H TD 7D" if number == 1 else "KS QS KH QH KD 7C")
        ann.act("bet", amount=5)
        interruption()
        eventually(lambda: stored_table(server.database, ann.code)["rounds_played"] == number, 60)  # noqa: B023
        eventually(lambda: ann.view()["rounds_played"] == number)  # noqa: B023 (the file has it first)
        assert ann.get(f"/rounds/{number}")["moves"] == [
            {"seat": 1, "action": "stand", "automatic": True},
            {"seat": 2, "action": "stand", "automatic": False},
        ]
