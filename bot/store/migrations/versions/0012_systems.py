"""The game system of a server, of each channel that has its own, and of a fire. NULL is that of the two articles."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("known_homes", sa.Column("system", sa.Text()))
    op.add_column("known_homes", sa.Column("channel_systems", sa.Text()))
    op.add_column("fires", sa.Column("system", sa.Text()))
