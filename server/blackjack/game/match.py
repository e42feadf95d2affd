"""Matches: who won, and starting again."""

from msgspec.structs import replace

from blackjack.game.chips import CHIP, Chips, to_chips
from blackjack.game.table import Member, Table
from blackjack.game.value import Value


class Place(Value, frozen=True):
    place: int
    guest: str
    label: str
    score: Chips  # chips won in the match, or wins at a table without betting


def ranking(table: Table) -> tuple[Place, ...]:
    """Those who played at least half the match's rounds, best first. Ties share a place."""
    counted = [member for member in table.members() if member.match_rounds * 2 >= max(table.match_played, 1)]
    counted.sort(key=lambda member: (-member.match_score, member.label))
    scores = [member.match_score for member in counted]
    return tuple(
        Place(scores.index(member.match_score) + 1, member.guest, member.label, to_chips(member.match_score))
        for member in counted
    )


def finish(table: Table) -> Table:
    seats = {guest: replace(seat, bet=None, seed="") for guest, seat in table.seats.items()}
    return replace(table, seats=seats, finished=True, paused=False)


def rematch(table: Table) -> Table:
    def afresh(member: Member) -> Member:
        return replace(member, chips=table.rules.starting_chips * CHIP, match_rounds=0, match_score=0)

    return replace(
        table,
        seats={guest: replace(seat, member=afresh(seat.member)) for guest, seat in table.seats.items()},
        absent={guest: afresh(member) for guest, member in table.absent.items()},
        finished=False,
        match_played=0,
    )
