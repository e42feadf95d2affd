"""Values of a room that have a row each, so that a move neither reads nor writes them."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, Table, Text, bindparam, delete, select

from blackjack.store.db.database import Database
from blackjack.store.db.writer import Write

CODE = bindparam("room", type_=Text)

_Value = TypeVar("_Value", bound=Struct)


class Rows(Generic[_Value]):
    def __init__(self, database: Database, table: Table, shape: type[_Value], *order: ColumnElement[Any]) -> None:
        self._shape = shape
        self._key = [column.name for column in table.primary_key if column.name != "code"]
        self._read = select(*table.c[shape.__struct_fields__]).where(table.c.code == CODE).order_by(*order)
        self._set = database.prepared(database.upsert(table), table.columns.keys())
        same_key = [table.c[name] == bindparam(f"old_{name}") for name in self._key]
        self._delete = delete(table).where(table.c.code == CODE, *same_key)

    def read(self, connection: Connection, code: str) -> list[_Value]:
        return [self._shape(*row) for row in connection.execute(self._read, {"room": code})]

    def changes(self, code: str, before: Iterable[_Value], after: Iterable[_Value]) -> list[Write]:
        old = {self._key_of(value): value for value in before}
        new = [value for value in after if old.pop(self._key_of(value), None) != value]
        gone = [{f"old_{name}": part for name, part in zip(self._key, key, strict=True)} for key in old]
        return [self.setting(code, new), Write(self._delete, [{"room": code, **key} for key in gone])]

    def setting(self, code: str, values: Iterable[_Value]) -> Write:
        return Write(self._set, [{"code": code, **asdict(value)} for value in values])

    def _key_of(self, value: _Value) -> tuple[object, ...]:
        return tuple([getattr(value, name) for name in self._key])
