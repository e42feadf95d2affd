"""Tables that are each made from a number: guests, names, bets, spots, splits, and how far play has come."""

from random import Random
from typing import NamedTuple

from blackjack.web.render.languages import NAMES as LANGUAGES
from tests.support.api import Guest
from tests.support.full_table import NAMES

SHORT_NAMES = ("Zoë", "Charlotte", "Maximilian", "Kenji", "Priyanka", "Bo", "Alexandra")
GUESTS = (7, 1, 4, 7, 2, 5, 3, 6)
MOMENTS = ("playing", "settled", "next bets", "podium", "settled")  # five against eight, so that all pairs come
PAIRS = "2345678"  # a rank for each guest
SPLITS = (
    (4, 4, 4),
    (1, 1, 1),
    (2, 1, 2),
    (1, 1),
    (1, 2, 1),
    (3, 3, 2),
    (2, 2, 2),
)  # hands on each of the viewer's spots


class Scene(NamedTuple):
    viewer: Guest
    language: str
    described: str


class Spot(NamedTuple):
    dealt: str
    moves: list[str]
    drawn: list[str]


def generated_table(server, number, spots=False):
    random = Random(number)
    count, moment = GUESTS[number % len(GUESTS)], MOMENTS[number % len(MOMENTS)]
    stake = random.choice((25, 250, 250, 12_500))
    rules = {
        "decks": 8,
        "side_bets": random.random() < 0.7,
        "max_bet": stake * 2,
        "starting_chips": stake * 40,
        "match_rounds": 1 if moment == "podium" else random.choice((0, 20)),
        "raise_every": random.choice((0, 0, 3)),
        "turn_seconds": 600,
        "hints": True,
        "spots": 3 if spots else 1,
    }
    guests = server.api.table(*random.choice((NAMES, SHORT_NAMES))[:count], preset="casino", **rules)
    viewer = random.choice(guests)
    if spots:
        plays = [_several(random, SPLITS[number % len(SPLITS)] if guest is viewer else None) for guest in guests]
    else:
        plays = [[_play(random, rank)] for rank in PAIRS[:count]]
    insures = random.random() < 0.3
    house = ["A", "5", "K", "2", "3"] if insures else ["6", "2", "3", "A", "2", random.choice("4K")]
    played = [spot for own in plays for spot in own]
    dealt, drawn = "".join(spot.dealt for spot in played), [rank for spot in played for rank in spot.drawn]
    server.stack(" ".join(_with_suits([*dealt, *house[:2], *drawn, *house[2:]])))

    side_bets = {"side_bets": {"pair": stake, "trio": stake}} if rules["side_bets"] else {}
    for guest, own in zip(guests, plays, strict=True):
        guest.act("bet", amount=stake, spots=len(own), **side_bets)
    for guest in guests if insures else ():
        guest.act("insure")
    moves = [(guest, move) for guest, own in zip(guests, plays, strict=True) for spot in own for move in spot.moves]
    if moment == "playing":
        last = viewer if spots else guests[-1]
        del moves[max(index for index, (guest, _) in enumerate(moves) if guest is last) :]
    for guest, move in moves:
        guest.act(move)
    for guest, own in zip(guests[1:], plays[1:], strict=True) if moment == "next bets" else ():
        guest.act("bet", amount=stake, spots=len(own), **side_bets)
    language = list(LANGUAGES)[number % len(LANGUAGES)]
    return Scene(viewer, language, f"table {number}: {count} guests, {moment}, {language}")


def _several(random, splits):
    """One guest's spots. Only the last can be a blackjack, so there is always a move to make."""
    splits = splits or random.choice(((1,), (1, 1), (1, 1, 1), (1, 1, 1), (1, 2, 1), (2, 1, 2), (3, 2, 2)))
    spots = [_play(random, random.choice("6789"), hands) for hands in splits]
    return [*spots[:-1], Spot("AJ", [], [])] if splits[1:] and splits[-1] == 1 and random.random() < 0.4 else spots


def _play(random, rank, hands=None):
    """The moves from a pair, and the ranks that they draw. No hand reaches 21, which would stand by itself."""
    hands = hands or random.choice((1, 1, 1, 2, 3, 4))
    moves, drawn = ["split"] * (hands - 1), [rank] * max(hands - 2, 0)
    for _ in range(hands):
        second = random.choice([one for one in "23459" if one != rank]) if hands > 1 else rank
        drawn += [second] if hands > 1 else []
        total = int(rank) + int(second)
        for card in random.choices("2345", k=random.choice((0, 0, 1, 2, 4))):
            if total + int(card) < 21:
                total += int(card)
                moves.append("hit")
                drawn.append(card)
        busts = total > 11 and random.random() < 0.25
        moves.append("hit" if busts else "stand")
        drawn += ["T"] if busts else []
    # Whoever stands at once needs no pair, and loses that side bet.
    return Spot(("Q" if moves == ["stand"] else rank) + rank, moves, drawn)


def _with_suits(ranks):
    return [rank + "CDHS"[ranks[:index].count(rank) % 4] for index, rank in enumerate(ranks)]
