"""The hands that a guest misplayed at a real table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from blackjack.coach.judging import recap
from blackjack.coach.judging.mistakes import Stretch, review
from blackjack.coach.judging.recap import Place
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.progress import Progress
from blackjack.coach.practice.question import Question
from blackjack.game.cards.deck import Card
from blackjack.game.round import choice, verify
from blackjack.game.round.record import Record, Result
from blackjack.game.round.replay import steps_of
from blackjack.game.rules.rules import Rules


class OwnMistake(NamedTuple):
    key: str  # `Question.key_under` its rules
    question: Question
    cost: float
    rules: Rules
    code: str
    place: Place

    @property
    def key_at_table(self) -> str:
        return f"{self.key} {self.code}"


class Scene(NamedTuple):
    """The cards as they lay, and the step of the replay that shows them."""

    hand: tuple[Card, ...]
    up: Card
    step: int


def mistakes_in(code: str, guest: str, stretches: Sequence[Stretch]) -> list[OwnMistake]:
    """The latest of each kind."""
    latest = {
        mistake.key: mistake
        for stretch in stretches
        for result in stretch.results()
        if result.guest == guest
        for mistake in _mistakes(code, stretch.rules, result)
    }
    return list(latest.values())


def still_open(mistakes: Iterable[OwnMistake], progress: Progress) -> list[OwnMistake]:
    """The first of each kind that was not put right since, the costliest first."""
    waiting: dict[str, OwnMistake] = {}
    for mistake in mistakes:
        if mistake.place.round > progress.mended.get(mistake.key_at_table, 0):
            waiting.setdefault(mistake.key, mistake)
    return sorted(waiting.values(), key=lambda mistake: -mistake.cost)


def scene_of(mistake: OwnMistake, record: Record | None) -> Scene | None:
    """None for a round that doesn't check out, and so has no replay."""
    if record is None or not verify.checks_out(record):
        return None
    step = recap.step_of(record, mistake.place)
    hands = (tuple(filter(None, hand.cards)) for hand in steps_of(record)[step - 1].hands[mistake.place.seat])
    hand = next(cards for cards in hands if choice.ranks_of(cards) == mistake.question.ranks)
    return Scene(hand, str(record.house.cards[0]), step)


def _mistakes(code: str, rules: Rules, result: Result) -> Iterator[OwnMistake]:
    terms = Terms.of(rules)
    for slip in review(terms, result.up, result.choices).slips:
        made = choice.read(result.choices.split()[slip.nth])
        question = Question(made.ranks, result.up, made.offered)
        place = Place(result.number, result.seat, slip.nth)
        yield OwnMistake(question.key_under(terms), question, slip.cost, rules, code, place)
