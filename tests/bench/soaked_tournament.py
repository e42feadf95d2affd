"""One tournament after another in the soak, by turns heats and an open floor, with latecomers, leavers and pauses."""

import random
import time
from collections import Counter
from functools import partial
from itertools import cycle, islice

from tests.bench.soaked_table import GIVE_UP_SECONDS, until_answered
from tests.support.api import Api, answer, refusal
from tests.support.ledger import all_records
from tests.support.tournament_api import Entrant, attempt_tournament, cautious_move, check_against_tables

RULES = {"seats": 3, "turn_seconds": 2}
FORMATS = [
    {"heats": 2, "rules": RULES | {"match_rounds": 2}},
    {"heats": 0, "rules": RULES | {"match_minutes": 1, "starting_chips": 100_000}, "teams": ["Red", "Blue"]},
]


class SoakedTournaments:
    def __init__(self, server, seed, first_format=0):
        self._formats = islice(cycle(FORMATS), first_format, None)
        self.counts = Counter()
        self.api = Api(server.url)
        self._chance = random.Random(seed)
        self._people = [self.api.guest(f"Guest {number}") for number in range(8)]
        self._hosts = []

    def play_until(self, enough):
        """The last one is played to its end, so none is stuck."""
        while not (enough.is_set() and self._hosts):
            self._open()
            deadline = None
            while (view := self._look())["phase"] != "finished":
                if enough.is_set():
                    deadline = deadline or time.monotonic() + GIVE_UP_SECONDS
                    assert time.monotonic() < deadline, f"the tournament is stuck: {view}"
                    if view["open_floor"] and not view["closing"]:
                        self._act(self._host, "finish")
                self._step(view)
                time.sleep(0.02)

    def audit(self):
        for host in self._hosts:
            view = check_against_tables(host, with_no_shows=True)
            for table in view["tables"]:
                records = all_records(host.at(table["code"]))
                assert len(records) == table["rounds_played"]
                self.counts["rounds in tournaments"] += len(records)
            self.counts.update(
                {"tournaments": 1, "open floors": int(view["open_floor"]), "stages of tournaments": view["stage"]}
            )

    def _open(self):
        opener = self._people[0]
        opened = answer(until_answered(partial(attempt_tournament, opener, **next(self._formats)))[0], 201)
        self._guests = {guest.id: Entrant(self.api, guest.id, guest.token, opened["code"]) for guest in self._people}
        self._host = self._guests[opener.id]
        self._hosts.append(self._host)
        self._newest = opened
        self._inside = set()
        for guest in self._chance.sample(list(self._guests.values()), 6):
            self._come_or_go(guest)
        self._act(self._host, "start")

    def _step(self, view):
        roll = self._chance.random()
        guest = self._chance.choice(list(self._guests.values()))
        if view["paused"]:
            self._act(self._host, "resume")
        elif roll < 0.01:
            self._act(self._host, "pause")
        elif roll < 0.03:
            self._come_or_go(guest)
        elif view["phase"] == "break":
            self._act(self._host, "next")
        else:
            for table in view["tables"]:
                if table["guests"] and not table["finished"]:
                    self._move(self._guests[self._chance.choice(table["guests"])].at(table["code"]))

    def _come_or_go(self, guest):
        leaving = guest.id in self._inside
        accepted, unanswered = self._act(guest, "leave" if leaving else "enter")
        view = answer(until_answered(partial(guest.request, "GET"))[0])
        is_in = view["you"]["entered"]
        if accepted or not unanswered:
            assert is_in == (leaving != accepted), "an acknowledged entry or leaving was lost"
        (self._inside.add if is_in else self._inside.discard)(guest.id)

    def _move(self, seated):
        view = answer(until_answered(partial(seated.request, "GET"))[0])
        if move := cautious_move(view, extra=self._chance.randrange(50)):
            response, _ = until_answered(partial(seated.attempt, decision=view["you"]["decision"], **move))
            assert response.is_success or refusal(response)[0] == 409, response.text

    def _act(self, guest, action):
        response, unanswered = until_answered(partial(guest.attempt, action))
        assert response.is_success or refusal(response)[0] == 409, response.text
        self.counts["requests cut off by a kill"] += unanswered
        if response.is_success:
            self._note(response.json())
        return response.is_success, unanswered

    def _look(self):
        view = self._note(answer(until_answered(partial(self._host.request, "GET"))[0]))
        listed = {standing["guest"] for standing in view["standings"] if not standing["left"]}
        assert listed <= self._inside if view["phase"] == "finished" else listed == self._inside
        if view["open_floor"] and view["phase"] == "playing" and not view["closing"]:
            assert sorted(guest for table in view["tables"] for guest in table["guests"]) == sorted(self._inside)
        return view

    def _note(self, view):
        assert view["version"] >= self._newest["version"], "an acknowledged change was lost"
        earlier = self._newest["tables"]
        for table, was in zip(view["tables"][: len(earlier)], earlier, strict=True):
            assert table["code"] == was["code"], "a stage was seated again"
            assert view["open_floor"] or table["guests"][: len(was["guests"])] == was["guests"]
        self._newest = view
        return view
