"""What the coach keeps while a guest counts at their own table: this shoe's marks, the last one's, and its question."""

from typing import Literal, TypeVar

from msgspec.structs import replace

from blackjack.coach.odds.counts import Shoe
from blackjack.coach.practice import counting
from blackjack.coach.practice.tally import Tally
from blackjack.coach.shoe.marks import BetMark, PlayMark, RoundMarks, Seen
from blackjack.game.value import Value

SLIPS_KEPT = 5  # of bets, and of plays
TRAIL_KEPT = 20  # rounds
PAUSES = (3, 4, 5, 6)  # rounds from one question to the next

Asked = Literal["running", "true"]
Clue = Literal["round", "house"]

_Mark = TypeVar("_Mark", BetMark, PlayMark)


class Report(Value, frozen=True, omit_defaults=True):
    """On one shoe."""

    rounds: int = 0
    counts: Tally = Tally()
    bets: Tally = Tally()
    plays: Tally = Tally()
    bet_cost: float = 0.0
    play_cost: float = 0.0
    wrong_bets: tuple[BetMark, ...] = ()  # the costliest first
    wrong_plays: tuple[PlayMark, ...] = ()

    @property
    def cost(self) -> float:
        return self.bet_cost + self.play_cost

    def after(self, marks: RoundMarks) -> "Report":
        bets = (marks.bet,) if marks.bet else ()
        return replace(
            self,
            rounds=self.rounds + 1,
            bets=self.bets.after(*(bet.right for bet in bets)),
            plays=self.plays.after(*(play.right for play in marks.plays)),
            bet_cost=self.bet_cost + sum(bet.cost for bet in bets),
            play_cost=self.play_cost + sum(play.cost for play in marks.plays),
            wrong_bets=_costliest((*self.wrong_bets, *bets)),
            wrong_plays=_costliest((*self.wrong_plays, *marks.plays)),
        )


class Answer(Value, frozen=True):
    round: int  # after which it was given
    asked: Asked
    given: float
    right: bool
    left: Shoe
    trail: tuple[Seen, ...]  # since the guest last knew the count

    @property
    def shoe(self) -> counting.Count:
        return counting.Count(self.left)

    def clue_in(self, seen: Seen) -> Clue | None:
        """What of this round would explain a wrong running count, had the guest left it out."""
        if self.right or self.asked != "running":
            return None
        missed = self.shoe.running - self.given
        if missed == counting.running_count(seen.house[1:]):
            return "house"
        return "round" if missed == seen.change else None


class Notebook(Value, frozen=True, omit_defaults=True):
    table: str = ""  # its code
    through: int = 0  # the last round that was marked or passed over
    asks_after: int = 0
    asks_for: Asked = "running"
    report: Report = Report()
    earlier: Report | None = None  # on the shoe before
    last: RoundMarks | None = None
    trail: tuple[Seen, ...] = ()
    answer: Answer | None = None

    @classmethod
    def begun(cls, table: str, after_round: int) -> "Notebook":
        return cls(table, after_round, asks_after=after_round + PAUSES[0])

    def after(self, marks: RoundMarks, pause: int) -> "Notebook":
        """`pause` counts if a question has gone unanswered."""
        number = marks.seen.round
        book = self._with_new_shoe() if self.last and self.last.left != marks.opening else self
        book = replace(
            book,
            through=number,
            asks_after=book.asks_after if book.asks_after >= number else number + pause - 1,
            report=book.report.after(marks),
            last=marks,
            trail=(*book.trail, marks.seen)[-TRAIL_KEPT:],
        )
        return book._with_new_shoe() if marks.ran_out else book

    def answered(self, given: float, left: Shoe, decks: int, pause: int) -> tuple["Notebook", bool]:
        if self.asks_for == "running":
            right = given == counting.Count(left).running
        else:
            right = counting.is_true_count(given, left, decks)
        book = replace(
            self,
            asks_after=self.through + pause,
            asks_for="true" if self.asks_for == "running" else "running",
            report=replace(self.report, counts=self.report.counts.after(right)),
            trail=(),
            answer=Answer(self.through, self.asks_for, given, right, left, () if right else self.trail),
        )
        return book, right

    def _with_new_shoe(self) -> "Notebook":
        earlier = self.report if self.report.rounds else self.earlier
        return replace(self, report=Report(), earlier=earlier, trail=(), answer=None)


def _costliest(marks: tuple[_Mark, ...]) -> tuple[_Mark, ...]:
    return tuple(sorted((mark for mark in marks if not mark.right), key=lambda mark: -mark.cost)[:SLIPS_KEPT])
