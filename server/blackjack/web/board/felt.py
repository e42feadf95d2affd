"""What lies on the felt."""

from blackjack.game.chips import Chips
from blackjack.game.hand import Outcome
from blackjack.game.match import Place
from blackjack.game.rules import Rules
from blackjack.game.view import SeatView, ShoeView, View
from blackjack.web.board.cards import HandPart
from blackjack.web.board.part import AbsentPart, Part, Parts
from blackjack.web.board.seat import SeatPart

_SEAT_IDS = {number: f"seat-{number}" for number in range(1, 8)}
_EMPTY: Parts = {part: AbsentPart(part) for part in (*_SEAT_IDS.values(), "podium", "result")}


class TallyPart(Part, frozen=True):
    template = "board/tally.html"
    rounds_played: int
    match_round: int
    match_rounds: int


class ShoePart(Part, frozen=True):
    template = "board/shoe.html"
    shoe: ShoeView


class HousePart(Part, frozen=True):
    template = "board/house.html"
    hand: HandPart
    round: int


class TermsPart(Part, frozen=True):
    template = "board/terms.html"
    rules: Rules


class PodiumPart(Part, frozen=True):
    template = "board/podium.html"
    places: tuple[Place, ...]
    betting: bool

    @property
    def winners(self) -> list[str]:
        return [place.label for place in self.places if place.place == 1]


class ResultPart(Part, frozen=True):
    template = "board/result.html"
    net: Chips
    outcomes: tuple[Outcome | None, ...]
    betting: bool

    @property
    def lead(self) -> Chips:
        if self.betting:
            return self.net
        return sum((outcome in ("win", "blackjack")) - (outcome in ("lose", "bust")) for outcome in self.outcomes)


class RankingPart(Part, frozen=True):
    template = "board/ranking.html"
    guests: tuple[tuple[str, Chips, int], ...]
    betting: bool


def for_everyone(view: View) -> Parts:
    """From a watcher's view."""
    rules = view.rules
    match_round = view.match_played + (view.phase != "finished") if rules.match_rounds else 0
    parts = _EMPTY.copy()
    parts["tally"] = TallyPart(view.rounds_played, match_round, rules.match_rounds)
    parts["shoe"] = ShoePart(view.shoe)
    parts["house"] = HousePart(HandPart.of_house(view.house), view.round_on_felt)
    parts["terms"] = TermsPart(rules)
    if view.phase == "finished":
        parts["podium"] = PodiumPart(view.podium, rules.betting)
    for seat in view.seats:
        parts[_SEAT_IDS[seat.seat]] = SeatPart.of(view, seat, mine=False)
    return parts


def for_seated(view: View, seat: SeatView) -> Parts:
    """Where a seated guest's felt differs from everyone's."""
    parts: Parts = {_SEAT_IDS[seat.seat]: SeatPart.of(view, seat, mine=True)}
    if seat.net is not None:
        parts["result"] = ResultPart(seat.net, tuple([hand.outcome for hand in seat.hands]), view.rules.betting)
    return parts


def for_tv(view: View) -> Parts:
    worth = [(seat.label, seat.chips + (seat.staked or 0), seat.wins) for seat in view.seats]
    worth.sort(key=lambda guest: guest[1:], reverse=True)
    return {"ranking": RankingPart(tuple(worth), view.rules.betting)}
