"""The parts that only the projector has."""

import math

from msgspec.structs import replace

from blackjack.tournament.view import Highlight, TournamentView
from blackjack.web.render.part import Part, Parts
from blackjack.web.tournament.parts.shared import RANK_IDS, RankPart
from blackjack.web.tournament.parts.stage import Pause, Stage

ROWS = 10
PAGE_SECONDS = 8
_MOMENTS_SHOWN = 3
_MOMENTS_BESIDE_CARDS = 2


class HeadlinePart(Part, frozen=True):
    template = "tournament/tv/scene.html"
    stage: Stage
    is_awaited: bool
    moves_to: str | None  # the address to load, once the page's layout no longer suits
    again: str | None


class LeadersPart(Part, frozen=True):
    """The server turns the pages, so a television without scripts shows them all too."""

    template = "tournament/tv/leaders.html"
    fleeting = True
    first: tuple[RankPart, ...]
    rest: tuple[RankPart, ...]
    page: int
    pages: int

    @classmethod
    def of(cls, view: TournamentView, shared: Parts, now: float) -> "LeadersPart":
        """In the lobby the newest come first. At the end the podium takes the room of the first column."""
        rows = [(shared[id_], standing.guest) for id_, standing in zip(RANK_IDS, view.standings, strict=False)]
        if view.phase == "lobby":
            rows.reverse()
        staying = 0 if view.phase == "finished" else ROWS
        pages = max(math.ceil((len(rows) - staying) / ROWS), 1)
        page = int(now // PAGE_SECONDS) % pages
        start = max(min(staying + page * ROWS, len(rows) - ROWS), staying)  # so that the last page is full too
        first, passing = _by_entrant(rows[:staying]), _by_entrant(rows[start : start + ROWS])
        return cls(first, passing, page, pages) if staying else cls(passing, (), page, pages)


class MomentsPart(Part, frozen=True):
    template = "tournament/tv/moments.html"
    moments: tuple[Highlight, ...]
    pause: Pause | None

    @classmethod
    def of(cls, view: TournamentView) -> "MomentsPart":
        pause = Stage.of(view).pause
        return cls(() if pause or view.phase == "finished" else view.moments[:_MOMENTS_SHOWN], pause)

    @classmethod
    def beside_cards(cls, view: TournamentView) -> "MomentsPart":
        """The felt tells of a pause itself."""
        return cls(view.moments[:_MOMENTS_BESIDE_CARDS], None)


def _by_entrant(rows: list[tuple[Part, str]]) -> tuple[RankPart, ...]:
    """So that the page's script can tell who has moved."""
    return tuple(replace(row, id=f"entrant-{guest}") for row, guest in rows if isinstance(row, RankPart))
