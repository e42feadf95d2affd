"""An earlier holder's row says what has become of the member since, so that taking it back gives no more than it."""

import sqlalchemy as sa
from alembic import op

from blackjack.store.db.columns import each, key

revision = "0006"
down_revision = "0005"

# The name that a member had was not kept, and taking it back gave it the guest's own.
_ROWS = """
    SELECT code, member, guest, lost_at, until, was_opener, FALSE AS host_joined, FALSE AS removed, '' AS joined,
    coalesce((SELECT name FROM guests WHERE id = guest AND renamed AND until > 0), '') AS name
    FROM earlier_holders
"""


def upgrade() -> None:
    op.execute(f"CREATE TEMPORARY TABLE kept AS {_ROWS}")
    op.drop_table("earlier_holders")
    op.create_table(
        "earlier_holders",
        key("code"),
        key("member"),
        key("guest", index=True),
        *each(sa.Double, "lost_at", "until"),
        *each(sa.Boolean, "was_opener", "host_joined", "removed"),
        *each(sa.Text, "joined", "name"),
    )
    op.execute("INSERT INTO earlier_holders SELECT * FROM kept")
    op.drop_table("kept")
