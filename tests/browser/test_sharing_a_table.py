from playwright.sync_api import expect

from tests.support.browser import DESKTOP


def test_three_people_share_rounds_and_the_history_is_whole_after_a_restart(person, start_server):
    server = start_server(stacked=True)
    ann = person(server, viewport=DESKTOP).host("Ann")
    bo, cy = (person(server).join(ann.invitation, name) for name in ("Bo", "Cy"))
    expect(ann.seat_of("Cy").locator(".outline")).to_have_count(2)

    server.stack("3C 9D KS 6D AH JD 8H TS 7D 9C")
    for guest, amount in ((ann, 10), (bo, 20), (cy, 30)):
        guest.bet(amount)
    ann.holds("3 ♣", "9 ♦")
    expect(bo.seat_of("Ann").get_by_role("img", name="Hidden card")).to_be_visible()
    expect(bo.button("Hit")).to_be_disabled()
    ann.press("Hit")
    ann.holds("3 ♣", "9 ♦", "7 ♦")
    ann.press("Stand")
    bo.press("Hit")
    for guest, result in ((ann, "You win 10."), (bo, "Bust. You lose 20."), (cy, "Blackjack! You win 30.")):
        guest.sees(result)
        guest.sees("Rounds played: 1")

    server.stack("2C 3D 4C 5D 6C 7H AS KD")
    for guest in (ann, bo, cy):
        guest.bet()
    bo.sees("Rounds played: 2")
    expect(bo.seat).to_contain_text("960")

    server.restart()
    cy.link("History").click()
    cy.sees("Rounds played: 2")
    for name, rounds, wins, net in (("Ann", "2", "1", "0"), ("Bo", "2", "0", "−40"), ("Cy", "2", "1", "0")):
        expect(cy.page.get_by_role("row", name=name).get_by_role("cell")).to_have_text([rounds, wins, net])
    expect(cy.page.get_by_role("article").get_by_role("link")).to_have_text(["Round 2", "Round 1"])
    ann.open("/").page.get_by_role("link", name="Ann's table").click()
    expect(ann.seat).to_contain_text("1 win")


def test_others_moves_never_erase_what_i_am_typing(person, api):
    ann, bo = api.table("Ann", "Bo")
    seated, newcomer = person().become(ann), person().open(f"/t/{ann.code}")
    seated.field("Message").fill("half a tho")
    seated.field("Bet").fill("4")
    newcomer.field("Your name").fill("C")
    bo.act("bet", amount=25)
    bo.say("hurry up")
    ann.act("lock")
    ann.act("unlock")
    for guest in (seated, newcomer):
        expect(guest.seat_of("Bo").locator(".stake")).to_contain_text("25")
        expect(guest.page.locator("#messages")).to_contain_text("hurry up")
    seated.page.keyboard.type("2")
    newcomer.page.keyboard.type("y")
    expect(seated.field("Bet")).to_have_value("42")
    expect(seated.field("Message")).to_have_value("half a tho")
    expect(newcomer.field("Your name")).to_have_value("Cy")


def test_without_javascript_it_plays_with_reloads(person, server):
    ann = person(java_script_enabled=False).open("/")
    ann.field("Your name").fill("Ann")
    ann.unfold("More options").page.get_by_role("radio", name="Casino").check()
    ann.press("Host a table")
    ann.bet("abc")
    ann.sees("Bet a whole number from 5 to 500.")
    server.stack("6C 5D 8H TS 9D")
    ann.bet(10)
    ann.press("Double")
    ann.sees("You win 20.")
    ann.sees("Rounds played: 1")


def test_the_invitation_is_copied_on_plain_http(person):
    ann = person().host("Ann")
    assert ann.page.evaluate("isSecureContext") is False
    ann.press("Copy link")
    ann.sees("Copied")
    ann.field("Message").press("Control+V")
    expect(ann.field("Message")).to_have_value(ann.invitation)


def test_a_code_is_joined_as_people_type_it(person):
    ann, bo = person().host("Ann"), person().open("/")
    bo.field("Table code").fill("ZZZZ ZZZZ")
    bo.press("Join")
    bo.sees("There is no table with that code.")
    bo.field("Table code").fill(f" {ann.code[:4].lower()}-{ann.code[4:]}")
    bo.press("Join")
    expect(bo.seat_of("Ann")).to_be_visible()


