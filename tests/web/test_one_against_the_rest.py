"""What one address can take of the server, with the limits on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import httpx
import pytest

from blackjack.text.refusals import SlowDown
from blackjack.web.http.limits import WRITES_AT_ONCE, Allowance
from tests.support.api import answer, refusal
from tests.support.programs import eventually
from tests.support.tournament_api import Entrant, attempt_tournament, play_stage

SLOW_DOWN = (429, "slow_down")
ELSEWHERE = {"X-Forwarded-For": "192.0.2.7"}


@pytest.fixture
def api(start_server):
    return start_server(limits=True).api


def entered(guests):
    """A tournament with a table for every two of them. The first is its host."""
    rules = {"seats": 2, "match_rounds": 1, "turn_seconds": 600}
    code = answer(attempt_tournament(guests[0], heats=1, rules=rules), 201)["code"]
    entrants = [Entrant(guest.api, guest.id, guest.token, code) for guest in guests]
    for entrant in entrants:
        entrant.act("enter")
    return entrants


def from_elsewhere(entrant, action):
    path = f"/api/v1/tournaments/{entrant.code}/actions"
    return entrant.api.http.post(path, json={"action": action}, headers=entrant.headers | ELSEWHERE)


def test_an_address_runs_60_tournament_tables_until_they_are_paused_over_or_deleted(api):
    guests = [api.guest(f"Guest {number}") for number in range(58)]
    large, other_large = (entered(guests)[0] for _ in range(2))
    small, (waiting, *_), (another, *_) = (entered(guests[:4]) for _ in range(3))
    for host in (large, other_large, small[0]):
        host.act("start")
    assert refusal(waiting.attempt("start")) == SLOW_DOWN
    assert waiting.page(method="POST", data={"action": "start"}).status_code == 429
    assert from_elsewhere(another, "start").is_success
    assert refusal(from_elsewhere(large.newcomer("Late"), "enter")) == SLOW_DOWN  # it would need a 61st table

    play_stage(small)
    assert refusal(waiting.attempt("start")) == SLOW_DOWN  # a break is no end
    small[0].act("next")
    play_stage(small)
    waiting.act("start")

    large.act("pause")
    entered(guests[:4])[0].act("start")
    assert refusal(large.attempt("resume")) == SLOW_DOWN
    assert other_large.request("DELETE").is_success
    large.act("resume")


def test_tournaments_that_start_at_the_same_moment_are_counted_too(api):
    guests = [api.guest(f"Guest {number}") for number in range(42)]
    hosts = [entered(guests)[0] for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        statuses = threads.map(lambda host: host.attempt("start").status_code, hosts)
    assert sorted(statuses) == [200, 200, 429, 429]


def test_many_guests_at_one_address_share_its_actions_and_hold_up_no_other_address(api):
    (ann,) = api.table("Ann")
    with ExitStack() as stack:
        guests = [api.guest(f"Guest {number}", ann.code) for number in range(80)]
        streams = [stack.enter_context(guest.stream(max_queue=None)) for guest in guests]
        answers = []
        for stream in streams:
            stream.recv(10)
            for _ in range(50):  # which is within a guest's own limit
                stream.send('{"action": "hit"}')
        for stream in streams:
            answers += islice((message for message in stream if '"error"' in message), 50)
    assert WRITES_AT_ONCE <= sum("slow_down" not in message for message in answers) < len(answers)
    assert ann.page(method="POST", data={"action": "sit_out"}, headers=ELSEWHERE).status_code == 303
    eventually(lambda: ann.say("Hello").is_success)


def test_being_refused_uses_up_nothing_of_an_allowance():
    allowance = Allowance(most=3, per_second=20, sentence="Wait.", enabled=True)

    def is_allowed():
        try:
            allowance.count("party")
        except SlowDown:
            return False
        return True

    assert 3 <= sum(is_allowed() for _ in range(10_000)) < 10_000
    eventually(is_allowed)


def test_wrong_passphrases_are_limited_whatever_addresses_they_claim(start_server):
    api = start_server("--passphrase", "sesame", limits=True).api
    ann = api.guest("Ann")

    def host(passphrase, number):
        headers = ann.headers | {"X-Forwarded-For": f"2001:db8:{number}::1"}
        return api.http.post("/api/v1/tables", json={"passphrase": passphrase}, headers=headers)

    assert [host("guess", 0).status_code for _ in range(400)][-1] == 429
    ann.code = answer(host("sesame", 1), 201)["code"]  # one address alone shuts out nobody else
    assert [host("guess", number).status_code for number in range(2, 243)] == [403] * 240 + [429]
    assert refusal(host("sesame", 999)) == SLOW_DOWN
    assert api.guest("Bo", ann.code).act("sit")["you"]["seat"] == 1


async def test_the_coach_answers_another_address_before_it_has_worked_through_a_flood(api):
    async with httpx.AsyncClient(base_url=api.url, trust_env=False, timeout=100) as http:
        shoes = [f"{4 + number % 10},{4 + number // 10},8,8,8,8,8,8,8,32" for number in range(40)]
        flood = [asyncio.create_task(http.get(f"/api/v1/odds?decks=6&shoe={shoe}")) for shoe in shoes]
        await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
        assert (await http.get("/api/v1/odds", headers=ELSEWHERE)).is_success
        assert sum(request.done() for request in flood) < 10
        for request in flood:
            request.cancel()
