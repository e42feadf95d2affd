"""The store with no server around it, and play that is the same on every run."""

from contextlib import contextmanager

from blackjack.game import actions, talk
from blackjack.game.actions import Action
from blackjack.game.events import Change
from blackjack.game.rules import Rules
from blackjack.game.table import Moment, open_table
from blackjack.metrics import Metrics
from blackjack.store import engines
from blackjack.store.database import Database
from blackjack.store.guests import Guests
from blackjack.store.history import History
from blackjack.store.season import Season
from blackjack.store.tables import Tables

ANN, BO, CY = "g00000000000000a1", "g00000000000000b2", "g00000000000000c3"
NAMES = {ANN: "Ann", BO: "Bo", CY: "Cy 陈 🂡"}


def moment(version):
    return Moment(1_800_000_000.125 + version, f"{version:064x}")


def change_by(table, guest, action, **fields):
    return actions.apply(table, guest, Action(action, **fields), moment(table.version), NAMES[guest])


@contextmanager
def opened_store(location):
    with engines.opened(location) as opened:
        store = Store(opened)
        try:
            yield store
        finally:
            store.database.close()


class Store:
    def __init__(self, opened):
        self.engines = opened
        self.metrics = Metrics()
        self.database = Database(opened, self.metrics)
        self.tables = Tables(self.database)
        self.guests = Guests(self.database)
        self.history = History(self.database)
        self.season = Season(self.database)

    async def open(self, *seated, code="TAB1E001", **rules):
        table = open_table(code, "Friday", ANN, Rules(**rules), moment(0))
        await self.tables.create(table)
        for guest in seated:
            table = await self.act(table, guest, "sit")
        return table

    async def act(self, table, guest, action, /, **fields):
        change = actions.apply(table, guest, Action(action, **fields), moment(table.version), NAMES[guest])
        await self.tables.save(table, change)
        return change.table

    async def say(self, table, guest, text):
        change = talk.say(table, guest, NAMES[guest], text)
        await self.tables.save(table, change)
        return change.table

    async def play(self, table, rounds=1):
        for _ in range(rounds):
            for guest in table.seats:
                table = await self.act(table, guest, "bet", amount=5)
            while table.live_round:
                table = await self.act(table, table.seat_numbered(table.turn[0]).member.guest, "stand")
        return table

    async def play_at_once(self, table, rounds):
        """The same play as `play`, in one commit, for long histories."""
        before = table
        events = []
        while table.rounds_played < before.rounds_played + rounds:
            guest = table.seat_numbered(table.turn[0]).member.guest
            action = Action("stand") if table.live_round else Action("bet", amount=5)
            table, happened = actions.apply(table, guest, action, moment(table.version))
            events += happened
        await self.tables.save(before, Change(table, tuple(events)))
        return table
