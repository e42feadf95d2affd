from playwright.sync_api import expect

from tests.support.api import play_round


def message(person):
    return person.page.get_by_role("textbox", name="Message")


def test_the_bet_screen_refreshes_and_keeps_what_is_typed(person, server, api):
    guest, other = api.table("Ann", "Bo", preset="casino", side_bets=True)
    ann = person(java_script_enabled=False).become(guest)
    felt = ann.page.frame_locator("iframe")
    ann.field("Bet").fill("42")
    ann.field("Pair").fill("50")
    message(ann).fill("half a tho")
    other.act("bet", amount=25)
    expect(felt.locator("#seat-2 .stake")).to_contain_text("25")
    expect(message(ann)).to_have_value("half a tho")
    ann.bet()
    expect(ann.page.locator("#notice")).to_contain_text("side bet")
    expect(ann.field("Bet")).to_have_value("42")
    ann.field("Pair").fill("5")
    server.stack("KS KD 9C 9D 8H TS")
    ann.bet()
    expect(ann.button("Stand")).to_be_enabled()
    expect(message(ann)).to_have_value("half a tho")
    assert guest.view()["seats"][0]["side_bets"]["pair"] == {"bet": 5, "hit": "mixed", "net": 30}
    guest.act("stand")
    felt.get_by_role("link", name="Catch up").click()
    ann.sees("Waiting for Bo.")


def test_a_typed_bet_outlasts_talk_and_enter_places_it(person, api):
    guest, _ = api.table("Ann", "Bo")
    ann = person(java_script_enabled=False).become(guest)
    ann.field("Bet").fill("42")
    for count, text in enumerate(("one", "two"), 1):
        message(ann).fill(text)
        ann.press("Send")
        expect(ann.page.locator("#messages .message")).to_have_count(count)
    expect(message(ann)).to_have_value("")
    ann.field("Bet").press("Enter")
    expect(ann.button("Take it back")).to_be_visible()
    assert guest.view()["seats"][0]["bet"] == 42


def test_talk_is_typed_on_a_page_that_stands_still_and_survives_a_refusal(person, api):
    guest, _ = api.table("Ann", "Bo")
    guest.act("bet", amount=5)
    ann = person(java_script_enabled=False).become(guest)
    expect(message(ann)).to_be_hidden()
    ann.open(ann.page.get_by_role("link", name="Write a message").get_attribute("href"))
    message(ann).fill("long " * 50)
    ann.press("Send")
    ann.sees("Shorten it.")
    expect(message(ann)).to_have_value("long " * 50)
    message(ann).fill("short")
    for button in ("Refresh the table", "Applause"):
        with ann.page.expect_navigation():
            ann.press(button)
        assert 'http-equiv="refresh"' not in ann.page.content()
        expect(message(ann)).to_have_value("short")
    ann.press("Send")
    expect(ann.page.locator("#messages .message")).to_have_text(["Ann: 👏", "Ann: short"])


def test_remove_reassign_and_finish_are_confirmed(person, api):
    host, bo, cy, _ = guests = api.table("Ann", "Bo", "Cy", "Di")
    for _ in range(2):
        play_round(guests)
    ann = person(java_script_enabled=False).become(host)
    ann.button("Remove").last.click()
    assert len(host.view()["seats"]) == 4
    ann.press("Yes, remove")
    ann.page.get_by_role("link", name="Reassign a seat").click()
    ann.field("From the old seat").select_option(bo.id)
    ann.field("To the newcomer").select_option(cy.id)
    ann.press("Reassign")
    ann.sees("both played in the same 2 rounds")
    assert len(host.view()["seats"]) == 3
    ann.press("Yes, reassign")
    ann.press("Finish the match")
    assert host.view()["phase"] == "betting"
    ann.press("Yes, finish it")
    ann.sees("The match is over.")
    assert [seat["name"] for seat in host.view()["seats"]] == ["Ann", "Cy"]
