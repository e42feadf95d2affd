"""What a screen reader hears of a guest's latest move, a sentence to a part. Nothing here changes at the showdown."""

from blackjack.game.cards.deck import Card
from blackjack.game.round.choice import MoveName
from blackjack.game.view.fields import SeatView
from blackjack.web.render.part import Part


class AnnouncedMovePart(Part, frozen=True):
    template = "table/seat/announced_move.html"
    label: str | None  # None for the viewer's own
    move: MoveName | None  # None for a blackjack


class AnnouncedCardPart(Part, frozen=True):
    template = "table/seat/announced_card.html"
    number: int
    card: Card | None
    score: int | None  # None for another guest's, whose hidden card would change it
    bust: bool


class AnnouncedHandPart(Part, frozen=True):
    template = "table/seat/announced_hand.html"
    number: int | None  # among split hands; None for the viewer's own, as dealt
    cards: tuple[Card | None, ...]
    score: int


def announcements_of(seat: SeatView, mine: bool) -> tuple[Part, ...]:
    if not seat.hands:
        return ()
    first = seat.hands[0]
    if seat.last_move is None and mine:
        return (AnnouncedHandPart(None, first.cards, first.score),)
    if seat.last_move is None and first.outcome != "blackjack":
        return ()
    move = AnnouncedMovePart(None if mine else seat.label, seat.last_move)
    if len(seat.hands) > 1:
        return (move, *[AnnouncedHandPart(number, hand.cards, hand.score) for number, hand in enumerate(seat.hands, 1)])
    if seat.last_move in ("hit", "double"):
        score = first.score if mine else None
        return (move, AnnouncedCardPart(len(first.cards), first.cards[-1], score, first.outcome == "bust"))
    return (move,)
