import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blackjack.game.rules.rules import FIELD_TYPES
from tests.support.api import Guest, answer, deal_live_round, play_round, refusal


def test_a_new_table_has_its_host_unseated_and_reports_every_rule(api):
    ann = api.guest("Ann")
    body = {"name": " Friday ", "rules": {"min_bet": 10}}
    view = answer(api.http.post("/api/v1/tables", json=body, headers=ann.headers), 201)
    assert (view["name"], view["host"], view["seats"], view["you"]["seat"]) == ("Friday", ann.id, [], None)
    assert (len(view["rules"]), view["rules"]["min_bet"], view["rules"]["decks"]) == (len(FIELD_TYPES), 10, 1)
    assert view["house"] == {"cards": [], "score": 0}


def test_a_round_from_the_bets_to_its_record(server, api):
    ann, bo = api.table("Ann", "Bo")
    server.stack("3C 9D KS 6D 8H 7S 4D QH")
    commitment = ann.act("bet", amount=10)["commitment"]
    bo.act("bet", amount=5, seed="x7")
    ann.act("hit")
    ann.act("stand")
    view = bo.view()
    assert (view["phase"], view["turn"], view["house"]) == ("playing", [2], {"cards": ["8H", None], "score": 8})
    assert view["seats"][0]["hands"] == [
        {"cards": ["3C", None, "4D"], "score": 7, "bet": 10, "outcome": None, "spot": 0}
    ]
    assert [(seat["chips"], seat["bet"], seat["active_hand"]) for seat in view["seats"]] == [
        (990, 10, None),
        (995, 5, 0),
    ]
    assert view["you"]["actions"] == ["hit", "stand", "leave"]
    assert refusal(bo.request("GET", "/rounds/1")) == (404, "not_found")

    bo.act("stand", decision=view["you"]["decision"])
    record = api.watcher(ann.code).get("/rounds/1")
    assert record["house"] == {"cards": ["8H", "7S", "QH"], "score": 25}
    assert record["moves"][-1] == {"seat": 2, "action": "stand", "automatic": False}
    assert (record["deal"]["commitment"], record["deal"]["seeds"]) == (commitment, ["", "x7"])
    assert [(guest["name"], guest["net"]) for guest in record["guests"]] == [("Ann", 10), ("Bo", 5)]
    assert record["finished_at"].endswith("Z")


def test_rounds_are_paged_newest_first(api):
    (ann,) = api.table("Ann")
    for _ in range(5):
        play_round([ann])

    def numbers(**query):
        return [record["number"] for record in ann.get("/rounds", **query)["rounds"]]

    assert (numbers(), numbers(before=4, limit=2), numbers(before=1)) == ([5, 4, 3, 2, 1], [3, 2], [])
    assert numbers(before=10**30, limit=10**30) == [5, 4, 3, 2, 1]
    assert refusal(ann.request("GET", "/rounds", params={"limit": "many"})) == (422, "invalid")
    assert refusal(ann.request("GET", f"/rounds/{10**30}")) == (404, "not_found")


def test_standings_include_those_who_have_left(server, api):
    ann, bo = api.table("Ann", "Bo")
    server.stack("KC 7C AS KD KH 9S")
    play_round([ann, bo], amount=20)
    bo.act("leave")
    standings = ann.get("/standings")
    assert standings["rounds_played"] == 1
    assert [[row[field] for field in ("name", "rounds", "wins", "net", "rebuys")] for row in standings["guests"]] == [
        ["Bo", 1, 1, 20, 0],
        ["Ann", 1, 0, -20, 0],
    ]


@pytest.mark.parametrize("amount", [0, -1, 1.5, "abc", "10", True, None, 1001, 10**40, [10]])
def test_a_bad_bet_gets_a_sentence_and_changes_nothing(api, amount):
    (ann,) = api.table("Ann", max_bet=5000)
    before, response = ann.view(), ann.attempt("bet", amount=amount)
    assert refusal(response) == (422, "invalid")
    assert "whole number" in response.json()["detail"]
    assert ann.view() == before


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"action": "fold"}',
        b'{"action": "bet", "amount": 5, "cards": 1}',
        b'{"action": "bet", "amount": 1e999}',
        b'{"action": "bet", "amount": 5, "seed": "a,b"}',
        b'{"action": "bet", "amount": 5, "seed": "a\\n"}',
        b'{"action": "remove", "guest": "\\ud800"}',
        b'{"action": "set_rules", "rules": {"hints": ' + b"[" * 8000 + b"]" * 8000 + b"}}",
    ],
    ids=lambda body: repr(body[:50]),
)
def test_a_malformed_action_is_invalid(api, body):
    (ann,) = api.table("Ann")
    assert refusal(ann.request("POST", "/actions", content=body)) == (422, "invalid")


def test_json_saved_with_a_byte_order_mark_is_read(api):
    assert answer(api.http.post("/api/v1/guests", content='{"name": "Zoë"}'.encode("utf-8-sig")), 201)["name"] == "Zoë"


@pytest.mark.parametrize("name", ["", "  ", "<b>Ann</b>", "x" * 25, None, 7])
def test_a_bad_name_is_invalid(api, name):
    assert refusal(api.http.post("/api/v1/guests", json={"name": name})) == (422, "invalid")


