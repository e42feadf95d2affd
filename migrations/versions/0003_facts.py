"""Facts about the whole database, and on PostgreSQL a stop to writes by versions 1.0 and 1.1."""

import secrets

import sqlalchemy as sa
from alembic import op

from blackjack.store.db.columns import key, required

revision = "0003"
down_revision = "0002"

# Those versions don't look for a migration, and one that was cut off while it ran can come back. They are told from
# later servers by their name, and from an operator's tools by the limits that they set.
_REFUSAL = """
    CREATE FUNCTION refuse_version_1() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        RAISE EXCEPTION 'A newer version has upgraded the database. Upgrade this server.';
    END $$
"""
_IS_VERSION_1 = """
    NOT starts_with(current_setting('application_name'), 'blackjack-table ')
    AND current_setting('idle_in_transaction_session_timeout') = '4s'
    AND current_setting('statement_timeout') = '30s'
"""
# The next migration drops the other tables that they write.
_WRITTEN_BY_VERSION_1 = ("alembic_version", "guests", "tokens", "device_links", "practice")


def upgrade() -> None:
    facts = op.create_table("facts", key("name"), required("value", sa.Text))
    op.bulk_insert(facts, [{"name": "signing_key", "value": secrets.token_hex(32)}])
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_REFUSAL)
        for table in _WRITTEN_BY_VERSION_1:
            op.execute(
                f"CREATE TRIGGER refuse_version_1 BEFORE INSERT OR UPDATE OR DELETE ON {table} "
                f"WHEN ({_IS_VERSION_1}) EXECUTE FUNCTION refuse_version_1()"
            )
