"""A tournament's page on a phone, and its projector."""

from collections.abc import Sequence

from blackjack.live.room import Watchers
from blackjack.live.table_room import TableRoom
from blackjack.tournament.view import TournamentView
from blackjack.web.room.at_room import AtTournament
from blackjack.web.sockets.board import Scene, Screen
from blackjack.web.table.screen import big_screen
from blackjack.web.tournament import own_parts, shared_parts
from blackjack.web.tournament.shared_parts import RANK_IDS, HeadlinePart


class Phone(Screen):
    """The lobby and the standings, as one guest sees them."""

    def __init__(self, at: AtTournament, name: str, came_from: str) -> None:
        super().__init__(at)
        self.name = name
        self.came_from = came_from

    @classmethod
    async def of(cls, at: AtTournament) -> "Phone":
        query = at.visit.connection.query_params
        return cls(at, query.get("name", "")[:100] or await at.visit.own_name(), query.get("from", "")[:8])

    def scene(self) -> Scene:
        view = self.at.room.view(self.at.visit.guest)
        return Scene(own_parts.for_viewer(self.at, view, self.name, self.came_from), view.version, view.seconds_left)


class Projector(Screen):
    """In the final it also follows the final table. It has one layout with cards and one without."""

    def __init__(self, at: AtTournament, table: TableRoom | None) -> None:
        super().__init__(at)
        self.table = table

    @classmethod
    async def of(cls, at: AtTournament, with_cards: bool) -> "Projector":
        view = at.room.view(None)
        finals = [table.code for table in view.tables if table.stage == view.stages]
        return cls(at, await at.visit.lobby.rooms.get(TableRoom, finals[0]) if with_cards and finals else None)

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers, *([self.table.watchers] if self.table else [])]

    def scene(self) -> Scene:
        view = self.at.room.view(None)
        address = None if shows_cards(view) == (self.table is not None) else f"{self.at.path}/tv"
        headline = HeadlinePart(view.phase, view.stage, view.stages, view.paused, address)
        parts = shared_parts.for_everyone(self.at.room.views) | {"scene": headline}
        if self.table is None:
            return Scene(parts, view.version, view.seconds_left)
        for below_the_final_table in RANK_IDS[view.rules.seats :]:
            del parts[below_the_final_table]
        felt = big_screen(self.table)
        return felt._replace(own=felt.own | parts, version=felt.version + view.version, is_live=True)


def shows_cards(view: TournamentView) -> bool:
    return view.phase == "playing" and view.stage == view.stages
