"""The trainer's API, and its pages as a browser without JavaScript uses them."""

import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from blackjack.coach.practice.counting import running_count
from tests.support.api import answer, refusal
from tests.support.programs import eventually

ELEVEN = {"preset": "casino", "hand": ["6", "5"], "up": "6"}


def ask(guest, path, **query):
    return guest.api.http.get(f"/api/v1/practice/{path}", params=query, headers=guest.headers)


def give(guest, **body):
    return guest.api.http.post("/api/v1/practice/answers", json=body, headers=guest.headers)


def stand_on_eleven(server, api):
    (ann,) = api.table("Ann", preset="casino")
    server.stack("6C 5D 6H KS KD")
    ann.act("bet", amount=10)
    ann.act("stand")
    return ann


def form_in(page):
    action, inside = re.search(
        r'<form class="practice-question"[^>]* action="(.*?)"(.*?)</form>', page.text, re.S
    ).groups()
    fields = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', inside)
    return html.unescape(action), {name: html.unescape(value) for name, value in fields}


def press(browser, page, given):
    action, fields = form_in(page)
    return browser.post(action, data=fields | {"answer": given})


@pytest.fixture
def browser(server):
    with closing(
        httpx.Client(base_url=server.url, follow_redirects=True, timeout=30, trust_env=False, verify=False)
    ) as client:
        yield client


@pytest.mark.slow
def test_a_question_can_be_answered_and_is_judged_by_the_odds(api):
    ann = api.guest("Ann")
    asked = answer(ask(ann, "question", preset="casino"))
    odds = answer(
        api.http.get("/api/v1/odds", params={"preset": "casino", "hand": ",".join(asked["hand"]), "up": asked["up"]})
    )
    assert set(asked["moves"]) == set(odds["values"])
    for move, value in odds["values"].items():
        assert answer(give(ann, preset="casino", hand=asked["hand"], up=asked["up"], move=move)) == odds | {
            "right": move == odds["best"],
            "cost": odds["values"][odds["best"]] - value,
        }
    progress = answer(ask(ann, "progress", preset="casino"))
    assert (progress["answered"], progress["right"]) == (len(asked["moves"]), 1)


def test_progress_belongs_to_a_guest_and_their_rules(api):
    ann = api.guest("Ann")
    answer(give(ann, **ELEVEN, move="hit"))
    assert answer(ask(ann, "progress", preset="casino", min_bet=10))["missed"] == 1
    assert answer(ask(ann, "progress"))["answered"] == 0
    assert answer(ask(api.guest("Bo"), "progress", preset="casino"))["answered"] == 0


def test_the_rules_decide_what_is_right(api):
    eleven = {"hand": ["5", "6"], "up": "K", "move": "double"}
    ann = api.guest("Ann")
    assert answer(give(ann, preset="casino", **eleven))["right"]
    assert answer(give(ann, preset="casino", rules={"hole_card": False}, **eleven))["best"] == "hit"


def test_only_a_question_needs_no_token(api):
    nobody = api.watcher(None)
    assert answer(ask(nobody, "question"))["moves"] == ["stand", "hit"]
    assert refusal(ask(nobody, "progress")) == refusal(give(nobody, **ELEVEN, move="hit")) == (401, "unknown_guest")


@pytest.mark.parametrize(
    "changes",
    [
        {"move": "split"},
        {"move": "insure"},
        {"move": "fold"},
        {"move": "double", "preset": "classic"},
        {"hand": ["T", "T", "5"]},
        {"hand": ["65"]},
        {"hand": []},
        {"up": "X"},
        {"rules": {"decks": 0}},
        {"seat": 1},
    ],
    ids=str,
)
def test_a_bad_answer_is_refused_and_changes_nothing(api, changes):
    ann = api.guest("Ann")
    assert refusal(give(ann, **ELEVEN | {"move": "hit"} | changes)) == (422, "invalid")
    assert answer(ask(ann, "progress", preset="casino"))["answered"] == 0


def test_answers_from_several_devices_all_count_and_outlast_a_restart(start_server, database):
    server = start_server(database=database)
    ann = server.api.guest("Ann")
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: answer(give(ann, hand=["T", "6"], up="9", move="hit")), range(12)))
    server.restart()
    assert answer(ask(ann, "progress"))["right"] == 12


def test_practice_is_in_a_guests_download_and_goes_when_they_are_erased(server, api):
    def rows():
        with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as connection:
            return connection.execute("SELECT count(*) FROM practice WHERE guest = ?", [ann.id]).fetchone()[0]

    ann = api.guest("Ann")
    answer(give(ann, **ELEVEN, move="hit"))
    (drill,) = answer(api.http.get("/api/v1/me/data", headers=ann.headers))["practice"]["drills"].values()
    assert (list(drill["missed"]), rows()) == (["566"], 1)
    assert api.http.delete("/api/v1/me", headers=ann.headers).status_code == 204
    eventually(lambda: rows() == 0)


