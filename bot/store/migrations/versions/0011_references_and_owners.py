"""Rosters that name other rosters, remember their last shot, or are private. Earlier ones do none of these."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("saved_rosters", sa.Column("refers_to", sa.LargeBinary()))
    op.add_column("saved_rosters", sa.Column("last_shot", sa.LargeBinary()))
    op.add_column(
        "saved_rosters", sa.Column("private", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("saved_rosters", sa.Column("owner_id", sa.BigInteger()))
    op.create_index("ix_saved_rosters_owner_id", "saved_rosters", ["owner_id"])
