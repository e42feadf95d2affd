import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from blackjack.game.cards.deal import commitment
from tests.support.api import play_round
from tests.support.night import Night
from tests.support.random_play import random_night
from tests.support.reading import alter_round


def test_a_replay_steps_card_by_card_and_judges_each_decision(person, server, api):
    (guest,) = api.table("Ann", preset="casino")
    server.stack("6C 5D 6H TS 9D 2C")
    guest.act("bet", amount=100)
    guest.act("hit")
    guest.act("stand")
    ann = person().become(guest, "/rounds/1")
    caption = ann.page.locator("#caption")
    cards = ann.page.locator("#replay .card")
    ann.press("Start")
    expect(cards).to_have_count(0)
    ann.press("Next")
    expect(caption).to_have_text("Ann gets the 6 of Clubs.")
    assert "\n" not in caption.inner_text().strip()
    for _ in range(3):
        ann.page.keyboard.press("ArrowRight")
    expect(cards).to_have_text(["6 ♥", "", "6 ♣", "5 ♦"])
    ann.page.keyboard.press("ArrowRight")
    expect(caption).to_have_text(
        re.compile(r"Ann hits\.\s+✗ With one more card .* double your bet\.\s+Cost 34\.\d\d chips; best was double\.")
    )
    ann.page.get_by_role("link", name="Ann stands").click()
    expect(caption).to_contain_text("Best move")
    ann.page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Ann gets the 9 of Diamonds.")
    ann.press("End")
    expect(cards).to_have_text(["6 ♥", "10 ♠", "2 ♣", "6 ♣", "5 ♦", "9 ♦"])


def test_next_stays_still_and_the_step_stays_in_the_address(person, server, api):
    (guest,) = api.table("Ann", preset="casino")
    server.stack("8C 8D 6H TS 8H 2C 3C 4C 5C")
    guest.act("bet", amount=10)
    for move in ("split", "split", "stand", "stand", "stand"):
        guest.act(move)
    ann = person().become(guest, "/rounds/1?step=0")
    place = ann.ready(ann.button("Next")).bounding_box()
    for _ in range(9):
        ann.press("Next")
        assert ann.button("Next").bounding_box() == pytest.approx(place, abs=1)
    caption = ann.page.locator("#caption").text_content()
    assert ann.page.url.endswith("/rounds/1?step=9")
    ann.page.reload()
    expect(ann.page.locator("#caption")).to_have_text(caption)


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


def forged_payout(record):
    record["guests"][0]["net"] += 100


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (another_card, "The cards are not the ones"),
        (another_secret, "This browser saw a different fingerprint"),
        (lambda record: record["deal"].update(secret="00" * 32), "The secret does not match"),
        (lambda record: record["deal"].update(seeds=["other"]), "not the one that this browser sent"),
        (lambda record: record["deal"].update(shoe="0" + "1" * 51), "The shoe does not follow"),
        (forged_payout, "The results or payouts are not"),
        (lambda record: record.update(guests=None), "The cards are not the ones"),
    ],
)
def test_an_altered_deal_is_caught(after_a_round, api, alter, finding):
    address = after_a_round.page.locator("#check").get_attribute("data-rounds") + "1.json"
    record = api.http.get(address).json()
    alter(record)
    after_a_round.page.route(f"**{address}", lambda route: route.fulfill(json=record))
    after_a_round.press("Check this deal")
    after_a_round.sees("This deal does not check out.")
    after_a_round.sees(finding)


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (another_card, "The cards are not the ones"),
        (lambda record: record["deal"].update(secret="00" * 32), "The secret does not match"),
        (forged_payout, "The results or payouts are not"),
    ],
)
def test_a_round_altered_in_the_database_fails_on_the_page_and_in_the_browser(person, server, api, alter, finding):
    (guest,) = api.table("Ann")
    play_round([guest])
    alter_round(server, guest.code, 1, alter)
    ann = person().become(guest, "/rounds/1")
    ann.sees("This round does not check out.")
    ann.press("Check this deal")
    ann.sees("This deal does not check out.")
    ann.sees(finding)


def test_an_honest_round_is_not_blamed_for_an_altered_one_before_it(person, server, api):
    (guest,) = api.table("Ann")
    for _ in range(2):
        play_round([guest])
    ann = person()

    def check():
        ann.become(guest, "/rounds/2").press("Check this deal")
        ann.sees("This deal checks out.")
        ann.sees("The round before this one does not check out")

    first = guest.get("/rounds/1")
    another_secret(first)
    ann.page.route("**/rounds/1.json", lambda route: route.fulfill(json=first), times=1)
    check()
    alter_round(server, guest.code, 1, lambda record: record["rules"].update(reshuffle="every_round", min_bet=50))
    check()


@pytest.fixture
def worked_out(person, api):
    """For each record: the shoe, the hands and whether the payouts are right, by the browser's own scripts."""
    (guest,) = api.table("Ann")
    play_round([guest])
    page = person().become(guest, "/rounds/1").page
    script = """async ([text, stacked]) => {
        const beside = (name) => import(new URL(`../history/${name}`, document.querySelector("[src$='heal.js']").src));
        const { shoeAfter, handsFrom, redeal } = await beside("deal.js");
        const { paysAsItShould } = await beside("payout_check.js");
        return JSON.parse(text).map((record, index, records) => {
            const { draws } = stacked ? record.deal : redeal(record);
            const shoe = shoeAfter(records[index - 1], record.rules);
            return [shoe, handsFrom(draws, record), paysAsItShould(draws, record)];
        });
    }"""
    return lambda records, stacked=False: page.evaluate(script, [msgspec.json.encode(records).decode(), stacked])


