"""A tournament's page on a phone, and its projector."""

from collections.abc import Sequence

from msgspec.structs import replace

from blackjack.live.room import Watchers
from blackjack.live.table_room import TableRoom
from blackjack.tournament.view import TournamentView
from blackjack.web.room.at_room import AtTournament
from blackjack.web.sockets.board import Scene, Screen
from blackjack.web.table.screen import big_screen
from blackjack.web.tournament.parts import own, shared
from blackjack.web.tournament.parts.own import Drafts
from blackjack.web.tournament.parts.shared import RANK_IDS
from blackjack.web.tournament.parts.show import HeadlinePart, LeadersPart, MomentsPart
from blackjack.web.tournament.parts.stage import AnnouncementPart, Stage, is_awaited, time_left

_LONGEST_DRAFT = 400
_ON_EVERY_PROJECTOR = ("announcement", "ranks-head", "teams", "tables")


class Phone(Screen):
    """The lobby and the standings, as one guest sees them."""

    at: AtTournament

    def __init__(self, at: AtTournament, drafts: Drafts, came_from: str) -> None:
        super().__init__(at)
        self.drafts = drafts
        self.came_from = came_from

    @classmethod
    async def of(cls, at: AtTournament) -> "Phone":
        query = at.visit.connection.query_params
        return cls(at, await drafts_in(at, dict(query)), query.get("from", "")[:8])

    def scene(self) -> Scene:
        view = self.at.room.view(self.at.visit.guest)
        parts = own.for_viewer(self.at, view, self.drafts, self.came_from)
        return Scene(parts, view.version, None, time_left=time_left(view, self.at.visit.lobby.clock()))


class Projector(Screen):
    """In the final it also follows the final table. It has one layout with cards and one without."""

    at: AtTournament

    def __init__(self, at: AtTournament, table: TableRoom | None) -> None:
        super().__init__(at)
        self.table = table

    @classmethod
    async def of(cls, at: AtTournament, with_cards: bool) -> "Projector":
        view = at.room.view(None)
        finals = [table.code for table in view.tables if table.stage == view.stages and not view.open_floor]
        return cls(at, await at.visit.lobby.rooms.get(TableRoom, finals[0]) if with_cards and finals else None)

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers, *([self.table.watchers] if self.table else [])]

    def scene(self) -> Scene:
        view = self.at.room.view(None)
        now = self.at.visit.lobby.clock()
        common = shared.for_everyone(self.at.room.views)
        address = None if shows_cards(view) == (self.table is not None) else f"{self.at.path}/tv"
        parts = {id_: common[id_] for id_ in _ON_EVERY_PROJECTOR}
        parts["scene"] = HeadlinePart(Stage.of(view), is_awaited(view, now), address, view.next_event)
        if self.table:
            parts |= {id_: common[id_] for id_ in RANK_IDS[: view.rules.seats]}
            parts["announcement"] = AnnouncementPart.of(view, explains=True)
            parts["moments"] = MomentsPart.beside_cards(view)
            felt = big_screen(self.table)
            return replace(felt, own=felt.own | parts, version=felt.version + view.version, is_live=True)
        parts |= {id_: common[id_] for id_ in ("heading", "winners")}
        parts |= {"leaders": LeadersPart.of(view, common, now), "moments": MomentsPart.of(view)}
        return Scene(parts, view.version, None, time_left=time_left(view, now))


def shows_cards(view: TournamentView) -> bool:
    return view.phase == "playing" and view.stage == view.stages and not view.open_floor


async def drafts_in(at: AtTournament, fields: dict[str, str]) -> Drafts:
    name, team, text = (fields.get(field, "")[:_LONGEST_DRAFT] for field in ("name", "team", "text"))
    return Drafts(await at.name_to_offer(name), team, text)
