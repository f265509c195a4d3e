"""Each home's total, counted afresh: it now takes in snapshots, rosters and sheets.

The rule is copied here as it stood, since a migration must do the same for ever.
"""

from alembic import op

revision = "0008"
down_revision = "0007"

_SIZES = (
    'SELECT home_id, 200 + LENGTH(record) + COALESCE(LENGTH("before"), 0) AS size FROM log_entries',
    "SELECT home_id, LENGTH(snapshot) FROM fires",
    "SELECT home_id, LENGTH(content) FROM fire_files JOIN fires ON fires.id = fire_id",
    "SELECT home_id, LENGTH(content) FROM art",
    "SELECT home_id, 200 + LENGTH(members) + COALESCE(LENGTH(roster), 0) + COALESCE(LENGTH(history), 0) "
    "FROM saved_rosters",
    "SELECT home_id, 200 + LENGTH(sheet) FROM saved_sheets",
)


def upgrade() -> None:
    sizes = " UNION ALL ".join(_SIZES)
    op.execute("DELETE FROM usage")
    op.execute(
        f"INSERT INTO usage (home_id, bytes) SELECT home_id, SUM(size) FROM ({sizes}) AS sizes GROUP BY home_id"
    )
