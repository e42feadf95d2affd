"""Open pages of every kind of room, while the room is renamed, deleted or out of reach."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.support.challenge_api import make_challenge
from tests.support.tournament_api import open_tournament


@pytest.mark.parametrize("kind", ["challenge", "tournament"])
def test_a_press_while_the_server_is_out_of_reach_keeps_the_page_and_what_was_typed(person, start_server, kind):
    server = start_server()
    host = make_challenge(server.api) if kind == "challenge" else open_tournament(server.api, 0)[0]
    phone = person(server).open(f"/{kind}s/{host.code}")
    phone.field("Your name").fill("Ana")
    server.stop(signal.SIGKILL)
    phone.sees("Reconnecting…")
    phone.press("Enter")
    server.start()
    expect(phone.page.locator("#offline")).to_be_empty()
    expect(phone.field("Your name")).to_have_value("Ana")
    phone.press("Enter")
    phone.sees("Place bet" if kind == "challenge" else "You're in.")


def test_a_host_who_deletes_their_tournament_is_told_so_though_the_bar_hears_of_it_first(person, server):
    host, _ = open_tournament(server.api, 2)
    phone = person(server.url).become(host.at(host.code)).open(f"/tournaments/{host.code}/host")
    phone.press("Delete the tournament")
    phone.sees("To the tournament")

    def answer_late(route):
        answer = route.fetch(max_redirects=0)
        phone.page.wait_for_timeout(500)
        route.fulfill(response=answer)

    phone.page.route("**/host", answer_late, times=1)
    phone.press("Yes, delete")
    phone.sees("The tournament was deleted.")


@pytest.mark.parametrize("path", ["", "/tv"])
def test_an_erased_hosts_name_goes_from_open_pages_and_their_tabs(person, api, path):
    hugo, dirk = api.table("Hugo", "Dirk")
    hugo.request("PATCH", json={"name": "Hugo's night"})
    screen = person().become(dirk, path)
    expect(screen.page).to_have_title(re.compile("Hugo's night"))
    api.http.delete("/api/v1/me", headers=hugo.headers)
    expect(screen.page.locator("h1")).to_have_text(f"Table {hugo.code}")
    dirk.say("Gone?")
    expect(screen.page).to_have_title(re.compile(f"^Table {hugo.code}"))


def test_without_a_script_the_way_home_from_a_deleted_table_leaves_the_felts_frame(person, api):
    hugo, dirk = api.table("Hugo", "Dirk")
    phone = person(java_script_enabled=False).become(dirk)
    hugo.request("DELETE")
    phone.page.frame_locator("iframe").get_by_role("link", name="Go to the home page").click()
    expect(phone.page.get_by_role("button", name="Host a table")).to_be_visible()


def test_a_low_big_screen_shows_its_code_beside_the_felt(person, api):
    screen = person(viewport={"width": 960, "height": 480}).open(f"/t/{api.table('Hugo', 'Dirk')[0].code}/tv")
    assert (screen.out_of_sight(".qr"), screen.page_size()) == ([], (960, 480))
