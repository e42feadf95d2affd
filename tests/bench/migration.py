"""Upgrading 100,000 rounds of format 2, on each engine: `python -m tests.bench.migration`.

Each round has five guests. Half are at one table with a reassignment pending, and the rest at 1,000 small ones.
"""

import json
import tempfile
import time
from pathlib import Path

from sqlalchemy import MetaData, insert, select

from blackjack.store.db import engines
from tests.store.dumps import connected, restore
from tests.support.databases import sql
from tests.support.postgres import Postgres

LENGTHS = [50_000, *[50] * 1000]
HARD = json.loads((Path(__file__).parents[1] / "store/format_2_hard.json").read_text(encoding="utf-8"))


def fill(database, folder):
    """With copies of one table and of its first round."""
    restore("format_2_hard.sql", database, folder)
    with connected(database) as connection:
        schema = MetaData()
        schema.reflect(connection)
        tables = schema.tables
        model = {
            name: connection.execute(select(tables[name]).filter_by(code=HARD["codes"]["many"])).mappings().all()
            for name in ("tables", "members", "messages", "rounds", "plays")
        }
        for nth, length in enumerate(LENGTHS):
            for name, rows in model.items():
                copies = [{**row, "code": f"C0PY{nth:04}"} for row in rows]
                if name in ("rounds", "plays"):
                    copies = [{**row, "number": number} for number in range(1, length + 1) for row in copies]
                connection.execute(insert(tables[name]), copies)
        move = {"type": "reassign", "old": HARD["guests"]["ann"], "new": HARD["guests"]["bo2"], "last": LENGTHS[0]}
        job = {"kind": "reassign", "subject": "C0PY0000", "turn": 1, "state": json.dumps(move)}
        connection.execute(insert(tables["jobs"]), job)


def measure(engine, database, folder):
    fill(database, folder)
    wall, cpu = time.perf_counter(), time.process_time()
    with engines.opened(database):
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    [(rounds,)] = sql(database, "SELECT count(*) FROM rounds")
    print(f"{engine}: {rounds:,} rounds in {wall:.1f} s, with {cpu:.1f} s of this process's CPU", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", f"{folder}/old.db", Path(folder))
        with Postgres() as postgres:
            measure("PostgreSQL", postgres.new_database(), Path(folder))


if __name__ == "__main__":
    main()
