"""Several hands at once, on a small phone."""

import pytest
from playwright.sync_api import expect

SMALL = {"width": 320, "height": 568}
THREE_HANDS = "AC KC TD 2D 9S 9H"


@pytest.fixture
def guests(api):
    return api.table("Bo", "Ann", preset="casino", spots=3, starting_chips=100)


def card_widths(person):
    return person.seat.locator(".card:first-child").evaluate_all("(all) => all.map((one) => one.offsetWidth)")


def test_a_guest_picks_three_hands_plays_them_in_turn_and_repeats_the_choice(person, server, guests):
    bo, ann = guests[0], person(viewport=SMALL).become(guests[1])
    heard = ann.page.locator("#announcer")
    server.stack(f"TC 9C {THREE_HANDS} TH 8H 7C")
    ann.field("Hands").select_option("3")
    assert ann.small_targets() == []
    for _ in range(2):
        ann.press("Add 25")
    expect(ann.field("Bet")).to_have_value("33")
    ann.bet(10)
    expect(heard).to_contain_text("You bet 10 on each of 3 hands.")
    bo.act("bet", amount=5)
    expect(heard).to_contain_text("Hand 3: 9 of Spades, 9 of Hearts, 18.")

    ann.press("Hit on my turn")
    blackjack, picked_for, last = card_widths(ann)
    assert picked_for > 1.5 * max(blackjack, last)
    bo.act("stand")
    expect(ann.seat.locator("[aria-current] .card")).to_have_text(["10 ♦", "2 ♦", "7 ♣"])
    expect(heard).to_contain_text("Your turn: hand 2 of 3.")
    ann.press("Stand")
    expect(heard).to_contain_text("Your turn: hand 3 of 3.")
    assert max(card_widths(ann)[:2]) * 1.5 < card_widths(ann)[2]
    ann.press("Stand")
    ann.sees("You win 25.")

    expect(ann.field("Hands")).to_have_value("3")
    ann.field("Hands").select_option("1")
    ann.press("Repeat")
    expect(ann.field("Hands")).to_have_value("3")


def test_the_choice_outlasts_a_pause_a_reload_and_a_refusal(person, guests):
    ann = person(viewport=SMALL).become(guests[1])
    ann.field("Hands").select_option("2")
    guests[0].act("bet", amount=5)
    guests[0].act("pause")
    ann.press("Resume")
    expect(ann.button("Place bet")).to_be_enabled()
    ann.page.reload()
    ann.bet(60)
    ann.sees("You have only 100 chips, and these hands need 120.")
    expect(ann.field("Hands")).to_have_value("2")


def test_a_choice_made_while_the_house_draws_is_kept(watching, server, api):
    (guest,) = api.table("Ann", preset="casino", spots=3, starting_chips=100)
    server.stack("TC 9C 6H TS 2C")
    guest.act("bet", amount=10)
    ann = watching(guest)
    ann.press("Stand")
    ann.field("Hands").select_option("2")
    ann.page.evaluate("goOn()")
    expect(ann.page.locator("#amount")).to_have_attribute("data-chips", "110")
    expect(ann.field("Hands")).to_have_value("2")
