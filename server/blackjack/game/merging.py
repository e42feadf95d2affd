"""Making two members of a table one."""

from typing import NamedTuple

from msgspec.structs import replace

from blackjack.game.chips import CHIP
from blackjack.game.table import Member, Table, without

REASSIGNMENTS_KEPT = 20


class Overlap(NamedTuple):
    """What two members both have, and what counts once when they are made one. Only the table's history knows it."""

    rounds: int = 0
    wins: int = 0
    match_rounds: int = 0
    match_wins: int = 0
    matches: int = 0
    matches_won: int = 0


NO_OVERLAP = Overlap()


def merged(table: Table, old: Member, new: Member, overlap: Overlap) -> Member:
    """The newcomer's own starting chips go back, and what they won or lost since stays."""
    scored_twice = 0 if table.rules.betting else overlap.match_wins * CHIP
    member = replace(
        new,
        label=old.label if old.name == new.name else new.label,
        chips=old.chips + new.chips - table.rules.starting_chips * CHIP,
        rounds=min(old.rounds + new.rounds - overlap.rounds, table.rounds_played),
        wins=old.wins + new.wins - overlap.wins,
        net=old.net + new.net,
        rebuys=old.rebuys + new.rebuys,
        match_rounds=min(old.match_rounds + new.match_rounds - overlap.match_rounds, table.match_played),
        match_score=old.match_score + new.match_score - scored_twice,
        matches=min(old.matches + new.matches - overlap.matches, table.matches_played),
        matches_won=min(old.matches_won + new.matches_won - overlap.matches_won, table.matches_played),
        colour=old.colour,
        picture=old.picture,
    )
    if member.chips >= 0:
        return member
    return member.with_rebuys(1, table.rules) if table.rules.rebuys else replace(member, chips=0)


def handed_on(table: Table, old: str, new: Member) -> Table:
    """The table without the member `old`, whose last hands and place on the podium are now those of `new`."""
    earlier = [(was, new.guest if now == old else now) for was, now in table.reassigned.items() if was != new.guest]
    return replace(
        table.with_talk_edited(),
        seats=without(table.seats, old),
        absent=without(table.absent, old),
        round=table.round and table.round.with_guest_as(old, new.guest, new.name),
        podium=table.podium and tuple(replace(p, guest=new.guest) if p.guest == old else p for p in table.podium),
        claims=tuple(claim for claim in table.claims if claim.old != old and claim.guest != new.guest),
        reassigned=dict([*earlier, (old, new.guest)][-REASSIGNMENTS_KEPT:]),
    )
