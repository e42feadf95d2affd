"""What holds for every kind of room, however old it is, and after it is gone."""

import ast
import re

import pytest
from msgspec.structs import replace

from blackjack.game.room.roster import Member
from blackjack.game.room.state import Change
from tests.support.api import play_round, refusal
from tests.support.challenge_api import make_challenge
from tests.support.in_process import InProcessServer
from tests.support.server import ROOT
from tests.support.tournament_api import open_tournament

AS_A_SCRIPT = {"Accept": "application/json"}


def open_room(api, kind):
    if kind == "challenge":
        host = make_challenge(api)
        host.friend("Ana").enter()
        return host
    return api.table("Hal", "Ana")[0] if kind == "table" else open_tournament(api, 2)[0]


@pytest.mark.parametrize("kind", ["table", "tournament", "challenge"])
def test_a_hosts_page_returns_to_the_bans_after_one_and_leads_home_after_deleting(api, kind):
    host = open_room(api, kind)
    other = re.search(r'value="(ban \w+)"', host.page("/host").text)[1]
    for press in (other, f"lift_{other}"):
        assert host.page("/host", "POST", data={"action": press}).headers["location"].endswith("/host#bans")
    home = host.page("/host", "POST", data={"action": "delete"}).headers["location"]
    assert f"The {kind} was deleted." in api.http.get(home).text
    assert "was deleted" not in api.http.get("/?deleted=nothing").text


@pytest.mark.parametrize("kind", ["table", "tournament", "challenge"])
def test_a_name_that_is_too_long_stays_in_its_field_beside_the_reason(api, kind):
    page = open_room(api, kind).page("/host", "POST", data={"action": "set_name", "room_name": "long " * 20})
    form = re.search(r'<form[^>]* id="name".*?</form>', page.text, re.DOTALL)[0]
    assert (f'value="{"long " * 20}"' in form, "Shorten it" in form, page.text.count("Shorten it")) == (True, True, 1)


@pytest.mark.parametrize("kind", ["tournament", "challenge"])
def test_a_guest_who_is_turned_away_from_the_hosts_page_has_a_way_back(api, kind):
    path = f"/{kind}s/{open_room(api, kind).code}"
    page = api.http.get(f"{path}/host")
    assert (page.status_code, f'href="{path}"' in page.text) == (403, True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["table", "tournament"])
def test_polling_a_deleted_room_locks_nobody_out(tmp_path, kind):
    with InProcessServer(tmp_path, limits=True) as server:
        deleted, other = open_room(server.api, kind), open_room(server.api, kind)
        assert deleted.request("DELETE").status_code == 204
        for _ in range(2):
            for _ in range(40):
                assert refusal(deleted.request("GET")) == (404, "not_found")
                assert deleted.page().status_code == 404
            assert server.api.http.get(f"/api/v1/{kind}s/{other.code}").status_code == 200
            server.jump(120)  # the room leaves memory


@pytest.mark.slow
def test_no_live_part_of_a_table_grows_with_a_thousand_past_guests(timed):
    hal, ana = guests = timed.api.table("Hal", "Ana")
    play_round(guests)
    viewers = [(hal, ""), (ana, ""), (timed.api.guest("New", hal.code), ""), (timed.api.watcher(hal.code), "/tv")]

    def sizes():
        boards = [viewer.page(path, headers=AS_A_SCRIPT).json() for viewer, path in viewers]
        return [{id_: len(part) for id_, part in board["parts"].items()} for board in boards]

    come_and_go(timed, hal.code, range(20))
    before = sizes()
    come_and_go(timed, hal.code, range(20, 1000))
    assert sizes() == before
    assert timed.api.watcher(hal.code).page("/who").text.count('value="claim ') == 1002


def come_and_go(server, code, numbers):
    """In one change, since a thousand would take the test a minute."""

    def step(table, _):
        names = [f"Guest {number:04}" for number in numbers]
        members = [Member(f"m{name[-4:]}", f"g{name[-4:]}", name, name) for name in names]
        played = next(iter(table.seats.values())).player
        absent = table.absent | {member.id: replace(played, member=member.id) for member in members}
        return Change(replace(table.next_version().with_members(*members), absent=absent))

    server.run(server.run(server.lobby.rooms.current(code)).change(step))


def test_the_web_never_reaches_a_rooms_state():
    reaching = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "server/blackjack/web").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute) and node.attr == "state"
    ]
    assert reaching == []
