"""A scene goes on only when a test lets it, so its order is checked and never its speed."""

from collections import Counter
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP
from tests.support.full_table import NAMES, deal_to, full_table
from tests.support.relay import Relay

# Winds the first deal to each card's take-off and arrival, and looks for a back in the shoe and in the card's place.
ARRIVALS = """() => {
    const box = (one) => one.getBoundingClientRect();
    const centre = (one) => [box(one).x + box(one).width / 2, box(one).y + box(one).height / 2];
    const lookAtDeal = () => {
        const animations = document.getAnimations();
        const backOn = (place, time) => {
            for (const animation of animations) animation.currentTime = time;
            const isThere = (back) => centre(back).every((figure, axis) => Math.abs(figure - centre(place)[axis]) < 1);
            return [...stage.children].find((back) => getComputedStyle(back).opacity > 0 && isThere(back));
        };
        return [...document.querySelectorAll(".felt .card")].map((card) => {
            const { delay } = animations.find(({ effect }) => effect.target === card).effect.getTiming();
            const leavesTheShoe = Boolean(backOn(document.querySelector(".shoe .box"), delay - 315));
            const back = backOn(card, delay - 0.1);
            return { leavesTheShoe, meetsTheCard: Boolean(back) && Math.abs(box(back).height - box(card).height) < 1 };
        });
    };
    new MutationObserver(() => {
        if (stage.querySelector(".flying-back")) window.arrivals ??= lookAtDeal();
    }).observe(stage, { childList: true });
}"""


SLOW_FRAMES = """() => requestAnimationFrame(function frame(time) {
    while (performance.now() < time + 150);
    if (!window.arrivals) requestAnimationFrame(frame);
})"""


def animated(person):
    return person.page.evaluate("animated.splice(0)")


def cards_in(animations):
    return [one for one in animations if " of " in one["what"] or one["what"] == "Hidden card"]


def shown(person, selector):
    return person.page.locator(selector).filter(visible=True)


def test_cards_leave_the_shoe_in_dealing_order_and_only_new_ones_move(watching, server, api):
    first, second = api.table("Ann", "Bo", preset="casino")
    bo = watching(second)
    server.stack("8C 8D 5H 6S 9C 7H 8C")
    first.act("bet", amount=10)
    second.act("bet", amount=10)
    bo.holds("5 ♥", "6 ♠")
    dealt = cards_in(animated(bo))
    order = ["8 of Clubs", "8 of Diamonds", "5 of Hearts", "6 of Spades", "9 of Clubs", "Hidden card"]
    assert [card["what"] for card in sorted(dealt, key=lambda card: card["start"])] == order
    assert len({card["start"] for card in dealt}) == len(order)
    first.act("split")
    expect(bo.seat_of("Ann").locator(".card")).to_have_count(3)
    assert [card["what"] for card in cards_in(animated(bo))] == ["8 of Clubs"]


def test_each_card_flies_from_the_shoe_and_the_scene_leaves_nothing_behind(watching, server, api):
    (guest,) = api.table("Ann")
    ann = watching(guest)
    ann.page.evaluate(ARRIVALS)
    server.stack("8C 9D 5H 6S")
    guest.act("bet", amount=10)
    ann.holds("8 ♣", "9 ♦")
    flights = ann.page.wait_for_function("() => window.arrivals").json_value()
    assert flights == [{"leavesTheShoe": True, "meetsTheCard": True}] * 4
    expect(ann.page.locator("[data-lifted], #stage > *")).to_have_count(0)


@pytest.mark.slow
def test_a_phone_that_is_slow_to_lay_out_a_full_table_misses_no_card_s_flight(watching, server):
    *others, last = full_table(server)
    me = watching(others[0])
    deal_to(server, others)
    me.page.evaluate(ARRIVALS)
    me.page.evaluate(SLOW_FRAMES)
    last.act("bet", amount=500)
    flights = me.page.wait_for_function("() => window.arrivals").json_value()
    assert flights == [{"leavesTheShoe": True, "meetsTheCard": True}] * 16


@pytest.mark.slow
def test_a_full_table_is_dealt_and_paid_in_steps_that_lose_and_tell_nothing(watching, server):
    guests = full_table(server)
    me = watching(guests[0])
    deal_to(server, guests)
    expect(shown(me, ".seat .card")).to_have_count(14)
    expect(me.button("Stand")).to_be_enabled()
    finish_round(guests)
    me.sees("The house plays.")
    expect(me.page.locator("[data-late]").first).to_be_attached()
    expect(shown(me, ".gain")).to_have_count(0)
    animated(me)

    me.page.evaluate("goOn()")
    me.sees("Rounds played: 1")
    expect(shown(me, ".gain")).to_have_count(7)
    assert sum(one["what"].startswith("gain") for one in animated(me)) == 7
    for name, figure in zip(NAMES[1:], me.page.locator(".seat:not(.mine) .figure").all_inner_texts(), strict=True):
        expect(me.page.locator("#announcer p", has_text=f"{name}: ").last).to_contain_text(figure)
    expect(me.page.locator("[data-late], [data-left-out]")).to_have_count(0)


