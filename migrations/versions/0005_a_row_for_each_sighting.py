"""A sighting gets a row of its own. The old ones need not be kept: when in doubt, a guest is here."""

import sqlalchemy as sa
from alembic import op

from blackjack.store.db.columns import each, key

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_table("sightings")
    keys = (key("code"), key("server"), key("guest"))
    op.create_table("sightings", *keys, *each(sa.Double, "seen_at", "stamped_at"), sqlite_with_rowid=False)
