"""The link that gives back a room's opener. It is signed and not stored, since only the server writes to its file."""

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import select

from blackjack.game.room.claims import SPENT_LINK
from blackjack.store.db import engines, facts
from blackjack.store.db.errors import DatabaseProblem
from blackjack.store.db.schema import rooms
from blackjack.text import parsing
from blackjack.text.refusals import NotFound

LINK_SECONDS = 600
_PURPOSE = "recover"


def path_for(signing_key: str, code: str, now: float) -> str:
    return f"/recover/{URLSafeSerializer(signing_key, _PURPOSE).dumps([code, round(now, 3)])}"


def path_from_database(location: str, typed_code: str, now: float) -> str:
    """For a tournament's table, it is the tournament's."""
    with engines.read_only(location) as connection:
        query = select(rooms.c.roster).filter_by(code=parsing.table_code(typed_code) or "")
        room = connection.execute(query).first()
        if room is None:
            raise DatabaseProblem(
                "No table or tournament has that code. Check it, and that --database is the server's."
            )
        return path_for(facts.read(connection, facts.SIGNING_KEY), room.roster, now)


def read_key(signing_key: str, key: str, now: float) -> tuple[str, float]:
    """The room's code, and when the link was made. Chat apps take the end of a sentence into a link."""
    try:
        code, made_at = URLSafeSerializer(signing_key, _PURPOSE).loads(key.rstrip(".,;:!?)"))
    except BadData:
        raise NotFound(SPENT_LINK) from None
    if now - made_at > LINK_SECONDS:
        raise NotFound(SPENT_LINK)
    return code, made_at
