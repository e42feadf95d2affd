"""A sighting gets a row of its own. The old ones need not be kept: when in doubt, a guest is here."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_table("sightings")
    op.create_table(
        "sightings",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("server", sa.Text, primary_key=True),
        sa.Column("guest", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("stamped_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
