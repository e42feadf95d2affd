"""What two members of a table have in common, so that making them one counts it once."""

from sqlalchemy import Connection, select

from blackjack.game.reassigning import Overlap
from blackjack.game.table import Table
from blackjack.store import format
from blackjack.store.corrections import Corrections
from blackjack.store.jobs import BATCH
from blackjack.store.schema import matches, rounds


def overlap_of(connection: Connection, table: Table, old: str, new: str) -> Overlap:
    corrections = Corrections(connection, table.code)
    both = {old, new}
    together = _played_together(corrections, table, old, new)
    won = []
    for start in range(0, len(together), BATCH):
        query = select(rounds.c.number, rounds.c.results).filter_by(code=table.code)
        for number, text in connection.execute(query.where(rounds.c.number.in_(together[start : start + BATCH]))):
            results = format.read_results(corrections.moved(number, text))
            if both <= {result.guest for result in results if result.won}:
                won.append(number)
    podiums = 0
    titles = 0
    for row in connection.execute(select(matches).filter_by(code=table.code)):
        if old in (podium := corrections.moved(row.last_round, row.podium)) and new in podium:
            match = format.match_from(table, row, podium)
            podiums += 1
            titles += match.is_title and both <= {place.guest for place in match.winners}
    return Overlap(
        rounds=len(together),
        wins=len(won),
        match_rounds=sum(number >= table.match_first_round for number in together),
        match_wins=sum(number >= table.match_first_round for number in won),
        matches=podiums,
        matches_won=titles,
    )


def _played_together(corrections: Corrections, table: Table, old: str, new: str) -> list[int]:
    newcomers = corrections.played(new, 1, table.rounds_played)
    if not newcomers:
        return []
    return sorted(set(newcomers).intersection(corrections.played(old, newcomers[0], newcomers[-1])))
