"""Nothing tells a round's result before its last card is down."""

import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP
from tests.support.tournament_api import open_tournament

# Ann stands on 20. The house has 16, and its last card is a ten or a five.
WINS, LOSES = "TC QD TH 6S KC", "TC QD TH 6S 5C"
# The cards aside, since the animation keeps them out of sight, and what differs between any two tables.
READING = """() => {
    const apart = [...document.querySelectorAll(".hands, h1, #invitation, #commitment, .joining, .code, .link")];
    for (const one of apart) one.style.display = "none";
    const each = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const reading = {
        title: document.title.replace(/\\b[0-9A-Z]{8}\\b/, ""),
        text: document.body.innerText.split("\\n"),
        seats: each(".seat", (seat) => [...seat.classList].sort()),
        stakes: each("[data-stake]", (field) => [field.value, field.dataset.chips]),
        buttons: each("button", (button) => [button.textContent, button.disabled]),
    };
    for (const one of apart) one.style.display = "";
    return reading;
}"""


def all_in(server, cards, **rules):
    (guest,) = server.api.table("Ann", starting_chips=100, max_bet=100, **rules)
    server.stack(cards)
    guest.act("bet", amount=100)
    return guest


def until_the_house_draws(screen):
    screen.sees("The house plays.")
    return screen


@pytest.mark.parametrize(
    ("path", "rules", "afterwards"),
    [
        ("", {}, "Rebuy 100 chips"),
        ("", {"rebuys": False}, "See the recap"),
        ("", {"match_rounds": 1}, "Rematch"),
        ("/tv", {"rebuys": False}, "−100"),
    ],
    ids=["broke", "out", "the last round", "the big screen"],
)
def test_a_page_reads_the_same_whether_the_guest_has_won_or_lost_everything(watching, server, path, rules, afterwards):
    readings = []
    for cards in (WINS, LOSES):
        guest = all_in(server, cards, **rules)
        ann = watching(guest, path, viewport=DESKTOP)
        guest.act("stand")
        readings.append(until_the_house_draws(ann).page.evaluate(READING))
    assert readings[0] == readings[1]
    ann.page.evaluate("goOn()")
    ann.sees(afterwards)
    expect(ann.field("Bet")).to_have_count(0)


def test_the_bet_drops_only_after_the_last_card_and_never_over_what_was_typed(watching, server, api):
    for typed, left in ((None, "40"), ("7", "7")):
        (guest,) = api.table("Ann", starting_chips=100, max_bet=100)
        server.stack(LOSES)
        guest.act("bet", amount=60)
        ann = watching(guest)
        guest.act("stand")
        expect(ann.field("Bet")).to_have_value("60")
        if typed:
            ann.field("Bet").fill(typed)
            ann.field("Bet").blur()
        ann.page.evaluate("goOn()")
        ann.sees("You lose 60.")
        expect(ann.field("Bet")).to_have_value(left)


def test_a_bet_during_the_draw_counts_and_the_last_result_is_still_shown(watching, server):
    guest = all_in(server, WINS)
    ann = watching(guest)
    guest.act("stand")
    server.stack("9C 7D 8H KS")
    until_the_house_draws(ann).bet()
    ann.holds("9 ♣", "7 ♦")
    ann.sees("Last round: You win 100.")
    ann.press("Stand")
    expect(ann.page.locator("#notice")).to_be_empty()


def test_the_last_result_goes_when_the_next_round_ends_without_a_move(watching, server):
    guest = all_in(server, WINS)
    ann = watching(guest)
    guest.act("stand")
    server.stack("AC KD 9H 8S")
    until_the_house_draws(ann).bet()
    ann.sees("Last round: You win 100.")
    ann.page.evaluate("goOn()")
    expect(ann.page.locator("#notice")).to_be_empty()


def test_the_refusal_of_such_a_bet_waits_for_the_last_card(watching, server):
    guest = all_in(server, LOSES)
    ann = watching(guest)
    ann.page.evaluate(
        "() => { WebSocket.prototype.send = () => {}; }"
    )  # so the bet goes by post, which a test can await
    guest.act("stand")
    with ann.page.expect_event("requestfinished", lambda request: request.method == "POST"):
        until_the_house_draws(ann).bet()
    ann.page.evaluate("new Promise((later) => setTimeout(later, 100))")
    assert ann.page.locator("#notice").inner_text() == ""
    ann.page.evaluate("goOn()")
    ann.sees(guest.attempt("bet", amount=100).json()["detail"])


