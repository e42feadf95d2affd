"""How the store fails."""

import logging
import sqlite3

from sqlalchemy.exc import DBAPIError

from blackjack.text.refusals import Problem, Unavailable

log = logging.getLogger("blackjack")

_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_DAMAGE = ("XX001", "XX002")


class DatabaseProblem(Problem):
    """A database cannot be used, with a sentence for whoever runs the server."""


class Conflict(Exception):
    """A row was not as the writer expected, so nothing was written."""


class Unreadable(Unavailable):
    """One table's row makes no sense."""


def cause(error: Exception) -> str:
    """The first line alone: the rest may quote a row, and with it a live round's secret."""
    source = _source(error)
    return str(source).partition("\n")[0] or type(source).__name__


def is_damage(error: Exception) -> bool:
    """Whether the database itself is malformed, so that trying again won't help."""
    return sqlite_code(error) in _SQLITE_DAMAGE or getattr(_source(error), "sqlstate", None) in _POSTGRES_DAMAGE


def is_lost_connection(error: Exception) -> bool:
    """As when PostgreSQL has restarted since its last use. Finding out this way saves a ping before every use."""
    return isinstance(error, DBAPIError) and error.connection_invalidated


def sqlite_code(error: Exception) -> int:
    """The primary result code, or 0 for an error that is not SQLite's."""
    return getattr(_source(error), "sqlite_errorcode", 0) & 0xFF


def _source(error: Exception) -> BaseException | None:
    return error.orig if isinstance(error, DBAPIError) else error
