"""What the host of a tournament may choose, and how long that takes."""

from collections.abc import Mapping
from typing import Literal

from blackjack.game.rules import rules
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

Phase = Literal["lobby", "playing", "break", "finished"]

MOST_ENTRANTS = 100
DEFAULT_HEATS = 2
MOST_HEATS = 5
BREAK_SECONDS = 30
# A guess for a table of people who bet and play at once, with the default clock.
ROUND_SECONDS = 30

_USUAL_RULES = {"all_at_once": True, "match_rounds": 10, "min_bet": 25, "raise_every": 4, "rebuys": False}


def chosen_rules(preset: str | None, changes: Mapping[str, object]) -> Rules:
    return checked(rules.changed(rules.preset("casino" if preset is None else preset), {**_USUAL_RULES, **changes}))


def checked(chosen: Rules) -> Rules:
    if not chosen.betting:
        raise Invalid(sentence("A tournament is played for chips. Leave betting on."))
    if not chosen.turn_seconds:
        raise Invalid(sentence("A tournament needs a clock, so that nobody can hold it up. Choose 2 to 600 seconds."))
    if not chosen.match_rounds:
        raise Invalid(sentence("Each stage of a tournament needs an end. Choose 1 to 1000 rounds."))
    if chosen.seats < 2:
        raise Invalid(sentence("A tournament's tables need at least two seats. Choose 2 to 7."))
    if chosen.rebuys:
        raise Invalid(sentence("A tournament has no rebuys. Turn them off."))
    return chosen


def chosen_heats(heats: int | None) -> int:
    if heats is None or not 1 <= heats <= MOST_HEATS:
        raise Invalid(sentence("Choose 1 to %(most)s heats.", most=MOST_HEATS))
    return heats


def estimated_minutes(stages: int, rounds: int) -> int:
    return max(1, round((stages * rounds * ROUND_SECONDS + (stages - 1) * BREAK_SECONDS) / 60))