def test_a_blackjack_is_not_given_away_by_the_bet_field(watching, server, api):
    (guest,) = api.table("Ann")
    ann = watching(guest)
    server.stack("AC KD 9H 8S")
    guest.act("bet", amount=10)
    expect(ann.button("Hit")).to_be_disabled()
    expect(ann.field("Bet")).to_have_count(0)
    ann.page.evaluate("goOn()")
    expect(ann.button("Place bet")).to_be_enabled()


@pytest.mark.parametrize("path", ["", "/tv"], ids=["her phone", "the big screen"])
def test_a_blackjack_on_one_spot_does_not_give_away_the_others(watching, server, api, path):
    (guest,) = api.table("Ann", preset="casino", spots=3)
    server.stack("AC KD TC QD 9C 8D 9H 7S 2C")
    guest.act("bet", amount=10, spots=3)
    guest.act("stand")
    ann = watching(guest, path)
    guest.act("stand")
    expect(ann.page.locator(".seat .outcome")).to_have_text(["Blackjack", "Win", "Lose"])
    scene = ann.page.evaluate("animated")
    last_card = next(one for one in scene if one["what"] == "2 of Clubs")
    results = [(one["what"], one["start"] > last_card["end"]) for one in scene if one["what"].startswith("outcome")]
    assert results == [("outcome win", True), ("outcome lose", True)]


def test_a_round_that_ends_as_it_is_dealt_shows_its_own_bet_and_nothing_of_the_one_before(watching, server, api):
    (guest,) = api.table("Ann", preset="casino", side_bets=True)
    server.stack("8C 8D AH KS")
    guest.act("bet", amount=10, side_bets={"pair": 5, "trio": 5})
    guest.act("insure")
    ann = watching(guest)
    figures = ann.seat.locator(".amount, .figure").filter(visible=True)
    expect(figures).to_have_text(["insurance +10", "+30", "−5", "+25"])
    server.stack("AC KD 9H 8S")
    guest.act("bet", amount=10, side_bets={"pair": 5})
    until_the_house_draws(ann)
    expect(figures).to_have_text(["Bet 10", "5"])
    purse = ann.seat.locator(".purse").filter(visible=True)
    expect(purse).to_have_text("1,010 chips, 0 wins")
    ann.page.evaluate("goOn()")
    expect(figures).to_have_text(["−5", "+10"])
    expect(purse).to_have_text("1,035 chips, 1 win")


def test_who_takes_over_a_seat_during_the_draw_is_not_shown_with_the_last_guest_s_chips(watching, server, api):
    guests = api.table("Ann", "Bo", seats=2)
    server.stack("TC QD TD QH TH 6S KC")
    for guest in guests:
        guest.act("bet", amount=50)
    ann = watching(guests[0], viewport=DESKTOP)
    finish_round(guests)
    until_the_house_draws(ann)
    guests[1].act("leave")
    expect(ann.seat_of("Bo")).to_have_count(0)
    api.guest("Cy", guests[0].code).act("sit")
    expect(ann.seat_of("Cy")).to_be_visible()
    figures = ann.seat_of("Cy").locator(".amount, .worth").filter(visible=True)
    assert figures.all_text_contents() == []
    ann.page.evaluate("goOn()")
    expect(figures).to_have_text(["1,000 chips,"])


def test_a_tournament_s_projector_keeps_its_standings_and_stays_until_the_last_card(watching, server, api):
    host, entrants = open_tournament(api, ["Ann", "Bo"], match_rounds=1, turn_seconds=600)
    host.act("start")
    guests = [entrant.at_table() for entrant in entrants]
    server.stack("TC QD TD QH TH 6S KC")
    for guest in guests:
        guest.act("bet", amount=50)
    tv = watching(guests[0], viewport=DESKTOP).open(f"/tournaments/{host.code}/tv?cards=true")
    tv.page.evaluate("() => addEventListener('board', ({ detail }) => (window.scene = detail.parts.scene), true)")
    tv.page.wait_for_function("() => window.scene")
    before = tv.page.locator(".side").inner_text()
    finish_round(guests)
    tv.page.wait_for_function("() => scene.includes('data-follow')")
    assert tv.page.locator(".side").inner_text() == before
    expect(tv.page.locator("[data-follow]")).to_have_count(0)
    tv.page.evaluate("goOn()")
    expect(tv.page.locator("[data-follow]")).to_have_count(1)
    assert tv.page.locator(".side").inner_text() != before
