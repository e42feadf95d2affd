"""A newcomer's guide, and the warm-up in a tournament's lobby."""

import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.full_table import deal_to, full_table
from tests.support.scenes import RECORD
from tests.support.tournament_api import open_tournament

SMALL_PHONE = {"width": 360, "height": 560}


def guide_of(me):
    return me.page.locator(".guide:visible")


def test_the_guide_tells_why_only_once_the_last_card_is_down(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("TC QD TH 6S KC")
    guest.act("bet", amount=10)
    ann = person(viewport=SMALL_PHONE, reduced_motion="no-preference")
    ann.page.add_init_script(RECORD)
    ann.become(guest).page.wait_for_function("() => window.inTouch")
    expect(guide_of(ann)).to_contain_text("Stand keeps your 20.")
    assert ann.out_of_sight(".guide") == []
    ann.press("Stand")
    ann.sees("The house plays.")
    expect(guide_of(ann)).to_contain_text("Stand keeps your 20.")
    ann.page.evaluate("goOn()")
    expect(guide_of(ann)).to_have_text("The house went over 21 with 26, so your 20 wins.")


def test_the_guide_explains_each_move_that_is_offered_also_in_a_crowd_and_beside_a_request(person, server, api):
    guests = full_table(server, surrender=False)
    deal_to(server, guests)
    api.http.post(
        f"/api/v1/tables/{guests[0].code}/claims", json={"guest": guests[3].id}, headers=api.guest("Xi").headers
    )
    me = person(viewport=SMALL_PHONE).become(guests[0])
    expect(me.button("Agree")).to_be_in_viewport(ratio=1)
    expect(guide_of(me)).to_be_in_viewport(ratio=1)
    guide_of(me).locator("summary").click()
    expect(guide_of(me).locator("dt").filter(visible=True)).to_have_text(["Double", "Split"])
    me.page.set_viewport_size(DESKTOP)
    expect(guide_of(me)).to_be_in_viewport(ratio=1)


def test_a_closed_guide_stays_closed(person, server, api):
    (guest,) = api.table("Ann")
    ann = person().become(guest)
    with ann.page.expect_response("**/me/guide*"):
        ann.press("Close the guide")
    server.stack("TC QD TH 6S KC")
    ann.bet(10)
    expect(ann.button("Stand")).to_be_enabled()
    expect(guide_of(ann)).to_have_count(0)
    ann.page.reload()
    expect(guide_of(ann)).to_have_count(0)


def test_the_start_takes_a_guest_from_the_warm_up_to_their_table(person, api):
    host, (guest, _) = open_tournament(api, 2)
    ann = person(viewport=SMALL_PHONE)
    ann.context.add_cookies([{"name": "blackjack_guest", "value": guest.token, "url": ann.site}])
    ann.open(f"/tournaments/{host.code}").page.get_by_role("link", name="Play a warm-up hand").click()
    ann.sees("Hit takes a card")
    assert ann.out_of_sight(".warm-up-moves a") == []
    host.act("start")
    expect(ann.page).to_have_url(re.compile(f"/t/{guest.view()['you']['table']}$"))
