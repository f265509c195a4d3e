"""Art that a home's fires share, and how much each home has stored.

Art already in `fire_files` stays there, where a process of the last version that is still running looks for it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "art",
        sa.Column("home_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("used_at", sa.BigInteger(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "usage",
        sa.Column("home_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
    )
    op.execute(
        "INSERT INTO usage (home_id, bytes) SELECT home_id, SUM(size) FROM ("
        "SELECT home_id, LENGTH(record) + 200 AS size FROM entries UNION ALL "
        "SELECT home_id, LENGTH(content) FROM fire_files JOIN fires ON fires.id = fire_id"
        ") AS sizes GROUP BY home_id"
    )
