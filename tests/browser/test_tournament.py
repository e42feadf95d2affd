import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_for_anyone import axe_findings
from tests.support.browser import DESKTOP
from tests.support.programs import eventually
from tests.support.tournament_api import Entrant, open_tournament, play_on, play_stage, play_to_the_end

# The most that a name can ask of a layout.
WIDE_NAME = "W" * 21


def as_entrant(api, person, code):
    token = next(cookie["value"] for cookie in person.context.cookies() if cookie["name"] == "blackjack_guest")
    return Entrant(api, None, token, code)


def is_accessible(person):
    assert axe_findings(person) == []


def fits_the_screen(projector, selector):
    assert projector.page_size() == (1280, 720)
    assert projector.out_of_sight(selector) == []
    clipped = """(all) => all.filter((one) => one.scrollHeight > one.clientHeight + 1).map((one) => one.className)"""
    assert projector.page.locator(".standings, .ranks, .stage-tables, .winners").evaluate_all(clipped) == []


def play_in_browsers(phones, entrants, others):
    """The phones press their own buttons, and the other guests use the API."""
    tables = [entrant.at_table() for entrant in entrants]
    seated = [guest.at_table() for guest in others]
    words = {"bet": "Place bet", "decline": "No insurance", "stand": "Stand"}
    while entrants[0].view()["phase"] == "playing":
        play_on(seated)
        for phone, table in zip(phones, tables, strict=True):
            you = table.view()["you"]
            if action := next((action for action in words if action in you["actions"]), None):
                phone.press(words[action])
                eventually(lambda table=table, you=you: table.view()["you"]["decision"] != you["decision"])


