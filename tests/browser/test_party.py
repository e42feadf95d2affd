import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP, PHONE
from tests.support.full_table import full_table_in_play


def test_a_short_match_on_two_phones_with_a_tv(person, server):
    ann = person().host("Ann", "Casino", match_rounds=2, all_at_once=True, face_up=False)
    bo = person().join(ann.invitation, "Bo")
    tv = ann.context.new_page()
    tv.set_viewport_size(DESKTOP)
    tv.goto(f"{ann.invitation}/tv")
    expect(tv.get_by_text("Round 1 of 2")).to_be_visible()

    server.stack("8C 8D 6H 5S 7H TS KD 3C 9H 4D")
    ann.bet(10)
    bo.bet(20)
    bo.press("Double")
    expect(tv.locator("#seat-2 .card")).to_have_text(["6 ♥", "5 ♠", "K ♦"])
    expect(tv.locator("#seat-1 .card")).to_have_text(["8 ♣", ""])
    expect(tv.get_by_role("button")).to_have_count(0)
    ann.press("Split")
    expect(ann.seat.locator("[aria-current] .card")).to_have_text(["8 ♣", "3 ♣"])
    ann.press("Hit")
    ann.press("Stand")
    expect(ann.seat.locator("[aria-current] .card")).to_have_text(["8 ♦", "4 ♦"])
    ann.press("Stand")
    expect(ann.seat.locator(".outcome")).to_have_text(["Win", "Lose"])

    bo.press("Applause")
    expect(tv.locator("#messages")).to_contain_text("Bo: 👏")
    server.stack("TC 6D TH 9S AH QS")
    ann.bet()
    bo.bet()
    ann.press("No insurance")
    bo.press("Insure")
    for page in (ann.page, bo.page, tv):
        expect(page.get_by_role("heading", name="Bo wins the match")).to_be_visible()
    bo.press("Rematch")
    expect(tv.get_by_text("Round 1 of 2")).to_be_visible()
    expect(ann.seat).to_contain_text("1,000")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_the_tv_shows_everything_without_scrolling(person, server, width, height):
    guests = full_table_in_play(server, match_rounds=1)
    for number in range(20):
        guests[0].say(f"Message {number} " * 12)
    tv = person(viewport={"width": width, "height": height}).become(guests[0], "/tv")
    assert tv.out_of_sight(".card, .seat .name, .qr, .ranking tr, #prompt, .joining") == []
    finish_round(guests)
    tv.sees("the match")
    assert tv.out_of_sight(".card, .podium li, .qr, .ranking tr") == []
    assert tv.page_size() == (width, height)


def test_a_long_name_is_cut_short_but_never_its_number_or_its_chips(person, server, api):
    guests = api.table(*["Christopher Montgomery"] * 2, preset="casino", match_rounds=1, starting_chips=100_000)
    server.stack("AS KD AH KC 8H TS")
    for guest in guests:
        guest.act("bet", amount=25)
    for path, screen in (("/tv", DESKTOP), ("", PHONE), ("/history", PHONE), ("/rounds/1", PHONE)):
        me = person(viewport=screen).become(guests[0], path)
        if not path:
            me.open_sheet("standings")
        whole = me.page.locator(".named > span, .ranking td").filter(visible=True)
        expect(whole.nth(1)).to_be_visible()
        assert whole.evaluate_all("""(all) => all.every((one) => one.scrollWidth <= one.clientWidth + 1
            && one.getBoundingClientRect().right <= one.parentNode.getBoundingClientRect().right + 1)""")


def test_the_clock_counts_down_sits_a_guest_out_and_lets_them_back(person, server, api):
    other, guest = api.table("Ann", "Bo", turn_seconds=2)
    bo = person().become(guest)
    for played in (1, 2):
        server.stack("AS KD 8H TS" if played == 1 else "AC KC 8D TD")
        other.act("bet", amount=5)
        bo.sees(f"Rounds played: {played}")
    bo.sees("You are sitting out.")
    bo.press("I'm back")
    bo.sees("Place your bet.")
    other.act("set_rules", rules={"turn_seconds": 600})
    other.act("bet", amount=5)
    shown = int(bo.page.get_by_role("timer").inner_text())
    assert 500 < shown <= 600
    expect(bo.page.get_by_role("timer")).not_to_have_text(str(shown))


def test_the_clock_changes_the_page_only_when_it_shows_something_new(person, api):
    other, guest = api.table("Ann", "Bo", turn_seconds=600)
    page = person().become(guest).page
    page.locator("#clock").evaluate("""(clock) => {
        window.changes = [];
        const note = (changes) => window.changes.push(...changes.map((one) => one.attributeName ?? "number"));
        new MutationObserver(note).observe(clock, { attributes: true, childList: true });
    }""")
    page.wait_for_timeout(500)
    assert page.evaluate("changes") == []
    other.act("bet", amount=5)
    page.wait_for_function("() => changes.filter((one) => one === 'number').length >= 3")
    changes = page.evaluate("changes")
    assert changes.count("style") <= changes.count("number")  # its ring, which turns once in ten minutes


def test_the_host_pauses_locks_removes_and_hands_over(person, server, api):
    host, guest, last = api.table("Ann", "Bo", "Cy")
    ann, bo, cy = (person(viewport=DESKTOP).become(one) for one in (host, guest, last))
    server.stack("KS 6D KC 9D 8H TS")
    bo.bet(10)
    cy.bet(10)
    expect(ann.seat_of("Cy").locator(".stake")).to_be_visible()
    ann.press("Deal now")
    ann.press("Pause")
    bo.sees("The table is paused.")
    expect(bo.button("Hit")).to_be_disabled()
    cy.press("Resume")
    ann.press("Lock")
    ann.open_sheet("you").get_by_role("listitem").filter(has_text="Bo").get_by_role("button", name="Remove").click()
    ann.press("Yes, remove")
    bo.sees("The host removed you from this table.")
    cy.press("Stand")
    bo.sees("This table is locked.")
    ann.press("Make host")
    cy.sees("You are the host")
    ann.press("Take over as host")
    ann.sees("You are the host")


def test_a_hint_and_a_bot(person, server):
    ann = person().host("Ann", "Casino", hints=True)
    ann.press("Add a bot")
    expect(ann.seat_of("Ada")).to_contain_text("bot")
    server.stack("6C 5D TH 2S 6H TS 9D 8C")
    ann.bet(10)
    ann.press("Hint")
    expect(ann.page.get_by_role("alert").first).to_contain_text("Best: Double")
    ann.press("Double")
    ann.sees("Rounds played: 1")
    expect(ann.seat_of("Ada").locator(".card")).to_have_count(2)
