"""Table rules: the fields, the presets, and what a host may choose."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, structs

from blackjack.game import typed
from blackjack.game.errors import Invalid
from blackjack.game.value import Value

Switch = Annotated[bool, Meta(description="true or false")]
Amount = Annotated[int, Meta(ge=1, le=1_000_000, description="a whole number from 1 to 1,000,000")]
Reshuffle = Literal["when_empty", "cut_card", "every_round"]
Payout = Literal["1:1", "6:5", "3:2"]


class Rules(Value, frozen=True, cache_hash=True):
    decks: Annotated[int, Meta(ge=1, le=8, description="a whole number from 1 to 8")] = 1
    reshuffle: Annotated[Reshuffle, Meta(description="when_empty, cut_card or every_round")] = "when_empty"
    face_up: Switch = False
    hit_soft_17: Switch = False
    blackjack_pays: Annotated[Payout, Meta(description="1:1, 6:5 or 3:2")] = "1:1"
    double: Switch = False
    split: Switch = False
    insurance: Switch = False
    surrender: Switch = False
    betting: Switch = True
    starting_chips: Amount = 1000
    min_bet: Amount = 5
    max_bet: Amount = 500
    seats: Annotated[int, Meta(ge=1, le=7, description="a whole number from 1 to 7")] = 7
    turn_seconds: Annotated[int, Meta(ge=0, le=600, description="2 to 600 seconds, or 0 for no clock")] = 30
    all_at_once: Switch = False
    match_rounds: Annotated[int, Meta(ge=0, le=1000, description="1 to 1000 rounds, or 0 for no end")] = 0
    hints: Switch = False

    @property
    def offers_double(self) -> bool:
        return self.double and self.betting

    @property
    def offers_insurance(self) -> bool:
        return self.insurance and self.betting

    @property
    def offers_surrender(self) -> bool:
        return self.surrender and self.betting

    @property
    def most_hands(self) -> int:
        """So that the cards cannot run out: a deck holds 340 points, a guest's hand 30 at most, the house's 26."""
        return (340 * self.decks - 26) // 30


PRESETS = {
    "classic": Rules(),
    "casino": Rules(
        decks=6,
        reshuffle="cut_card",
        face_up=True,
        blackjack_pays="3:2",
        double=True,
        split=True,
        insurance=True,
        surrender=True,
    ),
}
FIELD_TYPES = {field.name: field.type for field in structs.fields(Rules)}
CHANGEABLE = ("turn_seconds", "all_at_once", "hints")
HANDS_PER_GUEST = 4

_SWITCH_WORDS = {
    "true": True,
    "on": True,
    "yes": True,
    "1": True,
    "false": False,
    "off": False,
    "no": False,
    "0": False,
}


def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise Invalid("Choose the preset classic or casino.")
    return PRESETS[name]


def changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    result = structs.replace(rules, **{field: _checked(field, value) for field, value in changes.items()})
    if result.turn_seconds == 1:
        raise _refusal("turn_seconds")
    if result.min_bet > result.max_bet:
        raise Invalid("The minimum bet is above the maximum. Lower min_bet or raise max_bet.")
    if result.min_bet > result.starting_chips:
        raise Invalid("The starting chips don't cover the minimum bet. Lower min_bet or raise starting_chips.")
    return result


def from_text(fields: Mapping[str, str]) -> dict[str, object]:
    """Reads rule fields from a form or a query. What it cannot read, `changed` refuses."""
    return {field: _read(field, text) for field, text in fields.items()}


def _read(field: str, text: str) -> object:
    word = text.strip().lower()
    if FIELD_TYPES.get(field) is Switch:
        return _SWITCH_WORDS.get(word, word)
    number = typed.whole_number(word)
    return word if number is None else number


def _checked(field: str, value: object) -> Any:
    if field not in FIELD_TYPES:
        raise Invalid(f"There is no rule called {field[:40]!r}. The rules are {', '.join(FIELD_TYPES)}.")
    try:
        return msgspec.convert(value, FIELD_TYPES[field])
    except (msgspec.ValidationError, UnicodeError):
        raise _refusal(field) from None


def _refusal(field: str) -> Invalid:
    return Invalid(f"Set {field} to {get_args(FIELD_TYPES[field])[1].description}.")
