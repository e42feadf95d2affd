"""Finding the servers of earlier versions that are connected to PostgreSQL, which a migration must not pass."""

import time

from sqlalchemy import Connection, text

from blackjack.store.db.errors import DatabaseProblem

APPLICATION = "blackjack-table"

_LOOKS = 12  # for the connections of a server that has just been stopped to end
_PAUSE_SECONDS = 0.25
# Versions 1.0 and 1.1 give no name. They listen for notices, and even when they can't, they read each second.
_OLDER = text("""
    SELECT coalesce(host(client_addr), 'the database''s own machine'), pid FROM pg_stat_activity
    WHERE datname = current_database() AND application_name <> current_setting('application_name') AND (
        starts_with(application_name, :application)
        OR query = 'LISTEN blackjack_tables'
        OR application_name = '' AND query IN ('ROLLBACK', 'DEALLOCATE ALL')
            AND state_change > clock_timestamp() - interval '2 seconds'
    ) ORDER BY pid
""")


def refuse_while_connected(connection: Connection, name: str) -> None:
    for _ in range(_LOOKS):
        connection.execute(text("SELECT pg_stat_clear_snapshot()"))
        found = connection.execute(_OLDER, {"application": f"{APPLICATION} "}).all()
        if not found:
            return
        time.sleep(_PAUSE_SECONDS)
    places = ", ".join(sorted({place for place, _ in found}))
    processes = ", ".join(str(process) for _, process in found)
    raise DatabaseProblem(
        f"{name} needs an upgrade, but an older server is still connected, from {places} (PostgreSQL's processes "
        f"{processes}). Stop every older Blackjack Table server, and then start this one again."
    )
