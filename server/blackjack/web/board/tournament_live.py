"""A tournament's page or projector on its way to a browser: whole at first, and then the parts that have changed."""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from blackjack.live.room import Room
from blackjack.tournament.state import Tournament
from blackjack.web.at_tournament import AtTournament, browser_at_tournament
from blackjack.web.board import tournament_own, tournament_parts
from blackjack.web.board.live import HIDDEN_BEAT, LIVE_BEAT, Board, encoded
from blackjack.web.board.part import Parts, changed
from blackjack.web.board.tournament_parts import RANK_IDS, ScenePart
from blackjack.web.bodies import encode
from blackjack.web.sockets import Watchers


class Screen(Protocol):
    at: AtTournament

    def watched(self) -> Sequence[Watchers]: ...

    def parts(self) -> Parts: ...

    def board(self, parts: Parts) -> Board: ...


class Phone:
    """The lobby and the standings, as one guest sees them."""

    def __init__(self, at: AtTournament, name: str, came_from: str) -> None:
        self.at = at
        self.name = name
        self.came_from = came_from

    @classmethod
    async def of(cls, at: AtTournament) -> "Phone":
        query = at.visit.connection.query_params
        return cls(at, query.get("name", "")[:100] or await at.visit.own_name(), query.get("from", "")[:8])

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers]

    def parts(self) -> Parts:
        return tournament_own.for_viewer(self.at.room.views, self.at.visit.guest, self.name, self.came_from)

    def board(self, parts: Parts) -> Board:
        return _board(self.at, parts)


class Projector:
    """In the final it also follows the final table. It has one layout with cards and one without."""

    def __init__(self, at: AtTournament, table: Room | None) -> None:
        self.at = at
        self.table = table

    @classmethod
    async def with_cards(cls, at: AtTournament, wanted: bool) -> "Projector":
        tournament = at.room.tournament
        if wanted and tournament.final_has_begun:
            return cls(at, await at.visit.lobby.room(tournament.stage_seatings[0].code))
        return cls(at, None)

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers, *([self.table.watchers] if self.table else [])]

    def parts(self) -> Parts:
        tournament = self.at.room.tournament
        suits = shows_cards(tournament) == (self.table is not None)
        address = None if suits else f"/tournaments/{tournament.code}/tv"
        scene = ScenePart(tournament.phase, tournament.stage, tournament.stages, tournament.paused, address)
        parts = tournament_parts.for_everyone(self.at.room.views) | {"scene": scene}
        if self.table is None:
            return parts
        for below_the_final_table in RANK_IDS[tournament.rules.seats :]:
            del parts[below_the_final_table]
        return self.at.visit.site.boards.for_tv(self.table, self.table.view(None)) | parts

    def board(self, parts: Parts) -> Board:
        if self.table is None:
            return _board(self.at, parts)
        board = Board.of(self.at.visit, self.table.view(None), parts)
        return replace(board, version=board.version + self.at.room.tournament.version, beat=LIVE_BEAT)


def shows_cards(tournament: Tournament) -> bool:
    return tournament.phase == "playing" and tournament.final_has_begun


class LiveScreen:
    speaks_text = False

    def __init__(self, screen: Screen) -> None:
        self.visit = screen.at.visit
        self.quiet_seconds: float = LIVE_BEAT
        self._screen = screen
        self._hidden = False
        self._sent: Parts = {}

    @classmethod
    async def of_phone(cls, connection: HTTPConnection, code: str) -> "LiveScreen":
        return cls(await Phone.of(await browser_at_tournament(connection, code)))

    @classmethod
    async def of_projector(cls, connection: HTTPConnection, code: str) -> "LiveScreen":
        at = await browser_at_tournament(connection, code)
        return cls(await Projector.with_cards(at, "cards" in connection.query_params))

    def watched(self) -> Sequence[Watchers]:
        return self._screen.watched()

    def update(self) -> bytes | None:
        if self._screen.at.room.deleted:
            return None
        parts = self._screen.parts()
        board = self._screen.board(changed(self._sent, parts))
        self._sent = parts
        self.quiet_seconds = board.beat = HIDDEN_BEAT if self._hidden else LIVE_BEAT
        return encode(board)

    async def hear(self, body: bytes) -> bool:
        self._hidden = body == b"hidden"
        return body == b"visible"


def _board(at: AtTournament, parts: Parts) -> Board:
    view = at.room.view(None)
    return Board(view.version, 0, view.seconds_left, None, at.visit.site.build, LIVE_BEAT, encoded(at.visit, parts))
