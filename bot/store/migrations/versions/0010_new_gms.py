"""To whom a fire was handed over, in the log. Earlier entries do not say."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("log_entries", sa.Column("new_gm_id", sa.BigInteger()))
    op.add_column("log_entries", sa.Column("new_gm_name", sa.Text()))
    named = sa.text("new_gm_id IS NOT NULL")
    op.create_index(
        "ix_entries_new_gm", "log_entries", ["new_gm_id"], sqlite_where=named, postgresql_where=named
    )
