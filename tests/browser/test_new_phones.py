"""A phone dies, and its owner carries on from another."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import axe_findings
from tests.support.tournament_api import open_tournament

SMALL = {"width": 360, "height": 560}


def covers_own_cards(phone):
    banner = phone.page.locator("#banner").bounding_box()
    tops = [card.bounding_box()["y"] for card in phone.seat.locator(".card").all()]
    return banner["y"] + banner["height"] > min(tops)


def test_a_hosts_phone_dies_in_mid_hand_at_a_locked_full_table_and_later_takes_its_place_back(person, server, api):
    hal, ana = guests = api.table("Hal", "Ana", seats=2)
    hal.act("lock")
    server.stack("2C 3C TD 9H 9S TS 4D")
    for guest in guests:
        guest.act("bet", amount=50)
    friend = person(viewport=SMALL).become(ana)
    new = person(viewport=SMALL).open(f"/t/{hal.code}")
    new.page.get_by_role("link", name="Played here before?").click()
    new.press("I'm Hal")
    friend.sees("Someone on a new device says they are Hal.")
    friend.press("Agree")
    friend.sees("Whoever asked would be in charge")
    friend.press("Yes, agree")
    new.sees("You are the host")
    new.press("Hit")
    expect(new.seat.locator(".card")).to_have_count(3)

    old = person(viewport=SMALL).become(hal)
    old.sees("Your place went to another device.")
    assert axe_findings(old) == []
    old.press("Take it back")
    new.sees("Your place went to another device.")
    expect(new.button("Take it back")).to_have_count(0)
    old.press("Stand")
    friend.press("Stand")
    old.sees("Rounds played: 1")


@pytest.mark.parametrize("preset", ["classic", "casino"])
def test_a_request_with_all_its_buttons_leaves_the_hosts_cards_in_sight(person, server, api, preset):
    hal, *others = guests = api.table("Hal", "Wilhelmina Montgomery-Wu", "Bo", preset=preset)
    server.stack("2C 3C 2D 3D 2H 3H 9S TS")
    for guest in guests:
        guest.act("bet", amount=50)
    for other in others:
        api.guest("New phone", hal.code).request("POST", "/claims", json={"guest": other.id})
    host = person(viewport=SMALL).become(hal)
    expect(host.button("Agree to all (2)")).to_be_in_viewport(ratio=1)
    assert not covers_own_cards(host)
    assert host.small_targets() == []


def test_in_a_lobby_an_entrant_lets_the_hosts_new_phone_in_and_the_old_one_takes_it_back(person, api):
    host, (ana, _) = open_tournament(api, ["Ana", "Bo"])
    lobby = f"/tournaments/{host.code}"
    friend = person(viewport=SMALL).become(ana).open(lobby)
    old = person(viewport=SMALL).become(host).open(lobby)
    new = person(viewport=SMALL).open(lobby)
    new.page.get_by_role("link", name="I was on another phone").click()
    assert axe_findings(new) == []
    new.press("I'm Host")
    new.sees("Waiting for a friend here to agree.")
    expect(friend.button("Agree")).to_be_in_viewport(ratio=1)
    assert axe_findings(friend) == []
    friend.confirm("Agree", "Yes, agree")
    expect(new.button("Start")).to_be_visible()
    old.sees("Your place went to another device.")
    expect(old.button("Take it back")).to_be_in_viewport(ratio=1)
    old.press("Take it back")
    expect(new.button("Start")).to_have_count(0)
    old.press("Start")
    expect(friend.seat).to_be_visible()
