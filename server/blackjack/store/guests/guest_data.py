"""All that is stored about one guest, as a JSON document in small pieces."""

from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime

import msgspec
from msgspec.structs import asdict
from sqlalchemy import func, select

from blackjack.game.rules.chips import to_chips
from blackjack.game.table.state import Table
from blackjack.store.db.database import Database
from blackjack.store.db.schema import guests, practice, tokens
from blackjack.store.guests.own_rooms import days_finished_by
from blackjack.store.history.rounds import Rounds

_ROUNDS_IN_A_PIECE = 25
_IN_TENTHS = ("chips", "net", "match_score")
_OF_A_MEMBER = ("name", "label", "picture", "removed", "banned", "erased")


async def data_of(
    database: Database, guest: str, rooms: Mapping[str, object], tables: AsyncIterator[Table]
) -> AsyncIterator[bytes]:
    yield _opening({**await _profile(database, guest), **rooms}, "tables")
    separator = b""
    async for table in tables:
        yield separator + _opening(_at_table(table, guest), "rounds")
        between = ""
        async for batch in Rounds(database, table).batches(guest, _ROUNDS_IN_A_PIECE):
            yield (between + ",".join(stored.json for stored in batch)).encode()  # whole, so that each can be verified
            between = ","
        yield b"]}"
        separator = b","
    yield b"]}\n"


def _opening(fields: Mapping[str, object], last_list: str) -> bytes:
    return msgspec.json.encode({**fields, last_list: []}).removesuffix(b"]}")


async def _profile(database: Database, guest: str) -> dict[str, object]:
    profile: dict[str, object] = {"id": guest}
    for row in await database.rows(select(guests).filter_by(id=guest)):
        profile |= {"name": row.name, "picture": row.picture, "seen_at": datetime.fromtimestamp(int(row.seen_at), UTC)}
    profile["devices"] = await database.value(select(func.count()).select_from(tokens).filter_by(guest=guest))
    state = await database.value(select(practice.c.state).filter_by(guest=guest))
    profile["practice"] = msgspec.Raw(state) if state else None
    profile["dailies_finished"] = sorted(await days_finished_by(database, guest))
    return profile


def _at_table(table: Table, guest: str) -> dict[str, object]:
    member = table.roster.member_for(guest)
    totals = None
    if player := next(filter(None, map(table.player, table.roster.ids_of(member))), None):
        totals = {field: to_chips(value) if field in _IN_TENTHS else value for field, value in asdict(player).items()}
        totals |= {field: getattr(member, field) for field in _OF_A_MEMBER}
    theirs = [said for said in table.talk if table.roster[said.member] is member]
    return {
        "code": table.code,
        "name": table.name,
        "opened": table.is_opener(guest),
        "member": totals,
        "messages": [{"number": said.number, "name": member.label, "text": said.text} for said in theirs],
    }
