"""What a beginner is told: the first hand's guide, the warm-up, and a chart that is never marked wrong."""

import html
import re

import pytest

from blackjack.coach.practice import warm_up
from blackjack.game.rules import rules
from tests.support.api import answer
from tests.support.databases import sql
from tests.support.reading import links_in, text_of
from tests.support.tournament_api import open_tournament

JSON = {"Accept": "application/json"}
BOTH_RIGHT = "The chart's Stand is right too, though Hit does a little better with these very cards."


def guide_of(guest):
    found = re.search(r'<form class="guide".*?<p>(.*?)</p>', guest.page().text, re.S)
    return found and html.unescape(found[1])


def signed_in(visitor, guest):
    visitor.cookies["blackjack_guest"] = guest.token
    return visitor


@pytest.mark.slow
def test_the_charts_move_is_right_in_the_hint_review_replay_recap_and_trainer(server, api, visitor):
    (ann,) = api.table("Ann", hints=True)
    server.stack("KC 3D 2H TS 9S")
    ann.act("bet", amount=500)
    hint = ann.page(method="POST", data={"action": "hint"}, headers=JSON).json()["hint"]
    assert (hint.startswith("Best: Hit. Standing on 13"), hint.endswith(BOTH_RIGHT)) == (True, True)
    assert "review" not in ann.page(method="POST", data={"action": "stand", "review": "true"}, headers=JSON).json()
    assert f"Ann stands. ✓ Right move. {BOTH_RIGHT}" in text_of(ann.page("/rounds/1"))
    assert "the right move in 1 of 1 decision" in text_of(ann.page("/recap"))
    assert "No mistakes to practise." in signed_in(visitor, ann).get("/practice/mistakes").text
    asked = {"under": "preset=classic", "hand": "KC 3D", "up": "2H", "offered": "hit stand", "answer": "stand"}
    assert f"Right: Stand. {BOTH_RIGHT}" in text_of(visitor.post("/practice", data=asked))
    body = {"hand": ["K", "3"], "up": "2", "move": "stand"}
    judged = answer(api.http.post("/api/v1/practice/answers", json=body, headers=ann.headers))
    assert (judged["right"], judged["cost"], judged["best"]) == (True, 0, "hit")


def test_the_chart_and_the_help_explain_their_signs(api):
    (ann,) = api.table("Ann", preset="casino")
    assert 'aria-label="Split, or else Surrender, or else Hit"' in ann.page("/strategy").text
    assert all(words in text_of(ann.page()) for words in ("A hand is soft while", "such as 9+", "a push: nobody wins"))


@pytest.mark.slow
def test_a_first_hand_is_explained_as_it_goes_and_a_second_is_not(server, api):
    ann, bo = api.table("Ann", "Bo")
    assert guide_of(ann) == "Get closer to 21 than the house, without going over."
    server.stack("KC 3D 9C 9D 6H TS 4S 2S")
    ann.act("bet", amount=10)
    bo.act("bet", amount=10)
    assert guide_of(bo) == "The house starts with 6, and must draw until it has 17."
    assert guide_of(ann) == f"{guide_of(bo)} Hit takes a card, and Stand keeps your 13."
    ann.act("hit")
    assert guide_of(ann).startswith("Now you have 17.")
    ann.act("stand")
    assert guide_of(ann) == "You have 17. The house plays last."
    bo.act("stand")
    assert guide_of(ann) == "The house's 18 is closer to 21 than your 17, so the house wins."
    assert guide_of(bo) == "You both have 18. That is a push, so you keep your bet."
    server.stack("2C 3C 4C 5C 7H 8H")
    ann.act("bet", amount=10)
    bo.act("bet", amount=10)
    assert (guide_of(ann), guide_of(bo)) == (None, None)


@pytest.mark.parametrize(
    ("cards", "moves", "ending"),
    [
        ("AC KD 6H TS", [], "That is a blackjack, the best hand."),
        ("9C KD TS AH", [], "The house has a blackjack"),
        ("9C KD 6H TS 5D", ["hit"], "Your 24 is over 21."),
        ("2C KD 6H TS 9D", ["stand"], "The house went over 21 with 25, so your 12 wins."),
        ("9C KD 7H TS", ["stand"], "Your 19 is closer to 21 than the house's 17, so it wins."),
        ("6C KD 9H TS", ["surrender"], "You gave up the hand"),
        ("AC AD 9H TS 2C KC", ["split"], "Each of your hands counts by itself against the house's 19."),
    ],
)
def test_the_guide_says_why_the_hand_won_or_lost(server, api, cards, moves, ending):
    (ann,) = api.table("Ann", preset="casino")
    server.stack(cards)
    ann.act("bet", amount=10)
    for move in moves:
        ann.act(move)
    assert ending in guide_of(ann)


