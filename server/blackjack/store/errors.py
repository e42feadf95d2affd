"""How the store fails."""

import logging

from sqlalchemy.exc import DBAPIError

from blackjack.game.errors import Unavailable

log = logging.getLogger("blackjack")

_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_POSTGRES_DAMAGE = ("XX001", "XX002")


class DatabaseProblem(Exception):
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
    source = _source(error)
    in_sqlite = getattr(source, "sqlite_errorname", "").startswith(_SQLITE_DAMAGE)
    return in_sqlite or getattr(source, "sqlstate", None) in _POSTGRES_DAMAGE


def _source(error: Exception) -> BaseException | None:
    return error.orig if isinstance(error, DBAPIError) else error
