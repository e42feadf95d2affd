"""The panels beside the table."""

from datetime import date
from typing import ClassVar, NamedTuple

from blackjack.game.actions import hosting
from blackjack.game.room.claims import ClaimView
from blackjack.game.rules import side_bets
from blackjack.game.rules.rules import Rules
from blackjack.game.view.fields import SeatView, View, You
from blackjack.web.render.part import Part


class NamePart(Part, frozen=True):
    template = "table/panels/name.html"
    code: str
    name: str
    tournament: str | None = None
    challenge: str | None = None
    daily: date | None = None
    own: bool = False  # it is the viewer's own table


class CommitmentPart(Part, frozen=True):
    template = "table/panels/commitment.html"
    digest: str
    round: int


class DoorPart(Part, frozen=True):
    """Why the invitation would not get a friend a seat."""

    template = "table/panels/door.html"
    locked: bool
    full: bool


class HelpPart(Part, frozen=True):
    """A part, since a rematch can change any rule."""

    template = "table/panels/help.html"
    rules: Rules
    runs_itself: bool


class SideBetsPart(Part, frozen=True):
    template = "table/panels/side_bets.html"
    decks: int
    pays: ClassVar = side_bets.PAYS

    @property
    def returns(self) -> dict[str, float]:
        return side_bets.returns(self.decks)


class OwnOptionsPart(Part, frozen=True):
    template = "table/panels/own_options.html"
    actions: tuple[str, ...] = ()
    in_tournament: bool = False
    opened: str | None = None  # the table's code, for its opener while another guest is host
    lost: ClaimView | None = None  # that a guest who has sat down anew may still take back


class OwnTablePart(Part, frozen=True):
    """In place of the host's options, at a guest's own table."""

    template = "table/panels/own_table.html"
    code: str


class Other(NamedTuple):
    guest: str
    label: str
    bot: bool
    colour: int
    picture: str


class HostOptionsPart(Part, frozen=True):
    template = "table/panels/host_options.html"
    code: str
    actions: tuple[str, ...]
    others: tuple[Other, ...]
    is_opener: bool
    is_full: bool
    talk: bool

    @classmethod
    def of(cls, view: View, you: You, seat: SeatView | None) -> "HostOptionsPart":
        others = [
            Other(one.guest, one.label, one.bot, one.colour, one.picture)
            for one in view.seats
            if one.guest != view.host and not one.leaving
        ]
        in_dock = "deal" if seat and seat.bet is not None else None
        offered = [one for one in you.actions if (one in hosting.COMMANDS or one == "resume") and one != in_dock]
        is_full = len(view.seats) >= view.rules.seats
        return cls(view.code, tuple(offered), tuple(others), you.is_opener, is_full, view.rules.talk)
