"""What the maker of a challenge may choose, and what is the same in all of them."""

from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.rules import rules
from blackjack.game.rules.rules import STRATEGY_FIELDS, Rules
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

BET = 10
DEFAULT_PRESET = "casino"
DEFAULT_ROUNDS = 20
FEWEST_ROUNDS = 5
MOST_ROUNDS = 1000
MOST_ENTRANTS = 1000
MOST_ROUNDS_IN_ALL = 100_000
DAILY_KEPT_DAYS = 30

_CHIPS_PER_ROUND = 100  # four doubled hands and insurance lose 85


def chosen_rules(
    preset: str | None = None, changes: Mapping[str, object] | None = None, rounds: int | None = DEFAULT_ROUNDS
) -> Rules:
    """Those of every attempt. Another field may be named only with the value that it has anyway."""
    if rounds is None or not FEWEST_ROUNDS <= rounds <= MOST_ROUNDS:
        raise Invalid(sentence("Choose %(least)s to %(most)s rounds.", least=FEWEST_ROUNDS, most=MOST_ROUNDS))
    fixed = replace(
        rules.preset(DEFAULT_PRESET if preset is None else preset),
        reshuffle="every_round",
        starting_chips=rounds * _CHIPS_PER_ROUND,
        min_bet=BET,
        max_bet=BET,
        seats=1,
        turn_seconds=0,
        match_rounds=rounds,
        talk=False,
        rebuys=False,
    )
    for field, value in (changes or {}).items():
        if field in rules.FIELD_TYPES and field not in STRATEGY_FIELDS and value != getattr(fixed, field):
            only = ", ".join(STRATEGY_FIELDS)
            raise Invalid(sentence("In a challenge, only these rules can change: %(fields)s.", fields=only))
    return rules.changed(fixed, changes or {})


def most_entrants(rounds: int) -> int:
    return min(MOST_ENTRANTS, MOST_ROUNDS_IN_ALL // rounds)
