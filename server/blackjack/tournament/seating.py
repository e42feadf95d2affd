"""Who sits where in a stage. All chance comes from the secret that is passed in."""

import hashlib
from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from blackjack.game.room.state import code_from
from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import Table
from blackjack.tournament.places import heat_score
from blackjack.tournament.state import Entrant, Seating, Tournament


def table_sizes(guests: int, seats: int) -> list[int]:
    """The fewest tables that hold them. Sizes differ by one at most, and the earlier tables are the larger."""
    tables = -(-guests // seats)
    return [guests // tables + (table < guests % tables) for table in range(tables)]


def opening_sizes(guests: int, rules: Rules) -> list[int]:
    """An open floor starts with a spare seat at each table."""
    return table_sizes(guests, rules.seats - 1 if rules.match_minutes else rules.seats)


def seat_stage(tournament: Tournament, secret: str) -> Tournament:
    """For the stage that has just begun."""
    in_order = sorted(tournament.present, key=lambda entrant: _lot(secret, entrant.member))
    if tournament.in_last_stage:
        in_order.sort(key=lambda entrant: (not entrant.has_bet, -heat_score(tournament, entrant)))
    waiting = (entrant.member for entrant in in_order)
    seatings = [
        Seating(code_from(secret, f"table {number}"), tournament.stage, tuple(islice(waiting, size)))
        for number, size in enumerate(opening_sizes(len(in_order), tournament.rules))
    ]
    seated = {entrant.member: _in_this_stage(tournament, entrant) for entrant in in_order}
    return replace(tournament, seatings=(*tournament.seatings, *seatings), entrants=tournament.entrants | seated)


def seat_latecomers(tournament: Tournament, tables: Mapping[str, Table], secret: str) -> Tournament:
    """Whoever finds no seat in a heat waits for the next stage."""
    for entrant in [entrant for entrant in tournament.present if entrant.wants_seat]:
        tournament = tournament.with_entrant(replace(entrant, wants_seat=False))
        if not (tournament.closing or tournament.seats_of(tournament.roster[entrant.member])):
            tournament = _seat_latecomer(tournament, tables, entrant, secret)
    return tournament


def _seat_latecomer(tournament: Tournament, tables: Mapping[str, Table], entrant: Entrant, secret: str) -> Tournament:
    member = entrant.member
    open_ = [one for one in tournament.stage_seatings if _takes(tournament.rules, one, tables.get(one.code), member)]
    if seating := min(open_, key=lambda one: (member not in one.members, len(one.staying)), default=None):
        members = tuple(dict.fromkeys([*seating.members, member]))
        gone = tuple(id_ for id_ in seating.gone if id_ != member)
        tournament = tournament.with_seating(
            replace(seating, members=members, gone=gone, arrivals=(*seating.arrivals, member))
        )
    elif tournament.open_floor:
        seating = Seating(code_from(secret, f"table {len(tournament.seatings)}"), tournament.stage, (member,))
        tournament = replace(tournament, seatings=(*tournament.seatings, seating))
    return tournament.with_entrant(_in_this_stage(tournament, entrant)) if seating else tournament


def _takes(rules: Rules, seating: Seating, table: Table | None, member: str) -> bool:
    """Without a table, it is only now being opened. One who is leaving holds a seat until their round ends."""
    if len({*seating.staying, *(table.seats if table else ()), member}) > rules.seats or seating.finished:
        return False
    dealt = table.match_played + bool(table.live_round) if table else 0
    return not rules.match_rounds or dealt * 2 <= rules.match_rounds


def _in_this_stage(tournament: Tournament, entrant: Entrant) -> Entrant:
    entrant = replace(entrant, wants_seat=False)
    if tournament.stage in entrant.scores:
        return entrant
    return replace(
        entrant, scores={**entrant.scores, tournament.stage: 0}, idle_in=(*entrant.idle_in, tournament.stage)
    )


def _lot(secret: str, subject: str) -> bytes:
    return hashlib.sha256(f"{secret}:{subject}".encode()).digest()
