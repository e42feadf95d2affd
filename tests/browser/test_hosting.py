from playwright.sync_api import expect

from tests.support.api import play_round
from tests.support.axe import axe_findings
from tests.support.browser import DESKTOP
from tests.support.cloudflared import Cloudflared
from tests.support.generated_tables import SHORT_NAMES
from tests.support.in_process import InProcessServer


def test_a_friend_on_a_new_phone_is_let_into_a_full_and_locked_table_with_one_press(person, server, api):
    host, ana = guests = api.table("Bo", "Ana", seats=2)
    server.stack("2C 3C TD TH 9S TS")
    play_round(guests, 50)
    host.act("lock")
    bo = person().become(host)
    old = person().become(ana)
    new = person().open(f"/t/{host.code}")
    bo.sees("A tournament has room for 100")
    new.sees("This table is locked.")
    new.page.get_by_role("link", name="Played here before?").click()
    assert axe_findings(new) == []
    new.press("I'm Ana")
    bo.press("Decline")
    new.sees("Your request was declined.")
    new = person().open(f"/t/{host.code}")
    new.page.get_by_role("link", name="Played here before?").click()
    new.press("I'm Ana")
    new.sees("Waiting for a friend here to agree")
    bo.sees("Someone on a new device says they are Ana.")
    assert axe_findings(bo) == []
    bo.confirm("Agree", "Yes, agree")
    expect(new.seat).to_contain_text("1,050")
    new.sees("Welcome back.")
    old.sees("Your place went to another device.")


def test_talk_is_deleted_and_turned_off_and_a_ban_is_lifted_on_every_open_page(person, api):
    host, rude, other = api.table("Ann", "Rude", "Cy")
    ann = person(viewport=DESKTOP).become(host)
    cy = person().become(other)
    banned = person().become(rude)
    for text in ("Boo", "Hiss"):
        rude.say(text)
    for page in (ann.page, cy.page):
        expect(page.locator("#messages .message")).to_have_count(2)
    expect(cy.button("Delete this message")).to_have_count(0)
    ann.ready(ann.button("Delete this message").last).click()
    assert axe_findings(ann) == []
    ann.press("Yes, delete")
    expect(cy.page.get_by_text("Hiss").filter(visible=True)).to_have_count(0)

    cy.field("Message").fill("as I was say")
    ann.press("Turn talk off")
    cy.sees("The host has turned talk off.")
    expect(cy.field("Message")).to_be_hidden()
    ann.press("Turn talk on")
    expect(cy.field("Message")).to_be_visible()
    expect(cy.field("Message")).to_have_value("as I was say")

    ann.ready(ann.button("Remove").first).click()
    ann.press("Remove and ban")
    banned.sees("You are banned from this table.")
    expect(banned.button("Take a seat")).to_have_count(0)
    expect(banned.page.locator(".felt, .desk").get_by_text("banned").filter(visible=True)).to_have_count(1)
    for page in (ann.page, cy.page):
        expect(page.get_by_text("Rude").or_(page.get_by_text("Boo", exact=True)).filter(visible=True)).to_have_count(0)
    ann.link("Bans").click()
    ann.press("Lift the ban")
    banned.press("Take a seat")
    expect(cy.seat_of("Rude")).to_be_visible()


def test_the_host_finishes_and_starts_a_rematch_with_other_rules(person, server, api):
    host, guest = guests = api.table("Ann", "Bo")
    play_round(guests)
    ann = person().become(host)
    bo = person().become(guest)
    ann.press("Pause")
    ann.ready(ann.page.locator("#host-options").get_by_role("button", name="Resume")).click()
    ann.confirm("Finish the match", "Yes, finish it")
    expect(ann.page.locator("#podium")).to_be_in_viewport()
    ann.page.get_by_role("link", name="Change the rules").click()
    ann.page.get_by_role("radio", name="European").check()
    ann.page.get_by_label("Minimum bet").first.fill("25")
    ann.press("Start the rematch")
    expect(bo.field("Bet")).to_have_value("25")
    bo.sees("The house takes its second card only after you have played.")
    bo.sees("Only on a score of 9–11")


def test_a_guest_hears_what_the_clock_did_and_may_take_over_from_a_host_who_is_gone(person, server, api):
    host, guest = api.table("Ann", "Bo", turn_seconds=2)
    ann = person().become(host)
    bo = person().become(guest)
    server.stack("2C 3C TD TH 9S TS")
    host.act("bet", amount=5)
    guest.act("bet", amount=5)
    ann.sees("Time ran out, so you stood.")
    bo.sees("Rounds played: 1")
    server.stack("AS KD 8H JS")
    guest.act("bet", amount=5)
    ann.sees("Time ran out, so you missed the deal.")
    bo.sees("The host seems to be away.")
    bo.press("Take over as host")
    bo.sees("You are the host")
    bo.press("Leave the table")
    bo.sees("Who takes over?")
    bo.ready(bo.page.get_by_role("alertdialog").get_by_role("button", name="Ann")).click()
    bo.sees("You left the table.")
    assert host.view()["host"] == host.id


def test_an_away_host_is_mentioned_once_for_each_absence_and_over_no_seat(person, tmp_path):
    with InProcessServer(tmp_path) as timed:
        host, guest, *_ = timed.api.table(*SHORT_NAMES, turn_seconds=0)
        bo = person(timed, viewport={"width": 320, "height": 568}).become(guest)
        bo.press("Close the guide")
        notice = bo.page.locator(".host-away")
        timed.advance(130)
        expect(notice).to_be_visible()
        box = notice.bounding_box()
        assert box["y"] + box["height"] <= bo.page.locator(".seats").bounding_box()["y"] + 1
        bo.page.get_by_role("button", name="Close the notice").click()
        bo.page.reload()
        expect(notice).to_have_count(0)
        expect(bo.button("Take over as host")).to_be_visible()

        host.act("lock")
        expect(bo.button("Take over as host")).to_have_count(0)
        timed.advance(130)
        expect(notice).to_be_visible()
        timed.stack("2C 3C 9S TS")
        guest.act("bet", amount=10)
        bo.holds("2 ♣", "3 ♣")
        guest.act("stand")
        bo.sees("Rounds played: 1")
        expect(notice).to_have_count(0)


def test_a_guest_whose_page_is_hidden_goes_away_and_is_back_at_a_look(person, tmp_path):
    def set_hidden(who, hidden):
        who.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    with InProcessServer(tmp_path) as timed:
        ann, bo = (person(timed).become(guest) for guest in timed.api.table("Ann", "Bo"))
        ann.bet(10)
        bo.sees("Place your bet.")
        ann.sees("Waiting for")
        timed.stack("2C 3C 9S TS")
        set_hidden(bo, True)
        timed.advance(130)
        expect(ann.seat_of("Bo")).to_contain_text("away")
        ann.sees("Your turn.")
        set_hidden(bo, False)
        expect(ann.seat_of("Bo")).not_to_contain_text("away")


def test_a_friend_who_comes_through_the_tunnel_is_offered_their_name_at_once(
    person, start_server, tmp_path, monkeypatch
):
    Cloudflared(tmp_path / "bin", monkeypatch)
    server = start_server("--share")
    (host,) = server.api.table("Ana")
    local = person(server).open(f"/t/{host.code}")
    expect(local.button("I'm Ana")).to_be_hidden()
    friend = person(server, extra_http_headers={"X-Forwarded-For": "192.0.2.7"}).open(f"/t/{host.code}")
    expect(friend.button("I'm Ana")).to_be_in_viewport()
    friend.page.get_by_role("link", name="Close").click()
    expect(friend.button("I'm Ana")).to_be_hidden()
