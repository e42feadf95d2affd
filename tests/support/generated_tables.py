"""Tables that are each made from a number: guests, names, stakes, splits, side bets, and how far play has come."""

from random import Random
from typing import NamedTuple

from blackjack.web.render.languages import NAMES as LANGUAGES
from tests.support.api import Guest
from tests.support.full_table import NAMES

SHORT_NAMES = ("Zoë", "Charlotte", "Maximilian", "Kenji", "Priyanka", "Bo", "Alexandra")
GUESTS = (7, 1, 4, 7, 2, 5, 3, 6)
MOMENTS = ("playing", "settled", "next bets", "podium", "settled")  # five against eight, so that all pairs come
PAIRS = "2345678"  # a rank for each guest


class Scene(NamedTuple):
    viewer: Guest
    language: str
    described: str


def generated_table(server, number):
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
    }
    guests = server.api.table(*random.choice((NAMES, SHORT_NAMES))[:count], preset="casino", **rules)
    viewer = random.choice(guests)
    plays = [_play(random, rank) for rank in PAIRS[:count]]
    insures = random.random() < 0.3
    house = ["A", "5", "K", "2", "3"] if insures else ["6", "2", "3", "A", "2", random.choice("4K")]
    ranks = [*(rank for rank in PAIRS[:count] for _ in range(2)), *house[:2]]
    ranks += [rank for _, drawn in plays for rank in drawn] + house[2:]
    # Whoever stands at once needs no pair, and loses that side bet.
    for index, (moves, _) in enumerate(plays):
        if moves == ["stand"]:
            ranks[2 * index] = "Q"
    server.stack(" ".join(_with_suits(ranks)))

    side_bets = {"side_bets": {"pair": stake, "trio": stake}} if rules["side_bets"] else {}
    for guest in guests:
        guest.act("bet", amount=stake, **side_bets)
    for guest in guests if insures else ():
        guest.act("insure")
    for guest, (moves, _) in zip(guests, plays, strict=True):
        for move in moves[:-1] if moment == "playing" and guest is guests[-1] else moves:
            guest.act(move)
    for guest in guests[1:] if moment == "next bets" else ():
        guest.act("bet", amount=stake, **side_bets)
    language = list(LANGUAGES)[number % len(LANGUAGES)]
    return Scene(viewer, language, f"table {number}: {count} guests, {moment}, {language}")


def _play(random, rank):
    """One guest's moves from a pair, and the ranks that they draw. No hand reaches 21, which would stand by itself."""
    hands = random.choice((1, 1, 1, 2, 3, 4))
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
    return moves, drawn


def _with_suits(ranks):
    return [rank + "CDHS"[ranks[:index].count(rank) % 4] for index, rank in enumerate(ranks)]
