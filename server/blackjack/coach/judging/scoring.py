"""Judging attempts at a challenge: what one cost, what the best moves would have won, and where two parted."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.coach.judging import mistakes
from blackjack.coach.judging.mistakes import Review, Stretch
from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.cards.deal import Deal
from blackjack.game.cards.deck import counting_rank
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import choice, payout, play
from blackjack.game.round.choice import MoveName
from blackjack.game.round.record import Result
from blackjack.game.round.state import Entry, Move
from blackjack.game.rules.chips import CHIP
from blackjack.game.rules.rules import Rules

BLUNDER = 0.1  # of the bet, lost to mistakes in one round


class Score(NamedTuple):
    cost: float  # in chips
    decisions: int
    mistakes: int
    net: int  # in tenths of a chip
    marks: str  # for each round: `r` if it was played right, `s` for a slip, `b` for a blunder


class Decision(NamedTuple):
    move: MoveName
    cost: float  # in chips
    best: MoveName | None  # where it was a mistake


class Line(NamedTuple):
    """How one guest played a round on, from some decision."""

    decisions: tuple[Decision, ...]
    net: int


class Fork(NamedTuple):
    """A round in which two guests parted, or the first of them made a mistake."""

    number: int
    nth: int  # the first decision at which either happened; until then both held the same cards
    parted: bool
    lines: tuple[Line, ...]


def score(stretches: Sequence[Stretch]) -> Score:
    reviewed = _reviewed(stretches)
    return Score(
        cost=sum(review.cost * result.stake / CHIP for result, review in reviewed),
        decisions=sum(review.choices for _, review in reviewed),
        mistakes=sum(len(review.slips) for _, review in reviewed),
        net=sum(result.result for result, _ in reviewed),
        marks="".join("b" if review.cost >= BLUNDER else "s" if review.slips else "r" for _, review in reviewed),
    )


def par(rules: Rules, secrets: Sequence[str]) -> int:
    """What the best move every time wins at the least bet, in tenths of a chip."""
    return sum(_best_play(rules, secret) for secret in secrets)


def forks(theirs: Sequence[Stretch], own: Sequence[Stretch]) -> list[Fork]:
    """`theirs` are the same rounds as another guest played them, or none."""
    others = _reviewed(theirs)
    found = []
    for index, mine in enumerate(_reviewed(own)):
        sides = [mine, *others[index : index + 1]]
        played = [_decisions(*side) for side in sides]
        parting = [nth for nth, moves in enumerate(zip(*played, strict=False)) if moves[0].move != moves[-1].move]
        if turns := [*parting[:1], *(slip.nth for slip in mine[1].slips)]:
            nth = min(turns)
            lines = [Line(moves[nth:], result.result) for moves, (result, _) in zip(played, sides, strict=True)]
            found.append(Fork(mine[0].number, nth, bool(parting), tuple(lines)))
    return found


def _reviewed(stretches: Sequence[Stretch]) -> list[tuple[Result, Review]]:
    return [one for each in stretches for one in mistakes.reviews_of(Terms.of(each.rules), each.results())]


def _decisions(result: Result, review: Review) -> tuple[Decision, ...]:
    slips = {slip.nth: Decision(slip.made, slip.cost * result.stake / CHIP, slip.best) for slip in review.slips}
    made = [choice.read(text).made for text in result.choices.split()]
    return tuple(slips.get(nth, Decision(move, 0.0, None)) for nth, move in enumerate(made))


def _best_play(rules: Rules, secret: str) -> int:
    shoe = Shoe.full(rules.decks)
    entry = Entry(1, "", rules.starting_chips * CHIP, rules.min_bet * CHIP)
    round_ = play.deal_round(rules, 1, Deal(secret, ("",), shoe.counts, shoe), [entry])
    while offered := play.offered_moves(rules, round_, entry.seat):
        entry = round_.entries[entry.seat]
        ranks = choice.ranks_of(entry.hands[entry.open_hand or 0].cards)
        values = odds.values(Terms.of(rules), ranks, counting_rank(round_.house[0]), offered)
        round_ = play.make_move(rules, round_, Move(entry.seat, odds.best(values)))
    return payout.net(rules, round_, round_.entries[entry.seat])
