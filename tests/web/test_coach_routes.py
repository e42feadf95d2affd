import re
import socket

import psutil
import pytest

from tests.support.api import answer, play_round, refusal
from tests.support.programs import eventually


def odds(api, query):
    return api.http.get(f"/api/v1/odds?{query}")


def test_the_return_of_a_preset_with_changed_fields(api):
    assert answer(odds(api, "preset=casino")) == {"return": pytest.approx(-0.0033027, abs=1e-4)}
    assert answer(odds(api, "blackjack_pays=3:2")) == {"return": pytest.approx(-0.0192835, abs=1e-6)}


@pytest.mark.slow
def test_the_values_of_a_hand_name_each_allowed_move(api):
    found = answer(odds(api, "preset=casino&hand=T,6&up=9"))
    assert (set(found["values"]), found["best"]) == ({"stand", "hit", "double", "surrender"}, "surrender")
    assert set(answer(odds(api, "hand=T,6&up=9"))["values"]) == {"stand", "hit"}


@pytest.mark.parametrize("hand", ["10,6", "k,6", "6, Q", "J 6"])
def test_every_ten_count_rank_means_t(api, hand):
    assert answer(odds(api, f"hand={hand}&up=K")) == answer(odds(api, "hand=T,6&up=T"))


@pytest.mark.parametrize(
    "query",
    ["hand=T,T,5&up=2", "hand=A,A,A,A&up=A", "hand=T&up=2", "hand=T,6", "up=2", "hand=X,6&up=2", "hand=T,6&up=2,3",
     "hand=1,0&up=2", "decks=9", "preset=poker", "jokers=true",
     "shoe=", "shoe=4,4,4", "shoe=4,4,4,4,4,4,4,4,4,17", "shoe=1,1,1,1,1,1,1,1,1,16", "shoe=4,4,4,4,4,4,4,4,-4,16",
     "shoe=4,4,4,4,4,4,4,4,x,4,16", "shoe=0,4,4,4,4,4,4,4,4,16&hand=A,6&up=2", "double_on=8-11"],
)  # fmt: skip
def test_a_bust_or_impossible_question_is_invalid(api, query):
    assert refusal(odds(api, query)) == (422, "invalid")


def test_a_hint_needs_hints_on_and_a_move_to_make(server, api):
    ann, bo = api.table("Ann", "Bo", preset="casino", hints=True, starting_chips=15)
    server.stack("6C 5D KC KD 6H KS")
    ann.act("bet", amount=10)
    bo.act("bet", amount=10)
    hint = ann.get("/hint")
    assert (hint["best"], set(hint["values"])) == ("hit", {"hit", "stand", "surrender"})
    assert refusal(bo.request("GET", "/hint")) == (409, "not_now")
    assert "Hints are off" in api.table("Cy")[0].request("GET", "/hint").json()["detail"]


@pytest.mark.slow
def test_a_bot_is_marked_and_plays_the_best_moves(server, api):
    (ann,) = api.table("Ann", preset="casino")
    assert [seat["bot"] for seat in ann.act("add_bot")["seats"]] == [False, True]
    server.stack("KC KD 8C 8D 6H KS 3C 9C KH 5D")
    ann.act("bet", amount=10)
    ann.act("stand")
    eventually(lambda: ann.view()["rounds_played"])
    assert [move["action"] for move in ann.get("/rounds/1")["moves"][1:]] == ["split", "double", "stand"]


def test_a_partly_dealt_shoe_changes_the_best_move(api):
    found = answer(odds(api, "preset=casino&shoe=14,9,8,10,7,9,13,12,14,60&hand=T,2&up=3"))
    assert (found["best"], found["values"]["stand"]) == ("stand", pytest.approx(-0.1125833, abs=2e-6))
    assert answer(odds(api, "preset=casino&hand=T,2&up=3"))["best"] == "hit"


def test_side_bets_have_their_own_returns_from_a_full_shoe_alone(api):
    assert answer(odds(api, "side_bets=true"))["side_bets"] == pytest.approx({"pair": -0.47058824, "trio": -0.18208145})
    assert set(answer(odds(api, "side_bets=true&shoe=4,4,4,4,4,4,4,4,4,15"))) == {"return"}


def test_a_views_rules_can_be_sent_as_the_query(api):
    rules = api.table("Ann", preset="european")[0].view()["rules"]
    assert answer(api.http.get("/api/v1/odds", params=rules | {"hand": "5,6", "up": "T"}))["best"] == "hit"


def test_the_strategy_page_follows_the_tables_rules(api):
    page = api.table("Ann", preset="european", side_bets=True)[0].page("/strategy").text
    eleven = re.search(r">11</th>(.*?)</tr>", page, re.DOTALL)[1]
    assert re.findall(r'aria-label="(.+?)"', eleven) == ["Double, or else Hit"] * 8 + ["Hit"] * 2
    assert all(words in page for words in ("second card last", "6.11%", 'href="/practice?preset=european"'))
    assert "Surrender" not in page


@pytest.mark.usefixtures("unforked_coach")
def test_no_worker_starts_until_a_table_has_played_a_round(start_server):
    server = start_server()
    guests = server.api.table("Ann")
    assert psutil.Process(server.process.pid).children() == []
    play_round(guests)
    eventually(lambda: len(psutil.Process(server.process.pid).children()) == 1)


@pytest.mark.usefixtures("unforked_coach")
def test_the_jobs_of_clients_that_hang_up_are_dropped(start_server):
    """They are kept waiting by a stopped worker, and the time that it works afterwards shows what it ran."""
    server = start_server()
    answer(odds(server.api, "decks=1"))
    (worker,) = psutil.Process(server.process.pid).children()
    one_job = worker.cpu_times().user
    worker.suspend()
    clients = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(14)]
    for number, client in enumerate(clients):
        query = f"preset=casino&decks={2 + number // 2}&hit_soft_17={number % 2}"
        client.sendall(f"GET /api/v1/odds?{query} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    answer(odds(server.api, "hand=T,6&up=9"))
    for client in clients:
        client.close()
    answer(odds(server.api, "hand=T,6&up=8"))
    worker.resume()
    answer(odds(server.api, "decks=1&blackjack_pays=3:2"))
    assert worker.cpu_times().user < 3 * one_job
