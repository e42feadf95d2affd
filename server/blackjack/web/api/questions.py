"""Reading what the coach is asked about: rules, cards and a shoe."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import urlencode

import msgspec
from msgspec import structs

from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import Shoe
from blackjack.coach.odds.terms import Terms
from blackjack.game.cards.deck import RANKS
from blackjack.game.round import choice
from blackjack.game.rules import rules
from blackjack.game.rules.rules import FIELD_TYPES, STRATEGY_FIELDS, Rules
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

RULE_PARAMETERS = [
    {"name": field, "in": "query", "schema": msgspec.json.schema(shape)} for field, shape in FIELD_TYPES.items()
]


def rules_in(query: Mapping[str, str], besides: Collection[str] = ()) -> Rules:
    """Everything in the query but `preset` and `besides` must be a rule."""
    fields = {field: text for field, text in query.items() if field != "preset" and field not in besides}
    preset = parsing.plain(query.get("preset", "")).lower() or "classic"
    return rules.changed(rules.preset(preset), rules.from_text(fields))


def as_query(chosen: Rules) -> str:
    """The shortest query that gives the same strategy."""
    played = structs.replace(
        chosen, double=chosen.offers_double, surrender=chosen.offers_surrender, insurance=chosen.offers_insurance
    )
    queries = (
        {"preset": name}
        | {
            field: str(getattr(played, field)).lower()
            for field in STRATEGY_FIELDS
            if getattr(played, field) != getattr(preset, field)
        }
        for name, preset in rules.PRESETS.items()
    )
    return urlencode(min(queries, key=len))


def hand_in(terms: Terms, hand: str, up: str) -> tuple[str, str]:
    """The hand's ranks, and the house's."""
    ranks = _ranks(hand)
    house = _ranks(up)
    if len(house) != 1:
        raise Invalid(sentence("Name one card for the house, such as up=9."))
    odds.check_hand(terms, ranks, house)
    return ranks, house


def shoe_in(decks: int, text: str) -> Shoe:
    counts = [parsing.whole_number(count) for count in re.findall(r"[^\s,;()\[\]]+", parsing.plain(text))]
    shoe = tuple(count for count in counts if count is not None)
    odds.check_shoe(decks, shoe if len(shoe) == len(counts) else ())
    return shoe


def _ranks(text: str) -> str:
    named = re.sub(r"[\s,;+-]", "", parsing.plain(text)).upper().replace("10", "T")
    if not set(named) <= set(RANKS):
        raise Invalid(sentence("Name cards by rank alone: A, 2 to 10, T, J, Q or K, such as hand=T,6&up=9."))
    return choice.ranks_of([f"{rank}S" for rank in named])
