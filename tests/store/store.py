"""The store with no server around it, and play that is the same on every run."""

import time
from contextlib import contextmanager

from blackjack.coach.service import Coach
from blackjack.game.actions.commands import TABLE
from blackjack.game.room.commands import Action, Profile, Request
from blackjack.game.room.state import Change, Moment
from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import open_table
from blackjack.live.lobby import Lobby
from blackjack.live.table_room import TableRoom
from blackjack.metrics import Metrics
from blackjack.store.db import engines
from blackjack.store.db.database import Database
from blackjack.store.history.rounds import Rounds
from blackjack.store.history.season import Seasons

ANN, BO, CY = "g00000000000000a1", "g00000000000000b2", "g00000000000000c3"
NAMES = {ANN: "Ann", BO: "Bo", CY: "Cy 陈 🂡"}


def moment(version):
    return Moment(1_800_000_000.125 + version, f"{version:064x}")


def change_by(table, guest, action, /, text="", **fields):
    request = Request(guest, Action(action, **fields), text, profile=Profile(NAMES.get(guest, "")))
    return TABLE.apply(table, request, moment(table.version))


def awaited(table):
    return table.roster[table.seat_numbered(table.turn[0]).player.member].guest


def player(table, guest):
    return table.player(table.roster.held[guest].id)


@contextmanager
def opened_store(location):
    with engines.opened(location) as opened:
        store = Store(opened)
        try:
            yield store
        finally:
            store.database.close()
            store.database._readers.shutdown()  # on a busy machine a last read can outlast the closing's patience


class Store:
    def __init__(self, opened):
        self.engines = opened
        self.metrics = Metrics()
        self.database = Database(opened, self.metrics)
        self.ahead = 0  # the seconds by which a test has moved the lobbies' clock
        self.lobby = self.new_lobby()
        self.rooms = self.lobby.rooms.store
        self.guests = self.lobby.guests

    def new_lobby(self):
        """As after a restart, or on another server."""
        return Lobby(self.database, Coach(), clock=lambda: time.time() + self.ahead)

    def rounds(self, table):
        return Rounds(self.database, table)

    def seasons(self, table):
        return Seasons(self.database, table, self.lobby.rooms.tallies)

    async def open(self, *seated, code="TAB1E001", **rules):
        table = open_table(code, "Friday", ANN, Rules(**rules), moment(0))
        await self.rooms.create(table)
        for guest in seated:
            table = await self.act(table, guest, "sit")
        return table

    async def act(self, table, guest, action, /, **fields):
        change = change_by(table, guest, action, **fields)
        await self.rooms.save(table, change)
        return change.state

    async def say(self, table, guest, text):
        return await self.act(table, guest, "say", text=text)

    async def reassign(self, table, guest, to):
        """Through a room, which reads what the two have in common."""
        room = await self.new_lobby().rooms.get(TableRoom, table.code)
        await room.act(table.roster[table.host].guest, Action("reassign", guest=guest, to=to))
        room.close()
        return room.state

    async def play(self, table, rounds=1):
        for _ in range(rounds):
            for member in table.playing():
                table = await self.act(table, member.guest, "bet", amount=5)
            while table.live_round:
                table = await self.act(table, awaited(table), "stand")
        return table

    async def play_at_once(self, table, rounds):
        """The same play as `play`, in one commit, for long histories."""
        before = table
        events = []
        while table.rounds_played < before.rounds_played + rounds:
            action = Action("stand") if table.live_round else Action("bet", amount=5)
            table, happened = TABLE.apply(table, Request(awaited(table), action), moment(table.version))
            events += happened
        await self.rooms.save(before, Change(table, tuple(events)))
        return table