@pytest.mark.slow
def test_a_mistake_at_a_table_is_asked_until_it_is_put_right(server, api):
    def misplayed():
        return [asked for _ in range(30) if (asked := answer(ask(ann, "question", preset="casino")))["misplayed"]]

    ann = stand_on_eleven(server, api)
    asked = misplayed()[0]
    assert (asked["hand"], asked["up"], asked["misplayed"]) == (
        ["6", "5"],
        "6",
        {"table": ann.code, "round": 1, "step": 5},
    )
    answer(give(ann, **ELEVEN, move="double"))
    answer(give(ann, **ELEVEN | {"up": "5"}, move="double"))
    assert misplayed() == []


def test_the_first_answer_makes_a_nameless_guest_who_can_take_a_seat_later(api, browser):
    page = press(browser, browser.get("/practice"), "stand")
    assert "Average result for each chip bet" in page.text
    nameless = api.watcher(api.table("Ann")[0].code)
    nameless.token = browser.cookies["blackjack_guest"]
    assert answer(ask(nameless, "progress", preset="casino"))["answered"] == 1
    assert "Your name" in browser.get(f"/t/{nameless.code}").text
    hosted = browser.post("/", data={"name": "Bo"})
    table = api.watcher(hosted.url.path.rpartition("/")[2])
    assert [seat["name"] for seat in table.view()["seats"]] == ["Bo"]
    assert answer(ask(nameless, "progress", preset="casino"))["answered"] == 1


@pytest.mark.slow
def test_a_doubled_post_and_a_reload_count_once_and_the_rules_are_remembered(api, browser):
    page = browser.get("/practice?preset=european&decks=2")
    press(browser, page, "hit")
    browser.get(press(browser, page, "hit").url)
    guest = api.watcher(None)
    guest.token = browser.cookies["blackjack_guest"]
    assert answer(ask(guest, "progress", preset="european", decks=2))["answered"] == 1
    assert form_in(browser.get("/practice"))[0] == "/practice?preset=european&decks=2"


def test_impossible_rules_are_refused_in_their_form(browser):
    page = browser.get("/practice?preset=casino&decks=9")
    assert (page.status_code, 'aria-invalid="true"' in page.text) == (422, True)


@pytest.mark.parametrize(
    "changes",
    [
        {"answer": "fold"},
        {"hand": "KS KD KC"},
        {"hand": "<b>"},
        {"up": ""},
        {"offered": "insure"},
        {"under": "decks=0"},
    ],
    ids=str,
)
def test_a_form_that_the_trainer_never_gave_is_refused(browser, changes):
    fields = {"under": "preset=casino", "hand": "KS 6D", "up": "9H", "offered": "hit stand", "answer": "hit"}
    assert browser.post("/practice", data=fields).status_code == 200
    assert browser.post("/practice", data=fields | changes).status_code == 422


def test_own_mistakes_link_to_their_step_and_go_when_put_right(server, api, browser):
    ann = stand_on_eleven(server, api)
    browser.cookies["blackjack_guest"] = ann.token
    page = browser.get("/practice/mistakes", params={"table": ann.code})
    assert form_in(page)[1]["hand"] == "6C 5D"
    assert f'href="/t/{ann.code}/rounds/1?step=5"' in page.text
    page = press(browser, page, "hit")
    assert "Wrong. Best: Double." in page.text
    assert "You have put every mistake right." in press(browser, page, "double").text


def test_nobody_is_asked_another_guests_mistakes(server, api, browser):
    code = stand_on_eleven(server, api).code
    browser.cookies["blackjack_guest"] = api.guest("Bo").token
    assert "No mistakes to practise." in browser.get("/practice/mistakes", params={"table": code}).text


def test_taking_insurance_at_a_table_comes_back_as_that_question(server, api, browser):
    (ann,) = api.table("Ann", preset="casino")
    server.stack("KC KD AH KS")
    ann.act("bet", amount=10)
    ann.act("insure")
    browser.cookies["blackjack_guest"] = ann.token
    assert "Right: No insurance." in press(browser, browser.get("/practice/mistakes"), "decline").text


def test_a_running_count_is_judged_however_it_is_typed(browser):
    action, fields = form_in(browser.get("/practice/counting?length=10"))
    assert len(fields["seen"].split()) == 10
    assert running_count(["KS", "AD", "7C"]) == -2
    for typed, verdict in [("-2", "Right"), (" −２", "Right"), ("2", "not +2"), ("two", "Give the count as a number")]:
        assert verdict in browser.post(action, data={"seen": "KS AD 7C", "answer": typed}).text


def test_a_true_count_may_be_rounded_either_way(browser):
    action, _ = form_in(browser.get("/practice/counting/true"))
    shoe = {"shoe": "14,9,8,10,7,9,13,12,14,60"}
    right = [
        typed
        for typed in ("9", "10", "10,3", "+11", "12")
        if "Right:" in browser.post(action, data=shoe | {"answer": typed}).text
    ]
    assert right == ["10", "10,3", "+11"]


@pytest.mark.slow
def test_a_counted_hand_is_judged_by_the_cards_that_are_left(browser):
    action, _ = form_in(browser.get("/practice/counting/play"))
    twelve = {"under": "preset=casino", "hand": "KS 2D", "up": "3H", "answer": "stand"}
    twelve["offered"] = "hit stand double surrender"
    page = browser.post(action, data=twelve | {"shoe": "14,9,8,10,7,9,13,12,14,60"})
    assert all(words in page.text for words in ("Right: Stand.", "0.113", "The best move changes near"))
