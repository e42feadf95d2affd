"""What is kept of a guest's practice. Every collection here has a limit, past which its oldest entry goes."""

from typing import TypeVar

from msgspec import field
from msgspec.structs import replace

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.question import Question
from blackjack.coach.practice.syllabus import cell_key
from blackjack.coach.practice.tally import Tally
from blackjack.coach.shoe.marks import RoundMarks
from blackjack.coach.shoe.notebook import Notebook
from blackjack.coach.shoe.spread import USUAL_SPREAD
from blackjack.game.table.state import without
from blackjack.game.value import Value

DRILLS_KEPT = 8
MISSED_KEPT = 300  # in each drill
MENDED_KEPT = 1000
MASTERY = 2  # right answers in a row
AT_TABLE = ("table counts", "table bets", "table plays")  # the stages of counting at the guest's own table

_Entry = TypeVar("_Entry")


class Drill(Value, frozen=True, omit_defaults=True):
    """Strategy under one set of rules."""

    tally: Tally = Tally()
    streaks: dict[str, int] = field(default_factory=dict)  # by cell, up to MASTERY
    missed: dict[str, float] = field(default_factory=dict)  # the cost of each question whose last answer was wrong
    last: str = ""  # question

    def joined(self, other: "Drill") -> "Drill":
        streaks = {cell: max(streak, self.streaks.get(cell, 0)) for cell, streak in other.streaks.items()}
        missed = _latest(self.missed | other.missed, MISSED_KEPT)
        return Drill(self.tally.joined(other.tally), self.streaks | streaks, missed, self.last)


class Progress(Value, frozen=True, omit_defaults=True):
    drills: dict[str, Drill] = field(default_factory=dict)  # by `Terms.key`
    mended: dict[str, int] = field(default_factory=dict)  # up to which round, by `OwnMistake.key_at_table`
    counting: dict[str, Tally] = field(default_factory=dict)  # by stage
    rules: str = ""  # those last practised on a page, as its query
    form: str = ""  # the key of the last form that was answered, so that a doubled post counts once
    closed_guide: bool = False
    spread: int = USUAL_SPREAD
    notebook: Notebook = Notebook()

    @property
    def has_answers(self) -> bool:
        return bool(self.drills or self.counting)

    @property
    def at_table(self) -> list[Tally]:
        return [self.counting.get(stage, Tally()) for stage in AT_TABLE]

    @property
    def has_counted_at_table(self) -> bool:
        return any(tally.answered for tally in self.at_table)

    def joined(self, other: "Progress") -> "Progress":
        """With what the same person practised as another guest."""
        drills = {key: self.drills.get(key, Drill()).joined(drill) for key, drill in other.drills.items()}
        counting = {stage: self.counting.get(stage, Tally()).joined(tally) for stage, tally in other.counting.items()}
        return replace(
            self,
            drills=_latest(self.drills | drills, DRILLS_KEPT),
            counting=self.counting | counting,
            rules=self.rules or other.rules,
        )

    def drill(self, terms: Terms) -> Drill:
        return self.drills.get(terms.key, Drill())

    def after_move(self, terms: Terms, question: Question, verdict: Verdict) -> "Progress":
        drill = self.drill(terms)
        drill = replace(drill, tally=drill.tally.after(verdict.right), last=question.key)
        if question.is_as_dealt(terms) and len(question.moves) > 1:
            drill = _marked(drill, cell_key(terms, question), question, verdict)
        return replace(self, drills=_with(self.drills, terms.key, drill, DRILLS_KEPT))

    def after_mending(self, key: str, round_number: int) -> "Progress":
        return replace(self, mended=_with(self.mended, key, round_number, MENDED_KEPT))

    def after_count(self, stage: str, *right: bool) -> "Progress":
        return replace(self, counting=self.counting | {stage: self.counting.get(stage, Tally()).after(*right)})

    def after_table_count(self, notebook: Notebook, right: bool) -> "Progress":
        counts, _, _ = AT_TABLE
        return replace(self.after_count(counts, right), notebook=notebook)

    def after_round(self, marks: RoundMarks, pause: int) -> "Progress":
        _, bets, plays = AT_TABLE
        progress = self.after_count(bets, marks.bet.right) if marks.bet else self
        progress = progress.after_count(plays, *(play.right for play in marks.plays))
        return replace(progress, notebook=self.notebook.after(marks, pause))


def _marked(drill: Drill, cell: str, question: Question, verdict: Verdict) -> Drill:
    if verdict.right:
        streak = min(drill.streaks.get(cell, 0) + 1, MASTERY)
        return replace(drill, streaks=drill.streaks | {cell: streak}, missed=without(drill.missed, question.key))
    missed = _with(drill.missed, question.key, round(verdict.cost, 5), MISSED_KEPT)
    return replace(drill, streaks=without(drill.streaks, cell), missed=missed)


def _with(entries: dict[str, _Entry], key: str, entry: _Entry, most: int) -> dict[str, _Entry]:
    return _latest(without(entries, key) | {key: entry}, most)


def _latest(entries: dict[str, _Entry], most: int) -> dict[str, _Entry]:
    return dict(list(entries.items())[-most:])
