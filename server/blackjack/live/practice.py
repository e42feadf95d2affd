"""The trainer at work: the coach's odds, a guest's progress, and the rounds that they really played."""

import secrets
from collections.abc import Callable
from random import Random

from cachetools import LRUCache
from msgspec.structs import replace

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.odds.counts import VALUES, Shoe
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import drill, indices, own_mistakes
from blackjack.coach.practice.indices import Index
from blackjack.coach.practice.own_mistakes import OwnMistake, Scene
from blackjack.coach.practice.progress import Progress
from blackjack.coach.practice.question import INSURANCE, Question
from blackjack.coach.practice.syllabus import Syllabus, syllabus
from blackjack.coach.service import Coach
from blackjack.coach.worker import Priority
from blackjack.game.round.choice import Choice
from blackjack.game.rules.rules import Rules
from blackjack.live.lobby import Lobby
from blackjack.store.guests.own_rooms import Played
from blackjack.store.guests.practice import Practice

TABLES_SEARCHED = 10
ROUNDS_SEARCHED = 200  # at each
_WIDEST_SPAN = 2000  # of the table's rounds, among which the guest's own are read
_MISTAKES_KEPT = 20_000  # in memory, for all guests
_SYLLABUSES_KEPT = 32  # at about 400 KB each


class Trainer:
    def __init__(self, lobby: Lobby, coach: Coach) -> None:
        self.chance = Random()
        self.practice = Practice(lobby.database)
        self._lobby = lobby
        self._coach = coach
        self._syllabuses: LRUCache[Terms, Syllabus] = LRUCache(_SYLLABUSES_KEPT)
        self._mistakes: LRUCache[tuple[object, ...], list[OwnMistake]] = LRUCache(
            _MISTAKES_KEPT, getsizeof=lambda found: len(found) + 1
        )

    async def syllabus(self, rules: Rules) -> Syllabus:
        terms = Terms.of(rules)
        if terms not in self._syllabuses:
            self._syllabuses[terms] = await self._coach.about(syllabus, terms, remember=False)
        return self._syllabuses[terms]

    async def question(self, guest: str | None, rules: Rules, progress: Progress) -> tuple[Question, OwnMistake | None]:
        """With the mistake at a real table that it repeats, if it does."""
        course = await self.syllabus(rules)
        own = own_mistakes.still_open(await self.own_mistakes(guest, under=course.terms), progress)
        costs = [(mistake.question, mistake.cost) for mistake in own]
        question = drill.next_question(course, progress.drill(course.terms), costs, self.chance)
        key = question.key_under(course.terms)
        return question, next((mistake for mistake in own if mistake.key == key), None)

    async def verdict(self, rules: Rules, question: Question, move: str, shoe: Shoe | None = None) -> Verdict:
        decision = Choice(question.ranks, question.moves, question.check(move))
        return await self._coach.verdict(rules, question.up, decision, shoe, Priority.ASKED)

    async def note_move(
        self,
        guest: str,
        rules: Rules,
        question: Question,
        verdict: Verdict,
        form: str = "",
        query: str = "",
        code: str | None = None,
    ) -> None:
        """`query` is that of the page on which the guest chose these rules, and `code` the table that they practise."""
        terms = Terms.of(rules)
        key = question.key_under(terms)
        own = await self.own_mistakes(guest, terms, code) if verdict.right else []

        def noted(progress: Progress) -> Progress:
            progress = replace(progress.after_move(terms, question, verdict), rules=query or progress.rules)
            for mistake in own:
                if mistake.key == key:
                    progress = progress.after_mending(mistake.key_at_table, mistake.place.round)
            return progress

        await self._once(guest, form, noted)

    async def note_count(self, guest: str, stage: str, right: bool, form: str = "") -> None:
        await self._once(guest, form, lambda progress: progress.after_count(stage, right))

    async def is_newcomer(self, guest: str | None, code: str) -> bool:
        """Whether the guest has finished no hand at any other table, and has not closed the guide."""
        if guest is None:
            return True
        has_played = await self.practice.has_played(guest, besides=code)
        return not (has_played or (await self.practice.progress(guest)).closed_guide)

    async def close_guide(self, guest: str) -> None:
        await self.practice.change(guest, lambda progress: replace(progress, closed_guide=True))

    async def carry_over(self, earlier: str, guest: str) -> None:
        """What a browser practised before it became this guest's."""
        if (practised := await self.practice.progress(earlier)).has_answers:
            await self.practice.change(guest, lambda progress: progress.joined(practised))

    async def own_mistakes(
        self, guest: str | None, under: Terms | None = None, code: str | None = None
    ) -> list[OwnMistake]:
        """From the latest rounds at the guest's latest tables, or at one of their tables."""
        if guest is None:
            return []
        played = await self._lobby.tables_and_attempts_of(guest)
        tables = [table for table in played if table.rounds and code in (None, table.code)]
        return [mistake for table in tables[:TABLES_SEARCHED] for mistake in await self._at(table, guest, under)]

    async def scene(self, mistake: OwnMistake) -> Scene | None:
        rounds = await self._lobby.rounds_at(mistake.code)
        return own_mistakes.scene_of(mistake, (await rounds.numbered(mistake.place.round)).record)

    async def indices(self, rules: Rules) -> list[Index]:
        terms = Terms.of(rules)
        by_house_card = [(indices.indices_against, (terms, up)) for up in VALUES]
        found = await self._coach.about(indices.indices, terms, groundwork=by_house_card)
        return [index for index in found if rules.offers_insurance or index.topic.moves != INSURANCE]

    async def counted_question(self, rules: Rules) -> tuple[Question, Shoe]:
        among = await self.indices(rules)
        return await self._coach.briefly(indices.deal, Terms.of(rules), among, secrets.randbits(64))

    async def _once(self, guest: str, form: str, step: Callable[[Progress], Progress]) -> None:
        await self.practice.change(
            guest, lambda progress: progress if form and form == progress.form else replace(step(progress), form=form)
        )

    async def _at(self, table: Played, guest: str, under: Terms | None) -> list[OwnMistake]:
        key = (guest, table.code, table.rounds, under)
        if key not in self._mistakes:
            self._mistakes[key] = await self._search(table.code, guest, under)
        return self._mistakes[key]

    async def _search(self, code: str, guest: str, under: Terms | None) -> list[OwnMistake]:
        rounds = await self._lobby.rounds_at(code)
        numbers = await rounds.latest_of(guest, ROUNDS_SEARCHED)
        if not numbers:
            return []
        stretches = await rounds.stretches(max(numbers[-1], numbers[0] - _WIDEST_SPAN), numbers[0])
        wanted = [stretch for stretch in stretches if under in (None, Terms.of(stretch.rules))]
        if not wanted:
            return []
        return await self._coach.over_rounds(own_mistakes.mistakes_in, code, guest, stretches=wanted)
