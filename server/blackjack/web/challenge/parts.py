"""The live parts of a challenge's page."""

from datetime import date
from typing import Literal

from blackjack.challenge.view import AttemptStanding, ChallengeView, YouInChallenge
from blackjack.game.room.commands import Action
from blackjack.game.rules.chips import Chips
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.at_room import AtChallenge
from blackjack.web.room.parts import banner_of, claimable
from blackjack.web.sockets.board import Scene, Screen

STANDINGS_SHOWN = 100
MOST_SQUARES = 100
_SQUARES = str.maketrans("rsb", "🟩🟨🟥")


class HeadingPart(Part, frozen=True):
    template = "challenge/parts/heading.html"

    name: str
    day: date | None
    host: str
    is_closed: bool


class ManagePart(Part, frozen=True):
    template = "challenge/parts/manage.html"

    code: str


class WayInPart(Part, frozen=True):
    template = "challenge/parts/way_in.html"

    code: str
    situation: Literal["invited", "playing", "asking", "shut_out", "finished"]
    is_daily: bool
    table: str | None
    name: str
    needs_passphrase: bool
    refusal: str | None
    news: str | None
    may_claim: bool


class OutcomePart(Part, frozen=True):
    template = "challenge/parts/outcome.html"

    code: str
    own: AttemptStanding
    par: Chips | None
    finished: int
    beaten: int | None
    rival: AttemptStanding | None
    day: date | None
    squares: str
    link: str


class StandingsPart(Part, frozen=True):
    template = "challenge/parts/standings.html"
    fleeting = True

    code: str
    rows: tuple[AttemptStanding, ...]
    own: str | None  # the viewer, if they have a row
    finished: int
    entrants: int
    par: Chips | None


class DaysPart(Part, frozen=True):
    """What the daily has in place of standings."""

    template = "challenge/parts/days.html"

    finished: int
    streak: int


class ChallengeScreen(Screen):
    at: AtChallenge

    def __init__(self, at: AtChallenge, name: str, needs_passphrase: bool) -> None:
        super().__init__(at)
        self.name = name
        self._needs_passphrase = needs_passphrase

    def scene(self) -> Scene:
        at = self.at
        view = at.room.view(at.visit.guest)
        you = view.you
        own = at.room.views.standing_of(at.visit.guest)
        host = at.room.person(view.host)
        parts: Parts = {
            "heading": HeadingPart(view.name, view.day, host.label if host else "", view.closed),
            "manage": ManagePart(view.code) if you and you.guest == view.host else AbsentPart("manage"),
            "way-in": self._way_in(view, own),
            "banner": banner_of(view, at.path),
            "outcome": _outcome(at, view, you, own) if you and own else AbsentPart("outcome"),
            "standings": DaysPart(view.finished, (you and you.streak) or 0) if view.day else _standings(view, own),
        }
        return Scene(parts, view.version, None, is_live=False)

    def _way_in(self, view: ChallengeView, own: AttemptStanding | None) -> Part:
        at, you = self.at, view.you
        refusal = at.room.refusal(at.visit.guest, Action("enter"))
        is_banned = you is not None and you.news == "banned"
        situation: Literal["invited", "playing", "asking", "shut_out", "finished"]
        if you and any(claim.guest == you.guest for claim in you.claims):
            situation = "asking"
        elif own and not (you and you.news):
            return AbsentPart("way-in")
        elif own:
            situation = "finished"
        elif you and you.table and not (view.closed or is_banned):
            situation = "playing"
        else:
            situation = "shut_out" if refusal else "invited"
        return WayInPart(
            code=view.code,
            situation=situation,
            is_daily=view.day is not None,
            table=you.table if you else None,
            name=self.name,
            needs_passphrase=self._needs_passphrase,
            refusal=refusal.sentence if refusal and (is_banned or not view.closed) else None,
            news=you.news if you else None,
            may_claim=not (own or is_banned) and any(claimable(at.room, at.visit.guest)),
        )


def _outcome(at: AtChallenge, view: ChallengeView, you: YouInChallenge, own: AttemptStanding) -> OutcomePart:
    return OutcomePart(
        code=view.code,
        own=own,
        par=view.par,
        finished=view.finished,
        beaten=you.beaten,
        rival=next((other for other in view.standings if other.guest != own.guest), None),
        day=view.day,
        squares=you.marks.translate(_SQUARES) if view.rounds <= MOST_SQUARES else "",
        link=at.visit.link("/daily" if view.day else at.path),
    )


def _standings(view: ChallengeView, own: AttemptStanding | None) -> StandingsPart:
    rows = view.standings[:STANDINGS_SHOWN]
    if own and own not in rows:
        rows = (*rows, own)
    return StandingsPart(view.code, rows, own.guest if own else None, view.finished, view.entrants, view.par)
