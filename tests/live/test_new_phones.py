"""Members that change hands, on real servers: one on SQLite, and two that share PostgreSQL."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import httpx
import pytest

from tests.live.test_erasing import me
from tests.support.api import answer, deal_live_round, finish_round, refusal
from tests.support.ledger import check_ledger
from tests.support.programs import eventually
from tests.support.server import Server, refused, run_blackjack
from tests.support.tournament_api import open_tournament
from tests.support.watching import at_once, received


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def pair(request, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with ExitStack() as stack:
        east = stack.enter_context(Server(tmp_path_factory.mktemp("east"), database=url))
        west = stack.enter_context(Server(tmp_path_factory.mktemp("west"), database=url)) if url else east
        yield east, west
    assert "Traceback" not in east.log + west.log, east.log + west.log


def asking_for(old):
    made = old.api.guest("New phone")
    new = replace(old, id=made.id, token=made.token)
    assert new.request("POST", "/claims", json={"guest": old.id}).is_success
    return new


def grant(by, asker):
    return answer(by.request("POST", f"/claims/{asker.id}/grant"))


def recovery_link(server, code):
    done = run_blackjack(
        "recover", code.lower(), "--database", server.database, "--public-url", server.url, from_nothing=True
    )
    assert done.returncode == 0, done
    return done.stdout.strip()


def press(link, guest, method="POST"):
    return httpx.request(method, link, headers={"Cookie": f"blackjack_guest={guest.token}"}, trust_env=False)


def test_a_recovery_link_gives_back_a_locked_table_once_and_for_good(pair):
    ann, bo = pair[0].api.table("Ann", "Bo", seats=2)
    ann.act("lock")
    link = recovery_link(pair[1], ann.code)
    phone = pair[0].api.guest("New phone", ann.code)
    assert "Take it over" in press(link, phone, "GET").text
    assert bo.view()["host"] == ann.id
    assert press(link, phone).status_code == 303
    assert (phone.view()["host"], phone.view()["you"]["seat"]) == (phone.id, 1)
    assert press(link, bo).status_code == 404
    assert answer(ann.request("POST", "/claims", json={"guest": phone.id}), 201)["host"] == phone.id
    assert phone.request("DELETE").status_code == 204


def test_the_code_of_a_tournaments_table_recovers_the_tournament(pair):
    host, _ = open_tournament(pair[0].api, 2)
    [table] = host.act("start")["tables"]
    phone = host.newcomer("New phone")
    assert press(recovery_link(pair[1], table["code"]), phone).headers["location"].endswith(host.code)
    assert phone.act("pause")["host"] == phone.id


def test_a_wrong_code_gets_no_recovery_link(pair):
    assert "No table or tournament" in refused("recover", "00000000", "--database", pair[0].database)


def test_a_claim_and_a_ban_in_a_tournament_reach_its_table_on_another_server(pair):
    host, (ana, rude, _) = open_tournament(pair[0].api, ["Ana", "Rudolph", "Cy"])
    [table] = host.act("start")["tables"]
    rude.via(pair[1]).at(table["code"]).say("Rude words")
    phone = asking_for(ana)
    seated = phone.via(pair[1]).at(table["code"])
    with seated.stream() as stream:
        grant(host, phone)
        eventually(lambda: received(stream)["you"]["seat"])
        assert host.request("POST", "/bans", json={"guest": rude.id}).status_code == 204
        eventually(lambda: "Rudolph" not in str(received(stream)))
    assert seated.get("/talk") == {"messages": []}
    assert not any(each.via(pair[1]).at(table["code"]).attempt("bet", amount=25).is_success for each in (ana, rude))
    seated.act("bet", amount=25)


def test_a_move_that_races_a_handover_counts_once_or_not_at_all(pair):
    ana, bo = pair[0].api.table("Ana", "Bo")
    for _ in range(5):
        deal_live_round([ana, bo])
        phone = asking_for(ana)
        stood, _ = at_once(partial(ana.attempt, "stand"), partial(grant, bo.via(pair[1]), phone))
        assert ("stand" in phone.view()["you"]["actions"]) != stood.is_success
        assert ana.view()["you"]["seat"] is None
        ana = phone
        finish_round([ana, bo])
    check_ledger(bo)


@pytest.mark.parametrize("since", ["nothing", "a request", "a request and a kill"])
def test_an_old_phone_is_erased_with_the_new_one_unless_it_has_made_a_request_since(pair, since):
    east, west = pair
    host, old = east.api.table("Ann", "Ana")
    answer(me(old.via(west)))
    phone = asking_for(old)
    with host.via(west).stream() as stream:
        version = grant(host, phone)["version"]
        eventually(lambda: received(stream)["version"] >= version)
    if since != "nothing":
        answer(me(old.via(west)))
    if since == "a request and a kill":
        west.restart()
    assert me(phone, "DELETE").status_code == 204
    if since == "nothing":
        assert refusal(me(old.via(west))) == (401, "unknown_guest")
    else:
        assert answer(me(old.via(west)))["name"] == "Ana"
