"""The pages of tournaments and challenges, whose presses are plain posts."""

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
