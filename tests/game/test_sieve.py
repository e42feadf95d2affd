import random

import pytest

from blackjack.game.room.sieve import Sieve


class Answers:
    def __init__(self, true):
        self.true = true
        self.asked = []


def condition(number):
    def holds(answers):
        answers.asked.append(number)
        return number in answers.true

    return holds


@pytest.mark.parametrize("seed", range(20))
def test_it_passes_the_actions_whose_conditions_all_hold_and_asks_nothing_in_vain(seed):
    chance = random.Random(seed)
    conditions = [condition(number) for number in range(8)]
    needs = {f"action {number}": chance.choices(range(8), k=chance.randrange(5)) for number in range(10)}
    sieve = Sieve(tuple((name, tuple(conditions[one] for one in needed)) for name, needed in needs.items()))
    for _ in range(50):
        answers = Answers(set(chance.sample(range(8), chance.randrange(9))))
        assert sieve.passing(answers) == tuple(name for name, needed in needs.items() if answers.true >= set(needed))
        assert len(answers.asked) == len(set(answers.asked))
        for index, asked in enumerate(answers.asked):
            failed = set(answers.asked[:index]) - answers.true
            assert any(asked in needed and failed.isdisjoint(needed) for needed in needs.values())