def as_played(records):
    def hands_of(record):
        return [record.house, *(hand for guest in record.guests for hand in guest.hands)]

    return [[record.deal.shoe, [list(hand.cards) for hand in hands_of(record)], True] for record in records]


@pytest.mark.parametrize(
    "rules",
    [
        {"decks": 1, "reshuffle": "when_empty", "resplit_aces": True, "blackjack_pays": "6:5"},
        {"decks": 2, "all_at_once": True, "hit_soft_17": True},
        {"decks": 8, "hole_card": False, "resplit_aces": True, "split_hands": 3, "all_at_once": True},
        {"betting": False, "hole_card": False},
        {"decks": 1, "spots": 3, "penetration": 50, "resplit_aces": True, "side_bets": True},
        {"spots": 3, "penetration": 88, "hole_card": False, "resplit_aces": True, "all_at_once": True},
    ],
)
def test_the_browser_deals_and_pays_as_the_game_did_through_splits_and_reshuffles(worked_out, rules):
    records = random_night(5, rounds=150, guests=7, preset="casino", **rules).records
    assert any(len(guest.hands) > 2 for record in records for guest in record.guests)
    assert worked_out(records) == as_played(records)


def test_the_browser_follows_side_bets_and_a_shoe_refilled_by_other_rules(worked_out):
    night = Night("ann", secrets="sides", preset="casino", side_bets=True, starting_chips=100_000, match_rounds=100)
    for changes in (
        {"penetration": 60},
        {"decks": 1},
        {"reshuffle": "when_empty"},
        {"hole_card": False},
        {"decks": 8},
        {},
    ):
        while not night.table.finished:
            night.do("ann", "bet", amount=5, side_bets={"pair": 2, "trio": 3})
            while moves := night.offers("ann") & {"decline", "stand"}:
                night.do("ann", *moves)
        night.do("ann", "rematch", rules=changes)
    hits = {side.hit for record in night.records for _, side in record.guests[0].side_bets.items()}
    assert hits >= {"suited", "coloured", "mixed", "trips", "straight", "flush"}
    assert worked_out(night.records) == as_played(night.records)


@pytest.mark.parametrize(
    ("rules", "then", "moves"),
    [
        ({}, "AH 5C AS 6C 7C", "split split split"),
        ({}, "AH AS", "split stand stand"),
        ({"split_hands": 3}, "AH AS 5C AC", "split split"),
        ({"starting_chips": 25}, "AH AS", "split"),
        ({"resplit_aces": False}, "AH AS", "split"),
    ],
    ids=["to four hands", "declined", "at the most hands", "out of chips", "not offered"],
)
def test_the_browser_follows_aces_that_are_split_again(worked_out, rules, then, moves):
    night = Night("ann", "bo", preset="casino", **{"resplit_aces": True, **rules})
    night.deal(ann="AC AD", bo="5H 6H", house="9C 8D", then=f"{then} KH")
    night.do("ann", *moves.split()).do("bo", "hit")
    assert worked_out(night.records, stacked=True) == as_played(night.records)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [({}, "split stand stand"), ({"split_hands": 2}, "split stand"), ({"starting_chips": 45}, "split stand")],
    ids=["declined", "at the most hands", "out of chips"],
)
def test_the_browser_knows_whether_a_pair_of_aces_waits_or_the_next_spot_is_played(worked_out, rules, moves):
    night = Night("ann", preset="casino", spots=3, resplit_aces=True, **rules)
    night.stack("AC AD AS KS TC 9C 9H 8D AH 5C").do("ann", "bet", amount=10, spots=3).do("ann", *moves.split())
    assert len(night.records) == 1
    assert worked_out(night.records, stacked=True) == as_played(night.records)


def test_the_browser_follows_records_from_before_the_later_rules(worked_out):
    records = random_night(2, rounds=20, preset="casino").records
    released = json.loads(msgspec.json.encode(records))
    for record in released:
        for field in ("hole_card", "resplit_aces", "split_hands", "side_bets", "spots", "penetration"):
            del record["rules"][field]
        for guest in record["guests"]:
            del guest["side_bets"], guest["spots"]
            for hand in guest["hands"]:
                del hand["spot"]
    assert worked_out(released) == as_played(records)


def test_the_recap_draws_each_guests_running_result_in_their_colour(person, api):
    guests = api.table("Ann", "Bo")
    for _ in range(3):
        view = play_round(guests, 50)
    ann = person().become(guests[0], "/recap")
    expect(ann.page.locator("#chart canvas")).to_be_visible()
    for seat in view["seats"]:
        entry = ann.page.locator("#chart .u-series").filter(has_text=seat["name"])
        result = seat["chips"] - 1000
        expect(entry.locator(".u-value")).to_have_text(f"{result:+}".replace("-", "−") if result else "0")
        badge = entry.locator(f".avatar.colour-{seat['colour']}")
        colour = badge.evaluate("(badge) => getComputedStyle(badge).backgroundColor")
        expect(entry.locator(".u-marker")).to_have_css("border-top-color", colour)
