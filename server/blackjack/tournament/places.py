"""Who is ahead, and which team."""

from fractions import Fraction
from typing import NamedTuple

from blackjack.tournament.state import Entrant, Tournament
from blackjack.tournament.terms import ROUNDS_FOR_A_PLACE


class Ranked(NamedTuple):
    place: int
    entrant: Entrant
    placed: bool  # otherwise they stand last for now, and get no place if it stays so
    heats: int
    final: int | None
    final_table: int | None

    @property
    def total(self) -> int:
        return self.heats + (self.final or 0)


def stage_score(tournament: Tournament, entrant: Entrant, stage: int) -> int | None:
    own = entrant.scores.get(stage)
    return own if entrant.bet_in(stage) else tournament.lowest.get(stage, own)


def heat_score(tournament: Tournament, entrant: Entrant) -> int:
    return sum(stage_score(tournament, entrant, stage) or 0 for stage in range(1, tournament.stages))


def ranking(tournament: Tournament) -> list[Ranked]:
    """Best first. Ties share a place, and stay in the order of their arrival."""
    has_final = tournament.in_last_stage and not tournament.open_floor
    finals = tournament.stage_seatings if has_final else []
    tables = {tournament.roster[id_].id: number for number, table in enumerate(finals, 1) for id_ in table.staying}
    under_way = {number for number, table in enumerate(finals, 1) if table.rounds_played or table.finished}

    def unranked(entrant: Entrant) -> Ranked:
        placed = entrant.rounds >= ROUNDS_FOR_A_PLACE if tournament.open_floor else entrant.has_bet
        final = entrant.scores.get(tournament.stages, 0) if tournament.in_last_stage else None
        return Ranked(0, entrant, placed, heat_score(tournament, entrant), final, tables.get(entrant.member))

    def merit(one: Ranked) -> tuple[int, ...]:
        if not one.entrant.has_bet:
            return ()
        sat_it_out = one.final_table in under_way and not one.entrant.bet_in(tournament.stages)
        return one.placed, not sat_it_out, -(one.final_table or len(finals)), one.final or 0, one.heats

    everyone = [unranked(entrant) for entrant in tournament.entrants.values() if entrant.present or entrant.keeps_place]
    is_on = tournament.phase != "finished"
    listed = [one for one in everyone if one.placed or (one.entrant.present and is_on)]
    places: dict[tuple[int, ...], int] = {}
    return [
        one._replace(place=places.setdefault(merit(one), position))
        for position, one in enumerate(sorted(listed, key=merit, reverse=True), 1)
    ]


def team_ranking(teams: int, ranked: list[Ranked]) -> list[tuple[int | None, Fraction | None]]:
    """Each team's place and score, in the order of the teams."""
    scores = [[one.total for one in ranked if one.placed and one.entrant.team == team] for team in range(teams)]
    means = [Fraction(sum(own), len(own)) if own else None for own in scores]
    best_first = sorted((mean for mean in means if mean is not None), reverse=True)
    return [(None if mean is None else best_first.index(mean) + 1, mean) for mean in means]
