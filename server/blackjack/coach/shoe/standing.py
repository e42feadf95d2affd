"""Where a counting guest stands just now, and so what the coach has to say."""

from typing import Literal, NamedTuple

from blackjack.coach.practice import counting
from blackjack.coach.shoe.marks import BetMark, PlayMark
from blackjack.coach.shoe.notebook import Notebook, Report
from blackjack.coach.shoe.unseen import about_to_deal, by_value
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import play
from blackjack.game.table.state import Table

BREAK_SECONDS = 600  # after which nobody is expected to remember the count

News = Literal["none", "nothing_to_count", "marking", "shuffled", "start", "question", "answer", "marks"]


class Standing(NamedTuple):
    book: Notebook
    news: News
    # That the next round is dealt from. None during a round, when it would tell of the hole card.
    shoe: Shoe | None = None

    @classmethod
    def of(cls, table: Table, book: Notebook, now: float) -> "Standing":
        if not table.counting or table.live_round:
            return cls(book, "none")
        shoe = about_to_deal(play.shoe_for_deal(table.rules, table.shoe, table.last_rules))
        return cls(book, _news(table, book, shoe, now), shoe)

    @property
    def running(self) -> int:
        return counting.Count(by_value(self.shoe)).running if self.shoe else 0

    @property
    def finished(self) -> Report | None:
        """The report on the last shoe that was played to its end."""
        return self.book.report if self._is_shoe_over else self.book.earlier

    @property
    def current(self) -> Report | None:
        return self.book.report if self.book.report.rounds and not self._is_shoe_over else None

    @property
    def slips(self) -> list[BetMark | PlayMark]:
        """In the last round, the costliest first."""
        last = self.book.last
        marks: list[BetMark | PlayMark | None] = [last.bet, *last.plays] if last else []
        return sorted((mark for mark in marks if mark and not mark.right), key=lambda mark: -mark.cost)

    @property
    def _is_shoe_over(self) -> bool:
        return self.news == "shuffled" and self.book.report.rounds > 0


def _news(table: Table, book: Notebook, shoe: Shoe, now: float) -> News:
    played = table.rounds_played
    if table.rules.reshuffle == "every_round":
        return "nothing_to_count"
    if book.through < played:
        return "marking"
    if book.last is None or book.last.seen.round != played:
        return "start"
    if book.last.ran_out or book.last.left != shoe.counts:
        return "shuffled"
    if now - book.last.ended_at > BREAK_SECONDS:
        return "start"
    if book.answer and book.answer.round == played:
        return "answer"
    return "question" if book.asks_after == played else "marks"
