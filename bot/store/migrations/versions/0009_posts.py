"""What each fire owes its channel, in a table of its own. A live fire's present card moves there."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "posts",
        sa.Column(
            "fire_id", sa.BigInteger(), sa.ForeignKey("fires.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("version", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer()),
        sa.Column("owed_at", sa.BigInteger(), nullable=False),
        sa.Column("next_try", sa.BigInteger()),
        sa.Column("holder", sa.BigInteger()),
        sa.Column("answer_to", sa.BigInteger()),
        sa.Column("token", sa.Text()),
        sa.Column("token_at", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("posted_at", sa.BigInteger()),
        sa.Column("shown", sa.Integer()),
    )
    op.create_index("ix_posts_channel_id", "posts", ["channel_id"])
    op.create_index("ix_posts_next_try", "posts", ["next_try"])
    op.execute(
        "INSERT INTO posts (fire_id, version, kind, home_id, channel_id, due, owed_at, message_id, posted_at, shown) "
        "SELECT id, round_version, 'card', home_id, channel_id, version, played_at, card_id, card_at, card_version "
        "FROM fires WHERE live_in IS NOT NULL AND card_round = round_version"
    )
    # A card that was behind as the last release stopped is owed now, unless its game has been left.
    owe_recent = sa.text("UPDATE posts SET next_try = owed_at WHERE shown < due AND owed_at > :recently")
    op.execute(owe_recent.bindparams(recently=int(time.time()) - 15 * 60))
    for column in "card_id", "card_at", "card_round", "card_version":
        op.drop_column("fires", column)
