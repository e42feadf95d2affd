import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.axe import axe_findings
from tests.support.browser import SHEETS
from tests.support.programs import eventually
from tests.support.tournament_api import open_tournament

SMALL_PHONE = {"width": 360, "height": 560}


def second_to_play(person, server):
    ann, guest = server.api.table("Ann", "Bo", preset="casino")
    server.stack("TC 9C 6D 5S 8H TS 9D")
    for one in (ann, guest):
        one.act("bet", amount=10)
    return ann, person().become(guest)


def test_a_move_picked_ahead_is_private_and_is_made_when_the_turn_comes(person, server):
    ann, bo = second_to_play(person, server)
    before = ann.view()
    expect(bo.button("Double")).to_be_disabled()
    expect(bo.button("Split on my turn")).to_have_count(0)
    assert bo.button("Double on my turn").bounding_box() == bo.button("Double").bounding_box()
    bo.press("Stand on my turn")
    bo.press("Double on my turn")
    expect(bo.page.get_by_role("button", pressed=True)).to_have_accessible_name("Double on my turn")
    assert axe_findings(bo) == []
    assert ann.view() == before
    ann.act("stand")
    bo.sees("You win 20.")


def test_a_move_picked_ahead_can_be_cancelled(person, server):
    ann, bo = second_to_play(person, server)
    bo.press("Stand on my turn")
    bo.press("Stand on my turn")
    ann.act("stand")
    bo.press("Double")
    bo.sees("You win 20.")


def test_a_guest_who_asks_is_told_straight_after_a_mistake(person, server, api):
    (guest,) = api.table("Ann", hints=True)
    server.stack("2C 3D 6H TS 6D 9C")
    guest.act("bet", amount=10)
    ann = person().become(guest)
    ann.reach(ann.page.get_by_label("Tell me after a mistake")).check()
    with ann.page.expect_response(lambda response: response.request.method == "POST") as answered:
        ann.press("Hit")
    assert "review" not in answered.value.json()
    expect(ann.seat.locator(".card")).to_have_count(3)
    values = guest.get("/hint")["values"]
    ann.press("Stand")
    ann.sees("Hit was better. No card can bust your 11, so another one can only help.")
    ann.sees(f"Stand costs {(values['hit'] - values['stand']) * 10:.2f} chips on average.")


def test_the_tray_starts_at_the_minimum_and_follows_it_up_until_a_guest_is_out(person, server, api):
    guest, other = api.table("Ann", "Bo", min_bet=10, raise_every=1, rebuys=False, starting_chips=50)
    ann = person().become(guest)
    chips = ann.page.locator("#dock .chip")
    expect(chips).to_have_text(["10", "25", "100", "500"])
    for amount, cards in ((10, "2C 3C TD TH 9S TS"), (20, "2D 3D JD JH 9H JS")):
        expect(ann.field("Bet")).to_have_value(str(amount))
        expect(chips.first).to_have_text(str(amount))
        server.stack(cards)
        guest.act("bet", amount=amount)
        other.act("bet", amount=amount)
        finish_round([guest, other])
        ann.sees("The minimum is now 20." if amount == 10 else "you are out of this match")
    expect(ann.button("Place bet")).to_have_count(0)


def test_side_bets_have_circles_that_take_chips_and_are_kept_by_repeat(person, server, api):
    (guest,) = api.table("Ann", preset="casino", side_bets=True)
    ann = person(has_touch=True).become(guest)
    ann.field("Bet").fill("١٥")
    ann.press("Add 5")
    ann.field("Pair").tap()
    ann.press("Add 25")
    ann.field("Trio").fill("2")
    stakes = [ann.field(label) for label in ("Bet", "Pair", "Trio")]
    server.stack("KS KD 8H TS")
    ann.bet()
    ann.press("Stand")
    ann.sees("Rounds played: 1")
    assert guest.get("/rounds/1")["guests"][0]["side_bets"] == {
        "pair": {"bet": 20, "hit": "mixed", "net": 120},
        "trio": {"bet": 2, "hit": None, "net": -2},
    }
    for tool, amounts in (("Clear", ["", "", ""]), ("Repeat", ["20", "20", "2"])):
        ann.press(tool)
        assert [stake.input_value() for stake in stakes] == amounts
    ann.page.get_by_role("link", name="Pays").click()
    expect(ann.page.get_by_role("row", name="The house's edge").get_by_role("cell")).to_have_text(["6.11%", "4.62%"])


@pytest.mark.parametrize(
    ("viewport", "text"), [(SMALL_PHONE, 100), ({"width": 320, "height": 568}, 100), (SMALL_PHONE, 200)]
)
def test_the_fullest_dock_and_the_panels_fit_a_small_phone(person, server, api, viewport, text):
    guest, other = api.table("Ann", "Christopher Montgomery", preset="casino", side_bets=True, spots=3, hints=True)
    ann = person(viewport=viewport).become(guest)
    ann.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    cut_off = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.outerHTML)"

    def check():
        assert ann.page_size()[0] == viewport["width"]
        assert ann.small_targets() == []
        assert ann.page.locator("#dock button, #side :is(button, .button)").evaluate_all(cut_off) == []
        assert ann.out_of_sight("#dock :is(button, input), #prompt") == []

    check()
    for sheet in SHEETS:
        ann.open_sheet(sheet)
        check()
    ann.press("Close")
    server.stack("8C 8D 9C 9D 7H TS")
    for one in (guest, other):
        one.act("bet", amount=10)
    ann.sees("Your turn.")
    check()


def test_at_a_tournament_s_table_an_absent_guest_comes_back_and_leaving_asks_first(person, api):
    host, (entrant, other) = open_tournament(api, ["Ann", "Bo"], match_rounds=50, turn_seconds=2)
    host.act("start")
    ann = person().become(entrant.at_table())
    ann.sees("The table is playing for you.")
    assert axe_findings(ann) == []
    ann.press("I'm back")
    expect(ann.page.locator("#prompt")).not_to_have_text("The table is playing for you.")
    host.act("pause")
    ann.sees("The tournament is paused.")
    for absent in ("Resume", "Sit out", "Copy link"):
        expect(ann.button(absent)).to_have_count(0)
    ann.press("Leave the table")
    ann.sees("Leave the tournament?")
    ann.press("Yes, leave")
    eventually(lambda: [standing["guest"] for standing in host.view()["standings"]] == [other.id])


def test_a_move_picked_ahead_outlasts_a_pause(person, server):
    ann, bo = second_to_play(person, server)
    bo.press("Double on my turn")
    ann.act("pause")
    bo.sees("The table is paused.")
    ann.act("resume")
    expect(bo.page.get_by_role("button", pressed=True)).to_have_accessible_name("Double on my turn")
    ann.act("stand")
    bo.sees("You win 20.")


def test_a_screen_reader_is_told_how_the_others_did(person, server):
    ann, bo = second_to_play(person, server)
    ann.act("stand")
    bo.press("Stand")
    expect(bo.page.locator("#announcer p", has_text="Ann: ")).to_have_text(["Ann: Win, +10"])
