"""Table rules: the fields, what follows from them, the presets, and what a host may choose.

Play, the coach and the pages all put their questions to `Rules`, so that each rule is stated once.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, structs

from blackjack.game.cards.deck import POINTS, Card
from blackjack.game.cards.hand import Outcome
from blackjack.game.round.choice import MOVES, MoveName
from blackjack.game.value import Value
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Choices, Sentence, sentence

HANDS_PER_GUEST = 4
HOUSE_STANDS_ON = 17
_BLACKJACK_TENTHS_PER_CHIP = {"1:1": 10, "6:5": 12, "3:2": 15}
_TENTHS_PER_CHIP = {"win": 10, "push": 0, "lose": -10, "bust": -10, "surrender": -5}
_HARD_DOUBLES = {"9-11": (9, 10, 11), "10-11": (10, 11)}

Switch = Annotated[bool, Meta(description="true or false")]
Amount = Annotated[int, Meta(ge=1, le=1_000_000, description="a whole number from 1 to 1,000,000")]
Reshuffle = Literal["when_empty", "cut_card", "every_round"]
Payout = Literal["1:1", "6:5", "3:2"]
DoubleOn = Literal["any", "9-11", "10-11"]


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
    talk: Switch = True
    rebuys: Switch = True
    raise_every: Annotated[int, Meta(ge=0, le=1000, description="1 to 1000 rounds, or 0 for never")] = 0
    hole_card: Switch = True
    double_on: Annotated[DoubleOn, Meta(description="any, 9-11 or 10-11")] = "any"
    double_after_split: Switch = True
    split_hands: Annotated[int, Meta(ge=2, le=HANDS_PER_GUEST, description="a whole number from 2 to 4")] = 4
    resplit_aces: Switch = False
    side_bets: Switch = False
    match_minutes: Annotated[int, Meta(ge=0, le=600, description="1 to 600 minutes, or 0 for no limit")] = 0
    spots: Annotated[int, Meta(ge=1, le=3, description="a whole number from 1 to 3")] = 1
    penetration: Annotated[int, Meta(ge=50, le=90, description="a whole number from 50 to 90")] = 75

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
    def offers_side_bets(self) -> bool:
        return self.side_bets and self.betting

    @property
    def further_moves(self) -> list[MoveName]:
        """Those that it has beside Hit and Stand."""
        offers = {"double": self.offers_double, "split": self.split, "surrender": self.offers_surrender}
        return [move for move in MOVES if offers.get(move)]

    @property
    def most_hands(self) -> int:
        """So that the cards cannot run out: a deck holds 340 points, a guest's hand 30 at most, the house's 26."""
        return (340 * self.decks - 26) // 30

    @property
    def spare_spots(self) -> int:
        """How many spots beyond their first all guests together may play. Every seat is sure of one."""
        return self.most_hands - self.seats

    def may_double(self, total: int, soft: bool, after_split: bool) -> bool:
        """For a hand of two cards, chips aside."""
        if not self.offers_double or (after_split and not self.double_after_split):
            return False
        return self.double_on == "any" or (not soft and total in _HARD_DOUBLES[self.double_on])

    def may_split(self, hands: int, split_aces: bool = False) -> bool:
        """For a pair, chips aside, when its spot holds so many `hands`. `split_aces` are aces from a split."""
        return self.split and hands < self.split_hands and (self.resplit_aces or not split_aces)

    def may_draw(self, split_aces: bool) -> bool:
        """To hit or double. A split ace gets its second card, and no more."""
        return not split_aces

    def may_insure(self, up: Card) -> bool:
        """Chips aside, against the house's first card."""
        return self.offers_insurance and POINTS[up] == 1

    def insurance_stake(self, opening_stakes: int) -> int:
        return opening_stakes // 2

    def insurance_pays(self, house_has_blackjack: bool) -> int:
        """In chips for each chip staked."""
        return 2 if house_has_blackjack else -1

    def may_surrender(self, after_split: bool) -> bool:
        """For a hand of two cards."""
        return self.offers_surrender and not after_split

    def house_draws(self, total: int, soft: bool) -> bool:
        return total < HOUSE_STANDS_ON or (total == HOUSE_STANDS_ON and soft and self.hit_soft_17)

    def pays(self, outcome: Outcome) -> int:
        """In tenths of a chip for each chip staked."""
        return _BLACKJACK_TENTHS_PER_CHIP[self.blackjack_pays] if outcome == "blackjack" else _TENTHS_PER_CHIP[outcome]

    def minimum(self, match_played: int) -> int:
        """The least bet after so many rounds of a match. The end of its last round raises nothing."""
        if not self.raise_every:
            return self.min_bet
        counted = min(match_played, self.match_rounds - 1) if self.match_rounds else match_played
        raises = min(counted // self.raise_every, self.max_bet.bit_length())
        return min(self.min_bet << raises, self.max_bet)

    def rounds_until_raise(self, match_played: int) -> int | None:
        """The rounds still to be played at this minimum, or None if it will not rise in this match."""
        if not (self.raise_every and self.betting):
            return None
        rounds = self.raise_every - match_played % self.raise_every
        return rounds if self.minimum(match_played + rounds) > self.minimum(match_played) else None

    def refills_before_deal(self, left: int, size: int) -> bool:
        """For a shoe of `size` cards, of which the last round has left so many."""
        is_past_cut_card = left * 100 < (100 - self.penetration) * size
        return self.reshuffle == "every_round" or (self.reshuffle == "cut_card" and is_past_cut_card)

    def shares_shoe_with(self, earlier: "Rules") -> bool:
        return (self.decks, self.reshuffle, self.penetration) == (earlier.decks, earlier.reshuffle, earlier.penetration)


_CASINO = Rules(
    decks=6,
    reshuffle="cut_card",
    face_up=True,
    blackjack_pays="3:2",
    double=True,
    split=True,
    insurance=True,
    surrender=True,
)
PRESETS = {
    "classic": Rules(),
    "casino": _CASINO,
    "vegas_strip": structs.replace(_CASINO, decks=4, surrender=False),
    "downtown": structs.replace(_CASINO, decks=2, hit_soft_17=True, surrender=False),
    "atlantic_city": structs.replace(_CASINO, decks=8),
    "european": structs.replace(_CASINO, hole_card=False, double_on="9-11", surrender=False),
}
FIELD_TYPES = {field.name: field.type for field in structs.fields(Rules)}
CHANGEABLE = ("turn_seconds", "all_at_once", "hints", "talk")
# What a strategy depends on, and so what the trainer and a challenge let a guest choose.
STRATEGY_FIELDS = (
    "decks", "blackjack_pays", "hit_soft_17", "hole_card", "double", "double_on", "double_after_split", "split",
    "split_hands", "resplit_aces", "insurance", "surrender",
)  # fmt: skip
SET_BY_PRESET = ("decks", "reshuffle", "penetration", "face_up", *STRATEGY_FIELDS[1:])

_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)