@pytest.mark.slow
def test_seats_that_wait_to_be_paid_are_drawn_when_the_scene_is_cut_short(watching, server):
    guests = full_table(server)
    deal_to(server, guests)
    me = watching(guests[0])
    finish_round(guests)
    me.sees("The house plays.")
    me.page.evaluate("dispatchEvent(new Event('orientationchange'))")
    expect(shown(me, ".gain")).to_have_count(7)


def test_results_totals_and_standings_wait_for_the_house_s_last_card(watching, server, api):
    (guest,) = api.table("Ann")
    server.stack("TC QD 2H 3S 5C 2C 6S")
    guest.act("bet", amount=10)
    ann = watching(guest)
    tv = watching(guest, "/tv", viewport=DESKTOP)
    guest.act("stand")
    expect(ann.button("Place bet")).to_be_enabled()
    expect(tv.page.locator("#house .card")).to_have_count(5)
    scene = animated(ann)
    cards = cards_in(scene)
    assert [card["what"] for card in cards] == ["3 of Spades", "5 of Clubs", "2 of Clubs", "6 of Spades"]
    assert all(card["end"] < following["start"] for card, following in pairwise(cards))
    assert {one["what"] for one in scene if one["start"] >= cards[-1]["end"]} == {"badges", "outcome win"}
    expect(shown(ann, ".purse")).to_have_text("990 chips, 0 wins")
    expect(shown(ann, "#result, .gain")).to_have_count(0)
    expect(shown(tv, ".ranking strong")).to_have_text("0")
    expect(ann.page.locator("#announcer p")).to_have_text(["You stand."])

    for screen in (ann, tv):
        screen.page.evaluate("goOn()")
    expect(shown(ann, ".purse")).to_have_text("1,010 chips, 1 win")
    expect(shown(tv, ".ranking strong")).to_have_text("+10")
    expect(ann.page.locator("#announcer p").nth(2)).to_have_text("You win 10.")
    payout = animated(ann)
    assert [one["what"] for one in payout] == ["pile", "pile", "gain won"]
    assert {name for one in scene + payout for name in one["properties"]} == {"transform", "opacity"}
    expect(ann.page.locator("#stage > *")).to_have_count(0)


def test_a_guest_can_play_on_in_the_middle_of_a_scene(watching, server, api):
    (guest,) = api.table("Ann")
    server.stack("TC QD 2H 3S 5C 2C 6S")
    guest.act("bet", amount=10)
    ann = watching(guest)
    ann.press("Stand")
    server.stack("9C 7D 8H KS")
    ann.bet(20)
    ann.holds("9 ♣", "7 ♦")
    expect(shown(ann, ".purse")).to_have_text("990 chips, 1 win")
    expect(ann.page.locator("[data-held]")).to_have_count(0)


def test_a_blackjack_and_a_champion_each_get_a_moment(watching, server, api):
    (guest,) = api.table("Ann", match_rounds=1)
    ann = watching(guest)
    server.stack("AC KD 9H 8S")
    guest.act("bet", amount=10)
    ann.holds("A ♣", "K ♦")
    ann.page.evaluate("goOn()")
    assert "spark" in [one["what"] for one in animated(ann)]
    expect(ann.page.locator("#podium")).to_be_hidden()
    ann.page.evaluate("goOn()")
    ann.sees("Ann wins the match")
    assert {"podium", "spark colour-0"} <= {one["what"] for one in animated(ann)}


def test_two_blackjacks_at_one_seat_each_get_their_sparks(watching, server, api):
    (guest,) = api.table("Ann", preset="casino", spots=3)
    ann = watching(guest)
    server.stack("AC KD 9C 8D AH QS 9H 7S")
    guest.act("bet", amount=10, spots=3)
    expect(ann.seat.locator(".outcome.blackjack")).to_have_count(2)
    places = ann.page.evaluate("() => (goOn(), [...document.querySelectorAll('.spark')].map((one) => one.style.left))")
    assert list(Counter(places).values()) == [14, 14]


def test_a_reload_or_a_reconnection_replays_nothing(watching, server):
    guests = full_table(server)
    deal_to(server, guests)
    with Relay(server.port) as network:
        me = watching(guests[0], at=network)
        assert animated(me) == []
        network.go_silent()
        me.sees("Reconnecting…")
        finish_round(guests)
        network.come_back()
        me.sees("Rounds played: 1")
        assert animated(me) == []


def test_reduced_motion_shows_the_end_at_once(watching, server, api):
    (guest,) = api.table("Ann")
    ann = watching(guest, reduced_motion="reduce")
    server.stack("TC 9D 2H 3S 5C 8C")
    ann.bet(10)
    ann.press("Stand")
    ann.sees("You win 10.")
    assert animated(ann) == []


def test_the_prompt_keeps_the_end_of_a_match_until_the_last_card(watching, server, api):
    (guest,) = api.table("Ann", preset="casino", match_rounds=1)
    server.stack("TC 8D 2H 3S 5C 2C 6S")
    guest.act("bet", amount=10)
    ann = watching(guest)
    guest.act("stand")
    expect(ann.page.locator("#prompt")).to_have_text("The match is over.")
    expect(ann.page.locator("#prompt")).to_be_hidden()
    ann.page.evaluate("goOn()")
    expect(ann.page.locator("#prompt")).to_be_visible()
