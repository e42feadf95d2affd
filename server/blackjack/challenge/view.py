"""What each guest sees of a challenge, and of an attempt."""

from bisect import bisect_left, bisect_right
from datetime import date
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from blackjack.challenge.commands import CHALLENGE
from blackjack.challenge.state import Challenge, Entrant
from blackjack.game.room import claims
from blackjack.game.room.claims import ClaimNews, ClaimView
from blackjack.game.room.roster import FORMER_NAME
from blackjack.game.rules.chips import Chips, to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value


class AttemptStanding(Value, frozen=True):
    place: int
    guest: str
    name: str
    cost: float
    accuracy: float
    net: Chips | None
    table: str | None
    label: str
    picture: str


class YouInChallenge(Value, frozen=True):
    guest: str
    table: str | None
    finished: bool
    actions: tuple[str, ...]
    place: int | None
    marks: str  # a letter for each round of a finished attempt: `r` for right, `s` for a slip, `b` for a blunder
    beaten: int | None  # of those who finished a daily
    streak: int | None
    claims: tuple[ClaimView, ...]  # the guest's own, and those that they may answer
    take_back: ClaimView | None
    news: Literal[ClaimNews, "banned"] | None


class ChallengeView(Value, frozen=True):
    code: str
    name: str
    version: int
    host: str | None
    rules: Rules
    rounds: int
    day: date | None
    closed: bool
    entrants: int
    most_entrants: int | None
    finished: int
    par: Chips | None
    standings: tuple[AttemptStanding, ...]
    you: YouInChallenge | None


class ChallengeViews:
    """The views of one version. What all viewers share is worked out once."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        members = challenge.roster.members
        counted = [one for one in challenge.entrants.values() if not members[one.member].alias_of]
        self._entrants = len(counted)
        self._placed = [one for one in counted if one.finished and not members[one.member].banned]
        self._placed.sort(key=lambda one: (one.cost, len(one.member), one.member))
        self._costs = [one.cost for one in self._placed]

    def of(self, guest: str | None, now: float, streak: int = 0) -> ChallengeView:
        challenge = self.challenge
        own = self.standing_of(guest)
        standings: tuple[AttemptStanding, ...]
        if challenge.day:
            standings = (own,) if own else ()
        else:
            standings = self._open if challenge.shows_attempts_to(guest, now) else self._veiled
        has_par = challenge.par is not None and challenge.shows_par_to(guest, now)
        return ChallengeView(
            code=challenge.code,
            name=challenge.name,
            version=challenge.version,
            host=None if challenge.day else challenge.roster[challenge.host].guest,
            rules=challenge.rules,
            rounds=challenge.rounds,
            day=challenge.day.date if challenge.day else None,
            closed=challenge.is_closed(now),
            entrants=self._entrants,
            most_entrants=challenge.most_entrants,
            finished=len(self._placed),
            par=to_chips(challenge.par or 0) if has_par else None,
            standings=standings,
            you=self._you(guest, own, now, streak) if guest else None,
        )

    def standing_of(self, guest: str | None) -> AttemptStanding | None:
        """With all that the guest themselves may see."""
        entrant = self.challenge.entrant_for(guest)
        if entrant is None or not entrant.finished or self.challenge.roster[entrant.member].banned:
            return None
        return self._standing(entrant)

    @cached_property
    def _open(self) -> tuple[AttemptStanding, ...]:
        return tuple(map(self._standing, self._placed))

    @cached_property
    def _veiled(self) -> tuple[AttemptStanding, ...]:
        return tuple([replace(standing, net=None, table=None) for standing in self._open])

    def _standing(self, entrant: Entrant) -> AttemptStanding:
        member = self.challenge.roster[entrant.member]
        return AttemptStanding(
            place=bisect_left(self._costs, entrant.cost) + 1,
            guest=member.guest,
            name=member.shown_name or FORMER_NAME,
            cost=entrant.cost / 100 if entrant.cost % 100 else entrant.cost // 100,
            accuracy=round(1 - entrant.mistakes / entrant.decisions, 4) if entrant.mistakes else 1,
            net=to_chips(entrant.net),
            table=entrant.attempt,
            label=member.shown_label or FORMER_NAME,
            picture=member.shown_picture,
        )

    def _you(self, guest: str, own: AttemptStanding | None, now: float, streak: int) -> YouInChallenge:
        challenge = self.challenge
        member = challenge.roster.held.get(guest)
        entrant = challenge.entrant_for(guest)
        asked = (claims.own_claim(challenge, guest), *claims.to_answer(challenge, guest))
        beaten = len(self._costs) - bisect_right(self._costs, entrant.cost) if entrant and own else None
        return YouInChallenge(
            guest=guest,
            table=entrant.attempt if entrant else None,
            finished=entrant is not None and entrant.finished,
            actions=CHALLENGE.offered(challenge, guest, now),
            place=own.place if own else None,
            marks=entrant.marks if entrant else "",
            beaten=beaten if challenge.day else None,
            streak=streak if challenge.day else None,
            claims=tuple(filter(None, asked)),
            take_back=claims.to_take_back(challenge, guest, now),
            news=claims.news(challenge, guest) or ("banned" if member and member.banned else None),
        )
