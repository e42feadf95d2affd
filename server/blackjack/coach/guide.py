"""What a newcomer is told about their first hand, a line at a time. It explains the game, and advises no move."""

from collections.abc import Collection, Sequence

from blackjack.game.cards.deck import POINTS
from blackjack.game.cards.hand import BEST_SCORE, is_blackjack, is_soft
from blackjack.game.round.record import ShownHand, ShownHouse
from blackjack.game.rules.rules import Rules
from blackjack.text.sentences import Sentence, sentence

Line = tuple[Sentence, ...]
Meanings = tuple[tuple[str, Sentence], ...]  # each move, and what it does

AIM: Line = (sentence("Get closer to 21 than the house, without going over."),)
_HOUSE_HAS_BLACKJACK = sentence("The house has a blackjack, 21 in two cards, which beats every other hand.")


def in_play(hand: ShownHand, house: ShownHouse, offered: Collection[str], is_open: bool) -> Line:
    """`is_open` is false once the guest has finished with their hands."""
    if "insure" in offered:
        return (sentence("Insurance is an extra bet that the house has a blackjack: a 10 to go with its ace."),)
    if not is_open:
        return (_settled(hand) or sentence("You have %(score)s. The house plays last.", score=hand.score),)
    if "stand" not in offered:
        return (_house_shows(house),)
    if "hit" not in offered:
        return (sentence("A split ace gets only one card. You may split this new pair too."),)
    if len(hand.cards) == 2:
        moves = sentence("Hit takes a card, and Stand keeps your %(score)s.", score=hand.score)
        return (_house_shows(house), moves)
    if is_soft(hand.cards):
        return (sentence("Your %(score)s is soft: its ace counts 11, or 1 if you would go over.", score=hand.score),)
    return (sentence("Now you have %(score)s. Hit again or stand, but over 21 you lose.", score=hand.score),)


def further_moves(rules: Rules, offered: Collection[str]) -> Meanings:
    """Of those that are offered beside Hit and Stand."""
    most = rules.split_hands
    meanings = {
        "double": sentence("Double your bet for exactly one more card."),
        "split": sentence("Play two cards that count the same as two hands, up to %(most)s hands.", most=most),
        "surrender": sentence("As your first move, give up the hand for half your bet."),
    }
    return tuple((move, meaning) for move, meaning in meanings.items() if move in offered)


def ending(rules: Rules, hands: Sequence[ShownHand], house: ShownHouse) -> Line:
    if len(hands) > 1:
        if house.score > BEST_SCORE:
            return (sentence("The house went over 21, so each of your hands wins unless it went over first."),)
        if is_blackjack(house.cards):
            return (_HOUSE_HAS_BLACKJACK,)
        return (sentence("Each of your hands counts by itself against the house's %(house)s.", house=house.score),)
    (hand,) = hands
    return (_settled(hand) or _compared(rules, hand, house),)


def _house_shows(house: ShownHouse) -> Sentence:
    points = POINTS[str(house.cards[0])]
    if points == 1:
        return sentence("The house starts with an ace, and must draw until it has 17.")
    return sentence("The house starts with %(points)s, and must draw until it has 17.", points=points)


def _settled(hand: ShownHand) -> Sentence | None:
    """By the guest's own cards, whatever the house draws."""
    match hand.outcome:
        case "bust":
            return sentence("Your %(score)s is over 21. That is a bust, and it always loses.", score=hand.score)
        case "surrender":
            return sentence("You gave up the hand, and keep half your bet.")
        case "blackjack":
            return sentence("You made 21 with your first two cards. That is a blackjack, the best hand.")
        case _:
            return None


def _compared(rules: Rules, hand: ShownHand, house: ShownHouse) -> Sentence:
    scores = {"score": hand.score, "house": house.score}
    if hand.outcome == "push":
        if rules.betting:
            return sentence("You both have %(score)s. That is a push, so you keep your bet.", score=hand.score)
        return sentence("You both have %(score)s. That is a push, so nobody wins.", score=hand.score)
    if is_blackjack(house.cards):
        return _HOUSE_HAS_BLACKJACK
    if house.score > BEST_SCORE:
        return sentence("The house went over 21 with %(house)s, so your %(score)s wins.", **scores)
    if hand.outcome == "win":
        return sentence("Your %(score)s is closer to 21 than the house's %(house)s, so it wins.", **scores)
    return sentence("The house's %(house)s is closer to 21 than your %(score)s, so the house wins.", **scores)
