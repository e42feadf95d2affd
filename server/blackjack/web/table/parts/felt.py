"""What lies on the felt."""

from blackjack.game.cards.hand import Outcome
from blackjack.game.memo import Memo
from blackjack.game.round.record import ShownHouse
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.table.match import Place
from blackjack.game.view.fields import NetParts, SeatView, ShoeView, View
from blackjack.web.render.cards import HandPart, width_of
from blackjack.web.render.part import AbsentPart, NumberPart, Part, Parts, with_leaves
from blackjack.web.table.parts.seat import SEAT_IDS, every_seat, own_seat
from blackjack.web.table.parts.stake import house_has_peeked

_EMPTY: Parts = {part: AbsentPart(part) for part in (*SEAT_IDS.values(), "podium", "result")}


class SeatingPart(Part, frozen=True):
    """How many seats are taken, which a style sheet cannot count in an older browser."""

    template = "table/felt/seating.html"
    taken: int
    new: bool  # nothing has been dealt yet


class TallyPart(Part, frozen=True):
    template = "table/felt/tally.html"
    rounds_played: int
    match_round: int
    match_rounds: int
    minimum: int | None  # None where it never rises
    rises_in: int | None


class ShoePart(Part, frozen=True):
    template = "table/felt/shoe.html"
    shoe: ShoeView


class DiscardsPart(Part, frozen=True):
    """Stands in the shoe's place for a guest who counts. It is empty as soon as the next deal is from a new shoe."""

    template = "table/felt/discards.html"
    left: int
    decks: int
    is_new: bool

    @classmethod
    def of(cls, view: View) -> "DiscardsPart":
        shoe, rules = view.shoe, view.rules
        if (
            not view.in_play
            and shoe.left < shoe.size
            and (rules.refills_before_deal(shoe.left, shoe.size) or not shoe.left)
        ):
            return cls(shoe.size, rules.decks, is_new=True)
        return cls(shoe.left, rules.decks, is_new=shoe.reshuffled and view.in_play)


class HousePart(Part, frozen=True):
    """The frame around the round, what a screen reader hears, and the hand."""

    template = "table/felt/house.html"
    width: int
    settled: bool


class AnnouncedHousePart(Part, frozen=True):
    template = "table/felt/announced_house.html"
    hand: HandPart


class TermsPart(Part, frozen=True):
    template = "table/felt/terms.html"
    rules: Rules


class PodiumPart(Part, frozen=True):
    template = "table/felt/podium.html"
    places: tuple[Place, ...]  # the first few
    sharing: int  # the first place
    betting: bool

    @property
    def winners(self) -> list[str]:
        return [place.label for place in self.places if place.place == 1]


class ResultPart(Part, frozen=True):
    template = "table/felt/result.html"
    net: Chips
    verdict: Outcome | None
    betting: bool
    parts: NetParts | None = None

    @property
    def lead(self) -> Chips:
        if self.betting:
            return self.net
        return (self.verdict in ("win", "blackjack")) - (self.verdict in ("lose", "bust"))


class InsuranceLostPart(Part, frozen=True):
    """Stands in the result's place while the round goes on."""

    template = "table/felt/insurance_lost.html"
    amount: Chips


class RankedPart(Part, frozen=True):
    template = "table/felt/ranking_row.html"
    label: str
    colour: int
    picture: str
    score: Chips
    betting: bool


class RankingPart(Part, frozen=True):
    template = "table/felt/ranking.html"
    guests: tuple[RankedPart, ...]


def for_everyone(view: View, memo: Memo) -> Parts:
    """From a watcher's view."""
    rules = view.rules
    match_round = view.match_played + (view.phase != "finished") if rules.match_rounds else 0
    parts = _EMPTY.copy()
    minimum = view.min_bet if rules.raise_every and rules.betting else None
    parts["seating"] = SeatingPart(len(view.seats), not view.round_on_felt)
    parts["tally"] = TallyPart(view.rounds_played, match_round, rules.match_rounds, minimum, view.rounds_until_raise)
    parts["shoe"] = DiscardsPart.of(view) if view.counting else ShoePart(view.shoe)
    parts |= memo.of("house", _house, view.house, view.round_on_felt, not view.in_play)
    parts["terms"] = TermsPart(rules)
    if view.phase == "finished" and not (view.deserted or view.tournament):  # only a tournament names its winners
        parts["podium"] = PodiumPart(view.podium[: len(SEAT_IDS)], len(view.winners), rules.betting)
    parts |= every_seat(view, memo)
    return parts


def _house(house: ShownHouse, round_: int, settled: bool) -> Parts:
    hand = HandPart.of_house(house)
    return with_leaves(
        "house", HousePart(width_of([hand]), settled), NumberPart(round_), AnnouncedHousePart(hand), hand
    )


def for_seated(view: View, seat: SeatView) -> Parts:
    """Where a seated guest's felt differs from everyone's."""
    parts = own_seat(view, seat)
    if seat.net is not None:
        parts["result"] = ResultPart(seat.net, seat.verdict, view.rules.betting, seat.net_parts)
    elif seat.insurance and house_has_peeked(view):
        parts["result"] = InsuranceLostPart(seat.insurance)
    return parts


def for_tv(view: View) -> Parts:
    """Standings by what the podium goes by. Once there is a podium, they are its own."""
    betting = view.rules.betting
    if view.phase == "finished" and not view.tournament:
        guests = [RankedPart(one.label, one.colour, one.picture, one.score, betting) for one in view.podium]
    else:
        guests = [RankedPart(one.label, one.colour, one.picture, one.match_score, betting) for one in view.seats]
        guests.sort(key=lambda guest: -guest.score)
    return {"ranking": RankingPart(tuple(guests[: len(SEAT_IDS)]))}
