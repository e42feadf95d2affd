"""One table's guests in the soak. They remember all that the server acknowledged, and hold it to that."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import chain, product

import httpx

from tests.support.api import Api, answer, refusal
from tests.support.ledger import check_ledger
from tests.support.watching import at_once

APPETITE = {"split": 12, "hit": 4, "stand": 4, "double": 2, "surrender": 1, "insure": 1, "decline": 1}
# A preset, the rules that differ, and whether a bot plays.
KINDS = [
    ("classic", {}, False),
    ("casino", {"turn_seconds": 2}, True),
    ("casino", {"all_at_once": True, "starting_chips": 60}, False),
    ("classic", {"turn_seconds": 2, "betting": False}, False),
    ("casino", {"decks": 1, "blackjack_pays": "6:5", "reshuffle": "when_empty"}, False),
]
GIVE_UP_SECONDS = 120


class SoakedTable:
    def __init__(self, server, number, seed):
        preset, rules, with_bot = KINDS[number % len(KINDS)]
        self.counts = Counter()
        self.api = Api(server.url)
        self._chance = random.Random(seed)
        seated = server.api.table(*"ABCD"[: 2 + number % 3], preset=preset, **rules)
        self._guests = [replace(guest, api=self.api) for guest in seated]
        self._newest = seated[0].act("add_bot") if with_bot else seated[0].view()
        self._rules = self._newest["rules"]
        self._shown = {}  # by guest: their last view
        self._commitments = {}  # by round
        # By round and seat, in order: for each bet or move sent, the ways in which it may show in the record.
        self._sent = defaultdict(list)

    def play_until(self, enough):
        while not enough.is_set():
            self._play(*self._look(), mischief=True)
        # Not stuck: with the server left alone, the round in play ends, and so does one more.
        target = self._look()[1]["rounds_played"] + 2
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while (looked := self._look())[1]["rounds_played"] < target:
            assert time.monotonic() < deadline, f"the table is stuck: {self._newest}"
            self._play(*looked, mischief=False)

    def audit(self):
        recorded = defaultdict(list)
        for record in check_ledger(self._guests[0]):
            number = record["number"]
            deal = record["deal"]
            assert deal["commitment"] == self._commitments[number], f"round {number} has another secret"
            for guest, seed in zip(record["guests"], deal["seeds"], strict=True):
                if not guest["guest"].startswith("bot"):
                    recorded[number, guest["seat"]].append(("bet", guest["bet"], seed))
            for move in record["moves"]:
                if move["automatic"] or (number, move["seat"]) not in recorded:
                    self.counts["moves by clocks" if move["automatic"] else "moves by bots"] += 1
                else:
                    recorded[number, move["seat"]].append((move["action"],))
            self.counts["rounds"] += 1
        for turn in recorded.keys() | self._sent.keys():
            possible = [list(chain(*ways)) for ways in product(*self._sent[turn])]
            assert recorded[turn] in possible, f"round and seat {turn}: sent {possible}, recorded {recorded[turn]}"

    def _play(self, guest, view, mischief):
        offered = view["you"]["actions"]
        if mischief and view["seconds_left"] and self._chance.random() < 0.05:
            time.sleep(2.2)  # so that a clock runs out
        elif moves := [action for action in offered if action in APPETITE]:
            self._decide(guest, view, self._chance.choices(moves, [APPETITE[move] for move in moves])[0])
        elif "bet" in offered:
            chips = next(seat["chips"] for seat in view["seats"] if seat["guest"] == guest.id)
            amount = self._chance.randint(5, min(50, int(chips))) if self._rules["betting"] else 0
            self._decide(guest, view, "bet", amount=amount, seed=f"s{self._chance.randrange(10**9)}")
        elif "rebuy" in offered:
            until_answered(partial(guest.attempt, "rebuy"))
        elif mischief and self._chance.random() < 0.3:
            self.counts["requests out of turn"] += 1
            self._decide(guest, view, "hit")
        time.sleep(0.02)

    def _decide(self, guest, view, action, **fields):
        copies = self._chance.choice([1, 1, 1, 2, 3])
        send = partial(until_answered, partial(guest.attempt, action, decision=view["you"]["decision"], **fields))
        responses, unanswered = zip(*at_once(*[send] * copies), strict=True)
        accepted = [response.json() for response in responses if response.is_success]
        assert all(refusal(response)[0] == 409 for response in responses if not response.is_success), responses
        assert len(accepted) <= 1, "a copy counted twice"
        self.counts.update({"duplicates": copies - 1, "requests cut off by a kill": sum(unanswered)})
        applied = [(action, *fields.values())]
        not_applied = []
        if not self._rules["turn_seconds"]:  # then only these guests change the table
            ways = [applied if action in view["you"]["actions"] else not_applied]
            assert bool(accepted) == bool(ways[0]) or (ways[0] and any(unanswered)), responses[0].text
        elif accepted:
            ways = [applied]
        else:  # the clock came first, unless it was a request whose answer was lost
            ways = [applied, not_applied] if any(unanswered) else [not_applied]
        self._sent[view["rounds_played"] + 1, view["you"]["seat"]].append(ways)
        for after in accepted:
            self.counts["actions acknowledged"] += 1
            self._note(guest, after)

    def _look(self):
        guest = self._chance.choice(self._guests)
        view = answer(until_answered(partial(guest.request, "GET"))[0])
        self._note(guest, view)
        return guest, view

    def _note(self, guest, view):
        assert view["version"] >= self._newest["version"], "an acknowledged change was lost"
        last = self._shown.get(guest.id, view)
        if view["version"] == last["version"]:
            assert all(view[part] == last[part] for part in ("house", "seats", "turn")), "one version, two boards"
        assert self._commitments.setdefault(view["rounds_played"] + 1, view["commitment"]) == view["commitment"]
        self._newest = self._shown[guest.id] = view


def until_answered(request):
    """Repeats it until it is answered. Also gives how often it may have arrived and got no answer."""
    unanswered = 0
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while True:
        try:
            return request(), unanswered
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            assert time.monotonic() < deadline, "the server never came back"
            unanswered += not isinstance(error, httpx.ConnectError)
            time.sleep(0.1)
