"""Who is ahead."""

from typing import NamedTuple

from blackjack.tournament.state import Entrant, Tournament


class Ranked(NamedTuple):
    place: int
    entrant: Entrant
    heats: int
    final: int | None


def heat_score(tournament: Tournament, entrant: Entrant) -> int:
    return sum(score for stage, score in entrant.scores.items() if stage < tournament.stages)


def ranking(tournament: Tournament) -> list[Ranked]:
    """The present entrants, best first. Ties share a place, and stay in the order of their arrival."""
    in_final = tournament.final_has_begun
    seatings = tournament.stage_seatings if in_final else []
    tables = {tournament.roster[id_].id: rank for rank, table in enumerate(seatings) for id_ in table.staying}

    def merit(entrant: Entrant) -> tuple[int, int, int]:
        final = entrant.scores.get(tournament.stages, 0)
        return -tables.get(entrant.member, 0), final, heat_score(tournament, entrant)

    merits = {entrant.member: merit(entrant) for entrant in tournament.present}
    best_first = sorted(tournament.present, key=lambda entrant: merits[entrant.member], reverse=True)
    places: dict[tuple[int, int, int], int] = {}
    ranked = []
    for position, entrant in enumerate(best_first, 1):
        _, final, heats = own = merits[entrant.member]
        ranked.append(Ranked(places.setdefault(own, position), entrant, heats, final if in_final else None))
    return ranked