class RuleRefusal(Invalid):
    """Its sentence names fields as the API does. A form shows `for_form`, at `field`."""

    def __init__(self, for_api: Sentence, field: str, for_form: Sentence) -> None:
        super().__init__(for_api)
        self.field = field
        self.for_form = for_form


def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise Invalid(sentence("Choose the preset %(presets)s.", presets=Choices(tuple(PRESETS))))
    return PRESETS[name]


def preset_of(rules: Rules) -> str | None:
    """The preset that plays the cards in the same way, whatever the stakes, seats and clock."""
    for name, known in PRESETS.items():
        if all(getattr(rules, field) == getattr(known, field) for field in SET_BY_PRESET):
            return name
    return None


def options(field: str) -> tuple[str, ...]:
    """The words that a field may hold. A number or a switch has none."""
    return get_args(get_args(FIELD_TYPES[field])[0])


def bounds(field: str) -> tuple[int, int]:
    """The least and the most that a numeric field may hold."""
    meta = get_args(FIELD_TYPES[field])[1]
    return meta.ge, meta.le


def changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    result = structs.replace(rules, **{field: _checked(field, value) for field, value in changes.items()})
    if result.turn_seconds == 1:
        raise _refusal("turn_seconds")
    if result.min_bet > result.max_bet:
        raise RuleRefusal(
            sentence("The minimum bet is above the maximum. Lower min_bet or raise max_bet."),
            "min_bet",
            sentence("The minimum bet is above the maximum. Lower it, or raise the maximum bet."),
        )
    if result.min_bet > result.starting_chips:
        raise RuleRefusal(
            sentence("The starting chips don't cover the minimum bet. Lower min_bet or raise starting_chips."),
            "starting_chips",
            sentence("The starting chips don't cover the minimum bet. Raise them, or lower the minimum bet."),
        )
    return result


