"""Where a tournament stands, and what its tables and teams are called, in the same words on every page."""

from datetime import datetime
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from blackjack.game.rules.names import FORMER_GUEST
from blackjack.tournament.terms import Phase
from blackjack.tournament.view import StageTable, TournamentView
from blackjack.web.render.part import Part
from blackjack.web.sockets.board import TimeLeft
from blackjack.web.tournament.team_colours import colours_of

Pause = Literal["host", "network", "away"]


class Stage(NamedTuple):
    phase: Phase
    number: int
    stages: int
    is_floor: bool
    pause: Pause | None
    is_ending: bool

    @classmethod
    def of(cls, view: TournamentView) -> "Stage":
        return cls(view.phase, view.stage, view.stages, view.open_floor, _pause(view), view.closing)


class NamedTable(NamedTuple):
    code: str
    stage: int
    number: int
    is_final: bool

    @classmethod
    def of(cls, view: TournamentView, table: StageTable) -> "NamedTable":
        is_final = not view.open_floor and table.stage == view.stages and table.number == 1
        return cls(table.code, table.stage, table.number, is_final)

    @classmethod
    def by_code(cls, view: TournamentView, code: str | None) -> "NamedTable | None":
        return next((cls.of(view, table) for table in view.tables if table.code == code), None)


class NamedTeam(NamedTuple):
    name: str
    colour: int


class AnnouncementPart(Part, frozen=True):
    template = "tournament/following/announcement.html"
    text: str
    posted: str  # by which a phone remembers that it was put away
    closes: bool
    network_failed: bool  # on a page that has no other place to say why it is paused

    @classmethod
    def of(cls, view: TournamentView, closes: bool = False, explains: bool = False) -> "AnnouncementPart":
        return cls(
            view.announcement or "", f"{view.code}-{view.announcements}", closes, explains and view.network_failed
        )


def teams_of(view: TournamentView) -> dict[str | None, NamedTeam]:
    names = tuple(team.name for team in view.teams)
    return {name: NamedTeam(name, colour) for name, colour in zip(names, colours_of(names), strict=True)}


def next_lobby(view: TournamentView) -> str | None:
    """The address of the event that "Play again" opened, where the viewer's name and team are filled in."""
    if view.next_event is None:
        return None
    own = next((one for one in view.standings if view.you and one.guest == view.you.guest), None)
    kept = {"name": own and own.name, "team": view.you and view.you.team}
    query = urlencode({field: text for field, text in kept.items() if text and text != FORMER_GUEST})
    return f"/tournaments/{view.next_event}?{query}".removesuffix("?")


def own_place(view: TournamentView) -> int | None:
    return view.you.place if view.you and view.you.placed and view.stage else None


def time_left(view: TournamentView, now: float) -> TimeLeft | None:
    """Until the start, of the open floor, or of the break."""
    if view.phase == "lobby":
        wait = datetime.fromisoformat(view.starts_at).timestamp() - now if view.starts_at else 0
        return TimeLeft(round(wait, 1), True) if wait > 0 else None
    if view.match_seconds_left is not None:
        return TimeLeft(view.match_seconds_left, view.ends_at is not None)
    return None if view.seconds_left is None else TimeLeft(view.seconds_left, True)


def is_awaited(view: TournamentView, now: float) -> bool:
    """Whether its starting time is being counted down to."""
    return view.phase == "lobby" and time_left(view, now) is not None


def _pause(view: TournamentView) -> Pause | None:
    if view.phase not in ("playing", "break"):
        return None
    if view.network_failed:
        return "network"
    return "host" if view.paused else "away" if view.all_away else None
