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
    number: int | None  # among several hands; None for the viewer's own, as dealt
    cards: tuple[Card | None, ...]
    score: int | None  # None where the second card is left out


def announcements_of(seat: SeatView, mine: bool, face_up: bool) -> tuple[Part, ...]:
    if not seat.hands:
        return ()
    first = seat.hands[0]
    if seat.last_move is None and mine:
        return _each_hand(seat, True) if len(seat.hands) > 1 else (AnnouncedHandPart(None, first.cards, first.score),)
    if seat.last_move is None and all(hand.outcome != "blackjack" for hand in seat.hands):
        return ()
    move = AnnouncedMovePart(None if mine else seat.label, seat.last_move)
    if len(seat.hands) > 1 and seat.last_move not in (None, "insure", "decline"):
        return (move, *_each_hand(seat, whole=mine or face_up or seat.hands[-1].spot == 0))
    if seat.last_move in ("hit", "double"):
        score = first.score if mine else None
        return (move, AnnouncedCardPart(len(first.cards), first.cards[-1], score, first.outcome == "bust"))
    return (move,)


def _each_hand(seat: SeatView, whole: bool) -> tuple[Part, ...]:
    """Unless `whole`, without the second cards, which the showdown may yet turn up."""
    return tuple(
        AnnouncedHandPart(number, hand.cards, hand.score)
        if whole
        else AnnouncedHandPart(number, (hand.cards[0], *hand.cards[2:]), None)
        for number, hand in enumerate(seat.hands, 1)
    )
