"""Columns that hold no NULL, as nearly all do. Released migrations use these too, so what they give must not change."""

from typing import Any

from sqlalchemy import Column, Text
from sqlalchemy.types import TypeEngine

_Kind = type[TypeEngine[Any]]


def key(name: str, kind: _Kind = Text, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def required(name: str, kind: _Kind, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def each(kind: _Kind, *names: str, **options: Any) -> list[Column[Any]]:
    return [required(name, kind, **options) for name in names]
