"""What a tournament learns from the tables of its stage: scores, progress, and who has walked off."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.table.state import Table
from blackjack.tournament import entrants
from blackjack.tournament.state import Seating, Tournament


def with_results(tournament: Tournament, tables: Mapping[str, Table]) -> Tournament:
    seatings = [(seating, tables[seating.code]) for seating in tournament.stage_seatings]
    tournament = _with_scores(tournament, [table for _, table in seatings])
    for seating, table in seatings:
        if (seating.rounds_played, seating.finished) != (table.rounds_played, table.finished):
            progress = replace(seating, rounds_played=table.rounds_played, finished=table.finished)
            tournament = tournament.with_seating(progress)
    for seating, table in seatings:
        for id_ in _leavers(seating, table):
            tournament = entrants.leave(tournament, tournament.roster[id_])
    return tournament


def _with_scores(tournament: Tournament, tables: list[Table]) -> Tournament:
    stage = tournament.stage
    scores: Counter[str] = Counter()
    rounds: Counter[str] = Counter()
    bettors = set()
    lowest = 0
    for table in tables:
        for player in table.players():
            member = tournament.roster[player.member].id
            scores[member] += player.match_score
            rounds[member] += player.match_rounds
            lowest = min(lowest, player.match_score)
            if player.member not in table.idle:
                bettors.add(member)
    scored = {
        member: replace(
            entrant,
            scores={**entrant.scores, stage: scores[member]},
            idle_in=tuple(one for one in entrant.idle_in if one != stage or member not in bettors),
            has_bet=entrant.has_bet or member in bettors,
            rounds=rounds[member] if tournament.open_floor else 0,
        )
        for member, entrant in tournament.entrants.items()
        if member in scores
    }
    tournament = replace(tournament, entrants=tournament.entrants | scored)
    return tournament if tournament.in_last_stage else replace(tournament, lowest={**tournament.lowest, stage: lowest})


def _leavers(seating: Seating, table: Table) -> list[str]:
    on_their_way = seating.arrivals[table.arrivals :]
    expected = [id_ for id_ in seating.staying if id_ not in on_their_way]
    return [id_ for id_ in expected if id_ not in table.seats or table.seats[id_].leaving]
