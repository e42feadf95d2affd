"""A season is a run of a table's kept matches. Closing one only marks its last match, so play goes on as it was."""

from msgspec.structs import replace

from blackjack.game.table.state import Table

MOST_SEASONS = 1000  # their ends are part of the state that each move stores


def open_season(table: Table) -> int:
    """Its number, from 1."""
    return len(table.season_ends) + 1


def matches_of(table: Table, season: int) -> range:
    ends = (0, *table.season_ends, table.matches_played)
    return range(ends[season - 1] + 1, ends[season] + 1)


def has_a_match(table: Table) -> bool:
    return bool(matches_of(table, open_season(table)))


def close(table: Table) -> Table:
    return replace(table, season_ends=(*table.season_ends, table.matches_played))