@pytest.mark.slow
def test_whoever_has_played_anywhere_or_closed_the_guide_gets_none(server, api, visitor):
    ann, bo = api.table("Ann", "Bo")
    assert signed_in(visitor, bo).post(f"/me/guide?table={bo.code}").url.path == f"/t/{bo.code}"
    assert (bool(guide_of(ann)), guide_of(bo)) == (True, None)
    bo.act("leave")
    server.stack("AC KD 6H TS")
    ann.act("bet", amount=10)
    (cy,) = api.table("Cy")
    ann.code = cy.code
    ann.act("sit")
    assert (bool(guide_of(cy)), guide_of(ann)) == (True, None)


def test_a_warm_up_hand_is_played_to_its_end_changes_nothing_and_gives_way_to_the_start(api, visitor):
    host, (guest, _) = open_tournament(api, 2)
    lobby = signed_in(visitor, guest).get(f"/tournaments/{host.code}")
    version = host.view()["version"]
    page = visitor.get(links_in(lobby)["Play a warm-up hand"])
    assert "Get closer to 21" in page.text
    refresh = html.unescape(re.search(r'http-equiv="refresh" content="3; url=(.*?)"', page.text)[1])
    stand = links_in(page)["Stand"]
    assert links_in(visitor.get(refresh))["Stand"] == stand
    assert "Another hand" in links_in(visitor.get(stand))
    assert host.view()["version"] == version
    host.act("start")
    assert {visitor.get(address).url.path for address in (stand, refresh)} == {f"/t/{guest.view()['you']['table']}"}


@pytest.mark.parametrize("query", ["warm_up=", "warm_up=<b>", f"warm_up={'0' * 16}&moves=stand+stand+fold"])
def test_a_warm_up_that_never_was_is_refused_and_another_dealt(api, visitor, query):
    host, _ = open_tournament(api, 1)
    page = visitor.get(f"/tournaments/{host.code}?{query}")
    assert ("That warm-up hand can't be shown." in text_of(page), "Hit" in links_in(page)) == (True, True)


@pytest.mark.parametrize("preset", ["casino", "european"])
def test_a_warm_up_keeps_the_houses_second_card_until_it_is_over(preset):
    for number in range(200):
        moves = []
        while (hand := warm_up.played(rules.preset(preset), f"{number:016x}", moves)).offered:
            assert not any(hand.house.cards[1:])
            moves.append(hand.offered[number % len(hand.offered)])
        assert all(hand.house.cards)
        assert all(one.outcome for one in hand.hands)


def test_a_device_link_brings_a_nameless_learners_practice_along(api, visitor):
    ann = api.guest("Ann")
    body = {"preset": "casino", "hand": ["6", "5"], "up": "6", "move": "double"}
    answer(api.http.post("/api/v1/practice/answers", json=body, headers=ann.headers))
    made = api.http.post("/me/link", headers={"Cookie": f"blackjack_guest={ann.token}"})
    link = re.search(r'id="device-link"[^>]*>([^<]+)', made.text)[1]
    assert "Your practice" not in visitor.get(link).text
    asked = {"under": "preset=casino", "hand": "KC QD", "up": "6H", "offered": "hit stand double split surrender"}
    visitor.post("/practice", data=asked | {"answer": "hit"})
    assert "Your practice on this device comes along" in visitor.get(link).text
    assert [visitor.post(link).status_code for _ in range(2)] == [200, 404]
    progress = answer(api.http.get("/api/v1/practice/progress?preset=casino", headers=ann.headers))
    assert (progress["answered"], progress["right"], progress["missed"]) == (2, 1, 1)


def test_a_device_link_warns_a_nameless_guest_who_has_played(server, api, visitor):
    made = api.http.post("/me/link", headers={"Cookie": f"blackjack_guest={api.guest('Ann').token}"})
    link = re.search(r'id="device-link"[^>]*>([^<]+)', made.text)[1]
    (guest,) = api.table("Nobody")
    server.stack("AC KD 6H TS")
    guest.act("bet", amount=10)
    sql(str(server.database), f"UPDATE guests SET name = '' WHERE id = '{guest.id}'")
    sql(str(server.database), f"UPDATE members SET name = '' WHERE guest = '{guest.id}'")
    page = signed_in(visitor, guest).get(link)
    assert "Those chips and that history stay behind." in page.text
    assert "Keep this device as it is" in links_in(page)
