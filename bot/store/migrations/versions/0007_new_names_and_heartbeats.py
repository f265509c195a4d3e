"""New names for six tables, and a table in which running processes say that they are there.

A process of revision 0005 or before looks at the revision only as it starts. Left running, it would show and
delete what it does not understand. Whatever it shows or changes takes one of these six tables, so now it fails.
Later versions notice a newer revision by themselves, and no migration need do this again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# In the order in which commands lock them, so that the migration does not deadlock with one.
_NEW_NAMES = {
    "homes": "known_homes",
    "rosters": "saved_rosters",
    "entries": "log_entries",
    "players": "fire_players",
    "sheets": "saved_sheets",
    "command_syncs": "sent_commands",
}
# These indexes are named after their tables.
_INDEXED = (("rosters", "home_id"), ("entries", "home_id"), ("entries", "user_id"), ("players", "user_id"))


def upgrade() -> None:
    for old_name, new_name in _NEW_NAMES.items():
        op.rename_table(old_name, new_name)
    for old_name, column in _INDEXED:
        new_name = _NEW_NAMES[old_name]
        op.drop_index(f"ix_{old_name}_{column}")
        op.create_index(f"ix_{new_name}_{column}", new_name, [column])
    op.create_table(
        "heartbeats",
        sa.Column("process", sa.Text(), primary_key=True),
        sa.Column("shard", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("on_gateway", sa.Boolean(), nullable=False),
        sa.Column("beat_at", sa.BigInteger(), nullable=False),
    )
