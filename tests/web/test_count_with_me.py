"""Counting a shoe with the coach, at a guest's own table."""

import asyncio
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from blackjack.coach.service import Coach
from tests.support.api import answer, finish_round, play_round, refusal
from tests.support.in_process import InProcessServer
from tests.support.programs import eventually
from tests.support.reading import text_of

JSON = {"Accept": "application/json"}
LOW_CARDS = "2{0} 3{0} 4{0} 5{0} 6{0} 2{1}"  # the guest stands on 5 against a 4, and the house draws to 17: +6


def own_table(api, **rules):
    guest = api.guest("Ann")
    guest = replace(guest, code=answer(api.http.post("/api/v1/me/table", json={}, headers=guest.headers))["code"])
    guest.act("set_rules", rules=rules)
    return guest


def attempt(guest, **form):
    return guest.page("/count", "POST", JSON, data=form)


def coach(guest, **form):
    """The words of its line on the felt, and of its sheet."""
    said = answer(attempt(guest, **form) if form else guest.page("/count", headers=JSON))
    return [text_of(SimpleNamespace(text=said[place])) for place in ("line", "sheet")]


def play(server, guest, cards, *moves, **bet):
    server.stack(cards)
    guest.act("bet", **{"amount": 5, **bet})
    for move in moves:
        guest.act(move)
    assert guest.view()["phase"] == "betting"


def three_rounds(server, guest):
    """They count +6, -4 and +1."""
    play(server, guest, LOW_CARDS.format("C", "D"), "stand")
    play(server, guest, "TC KC QC JC", "stand")
    play(server, guest, "9C 9D 7C 4H 8H", "stand")


@pytest.fixture
def ann(api):
    guest = own_table(api)
    assert "The running count is now 0" in coach(guest, counting="on")[0]
    return guest


def test_the_switch_puts_a_tray_in_place_of_the_shoes_number(api, server):
    ann = own_table(api)
    play(server, ann, LOW_CARDS.format("C", "D"), "stand")
    assert "Shoe: 306" in text_of(ann.page())
    for _ in range(2):
        assert ann.page("/count", "POST", data={"counting": "on"}).status_code == 303
    page = ann.page()
    assert "306" not in text_of(page)
    assert "Decks in the discard tray: about 0 of 6." in page.text
    assert "The running count is now +6. Keep it from here." in text_of(page)
    assert coach(ann, counting="off")[0] == ""
    assert "Shoe: 306" in text_of(ann.page())


@pytest.mark.slow
def test_it_asks_for_the_count_and_shows_where_it_was_lost(ann, server):
    three_rounds(server, ann)
    assert coach(ann)[0].startswith("What is the running count?")
    line, sheet = coach(ann, round=3, answer="7")
    assert line.startswith("The count is +3, not +7.")
    assert "Before round 1, the running count was 0. Round 1 +6 → +6" in sheet
    assert re.search(r"Round 2 −4 → \+2 [^R]* Without this round, your answer would fit. Round 3 \+1 → \+3", sheet), (
        sheet
    )
    assert coach(ann, round=3, answer="3") == [line, sheet]
    for number in range(4, 10):
        play(server, ann, "9{0} 8{0} 9{0} 8{0}".format("CDHS"[number % 4]), "stand")
        if coach(ann)[0].startswith("What is the true count?"):
            break
    assert number >= 6
    assert "Counts 1 of 2" in coach(ann, round=number, answer="1")[1]
    assert "Counts 1 of 2" in text_of(
        ann.api.http.get("/practice/counting", headers={"Cookie": f"blackjack_guest={ann.token}"})
    )


@pytest.mark.slow
def test_bets_are_marked_by_the_spread_and_moves_by_the_unseen_cards(api, server):
    ann = own_table(api, decks=2)
    coach(ann, spread="4")
    for suits in ("CD", "HS"):
        play(server, ann, LOW_CARDS.format(*suits), "stand")
    coach(ann, counting="on")
    server.stack("TC 2C 3C 8S 9H 7H")
    ann.act("bet", amount=5)
    assert answer(ann.page("", "POST", JSON, data={"action": "hint"}))["hint"].startswith("Best by the count: Stand.")
    assert ann.get("/hint")["best"] == "hit"
    assert "review" not in answer(ann.page("", "POST", JSON, data={"action": "hit", "review": "true"}))
    finish_round([ann])
    _, sheet = coach(ann)
    assert "At a true count of +6.8, your spread bets 20, not 5." in sheet
    assert "Hard 12 against 3 at a true count of +7.6: Stand was better than Hit." in sheet
    assert "Right from a full shoe, but at a true count of +7.6, best was stand." in text_of(ann.page("/rounds/3"))
    play(server, ann, "TD KD QD JD TH KH", "stand", "stand", amount=20, spots=2)
    assert coach(ann)[0] == "Right bet, and right play."


@pytest.mark.slow
def test_the_shuffle_brings_a_report_before_the_next_bet(api):
    ann = own_table(api, decks=1, penetration=50, blackjack_pays="6:5")
    coach(ann, counting="on")
    rounds = 0
    while ann.view()["shoe"]["left"] >= 26:
        ann.act("bet", amount=100)
        rounds = finish_round([ann])["rounds_played"]
    line, sheet = coach(ann)
    assert line.startswith("A new shoe: the count starts at 0. Your errors in the last one cost")
    report = re.search(rf"The last shoe Counts – Bets 0 of {rounds} .* your errors cost [\d.]+ chips", sheet)[0]
    assert "about 0 of 1." in ann.page().text
    ann.act("bet", amount=5)
    finish_round([ann])
    assert re.search(f"This shoe so far Counts – Bets 1 of 1 .*{re.escape(report)}", coach(ann)[1])


