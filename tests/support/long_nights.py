"""Long histories, stored before a server starts, and looking for text in all that a database holds."""

import asyncio
from pathlib import Path

from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import open_table
from blackjack.store.guests.guests import new_token
from tests.store.store import change_by, moment, opened_store
from tests.support.api import Guest
from tests.support.databases import every_row, is_postgres, sql
from tests.support.programs import eventually, in_a_thread

RULES = Rules(turn_seconds=0, starting_chips=1_000_000)


def long_night(database, names, rounds, codes=("N1GHT001",)):
    """Gives the guests at the first table, to be taken to a server with `via`. The first of them is the host."""

    async def play():
        with opened_store(str(database)) as store:
            tokens = [new_token() for _ in names]
            ids = [await store.guests.register(token, name) for token, name in zip(tokens, names, strict=True)]
            for code in codes:
                table = open_table(code, f"{names[0]}'s table", ids[0], RULES, moment(0))
                for guest, name in zip(ids, names, strict=True):
                    table = change_by(table, guest, "sit", text=name).state
                await store.rooms.create(table)
                await store.play_at_once(table, rounds)
        return [Guest(None, guest, token, codes[0]) for guest, token in zip(ids, tokens, strict=True)]

    return in_a_thread(asyncio.run, play())


def jobs_are_done(database):
    return eventually(lambda: not sql(database, "SELECT kind FROM jobs"), 60)


def holds(database, text):
    """On SQLite, anywhere in the bytes of the file or its log."""
    if is_postgres(database):
        return text in str(every_row(database))
    return any(
        text.encode() in file.read_bytes() for file in (Path(database), Path(f"{database}-wal")) if file.exists()
    )
