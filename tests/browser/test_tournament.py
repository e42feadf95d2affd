import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.axe import axe_findings
from tests.support.browser import DESKTOP
from tests.support.programs import eventually
from tests.support.tournament_api import Entrant, open_tournament, play_on, play_stage, play_to_the_end

# The most that a name can ask of a layout.
WIDE_NAME = "W" * 21
NEXT_YEAR = datetime.now(UTC).year + 1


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
    cut = """(all) => all.filter((name) => {
        const [own, row] = [name, name.closest("li")].map((one) => one.getBoundingClientRect());
        return own.right > row.right || own.bottom > row.bottom + 2 || name.scrollWidth > name.clientWidth + 1;
    }).map((name) => name.textContent)"""
    assert projector.page.locator(".rank .named:visible, .winners .named:visible").evaluate_all(cut) == []


def play_in_browsers(phones, entrants, others, until=lambda: False):
    """The phones press their own buttons, and the other guests use the API."""
    tables = [entrant.at_table() for entrant in entrants]
    seated = [guest.at_table() for guest in others]
    words = {"bet": "Place bet", "decline": "No insurance", "stand": "Stand"}
    while entrants[0].view()["phase"] == "playing" and not until():
        play_on(seated)
        for phone, table in zip(phones, tables, strict=True):
            you = table.view()["you"]
            if not until() and (action := next((action for action in words if action in you["actions"]), None)):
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
    expect(projector.page.locator(".rank").first).to_have_text("Cy")

    phones = [ann, bo, cy]
    entrants = [as_entrant(api, phone, code) for phone in phones]
    ann.press("Start")
    for phone in phones:
        expect(phone.seat).to_be_visible()
        expect(phone.page.locator("#tournament-strip")).to_contain_text(re.compile(r"Table \d · Heat 1 of 1"))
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
    fits_the_screen(projector, ".rank, .qr, #tables li")
    cy.open(f"/t/{entrants[2].view()['you']['table']}/history").sees("Break")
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
    expect(projector.page.locator(".told")).to_be_visible()
    is_accessible(cy)
    is_accessible(projector)
    with cy.page.expect_download() as download:
        cy.page.get_by_role("link", name="Results as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 10
    cy.link("See the awards").click()
    expect(cy.page.locator(".told")).to_have_text(projector.page.locator(".told").text_content())
    is_accessible(cy)


def test_the_projector_holds_a_hundred_whole_names_and_eight_teams_without_scrolling(api, person):
    host, guests = open_tournament(api, 0, name="W" * 60)
    host.request("PATCH", json={"teams": [f"The team of floor number {number}" for number in range(8)]})
    projector = person(viewport=DESKTOP).open(f"/tournaments/{host.code}/tv")
    for number in range(100):
        guests.append(host.newcomer(f"{WIDE_NAME}{number}"))
        guests[-1].act("enter")
    projector.sees("100 guests")
    fits_the_screen(projector, ".rank, .qr, .code, .teams li")
    host.act("start")
    play_stage(guests)
    projector.sees("Next: Final")
    expect(projector.page.locator(".rank")).to_have_count(20)
    expect(projector.page.locator(".above-a-line")).to_have_count(1)
    fits_the_screen(projector, ".rank, .qr, .teams li")
    is_accessible(projector)
    host.act("next")
    expect(projector.page.locator(".seat").first).to_be_visible()
    expect(projector.page.locator(".teams li:visible")).to_have_count(8)
    fits_the_screen(projector, ".seat, .rank, .teams li")
    play_to_the_end(host, guests)
    expect(projector.page.locator(".step-1")).to_be_visible()
    expect(projector.page.locator(".award").first).to_be_visible()
    fits_the_screen(projector, ".winners li, .award, .rank, .qr, .teams li")


def test_three_phones_and_a_projector_follow_an_open_floor(api, person):
    ann = person(timezone_id="Europe/Berlin").open("/")
    ann.field("Your name").fill("Ann")
    ann.unfold("A tournament").page.get_by_role("radio", name="Open floor").check()
    ann.press("Host a tournament")
    ann.link("Settings").click()
    ann.field("Tournament name").fill("Casino night")
    ann.page.get_by_label("Starting time").fill(f"{NEXT_YEAR}-07-01T20:00")
    ann.page.get_by_label("Two to eight names").fill("Reds\nBlues")
    is_accessible(ann)
    ann.press("Save the changes")
    ann.sees("8:00 PM")
    code = ann.code
    host = as_entrant(api, ann, code)
    assert datetime.fromisoformat(host.view()["starts_at"]) == datetime(NEXT_YEAR, 7, 1, 18, tzinfo=UTC)
    projector = person(viewport=DESKTOP).open(f"/tournaments/{code}/tv")
    bo, cy = (person(timezone_id="America/New_York").open(f"/tournaments/{code}") for _ in range(2))
    bo.sees("2:00 PM")
    for phone, name, team in ((ann, "Ann", "Reds"), (bo, "Bo", "Blues")):
        phone.field("Your name").fill(name)
        phone.field("Your team").select_option(team)
        phone.press("Enter")
    projector.sees("2 guests")
    ann.press("Start")
    expect(bo.seat).to_be_visible()
    cy.field("Your name").fill("Cy")
    cy.press("Enter")

    phones = [ann, bo, cy]
    for phone in phones:
        expect(phone.seat).to_be_visible()
        expect(phone.page.locator("#tournament-strip")).to_contain_text("Table 1 · Open floor")
    ann.page.get_by_role("link", name="Host controls").click()
    ann.press("Add 5 minutes")
    for screen in (*phones, projector):
        expect(screen.page.locator("#time-left")).to_have_text(re.compile(r"3[345]:\d\d"))
    ann.field("Announcement").fill("Pizza <b>is here</b>")
    ann.press("Announce")
    for screen in (*phones, projector):
        screen.sees("Pizza <b>is here</b>")
    is_accessible(ann)
    bo.press("Put the announcement away")
    bo.page.reload()
    expect(bo.page.locator(".announcement")).to_be_hidden()
    ann.link("Go to your table").click()

    entrants = [as_entrant(api, phone, code) for phone in phones]
    table = entrants[0].at_table()
    play_in_browsers(phones, entrants, [], until=lambda: table.view()["rounds_played"] == 1)
    seated = [entrant.at_table() for entrant in entrants]
    while table.view()["rounds_played"] < 5:
        assert play_on(seated)
    expect(projector.page.locator(".rank[data-place]")).to_have_count(3)
    cy.open(f"/t/{table.code}/history")
    ann.page.get_by_role("link", name="Host controls").click()
    ann.confirm("End the stage", "Yes, end it")

    winner = eventually(lambda: host.view()["winners"] and host.view()["standings"][0]["name"])
    for screen in (ann, bo, projector):
        expect(screen.page.locator(".step-1")).to_contain_text(winner)
    expect(projector.page.locator(".told")).to_be_visible()
    expect(projector.page.locator(".teams .score-now")).to_have_count(2)
    bo.link("Your rounds").click()
    expect(bo.page.locator(".round")).to_have_count(5)
    bo.sees("Results")
    ann.press("Play again")
    ann.sees("Type your name to play.")
    again = host.view()["next_event"]
    for screen in (*phones, projector):
        expect(screen.page).to_have_url(re.compile(f"/tournaments/{again}"))
    expect(bo.field("Your name")).to_have_value("Bo")


def tap_as_the_next_page_loads(phone, selector):
    """A busy machine loads no page that fast, so the tap carries its time."""
    phone.page.add_init_script(
        f"""addEventListener("load", () => {{
            const tap = new MouseEvent("click", {{ bubbles: true, cancelable: true }});
            Object.defineProperty(tap, "timeStamp", {{ value: 300 }});
            window.tapCounted = document.querySelector("{selector}").dispatchEvent(tap);
        }})"""
    )


def test_a_second_tap_on_enter_changes_no_team(api, person):
    host, _ = open_tournament(api, 0)
    host.request("PATCH", json={"teams": ["Reds", "Blues"]})
    ana = person().open(f"/tournaments/{host.code}")
    tap_as_the_next_page_loads(ana, "#own-team [aria-pressed=false]")
    ana.field("Your name").fill("Ana")
    ana.field("Your team").select_option("Blues")
    ana.press("Enter")
    ana.page.wait_for_function("() => window.tapCounted === false")
    assert host.view()["standings"][0]["team"] == "Blues"


def test_a_second_tap_that_lands_on_the_next_page_presses_nothing_there(api, person):
    host, _ = open_tournament(api, 2, heats=0, match_rounds=0)
    phone = person().become(host.at(host.act("start")["tables"][0]["code"])).open(f"/tournaments/{host.code}")
    tap_as_the_next_page_loads(phone, "[value='minutes 40']")
    phone.press("Add 5 minutes")
    phone.page.wait_for_function("() => window.tapCounted === false")
    assert host.view()["rules"]["match_minutes"] == 35
    phone.press("Pause")
    phone.sees("The host paused the tournament.")


def test_a_timed_match_counts_down_on_a_phone_and_the_big_screen_and_stops_in_a_pause(api, person):
    ann, _ = guests = api.table("Ann", "Bo", match_minutes=10)
    screens = [person().become(ann), person(viewport=DESKTOP).open(f"/t/{ann.code}/tv")]
    clocks = [screen.page.get_by_role("timer", name="Time left") for screen in screens]
    for clock in clocks:
        expect(clock).to_have_text("10:00")
    play_on(guests)
    for clock in clocks:
        expect(clock).to_have_text(re.compile(r"9:\d\d"))
    ann.act("pause")
    for clock in clocks:
        expect(clock).to_have_class(re.compile("stopped"))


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
