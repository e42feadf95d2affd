"""The hands that a guest misplayed at a real table."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

import msgspec

from blackjack.coach import odds
from blackjack.coach.odds import Terms
from blackjack.coach.practice.progress import Progress
from blackjack.coach.practice.question import Question, Verdict
from blackjack.game import choice, verify
from blackjack.game.cards import Card, counting_rank
from blackjack.game.record import Record
from blackjack.game.rules import Rules
from blackjack.game.steps import steps_of


class OwnMistake(NamedTuple):
    key: str  # `Question.key_under` its rules
    question: Question
    cost: float
    rules: Rules
    hand: tuple[Card, ...]
    up: Card
    code: str
    round: int
    step: int
    made_at: float


def mistakes_in(code: str, guest: str, records_json: Sequence[str]) -> list[OwnMistake]:
    """In the order of the records. A round that doesn't check out has none."""
    records = (msgspec.json.decode(text, type=Record) for text in records_json if verify.checks_out(text))
    return [mistake for record in records for mistake in _mistakes(code, guest, record)]


def still_open(mistakes: Iterable[OwnMistake], progress: Progress) -> list[OwnMistake]:
    """The latest of each kind that was not put right since, the costliest first."""
    latest = {
        mistake.key: mistake for mistake in sorted(mistakes, key=lambda mistake: (mistake.made_at, mistake.round))
    }
    waiting = [mistake for key, mistake in latest.items() if mistake.made_at > progress.mended.get(key, 0)]
    return sorted(waiting, key=lambda mistake: -mistake.cost)


def _mistakes(code: str, guest: str, record: Record) -> Iterator[OwnMistake]:
    seats = {entry.seat for entry in record.guests if entry.guest == guest}
    terms = Terms.of(record.rules)
    up = str(record.house.cards[0])
    made_at = datetime.fromisoformat(record.finished_at).timestamp()
    for number, (before, step) in enumerate(pairwise(steps_of(record)), 1):
        if not (step.choice and step.move) or step.move.seat not in seats or step.move.automatic:
            continue
        question = Question(step.choice.ranks, counting_rank(up), step.choice.offered)
        verdict = Verdict(step.choice.made, odds.values(terms, *question))
        if not verdict.right:
            hands = (tuple(filter(None, hand.cards)) for hand in before.hands[step.move.seat])
            hand = next(cards for cards in hands if choice.ranks_of(cards) == question.ranks)
            key = question.key_under(terms)
            yield OwnMistake(key, question, verdict.cost, record.rules, hand, up, code, record.number, number, made_at)