def test_the_second_press_of_a_double_tap_is_ignored(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("2C 3D 8H TS 4D 5D")
    guest.act("bet", amount=10)
    ann = person().become(guest)
    expect(ann.button("Hit")).to_be_enabled()
    ann.button("Hit").evaluate("""async (hit) => {
        const tap = (at) => hit.dispatchEvent(Object.defineProperty(
            new MouseEvent("click", { bubbles: true, cancelable: true }), "timeStamp", { value: at }));
        const first = performance.now();
        tap(first);
        await new Promise((drawn) => document.getElementById("game").addEventListener("board", () =>
            document.querySelectorAll(".mine .card").length === 3 && drawn()));
        tap(first + 200);
    }""")
    ann.press("Stand")
    ann.sees("Rounds played: 1")
    assert [move["action"] for move in guest.get("/rounds/1")["moves"]] == ["hit", "stand"]


def test_a_double_tap_on_take_a_seat_places_no_bet(person, api):
    (host,) = api.table("Ann")
    bo = person().open("/")
    bo.join(f"{bo.site}/t/{host.code}", "Bo")
    bo.page.wait_for_load_state()
    went_through = bo.button("Place bet").evaluate("""(bet) => bet.dispatchEvent(Object.defineProperty(
        new MouseEvent("click", { bubbles: true, cancelable: true }), "timeStamp", { value: 380 }))""")
    assert went_through is False
    assert host.view()["seats"][1]["bet"] is None


def test_the_name_field_keeps_a_refused_name_and_follows_a_rename(person, api):
    (host,) = api.table("Ann")
    bo = person().open(f"/t/{host.code}")
    bo.field("Your name").fill("B" * 30)
    bo.press("Take a seat")
    bo.sees("Shorten it.")
    host.say("Hurry")
    expect(bo.page.locator("#messages")).to_contain_text("Hurry")
    expect(bo.field("Your name")).to_have_value("B" * 30)
    bo.join(bo.page.url, "Bo")
    host.act("bet", amount=5)
    expect(bo.seat_of("Ann").locator(".stake")).to_be_visible()
    bo.page.evaluate("fetch('/me', { method: 'POST', body: 'name=Robert' })")
    expect(bo.seat).to_contain_text("Robert")
    bo.press("Leave the table")
    expect(bo.field("Your name")).to_have_value("Robert")


def test_chips_are_tapped_cleared_and_repeated(person, server, api):
    (guest,) = api.table("Ann", starting_chips=200)
    ann = person().become(guest)
    for chip, amount in (("Add 25", "25"), ("Add 5", "30"), ("Add 500", "200"), ("Clear", ""), ("Add 100", "100")):
        ann.press(chip)
        expect(ann.field("Bet")).to_have_value(amount)
    server.stack("AS KD 8H TS")
    ann.bet()
    ann.sees("You win 100.")
    ann.press("Add 5")
    expect(ann.field("Bet")).to_have_value("5")
    ann.press("Repeat")
    expect(ann.field("Bet")).to_have_value("100")


def test_a_refusal_is_shown_in_place_and_keeps_what_was_typed(person, api):
    (guest,) = api.table("Ann", seats=1)
    ann = person().become(guest)
    ann.bet("1.5")
    ann.sees("Bet a whole number from 5 to 500.")
    expect(ann.field("Bet")).to_have_value("1.5")
    latecomer = person().open(f"/t/{guest.code}")
    latecomer.sees("Every seat is taken.")
    expect(latecomer.button("Take a seat")).to_be_disabled()


def test_the_hosting_form_follows_the_preset_and_states_the_edge(person):
    ann = person().host("Ann", "Casino", decks=2, surrender=False, table_name="<b>Friday</b>")
    ann.sees("Blackjack pays 3:2")
    expect(ann.page.locator("#terms li")).to_have_text(["2 decks", "Bets 5–500", "Double", "Split", "Insurance 2:1"])
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("<b>Friday</b>")
    ann.open("/").unfold("More options").page.get_by_role("radio", name="Casino").check()
    ann.sees("The house's edge with best play: 0.33%.")