def from_text(fields: Mapping[str, str]) -> dict[str, object]:
    """Reads rule fields from a form or a query. What it cannot read, `changed` refuses."""
    return {field: _read(field, text) for field, text in fields.items()}


def _read(field: str, text: str) -> object:
    word = parsing.plain(text).lower()
    if FIELD_TYPES.get(field) is Switch:
        return _SWITCH_WORDS.get(word, word)
    if field in FIELD_TYPES and options(field):
        return word
    number = parsing.whole_number(text)
    return word if number is None else number


def _checked(field: str, value: object) -> Any:
    if field not in FIELD_TYPES:
        known = ", ".join(FIELD_TYPES)
        raise Invalid(
            sentence("There is no rule called %(name)s. The rules are %(rules)s.", name=repr(field[:40]), rules=known)
        )
    try:
        return msgspec.convert(value, FIELD_TYPES[field])
    except (msgspec.ValidationError, UnicodeError):
        raise _refusal(field) from None


def _refusal(field: str) -> RuleRefusal:
    if words := ("true", "false") if FIELD_TYPES[field] is Switch else options(field):
        for_api = sentence("Set %(field)s to %(values)s.", field=field, values=Choices(words))
        return RuleRefusal(for_api, field, sentence("Choose one of the options that are offered."))
    if field == "turn_seconds":
        for_api = sentence("Set turn_seconds to 2 to 600 seconds, or 0 for no clock.")
        return RuleRefusal(for_api, field, sentence("Set the clock to 2 to 600 seconds, or 0 for no clock."))
    least, most = bounds(field)
    for_api = sentence(
        "Set %(field)s to a whole number from %(least)s to %(most)s.", field=field, least=least, most=most
    )
    return RuleRefusal(for_api, field, _range_for_form(field, least=least, most=most))


def _range_for_form(field: str, **limits: int) -> Sentence:
    return {
        "decks": sentence("Choose from %(least)s to %(most)s decks.", **limits),
        "seats": sentence("Choose from %(least)s to %(most)s seats.", **limits),
        "spots": sentence("Let a guest play %(least)s to %(most)s hands at once.", **limits),
        "penetration": sentence("Deal %(least)s to %(most)s percent of the shoe before the cut card.", **limits),
        "split_hands": sentence("Let guests split into %(least)s to %(most)s hands.", **limits),
        "starting_chips": sentence("Set the starting chips to a whole number from %(least)s to %(most)s.", **limits),
        "min_bet": sentence("Set the minimum bet to a whole number from %(least)s to %(most)s.", **limits),
        "max_bet": sentence("Set the maximum bet to a whole number from %(least)s to %(most)s.", **limits),
        "match_rounds": sentence("Set the match length to at most %(most)s rounds, or 0 for no end.", **limits),
        "match_minutes": sentence("Set the time limit to at most %(most)s minutes, or 0 for none.", **limits),
        "raise_every": sentence("Raise the minimum after at most %(most)s rounds, or 0 for never.", **limits),
    }[field]
