"""Writes format_3.sql: `python -m tests.store.make_format_3`. Once format 3 is released, never run it again."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from blackjack.metrics import Metrics
from blackjack.store.db import engines
from blackjack.store.db.database import Database
from blackjack.store.guests.erasures import Erasures
from tests.support.api import answer, deal_live_round, play_round
from tests.support.server import Server
from tests.support.tournament_api import Entrant, attempt_tournament

HEAD = """\
-- A database as version 2.0 wrote it. Never regenerate it after that release: later versions must go on opening it.
-- It has a kept match, a claim, an earlier holder, a round and a tournament in progress, and an erasure just begun.
-- The guests' tokens are token-of-ann, token-of-bo, token-of-bo2 and token-of-di.
"""


def play(server):
    """Gives the guests by phone."""
    api = server.api
    ann = api.guest("Ann")
    table = {"name": "Friday", "preset": "casino", "rules": {"turn_seconds": 0}}
    ann = replace(ann, code=answer(api.http.post("/api/v1/tables", json=table, headers=ann.headers), 201)["code"])
    bo, zenobia, new_phone, di = (api.guest(name, ann.code) for name in ("Bo", "Zenobia", "Bo", "Di"))
    for guest in (ann, bo, zenobia):
        guest.act("sit")
    answer(bo.say("Good night"), 201)
    answer(zenobia.say("Zenobia was here"), 201)
    play_round([ann, bo, zenobia])
    ann.act("finish")
    ann.act("rematch")
    zenobia.act("leave")

    answer(new_phone.request("POST", "/claims", json={"guest": bo.id}), 201)
    answer(ann.request("POST", f"/claims/{new_phone.id}/grant"))
    answer(di.request("POST", "/claims", json={"guest": new_phone.id}), 201)
    deal_live_round([ann, new_phone])

    cup = answer(attempt_tournament(ann, name="Cup", rules={"match_rounds": 1, "turn_seconds": 600}), 201)["code"]
    entrants = [Entrant(api, guest.id, guest.token, cup) for guest in (ann, di)]
    for entrant in entrants:
        entrant.act("enter")
    entrants[0].act("start")
    return {"ann": ann, "bo": bo, "bo2": new_phone, "di": di, "zenobia": zenobia}


async def begin_erasing(file, guest):
    """Only its first commit, as a kill would leave it."""
    with engines.opened(str(file)) as opened, closing(Database(opened, Metrics())) as database:
        await Erasures(database).begin(guest.id, time.time())


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            guests = play(server)
        asyncio.run(begin_erasing(server.database, guests["zenobia"]))
        with closing(sqlite3.connect(server.database)) as connection:
            for phone, guest in guests.items():
                known = sha256(f"token-of-{phone}".encode()).hexdigest()
                connection.execute("UPDATE tokens SET hash = ? WHERE guest = ?", (known, guest.id))
            dump = "\n".join(line.rstrip() for line in "\n".join(connection.iterdump()).splitlines())
    Path(__file__).with_name("format_3.sql").write_text(f"{HEAD}{dump}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
