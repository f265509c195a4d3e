"""The ids that Discord gave the commands, which a mention needs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("command_syncs", sa.Column("ids", sa.Text()))
