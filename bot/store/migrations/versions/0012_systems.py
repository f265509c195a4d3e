"""The game system of a server, and of each channel that has its own. Shots and fires may now record one too."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("known_homes", sa.Column("system", sa.Text()))
    op.add_column("known_homes", sa.Column("channel_systems", sa.Text()))
