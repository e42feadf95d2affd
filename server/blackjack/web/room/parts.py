"""The parts about "I'm Ana", which every kind of room's page has."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from blackjack.challenge.view import ChallengeView
from blackjack.game.room.claims import ClaimView
from blackjack.game.room.people import Person
from blackjack.live.room import Room
from blackjack.tournament.view import TournamentView
from blackjack.web.render.part import AbsentPart, Part

OFFERED_AT_ONCE = 12


class RequestsPart(Part, frozen=True):
    """For whoever may agree. It shows the oldest request, and counts the others."""

    template = "room/requests.html"

    first: ClaimView
    everyone: tuple[str, ...]  # who asked, and is the only one to ask for that member
    may_ban: bool

    @classmethod
    def of(cls, claims: Sequence[ClaimView], may_ban: bool) -> "RequestsPart":
        askers = Counter(claim.old for claim in claims)
        return cls(claims[0], tuple(claim.guest for claim in claims if askers[claim.old] == 1)[:100], may_ban)


class TakeBackPart(Part, frozen=True):
    template = "room/take_back.html"

    home: str
    lost: ClaimView


class ClaimablePart(Part, frozen=True):
    """For a newcomer: who they might be. A page of its own lists those beyond the first few."""

    template = "room/claimable.html"

    home: str
    people: tuple[Person, ...]
    has_more: bool

    @classmethod
    def of(cls, room: Room[Any], home: str, guest: str | None) -> "ClaimablePart":
        people = tuple(islice(claimable(room, guest), OFFERED_AT_ONCE + 1))
        return cls(home, people[:OFFERED_AT_ONCE], len(people) > OFFERED_AT_ONCE)


def to_answer(view: ChallengeView | TournamentView) -> list[ClaimView]:
    """The viewer's `claims` hold their own request too."""
    you = view.you
    return [claim for claim in you.claims if claim.guest != you.guest] if you else []


def banner_of(view: ChallengeView | TournamentView, home: str) -> Part:
    you = view.you
    if you and (asked := to_answer(view)):
        return RequestsPart.of(asked, may_ban=you.guest == view.host)
    return TakeBackPart(home, you.take_back) if you and you.take_back else AbsentPart("banner")


def claimable(room: Room[Any], guest: str | None) -> "filter[Person]":
    return filter(lambda person: person.may_be_asked_for and person.guest != guest, room.people())
