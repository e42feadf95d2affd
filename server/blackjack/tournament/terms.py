"""What the host of a tournament may choose, and how long that takes."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from blackjack.game.rules import rules
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

Phase = Literal["lobby", "playing", "break", "finished"]

MOST_ENTRANTS = 100
OPEN_FLOOR = 0  # as a number of heats
DEFAULT_HEATS = 2
MOST_HEATS = 5
MOST_TEAMS = 8
ABOUT_LENGTH = 500
TEAM_NAME_LENGTH = 40
ROUNDS_FOR_A_PLACE = 5  # on an open floor
BREAK_SECONDS = 30
# A guess for a table of people who bet and play at once, with the default clock.
ROUND_SECONDS = 30

_IN_HEATS = {"all_at_once": True, "match_rounds": 10, "min_bet": 25, "raise_every": 4, "rebuys": False}
_ON_AN_OPEN_FLOOR = {"all_at_once": True, "match_minutes": 30, "min_bet": 25}


def usual_rules(heats: int, preset: str | None = None) -> Rules:
    cards = rules.preset("casino" if preset is None else preset)
    return rules.changed(cards, _ON_AN_OPEN_FLOOR if heats == OPEN_FLOOR else _IN_HEATS)


class Terms(Value, frozen=True):
    name: str = ""
    about: str = ""
    starts_at: float | None = None
    heats: int = DEFAULT_HEATS
    rules: Rules = usual_rules(DEFAULT_HEATS)
    teams: tuple[str, ...] = ()


class Changes(Value, frozen=True, forbid_unknown_fields=True):
    """As they were typed. What is left out stays."""

    name: str | None = None
    about: str | UnsetType | None = UNSET
    starts_at: str | UnsetType | None = UNSET
    heats: int | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    teams: list[str] | None = None


_USUAL = Terms()


def chosen(changes: Changes, terms: Terms = _USUAL) -> Terms:
    if changes.name is not None:
        terms = replace(terms, name=parsing.table_name(changes.name))
    if changes.about is not UNSET:
        terms = replace(terms, about=_about(changes.about or ""))
    if changes.starts_at is not UNSET:
        terms = replace(terms, starts_at=parsing.moment(changes.starts_at) if changes.starts_at else None)
    if changes.teams is not None:
        terms = replace(terms, teams=_teams(changes.teams))
    heats = terms.heats if changes.heats is None else changes.heats
    if not 0 <= heats <= MOST_HEATS:
        raise Invalid(sentence("Choose 1 to %(most)s heats, or 0 for an open floor.", most=MOST_HEATS))
    is_reset = changes.preset is not None or (heats == OPEN_FLOOR) != (terms.heats == OPEN_FLOOR)
    start = usual_rules(heats, changes.preset) if is_reset else terms.rules
    return replace(terms, heats=heats, rules=_checked(rules.changed(start, changes.rules or {}), heats))


def estimated_minutes(stages: int, rounds: int) -> int:
    return max(1, round((stages * rounds * ROUND_SECONDS + (stages - 1) * BREAK_SECONDS) / 60))


def _checked(wanted: Rules, heats: int) -> Rules:
    if not wanted.betting:
        raise Invalid(sentence("A tournament is played for chips. Leave betting on."))
    if not wanted.turn_seconds:
        raise Invalid(sentence("A tournament needs a clock, so that nobody can hold it up. Choose 2 to 600 seconds."))
    if wanted.seats < 2:
        raise Invalid(sentence("A tournament's tables need at least two seats. Choose 2 to 7."))
    return _for_an_open_floor(wanted) if heats == OPEN_FLOOR else _for_heats(wanted)


def _for_an_open_floor(wanted: Rules) -> Rules:
    if not wanted.match_minutes:
        raise Invalid(sentence("An open floor ends by the clock. Choose 1 to 600 minutes."))
    if wanted.match_rounds:
        raise Invalid(
            sentence("An open floor ends by the clock, and not after a number of rounds. Leave the rounds at 0.")
        )
    return wanted


def _for_heats(wanted: Rules) -> Rules:
    if not wanted.match_rounds:
        raise Invalid(sentence("Each stage of a tournament needs an end. Choose 1 to 1000 rounds."))
    if wanted.match_minutes:
        raise Invalid(sentence("Heats end after a number of rounds. To end by the clock, choose an open floor."))
    if wanted.rebuys:
        raise Invalid(sentence("Heats have no rebuys. Turn them off, or choose an open floor."))
    return wanted


def _about(text: str) -> str:
    about = parsing.paragraphs(text)
    if len(about) > ABOUT_LENGTH:
        raise Invalid(
            sentence(
                "A description can have up to %(most)s characters, and this has %(length)s. Shorten it.",
                most=ABOUT_LENGTH,
                length=len(about),
            )
        )
    return about


def _teams(typed: Sequence[str]) -> tuple[str, ...]:
    if len(typed) == 1 or len(typed) > MOST_TEAMS:
        raise Invalid(sentence("Name 2 to %(most)s teams, or none.", most=MOST_TEAMS))
    names = tuple(parsing.table_name(name, TEAM_NAME_LENGTH) for name in typed)
    if not all(names) or len(set(map(parsing.likeness, names))) < len(names):
        raise Invalid(sentence("Give each team a name of its own."))
    return names
