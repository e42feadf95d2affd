"""How the store fails."""

import logging

from sqlalchemy.exc import DBAPIError

from blackjack.game.errors import Unavailable

log = logging.getLogger("blackjack")


class DatabaseProblem(Exception):
    """A database cannot be used, with a sentence for whoever runs the server."""


class Conflict(Exception):
    """A row was not as the writer expected, so nothing was written."""


class Unreadable(Unavailable):
    """One table's row makes no sense."""


def cause(error: Exception) -> str:
    """The first line alone: the rest may quote a row, and with it a live round's secret."""
    source = error.orig if isinstance(error, DBAPIError) else error
    return str(source).partition("\n")[0] or type(source).__name__
