"""Filling a SQLite database with seated tables and real rounds, played by the game and written by the store."""

import asyncio
import random
import secrets
import time

from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE
from blackjack.game.cards.deck import POINTS
from blackjack.game.cards.hand import score
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Change, Moment
from blackjack.game.rules import rules
from blackjack.game.rules.chips import CHIP
from blackjack.game.table.state import open_table
from blackjack.metrics import Metrics
from blackjack.store.db import engines
from blackjack.store.db.database import Database
from blackjack.store.guests.guests import Guests, new_token
from blackjack.store.rooms.store import RoomStore
from blackjack.text import parsing

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus")
SECONDS_A_ROUND = 40
ROUNDS_A_WRITE = 10
TURN_SECONDS = 600  # clocks are kept at every move, but on a slow machine none runs out


def fill(database_path, tables, guests, rounds, preset="classic"):
    """Adds tables that have each played `rounds` rounds and await bets. No server may have the database open.

    Gives each table's code and its guests' tokens, in seat order. The first guest is the host.
    """

    async def fill_all(opened):
        database = Database(opened, Metrics())
        try:
            store = Guests(database, time.time), RoomStore(database)
            work = [_fill_table(*store, guests, rounds, preset, random.Random(seed)) for seed in range(tables)]
            return await asyncio.gather(*work)
        finally:
            database.close()

    with engines.opened(str(database_path)) as opened:
        return asyncio.run(fill_all(opened))


async def _fill_table(guest_store, table_store, guests, rounds, preset, chance):
    tokens = [new_token() for _ in range(guests)]
    names = [f"{name} {chance.randrange(10**4)}" for name in NAMES[:guests]]  # or tables could share renderings
    ids = [await guest_store.register(token, name) for token, name in zip(tokens, names, strict=True)]
    code = "".join(secrets.choice(parsing.CODE_ALPHABET) for _ in range(parsing.CODE_LENGTH))
    began = time.time() - rounds * SECONDS_A_ROUND

    def moment(rounds_played):
        return Moment(began + rounds_played * SECONDS_A_ROUND, chance.randbytes(32).hex())

    table = open_table(code, "Friday", ids[0], replace(rules.preset(preset), turn_seconds=TURN_SECONDS), moment(0))
    for guest, name in zip(ids, names, strict=True):
        table = TABLE.apply(table, Request(guest, Action("sit"), name), moment(0)).state
    await table_store.create(table)
    while table.rounds_played < rounds:
        stored, events = table, ()
        for number in range(table.rounds_played + 1, min(table.rounds_played + ROUNDS_A_WRITE, rounds) + 1):
            table, ended = _play_round(table, moment(number), chance)
            events += ended
        await table_store.save(stored, Change(table, events))
    return code, tokens


def _play_round(table, moment, chance):
    while True:
        seat = table.seat_numbered(table.turn[0])
        guest = table.roster[seat.player.member].guest
        action = _choose(table, seat, TABLE.offered(table, guest, moment.now), chance)
        change = TABLE.apply(table, Request(guest, action), moment)
        if change.events:
            return change
        table = change.state


def _choose(table, seat, offers, chance):
    if "rebuy" in offers:
        return Action("rebuy")
    if "bet" in offers:
        amount = table.rules.min_bet * chance.choice((1, 1, 2, 2, 5, 10))
        affordable = amount * CHIP <= seat.player.chips
        return Action("bet", amount=amount if affordable else table.rules.min_bet, seed=chance.randbytes(8).hex())
    if "insure" in offers:
        return Action("insure" if chance.random() < 0.2 else "decline")
    entry = table.round.entries[seat.number]
    return Action(_casual_move(entry.hands[entry.open_hand].cards, table.round.house[0], offers, chance))


def _casual_move(cards, house_card, offers, chance):
    """Rules of thumb, not always followed, so that the coach finds mistakes."""
    total, weak_house = score(cards), 2 <= POINTS[house_card] <= 6
    tempting = {
        "split": POINTS[cards[0]] in (1, 8) or (weak_house and total < 20),
        "double": total in (10, 11),
        "surrender": total in (15, 16) and POINTS[house_card] == 10,
    }
    for move, tempts in tempting.items():
        if tempts and move in offers and chance.random() < 0.7:
            return move
    stands_from = (13 if weak_house else 17) + chance.choice((-1, 0, 0, 0, 1, 2))
    return "stand" if total >= stands_from else "hit"