def test_three_phones_and_a_projector_follow_a_tournament_from_lobby_to_podium(api, person):
    ann = person().open("/")
    ann.field("Your name").fill("Ann")
    ann.unfold("A tournament").field("Tournament name").fill("Office night")
    ann.page.locator("#tournament [name=heats]").fill("1")
    ann.page.locator("#tournament [name=match_rounds]").fill("1")
    ann.sees("It takes about 2 minutes.")
    ann.press("Host a tournament")
    expect(ann.button("Start")).to_be_disabled()
    expect(ann.field("Your name")).to_have_value("Ann")
    link = ann.invitation
    code = ann.code
    projector = person(viewport=DESKTOP).open(f"/tournaments/{code}/tv")
    projector.page.get_by_role("img", name="QR code").wait_for()
    ann.press("Enter")

    bo = person()
    bo.page.goto(link)
    bo.field("Your name").fill("Bo")
    host = as_entrant(api, ann, code)
    others = [host.newcomer(f"Guest {number}") for number in range(6)]
    for guest in others:
        guest.act("enter")
    bo.sees("Guest 5")
    is_accessible(bo)
    assert bo.small_targets() == []
    bo.press("Enter")  # what was typed has outlasted the arrivals
    cy = person().open(f"/join?code={code}")
    cy.field("Your name").fill("Cy")
    cy.press("Enter")
    projector.sees("9 guests")
    expect(projector.page.locator(".rank").last).to_have_text("Cy")

    phones = [ann, bo, cy]
    entrants = [as_entrant(api, phone, code) for phone in phones]
    ann.press("Start")
    for phone in phones:
        expect(phone.seat).to_be_visible()
        phone.sees("Place 1 of 9")
    projector.sees("The top 5 reach the final table.")
    ann.page.get_by_role("link", name="Host controls").click()
    ann.press("Pause")
    bo.sees("Paused")
    ann.press("Resume")
    bo.open("/").page.get_by_role("link", name="Office night").click()
    expect(bo.seat).to_be_visible()
    play_in_browsers(phones, entrants, others)

    for phone, entrant in zip(phones, entrants, strict=True):
        phone.sees("Next: Final")
        phone.sees(f"Place {entrant.view()['you']['place']} of 9")
    projector.sees("Next: Final")
    ann.press("Skip the break")
    for phone, entrant in zip(phones, entrants, strict=True):
        expect(phone.page).to_have_url(re.compile(f"/t/{entrant.view()['you']['table']}"))
    expect(projector.page.locator(".seat")).to_have_count(5)
    fits_the_screen(projector, ".seat, .rank")
    is_accessible(projector)
    play_in_browsers(phones, entrants, others)

    winner = host.view()["standings"][0]["name"]
    for screen in (*phones, projector):
        expect(screen.page.locator(".step-1")).to_contain_text(winner)
    is_accessible(cy)
    is_accessible(projector)
    with cy.page.expect_download() as download:
        cy.page.get_by_role("link", name="Results as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 10


@pytest.mark.parametrize("count", [18, 100])
def test_the_projector_shows_everyone_without_scrolling(api, person, count):
    host, guests = open_tournament(api, 0, name="W" * 60)
    projector = person(viewport=DESKTOP).open(f"/tournaments/{host.code}/tv")
    for number in range(count):
        guests.append(host.newcomer(f"{WIDE_NAME}{number}"))
        if (arrived := len(guests[-1].act("enter")["standings"])) in (18, 20, 36, 60, 100):  # each layout's most
            expect(projector.page.locator(".rank")).to_have_count(arrived)
            fits_the_screen(projector, ".rank, .qr, .code")
    host.act("start")
    play_stage(guests)
    projector.sees("Next: Final")
    expect(projector.page.locator(".rank:visible")).to_have_count(count)
    expect(projector.page.locator(".above-a-line")).to_have_count(1)
    fits_the_screen(projector, ".rank, .qr, #tables li")
    is_accessible(projector)
    host.act("next")
    expect(projector.page.locator(".seat").first).to_be_visible()
    fits_the_screen(projector, ".seat, .rank, #tables li")
    play_to_the_end(host, guests)
    expect(projector.page.locator(".step-1")).to_be_visible()
    fits_the_screen(projector, ".winners li, .rank, .qr")


def test_the_name_typed_on_the_home_page_is_offered_in_the_lobby(api, person):
    (guest,) = api.table("Ann")
    ann = person().become(guest).open("/")
    ann.field("Your name").fill("Annie")
    ann.unfold("A tournament").press("Host a tournament")
    ann.sees("Type your name to play.")
    expect(ann.field("Your name")).to_have_value("Annie")


def test_standings_show_the_picture_of_the_seat_and_an_old_phone_is_told_what_happened(api, person):
    host, (old, _) = open_tournament(api, ["Ann", "Bo"])
    host.act("start")
    phone = person().become(old.at_table())
    picture = phone.seat.locator(".avatar").get_attribute("data-picture")
    new = host.newcomer("Ann")
    new.request("POST", "/claims", json={"guest": old.id})
    host.act("reassign", guest=old.id, to=new.id)
    phone.sees("Your place went to another device.")
    phone.open(f"/tournaments/{host.code}").sees("Your place went to another device.")
    expect(phone.page.locator(".rank", has_text="Ann").locator(".avatar")).to_have_attribute("data-picture", picture)


def test_the_projector_has_the_language_switch(api, person):
    host, _ = open_tournament(api, 2)
    projector = person(viewport=DESKTOP).open(f"/tournaments/{host.code}/tv")
    projector.page.locator(".languages summary").click()
    projector.page.get_by_role("link", name="Deutsch").click()
    expect(projector.page.locator("html")).to_have_attribute("lang", "de")


def test_the_strip_fits_a_small_phone_at_double_text_size(api, person):
    host, entrants = open_tournament(api, 12)
    host.act("start")
    phone = person(viewport={"width": 320, "height": 568}, locale="pt-BR").become(entrants[0].at_table())
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert phone.page_size()[0] == 320
    assert phone.out_of_sight("#tournament-strip strong, header nav a") == []
