"""What the pages about finished rounds share: who played what, and which rounds check out."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.game.cards.hand import is_blackjack
from blackjack.game.round import verify
from blackjack.game.round.record import GuestRecord, Record
from blackjack.game.rules import names
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.side_bets import SideBet
from blackjack.game.view.standings import Standings
from blackjack.store.history.rounds import Rounds, StoredRound
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence
from blackjack.web.history.memorable import reasons_for
from blackjack.web.render.cards import HandPart
from blackjack.web.render.part import Part


class Portrait(NamedTuple):
    label: str
    colour: int | None = 0
    picture: str = ""


class People:
    """Each guest's label and looks, which a record doesn't hold."""

    def __init__(self, standings: Standings) -> None:
        self._known = {
            one.guest: Portrait(names.FORMER_GUEST if one.former else one.label, one.colour, one.picture)
            for one in standings.guests
        }

    def __contains__(self, guest: str) -> bool:
        return guest in self._known

    def of(self, guest: str, otherwise: str = names.FORMER_GUEST) -> Portrait:
        return self._known.get(guest) or Portrait(otherwise)

    def played(self, record: Record, only: str = "") -> list["Played"]:
        pays = record.rules.insurance_pays(is_blackjack(record.house.cards))
        guests = [one for one in record.guests if only in ("", one.guest)]
        return [Played.of(one, self.of(one.guest, one.name), pays) for one in guests]

    def check_filter(self, guest: str) -> None:
        if guest and guest not in self._known:
            raise NotFound(sentence("That guest has not sat at this table. Open its history and choose another."))


class WagerPart(Part, frozen=True):
    template = "history/round/wager.html"
    person: Portrait
    bet: Chips  # 0 without betting
    insurance: Chips
    insurance_net: Chips
    split: bool
    doubled: bool
    spots: int


class NetPart(Part, frozen=True):
    template = "history/round/net.html"
    amount: Chips


class SideBetPart(Part, frozen=True):
    template = "history/round/side_bet.html"
    name: str
    side: SideBet

    @property
    def net(self) -> NetPart:
        return NetPart(self.side.net or 0)


class Played(NamedTuple):
    """One guest's line in a finished round."""

    seat: int
    wager: WagerPart
    hands: list[HandPart]
    net: NetPart
    side_bets: list[SideBetPart]
    memorable_for: list[str]

    @classmethod
    def of(cls, guest: GuestRecord, person: Portrait, insurance_pays: int) -> "Played":
        doubled = any(hand.bet > guest.bet for hand in guest.hands)
        split = len(guest.hands) > guest.spots
        insurance_net = guest.insurance * insurance_pays
        return cls(
            guest.seat,
            WagerPart(person, guest.bet, guest.insurance, insurance_net, split, doubled, guest.spots),
            [HandPart.of(hand) for hand in guest.hands],
            NetPart(guest.net),
            [SideBetPart(name, side) for name, side in guest.side_bets.items()],
            reasons_for(guest),
        )


async def sound_among(history: Rounds, shown: Sequence[StoredRound]) -> set[int]:
    """The numbers of those that check out, and of the sound ones just before them, whose shoes they must follow."""
    numbers = {one.number for one in shown}
    earlier = await history.among({number - 1 for number in numbers} - numbers)
    return verify.sound_rounds(one.record for one in (*shown, *earlier) if one.record)
