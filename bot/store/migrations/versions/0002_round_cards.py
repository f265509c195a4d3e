"""Where each fire's card is, and who its GM is by name."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("fires", sa.Column("gm_name", sa.Text(), nullable=False, server_default=""))
    op.add_column("fires", sa.Column("card_id", sa.BigInteger()))
    op.add_column("fires", sa.Column("card_at", sa.BigInteger()))
    op.add_column("fires", sa.Column("card_round", sa.Integer()))
    op.add_column("fires", sa.Column("card_version", sa.Integer()))
    op.execute(
        "UPDATE fires SET gm_name = COALESCE("
        "(SELECT MAX(user_name) FROM entries WHERE entries.fire_id = fires.id AND entries.user_id = fires.gm_id), '')"
    )
