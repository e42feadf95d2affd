"""A challenge and its entrants. Each `member` is a member's id.

These classes are the stored form of a challenge: a new field needs a default, and no default may change.
"""

import hmac
from datetime import date
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from blackjack.challenge import terms
from blackjack.challenge.days import Day
from blackjack.game.room.roster import Member, Roster
from blackjack.game.room.state import Moment, RoomState, first_fields
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value

_NOBODY = Member("m1", "bot-house", bot=True)  # fills the roles of the daily, which no guest has


class Entrant(Value, frozen=True):
    member: str
    attempt: str  # its table's code
    finished: bool = False
    cost: int = 0  # in hundredths of a chip
    decisions: int = 0
    mistakes: int = 0
    net: int = 0  # in tenths of a chip
    marks: str = ""  # a letter for each round, from `coach/judging/scoring.py`


class DailyFinished(NamedTuple):
    guest: str
    day: date


class Challenge(RoomState, frozen=True, kw_only=True):
    rules: Rules
    key: str  # from which every round's secret follows, and which is never shown
    day: Day | None = None  # of a daily
    closed: bool = False
    par: int | None = None  # in tenths of a chip, once somebody may see it
    # By member, in the order of arrival. One under an alias was set aside when two members were made one.
    entrants: dict[str, Entrant] = field(default_factory=dict)

    @property
    def children(self) -> list[str]:
        return [entrant.attempt for entrant in self.entrants.values()]

    @property
    def phase(self) -> str:
        return "closed" if self.closed else "open"

    @property
    def rounds(self) -> int:
        return self.rules.match_rounds

    @property
    def most_entrants(self) -> int | None:
        return None if self.day else terms.most_entrants(self.rounds)

    @property
    def secrets(self) -> list[str]:
        return [secret_of(self.key, number) for number in range(1, self.rounds + 1)]

    def changed_what_it_lends(self, before: "Challenge") -> bool:
        return super().changed_what_it_lends(before) or self.closed != before.closed

    def children_reached_since(self, before: "Challenge") -> list[str]:
        """An attempt borrows only its own member, so another guest's entry or result leaves it alone."""
        if (before.name, before.closed) != (self.name, self.closed):
            return before.children
        changed = [member for member in self.roster.changed_since(before.roster) if member.id in before.roster.members]
        ids = {id_ for member in changed for id_ in self.roster.ids_of(member)}
        return [before.entrants[id_].attempt for id_ in ids if id_ in before.entrants]

    def is_closed(self, now: float) -> bool:
        return self.closed or (self.day is not None and now >= self.day.closes_at)

    def entrant_for(self, guest: str | None) -> Entrant | None:
        member = self.roster.held.get(guest or "")
        return self.entrants.get(member.id) if member else None

    def shows_par_to(self, guest: str | None, now: float) -> bool:
        entrant = self.entrant_for(guest)
        return self.is_closed(now) or (entrant is not None and entrant.finished)

    def shows_attempts_to(self, guest: str | None, now: float) -> bool:
        """Other guests', that is."""
        return self.day is None and self.shows_par_to(guest, now)

    def playing(self) -> list[Member]:
        return [member for member in self.roster.held.values() if self.plays(member)]

    def plays(self, member: Member) -> bool:
        return member.id in self.entrants and not member.former

    def has_played(self, member: Member) -> bool:
        return member.id in self.entrants

    def expected(self) -> list[Member]:
        """Nobody waits for an entrant. Whether the host is away decides who may agree to "I'm Ana"."""
        return [] if self.day else [self.roster[self.host]]

    def with_entrant(self, entrant: Entrant) -> "Challenge":
        return replace(self, entrants={**self.entrants, entrant.member: entrant})


def secret_of(key: str, number: int) -> str:
    """A round's secret says nothing about the key, and so nothing about another round's."""
    return hmac.digest(bytes.fromhex(key), f"round {number}".encode(), "sha256").hex()


def open_challenge(code: str, name: str, host: str, rules: Rules, moment: Moment, host_name: str = "") -> Challenge:
    return Challenge(**first_fields(code, name, host, host_name, moment.now), rules=rules, key=moment.secret)


def open_daily(code: str, moment: Moment) -> Challenge:
    day = Day.at(moment.now)
    challenge = open_challenge(code, f"Daily challenge {day.date}", "", terms.chosen_rules(), moment)
    return replace(challenge, day=day, roster=Roster().with_members([_NOBODY]))
