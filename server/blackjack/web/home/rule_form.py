"""A table's rules as a form: what its fields show, and the rules that were chosen. `rule_form.html` draws it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from msgspec import structs

from blackjack.game.rules import rules
from blackjack.game.rules.rules import FIELD_TYPES, PRESETS, SET_BY_PRESET, RuleRefusal, Rules, Switch
from blackjack.text.refusals import Invalid, Refusal

GROUPS = {
    "table": ("match_rounds", "match_minutes", "turn_seconds", "all_at_once", "hints", "talk", "seats", "spots"),
    "chips": ("betting", "starting_chips", "min_bet", "max_bet", "raise_every", "rebuys", "side_bets"),
    "cards": ("decks", "reshuffle", "penetration", "face_up", "blackjack_pays", "hit_soft_17", "hole_card"),
    "moves": (
        *("double", "double_on", "double_after_split"),
        *("split", "split_hands", "resplit_aces"),
        *("insurance", "surrender"),
    ),
}
CLASSIC = PRESETS["classic"]


@dataclass(frozen=True)
class RuleForm:
    start: Rules
    preset: str  # "" for card rules that are no preset's
    values: Mapping[str, str]  # every field, as typed

    @classmethod
    def read(cls, posted: Mapping[str, str], start: Rules = CLASSIC) -> "RuleForm":
        """The chosen preset over `start`, and over both the fields that differ from what the form showed.

        Without a script, choosing another preset leaves the fields as they were, so `shown_preset` tells them apart.
        """
        preset = _preset_in(posted, "preset", rules.preset_of(start) or "")
        shown = _with_preset(start, _preset_in(posted, "shown_preset", preset))
        edits = {field: posted[field] for field in FIELD_TYPES if posted.get(field, shown[field]) != shown[field]}
        return cls(start, preset, _with_preset(start, preset) | edits)

    def rules(self) -> Rules:
        """Refuses in the form's own words."""
        try:
            return self._checked()
        except RuleRefusal as refusal:
            raise in_form_words(refusal) from None

    def changes(self, fields: Collection[str] = FIELD_TYPES) -> dict[str, object]:
        """Those of `fields` that differ from `start`, as an action takes them."""
        chosen = structs.asdict(self.rules())
        return {field: chosen[field] for field in fields if chosen[field] != getattr(self.start, field)}

    @property
    def edits(self) -> dict[str, str]:
        """The fields that differ from the preset. With `preset`, they make the shortest query for these rules."""
        plain = _with_preset(self.start, self.preset)
        return {field: text for field, text in self.values.items() if text != plain[field]}

    @property
    def faulty(self) -> str | None:
        try:
            self._checked()
        except RuleRefusal as refusal:
            return refusal.field
        return None

    @property
    def starts_custom(self) -> bool:
        return rules.preset_of(self.start) is None

    def set_by(self, preset: str) -> dict[str, str]:
        values = _with_preset(self.start, preset)
        return {field: values[field] for field in SET_BY_PRESET}

    def groups(self, only: Collection[str] | None = None, without: Collection[str] = ()) -> dict[str, list[str]]:
        wanted = set(FIELD_TYPES if only is None else only) - set(without)
        groups = {group: [field for field in fields if field in wanted] for group, fields in GROUPS.items()}
        return {group: fields for group, fields in groups.items() if fields}

    def options(self, field: str) -> tuple[str, ...]:
        return rules.options(field)

    def is_switch(self, field: str) -> bool:
        return FIELD_TYPES[field] is Switch

    def is_on(self, field: str) -> bool:
        return rules.from_text({field: self.values[field]})[field] is True

    def _checked(self) -> Rules:
        return rules.changed(self.start, rules.from_text(self.values))


def in_form_words(refusal: Refusal) -> Refusal:
    """For a refusal that the game itself raised. The API's sentence names fields that a form labels otherwise."""
    return Invalid(refusal.for_form) if isinstance(refusal, RuleRefusal) else refusal


def _preset_in(posted: Mapping[str, str], field: str, otherwise: str) -> str:
    return posted[field] if posted.get(field) in ("", *PRESETS) else otherwise


def _with_preset(start: Rules, preset: str) -> dict[str, str]:
    source = PRESETS.get(preset, start)
    return {field: str(getattr(source if field in SET_BY_PRESET else start, field)).lower() for field in FIELD_TYPES}
