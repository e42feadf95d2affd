"""A guest's own table: one seat, no name needed, and rules that they may change between any two rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.room.commands import Profile
from blackjack.game.room.state import Moment
from blackjack.game.rules.names import NAMELESS_GUEST
from blackjack.game.rules.rules import PRESETS
from blackjack.game.table import match, seating
from blackjack.game.table.state import Table, open_table

RULES = replace(PRESETS["casino"], seats=1, turn_seconds=0, hints=True, spots=3)


def opened(code: str, guest: str, profile: Profile, moment: Moment) -> Table:
    """With its guest seated."""
    table = replace(open_table(code, "", guest, RULES, moment, profile.name), own=True)
    member = table.roster[table.opener]
    return seating.sit(table, replace(member, label=member.label or str(NAMELESS_GUEST)), profile.picture)


def with_rules(table: Table, changes: Mapping[str, object]) -> Table:
    """The chips stay. A new length or rising minimum counts from now, or a week's rounds would use it up at once.

    The match also counts from now when betting is turned on or off, since its score can't add hands to chips.
    """
    changed = match.with_rules(table, changes)
    old, new = table.rules, changed.rules
    terms = {(rules.match_rounds, rules.match_minutes, rules.raise_every, rules.betting) for rules in (old, new)}
    if table.finished or len(terms) == 1:
        return changed
    for player in table.players():
        changed = changed.with_player(replace(player, match_rounds=0, match_score=0))
    return replace(changed, match_played=0, timer=None)
