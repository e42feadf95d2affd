"""What is known to be wrong with the database, and the sentence that guests are given for it."""

from blackjack.game.errors import Unavailable
from blackjack.game.sentences import sentence
from blackjack.store.errors import cause, is_damage, log
from blackjack.store.sqlite_file import SqliteFile

NOT_STORED = sentence("The server couldn't store that. Try again in a moment.")
UNREACHABLE = sentence("The server can't reach its database. Try again in a moment.")
DAMAGED = sentence("The server's database is damaged. Ask whoever runs the server to restore a backup.")
LOST = sentence("The server's database was removed or replaced. Ask whoever runs the server to read its log.")


class Condition:
    def __init__(self, file: SqliteFile | None) -> None:
        self.file = file
        self.damaged = False

    def check_file(self) -> None:
        if self.file and self.file.lost:
            raise Unavailable(LOST)

    def after_failed_read(self, error: Exception) -> str:
        return self._after(error, "The database could not be read: %s", UNREACHABLE)

    def after_failed_write(self, error: Exception) -> str:
        return self._after(error, "A change could not be stored: %s", NOT_STORED)

    def _after(self, error: Exception, logged: str, passing: str) -> str:
        if self.file and self.file.lost:
            return LOST
        if not is_damage(error):
            log.error(logged, cause(error))
            return passing
        if not self.damaged:
            log.error("The database is malformed (%s). Stop the server and restore a backup.", cause(error))
        self.damaged = True
        return DAMAGED
