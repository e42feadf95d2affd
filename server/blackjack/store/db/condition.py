"""What is known to be wrong with the database, and the sentence that guests are given for it."""

from sqlalchemy import Connection

from blackjack.store.db.errors import cause, is_damage, log
from blackjack.store.db.migrate import HEAD, REVISION
from blackjack.store.sqlite.file import SqliteFile
from blackjack.text.refusals import Unavailable
from blackjack.text.sentences import sentence

# A PostgreSQL that is frozen keeps its connections open, so no limit of the driver's ends the wait.
SILENT_SECONDS = 5

NOT_STORED = sentence("The server couldn't store that. Try again in a moment.")
UNREACHABLE = sentence("The server can't reach its database. Try again in a moment.")
DAMAGED = sentence("The server's database is damaged. Ask whoever runs the server to restore a backup.")
LOST = sentence("The server's database was removed or replaced. Ask whoever runs the server to read its log.")
OUTDATED = sentence("This server is older than its database. Ask whoever runs the server to upgrade it.")
SHORT_OF_DISK = sentence(
    "The server's disk is nearly full, so it takes no new tables or guests. Ask whoever runs it to make room."
)


def after_silence() -> Unavailable:
    log.error("The database did not answer within %s seconds.", SILENT_SECONDS)
    return Unavailable(UNREACHABLE)


class Condition:
    def __init__(self, file: SqliteFile | None) -> None:
        self.file = file
        self.damaged = False
        self._outdated = False

    def check_file(self) -> None:
        if self.file and self.file.lost:
            raise Unavailable(LOST)

    def check_revision(self, connection: Connection) -> None:
        """First in a transaction on PostgreSQL. No migration can begin until that ends."""
        if not self._outdated and connection.scalar(REVISION) != HEAD:
            self._outdated = True
            log.error("A newer version has upgraded the database, so nothing more is stored. Upgrade this server.")
        if self._outdated:
            raise Unavailable(OUTDATED)

    def after_failure(self, error: Exception, logged: str, passing: str) -> str:
        """Unless it is a known and lasting trouble, logs `logged` with the cause, and gives `passing`."""
        if self.file and self.file.lost:
            return LOST
        if self._outdated:
            return OUTDATED
        if not is_damage(error):
            log.error(logged, cause(error))
            return passing
        if not self.damaged:
            log.error("The database is malformed (%s). Stop the server and restore a backup.", cause(error))
        self.damaged = True
        return DAMAGED