def test_a_request_is_judged_in_the_documented_order(api):
    ann, bo = api.table("Ann", "Bo")
    deal_live_round([ann, bo])
    nowhere, stranger = Guest(api, bo.id, bo.token, "00000000"), Guest(api, None, "wrong", "00000000")
    foreign = {"Origin": "http://other.example"}
    path, large = "/api/v1/tables/00000000/actions", b" " * 20_000
    assert [
        refusal(response)[1]
        for response in (
            api.http.post(path, content=large, headers=foreign),
            api.http.post(path, content=large),
            stranger.attempt("fold"),
            nowhere.attempt("fold"),
            bo.attempt("pause", cards=1),
            bo.attempt("remove", guest="nobody", decision="old"),
            bo.attempt("bet", amount=0, decision="old"),
            bo.attempt("bet", amount=0),
            ann.attempt("remove", guest="nobody"),
        )
    ] == ["forbidden", "too_large", "unknown_guest", "not_found", "invalid", "forbidden", "stale", "not_now", "invalid"]


def test_reading_needs_no_token_but_a_wrong_one_is_refused(api):
    (ann,) = api.table("Ann")
    assert api.watcher(ann.code).view()["you"] is None
    assert refusal(api.watcher(ann.code).attempt("sit")) == (401, "unknown_guest")
    assert refusal(Guest(api, None, "wrong", ann.code).request("GET")) == (401, "unknown_guest")


def test_a_code_is_read_as_people_type_it(api):
    (ann,) = api.table("Ann")
    typed = f"{ann.code[:4]} - {ann.code[4:]}".lower().replace("0", "o").replace("1", "l")
    assert api.watcher(typed).view()["code"] == ann.code


def test_unknown_addresses_and_methods_answer_in_the_same_form(api):
    assert refusal(api.http.get("/api/v1/nothing")) == (404, "not_found")
    assert refusal(api.http.get("/api/v1/tables")) == (405, "invalid")


def test_of_eight_guests_racing_for_seats_seven_get_one(api):
    host = api.guest("Host").host()
    guests = [api.guest(f"Guest {number}", host.code) for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda guest: guest.attempt("sit").status_code, guests))
    assert statuses == [200] * 7 + [409]


def test_the_stream_sends_each_viewer_their_own_view_on_connecting_and_after_each_change(server, api):
    ann, bo = api.table("Ann", "Bo")
    server.stack("3C 9D KS 6D 8H 7S")
    ann.act("bet", amount=5)
    with ann.stream() as own, api.watcher(ann.code).stream() as watching:
        assert json.loads(own.recv(10)) == ann.view()
        watching.recv(10)
        bo.act("bet", amount=5)
        assert json.loads(own.recv(10))["seats"][0]["hands"][0]["cards"] == ["3C", "9D"]
        assert json.loads(watching.recv(10))["seats"][0]["hands"][0]["cards"] == ["3C", None]


@pytest.mark.slow
def test_a_quiet_stream_repeats_the_view(api):
    (ann,) = api.table("Ann")
    with ann.stream() as stream:
        assert stream.recv(10) == stream.recv(40)


def test_actions_can_be_sent_on_the_stream(api):
    ann, _ = api.table("Ann", "Bo")
    with ann.stream() as stream:
        stream.recv(10)
        stream.send('{"action": "hit"}')
        assert json.loads(stream.recv(10))["error"] == "not_now"
        stream.send('{"action": "bet", "amount": 25}')
        assert json.loads(stream.recv(10))["seats"][0]["bet"] == 25


def test_a_stream_is_refused_like_any_request(api):
    (ann,) = api.table("Ann")
    for guest, status in ((api.watcher("00000000"), 404), (Guest(api, None, "wrong", ann.code), 401)):
        with pytest.raises(InvalidStatus) as refused, guest.stream():
            pass
        assert refused.value.response.status_code == status


def test_only_the_opener_deletes_a_table_and_its_streams_close(api):
    ann, bo = api.table("Ann", "Bo")
    ann.act("hand_over", guest=bo.id)
    assert refusal(bo.request("DELETE")) == (403, "forbidden")
    with bo.stream() as stream:
        stream.recv(10)
        assert ann.request("DELETE").status_code == 204
        with pytest.raises(ConnectionClosed, match="4404"):
            stream.recv(10)
    assert refusal(ann.request("GET")) == (404, "not_found")


def test_table_talk_is_live_and_leaves_decisions_alone(api):
    ann, bo = api.table("Ann", "Bo")
    decision = ann.view()["you"]["decision"]
    with bo.stream() as stream:
        stream.recv(10)
        said = answer(ann.say("Good <luck> 🍀"), 201)
        assert json.loads(stream.recv(10))["last_message"] == said
    assert bo.get("/talk") == {"messages": [{"number": 1, "guest": ann.id, "name": "Ann", "text": "Good <luck> 🍀"}]}
    assert ann.view()["you"]["decision"] == decision
    assert refusal(ann.say("x" * 201)) == (422, "invalid")
    assert refusal(api.guest("Cy", ann.code).say("Hello")) == (403, "forbidden")


def test_metrics_count_tables_sockets_moves_and_latency(api, start_server):
    (ann,) = api.table("Ann")
    with ann.stream() as stream:
        stream.recv(10)
        figures = dict(line.rsplit(" ", 1) for line in api.http.get("/metrics").text.splitlines() if line[0] != "#")
    for name in ("tables", "sockets", "moves_total", "move_seconds_count", "commit_seconds_count"):
        assert float(figures[f"blackjack_{name}"]) >= 1
    assert start_server().api.http.get("/metrics").status_code == 404


def test_advice_names_the_field_that_does_not_fit_and_no_field_that_only_looks_like_it(api):
    (ann,) = api.table("Ann")

    def detail(body):
        return ann.request("POST", "/actions", json=body).json()["detail"]

    assert "amount as a whole number" in detail({"action": "bet", "amount": "five"})
    assert "no such action" in detail({"action": "dance"})
    assert "doesn't fit" in detail({"action": "bet", "x `$.amount": 5})
