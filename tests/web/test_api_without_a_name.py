"""The trainer makes guests who have no name yet, and their cookie's token works in the API too."""

import pytest

from tests.support.api import answer, refusal
from tests.support.databases import sql
from tests.support.tournament_api import Entrant, open_tournament


@pytest.fixture
def nameless(server):
    guest = server.api.guest("Nobody")
    sql(str(server.database), f"UPDATE guests SET name = '' WHERE id = '{guest.id}'")
    return guest


def own_name(guest):
    return answer(guest.api.http.get("/api/v1/me", headers=guest.headers))["name"]


def test_a_nameless_guest_may_host_but_needs_a_name_for_a_seat(nameless):
    host = nameless.host()
    assert refusal(host.attempt("sit")) == (422, "invalid")
    assert host.view()["seats"] == []


def test_a_nameless_guest_keeps_the_name_under_which_they_enter_a_tournament(api, nameless):
    host, _ = open_tournament(api, 1)
    entrant = Entrant(api, nameless.id, nameless.token, host.code)
    assert refusal(entrant.attempt("enter")) == (422, "invalid")
    entrant.page("", "POST", data={"action": "enter", "name": "Ana"})
    assert own_name(nameless) == "Ana"


def test_a_nameless_phone_gets_the_name_of_the_entrant_whom_it_replaces(api, nameless):
    host, [ana] = open_tournament(api, ["Ana"])
    answer(Entrant(api, nameless.id, nameless.token, host.code).request("POST", "/claims", json={"guest": ana.id}))
    assert [row["name"] for row in host.act("reassign", guest=ana.id, to=nameless.id)["standings"]] == ["Ana"]
    assert own_name(nameless) == "Ana"


def test_entrants_whose_names_look_alike_are_numbered(api):
    host, _ = open_tournament(api, ["O'Neil", "O\u2019Neil"])
    assert sorted(row["label"] for row in host.view()["standings"]) == ["O'Neil", "O\u2019Neil (2)"]
