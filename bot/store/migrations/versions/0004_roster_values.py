"""Rosters as versioned values.

A roster saved as text keeps it in `members` until it first changes, and is read by `bot.store.first_rosters`.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rosters", sa.Column("version", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("rosters", sa.Column("edition", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("rosters", sa.Column("roster", sa.LargeBinary()))
    op.add_column("rosters", sa.Column("history", sa.LargeBinary()))
