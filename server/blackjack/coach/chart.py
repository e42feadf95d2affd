"""The strategy chart: a move for each total against each house card, and what to do where that is not offered."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES, packed, total
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.choice import MoveName

CHART_COLUMNS = "23456789TA"

Moves = tuple[MoveName, ...]


class Row(NamedTuple):
    kind: str  # hard, soft or pair
    number: int  # the total, or what one card of the pair counts

    @classmethod
    def of(cls, ranks: str, may_split: bool) -> "Row":
        score, soft = total(packed(ranks))
        return cls("pair", VALUES.index(ranks[0]) + 1) if may_split else cls("soft" if soft else "hard", score)

    @property
    def name(self) -> str:
        card = "A" if self.number == 1 else self.number
        return f"{card}, {card}" if self.kind == "pair" else str(self.number)


class ChartRow(NamedTuple):
    kind: str
    hand: str
    cells: tuple[Moves, ...]  # against each of CHART_COLUMNS: the first move that is offered is the one to make

    @property
    def moves(self) -> Moves:
        return tuple(cell[0] for cell in self.cells)


def chart(terms: Terms) -> list[ChartRow]:
    return [
        ChartRow(row.kind, row.name, tuple(_up_to_a_plain_move(ranking(terms, row, up)) for up in CHART_COLUMNS))
        for row in sorted(_rows(terms))
    ]


def move_for(terms: Terms, ranks: str, up: str, offered: Moves) -> MoveName | None:
    """For any number of cards. A pair that cannot be split is read by its total, where that has a row."""
    if "decline" in offered:
        return "decline"
    by_total = Row.of(ranks, may_split=False)
    row = by_total if "split" not in offered and by_total in _rows(terms) else row_of(terms, ranks)
    if row not in _rows(terms):
        return "stand"  # 21, or a 20 of three or more cards
    return next((move for move in ranking(terms, row, up) if move in offered), None)


def row_of(terms: Terms, ranks: str) -> Row:
    return Row.of(ranks, "split" in odds.allowed_moves(terms, ranks))


@lru_cache(maxsize=20_000)
def ranking(terms: Terms, row: Row, up: str) -> Moves:
    """The best first. The hands that share a row are weighed by how often each is dealt."""
    sums: Values = defaultdict(float)
    for ranks, chance in odds.dealt_hands(terms, up):
        if row_of(terms, ranks) == row:
            for move, value in odds.values(terms, ranks, up, odds.allowed_moves(terms, ranks)).items():
                sums[move] += chance * value
    return tuple(sorted(sums, key=lambda move: -sums[move]))


@lru_cache(maxsize=256)
def _rows(terms: Terms) -> frozenset[Row]:
    return frozenset(row_of(terms, first + second) for first in VALUES for second in VALUES) - {Row("soft", 21)}


def _up_to_a_plain_move(moves: Moves) -> Moves:
    return moves[: min(moves.index("hit"), moves.index("stand")) + 1]
