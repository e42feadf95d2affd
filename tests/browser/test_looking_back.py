import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from blackjack.game.deal import commitment
from tests.support.api import play_round
from tests.support.random_play import random_night


def test_a_replay_steps_card_by_card_and_judges_each_decision(person, server, api):
    (guest,) = api.table("Ann", preset="casino")
    server.stack("6C 5D 6H TS 9D 2C")
    guest.act("bet", amount=100)
    guest.act("hit")
    guest.act("stand")
    ann = person().become(guest, "/rounds/1")
    caption, cards = ann.page.locator("#caption"), ann.page.locator("#replay .card")
    ann.press("Start")
    expect(cards).to_have_count(0)
    ann.press("Next")
    expect(caption).to_have_text("Ann gets the 6 of Clubs.")
    for _ in range(3):
        ann.page.keyboard.press("ArrowRight")
    expect(cards).to_have_text(["6 ♥", "", "6 ♣", "5 ♦"])
    ann.page.keyboard.press("ArrowRight")
    expect(caption).to_have_text(re.compile(r"Ann hits\.\s+✗ Cost 34\.\d\d chips; best was double\."))
    ann.page.get_by_role("link", name="Ann stands").click()
    expect(caption).to_contain_text("Best move")
    ann.page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Ann gets the 9 of Diamonds.")
    ann.press("End")
    expect(cards).to_have_text(["6 ♥", "10 ♠", "2 ♣", "6 ♣", "5 ♦", "9 ♦"])


@pytest.fixture
def after_a_round(person, api):
    (guest,) = api.table("Ann")
    ann = person().become(guest)
    ann.bet(10)
    expect(ann.seat.locator(".card")).to_have_count(2)
    guest.attempt("stand")
    ann.sees("Rounds played: 1")
    return ann.open(f"/t/{guest.code}/rounds/1")


def test_a_true_deal_checks_out_on_plain_http(after_a_round):
    after_a_round.press("Check this deal")
    for finding in (
        "This deal checks out.",
        "the fingerprint that this browser saw",
        "this browser sent is in the deal",
    ):
        after_a_round.sees(finding)


@pytest.mark.parametrize("amount", [10, 9999], ids=["taken back", "refused"])
def test_a_bet_made_again_from_another_device_is_no_foul(person, api, amount):
    guests = api.table("Ann", "Bo")
    ann = person().become(guests[0])
    ann.bet(amount)
    ann.sees("Waiting for Bo" if amount == 10 else "Bet a whole number")
    guests[0].attempt("withdraw")
    ann.sees("Place your bet.")
    play_round(guests)
    ann.open(f"/t/{guests[0].code}/rounds/1").press("Check this deal")
    ann.sees("This deal checks out.")


def another_secret(record):
    record["deal"] |= {"secret": "00" * 32, "commitment": commitment("00" * 32)}


def another_card(record):
    cards = record["house"]["cards"]
    cards[0] = "2C" if cards[0] != "2C" else "3C"


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (another_card, "The cards are not the ones"),
        (another_secret, "This browser saw a different fingerprint"),
        (lambda record: record["deal"].update(secret="00" * 32), "The secret does not match"),
        (lambda record: record["deal"].update(seeds=["other"]), "not the one that this browser sent"),
        (lambda record: record["deal"].update(shoe="0" + "1" * 51), "The shoe does not follow"),
    ],
)
def test_an_altered_deal_is_caught(after_a_round, api, alter, finding):
    address = after_a_round.page.locator("#check").get_attribute("data-api") + "1"
    record = api.http.get(address).json()
    alter(record)
    after_a_round.page.route(f"**{address}", lambda route: route.fulfill(json=record))
    after_a_round.press("Check this deal")
    after_a_round.sees("This deal does not check out.")
    after_a_round.sees(finding)


@pytest.mark.parametrize("rules", [{"decks": 1, "reshuffle": "when_empty"}, {"decks": 2, "all_at_once": True}])
def test_the_browser_deals_what_the_game_dealt_through_splits_and_reshuffles(after_a_round, rules):
    records = random_night(5, rounds=150, guests=7, preset="casino", **rules).records
    assert any(len(guest.hands) > 2 for record in records for guest in record.guests)
    recomputed = after_a_round.page.evaluate(
        """async (records) => {
            const deal = await import(document.querySelector("[src$='check.js']").src.replace("check.js", "deal.js"));
            return records.map((record, index) =>
                [deal.shoeAfter(records[index - 1], record.rules), deal.handsFrom(deal.redeal(record).draws, record)]);
        }""",
        json.loads(msgspec.json.encode(records)),
    )
    for record, (shoe, hands) in zip(records, recomputed, strict=True):
        held = [record.house, *(hand for guest in record.guests for hand in guest.hands)]
        assert (shoe, hands) == (record.deal.shoe, [list(hand.cards) for hand in held])


def test_the_recap_draws_its_chart_from_the_figures_in_its_table(person, api):
    guests = api.table("Ann", "Bo")
    for _ in range(3):
        view = play_round(guests, 50)
    ann = person().become(guests[0], "/recap")
    expect(ann.page.locator("#chart canvas")).to_be_visible()
    held = {seat["name"]: f"{seat['chips']:,}" for seat in view["seats"]}
    chips = [held[name] for name in ann.page.locator("#chart .u-label").all_text_contents()[1:]]
    assert len(chips) == 2
    expect(ann.page.locator("#chart .u-value")).to_have_text(["3", *chips])
    expect(ann.page.locator("#figures tr:last-child td")).to_have_text(chips)