@pytest.mark.slow
def test_after_a_break_the_coach_says_the_count_and_asks_nothing(timed):
    ann = own_table(timed.api)
    coach(ann, counting="on")
    three_rounds(timed, ann)
    timed.jump(7 * 24 * 60 * 60)
    assert coach(ann)[0] == "The running count is now +3. Keep it from here."


def test_no_move_waits_for_a_coach_that_gives_no_answer(timed, monkeypatch):
    async def never(*_):
        await asyncio.sleep(3600)

    ann = own_table(timed.api)
    coach(ann, counting="on")
    monkeypatch.setattr(Coach, "by_the_count", never)
    play(timed, ann, "TC KC QC JC", "stand")
    assert "One moment…" in re.search(r'id="count-line".*?</div>', ann.page().text, re.DOTALL)[0]
    play(timed, ann, "TD KD QD JD", "stand")
    assert ann.view()["rounds_played"] == 2


def test_a_shoe_that_is_shuffled_every_round_has_nothing_to_count(ann, server):
    ann.act("set_rules", rules={"reshuffle": "every_round"})
    three_rounds(server, ann)
    line, sheet = coach(ann)
    assert "nothing to count" in line
    assert "This shoe so far" not in sheet


def test_the_hole_card_changes_no_word_of_the_coach(api, server):
    def said_with(hole):
        guest = own_table(api, decks=1)
        coach(guest, counting="on")
        server.stack(f"TC 6D 9H {hole}")
        guest.act("bet", amount=5)
        tray = re.search(r'<div class="shoe.*?</div>', guest.page().text, re.DOTALL)[0]
        return tray, coach(guest), answer(guest.page("", "POST", JSON, data={"action": "hint"}))

    assert said_with("5S") == said_with("KS")


def test_bad_input_is_refused_and_the_question_stays(ann, api, server):
    three_rounds(server, ann)
    before = coach(ann)
    for form in ({"round": "3", "answer": "lots"}, {"spread": "7"}, {"counting": "maybe"}):
        assert refusal(attempt(ann, **form)) == (422, "invalid")
    assert refusal(attempt(ann, round="2", answer="3")) == (409, "not_now")
    for other in (api.guest("Bo", ann.code), api.table("Cy")[0]):
        assert (
            refusal(attempt(other, counting="on")) == refusal(other.page("/count", headers=JSON)) == (403, "forbidden")
        )
        assert "count-sheet" not in other.page().text
    assert coach(ann) == before


@pytest.mark.slow
def test_at_any_table_a_mistake_that_was_right_by_the_count_is_called_so(api, server):
    (bo,) = api.table("Bo", preset="casino", decks=2)
    for suits in ("CD", "HS"):
        play(server, bo, LOW_CARDS.format(*suits), "stand")
    play(server, bo, "TC 2C 3C 8S 9H", "stand", amount=500)
    assert "Right by the count, at a true count of +7.6." in text_of(bo.page("/rounds/3"))
    assert "by the count" not in text_of(bo.page("/rounds/2"))
    recap = bo.page("/recap")
    assert re.search(r'/rounds/3\?step=\d+">\s*<span>Costliest mistake', recap.text)
    assert "Stand instead of Hit Off the chart, but right for the cards that were left −16.4" in text_of(recap)
    play(server, bo, "2H 9H 3H TH", "stand", amount=400)
    assert "right for the cards" not in text_of(bo.page("/recap"))


@pytest.mark.slow
def test_a_recap_charges_what_its_replays_do_whatever_the_count(api, server):
    bo, *others = guests = api.table(*"ABCDEFG", preset="casino", decks=6)
    for _ in range(3):  # each has a mistake, and the shoe grows rich
        server.stack("2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2H 3H 4H 5H 6H 6S 5S")
        play_round(guests)
    for other in others:
        other.act("leave")
    charged_before = charged(bo)
    for suit in "CDHS" * 2:
        play(server, bo, f"8{suit} 4{suit} 2{suit} 9{suit} 7{suit}", "stand")
    replays = [text_of(bo.page(f"/rounds/{number}")) for number in range(4, 12)]
    costs = [float(re.search(r"Right by the count.*?a mistake\. Cost ([\d.]+) chips", text)[1]) for text in replays]
    assert charged(bo) - charged_before == pytest.approx(sum(costs), abs=0.15)


def charged(guest):
    """What the recap says that the decisions of A cost."""
    nights = text_of(guest.page("/recap"))
    return float(re.search(r"\bA \S+ House's edge \S+ Decisions −?([\d.]+)", nights)[1])


@pytest.mark.slow
def test_the_coach_is_started_before_the_first_round_of_counting_ends(tmp_path):
    with InProcessServer(tmp_path) as server:
        ann = own_table(server.api)
        health = server.lobby.rooms.coach.health
        assert health()["workers"] == 0
        coach(ann, counting="on")
        eventually(lambda: health()["workers"] == 2)
