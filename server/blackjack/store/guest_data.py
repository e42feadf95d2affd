"""All that is stored about one guest, as a JSON document in small pieces."""

from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime

import msgspec
from sqlalchemy import func, select

from blackjack.game.chips import to_chips
from blackjack.store.database import Database
from blackjack.store.erasures import Erasures
from blackjack.store.history import History
from blackjack.store.schema import guests, members, messages, practice, tables, tokens

_ROUNDS_IN_A_PIECE = 25
_IN_TENTHS = ("chips", "net", "match_score")

_encode = msgspec.json.encode


async def data_of(database: Database, guest: str, more: Mapping[str, object]) -> AsyncIterator[bytes]:
    yield _opening({**await _profile(database, guest), **more}, "tables")
    separator = b""
    for code in await Erasures(database).tables_naming(guest):
        for table in await database.rows(select(*tables.c["name", "opener", "rounds_played"]).filter_by(code=code)):
            head = {"code": code, "name": table.name, "opened": table.opener == guest}
            yield separator + _opening({**head, **await _at_table(database, code, guest)}, "rounds")
            async for piece in _rounds(History(database), code, table.rounds_played, guest):
                yield piece
            yield b"]}"
            separator = b","
    yield b"]}\n"


def _opening(fields: Mapping[str, object], last_list: str) -> bytes:
    return _encode({**fields, last_list: []}).removesuffix(b"]}")


async def _profile(database: Database, guest: str) -> dict[str, object]:
    profile: dict[str, object] = {"id": guest}
    for row in await database.rows(select(guests).filter_by(id=guest)):
        profile |= {"name": row.name, "picture": row.picture, "seen_at": datetime.fromtimestamp(int(row.seen_at), UTC)}
    profile["devices"] = await database.value(select(func.count()).select_from(tokens).filter_by(guest=guest))
    state = await database.value(select(practice.c.state).filter_by(guest=guest))
    profile["practice"] = msgspec.Raw(state) if state else None
    return profile


async def _at_table(database: Database, code: str, guest: str) -> dict[str, object]:
    member = None
    for row in await database.rows(select(members).filter_by(code=code, guest=guest)):
        member = {field: to_chips(value) if field in _IN_TENTHS else value for field, value in row._asdict().items()}
        del member["code"], member["guest"]
    said = select(*messages.c["number", "name", "text"]).filter_by(code=code, guest=guest).order_by(messages.c.number)
    return {"member": member, "messages": [row._asdict() for row in await database.rows(said)]}


async def _rounds(history: History, code: str, rounds_played: int, guest: str) -> AsyncIterator[bytes]:
    """Whole records, so that each can be verified."""
    separator = ""
    async for records in history.batches(code, rounds_played, guest):
        for start in range(0, len(records), _ROUNDS_IN_A_PIECE):
            yield (separator + ",".join(records[start : start + _ROUNDS_IN_A_PIECE])).encode()
            separator = ","
