"""The schema as it stands after the last migration.

A home is a server or, for direct messages, the user. Times are Unix seconds.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# A row for each shard of each running process: see heartbeats.py.
heartbeats = Table(
    "heartbeats",
    metadata,
    Column("process", Text, primary_key=True),
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("on_gateway", Boolean, nullable=False),
    Column("beat_at", BigInteger, nullable=False),
)

homes = Table(
    "known_homes",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("language", Text),
    Column("gm_role", BigInteger),
    Column("fumbles", Boolean),
    Column("shortcut", Text),
    Column("round_groups", Boolean),
    Column("joined", Boolean),  # the bot is, or was, a member: not so where only a user has installed it
    Column("removed_at", BigInteger),
    Column("system", Text),
    Column("channel_systems", Text),  # JSON, by the channel's id
)

rosters = Table(
    "saved_rosters",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),  # the `name_key` of its name, but see twins.py
    Column("home_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("members", Text, nullable=False),  # empty, unless it was last saved before revision 0004
    Column("saved_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False, server_default="0"),
    Column("edition", BigInteger, nullable=False, server_default="0"),
    Column("roster", LargeBinary),  # with no `members` either, it has been removed
    Column("history", LargeBinary),
    Column("refers_to", LargeBinary),
    Column("last_shot", LargeBinary),
    Column("private", Boolean, nullable=False, server_default=false()),
    Column("owner_id", BigInteger, index=True),  # of a private one, until they are forgotten
)

sheets = Table(
    "saved_sheets",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("home_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),  # the `name_key` of its name, but see twins.py
    Column("name", Text, nullable=False),
    Column("sheet", LargeBinary, nullable=False),
    Column("saved_at", BigInteger, nullable=False),
)

scenes = Table(
    "saved_scenes",
    metadata,
    Column("home_id", BigInteger, primary_key=True, autoincrement=False),  # always a user's own
    Column("key", Text, primary_key=True),  # the `name_key` of its name
    Column("name", Text, nullable=False),
    Column("storeys", Integer, nullable=False),
    Column("people", Integer, nullable=False),
    Column("foes", Integer, nullable=False),
    Column("saved_at", BigInteger, nullable=False),  # or last started
    Column("scene", LargeBinary, nullable=False),
    Column("art", LargeBinary),
)

fires = Table(
    "fires",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # the interaction that started it
    Column("home_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("live_in", BigInteger, unique=True),  # the channel, until the fire is ended: one fire to a channel
    Column("gm_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("round_version", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Column("art", Text),
    Column("played_at", BigInteger, nullable=False),
    Column("system", Text),  # the same as its state's, for the log, which loads no states
    Column("gm_name", Text, nullable=False, server_default=""),
)


def _of_a_fire(*, primary_key: bool) -> Column[int]:
    """The column that ties a row to its fire, with which it is deleted."""
    return Column("fire_id", BigInteger, ForeignKey("fires.id", ondelete="CASCADE"), primary_key=primary_key)


# A fire's buildings and the steps that changed them (see files.py), the state it opened in, its last
# snapshot of round 0, and art from before revision 0003.
fire_files = Table(
    "fire_files",
    metadata,
    _of_a_fire(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# Maps' pictures, each under the hash of its content, so that a home's fires share it.
art = Table(
    "art",
    metadata,
    Column("home_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("used_at", BigInteger, nullable=False),  # when a fire last started with it
    Column("content", LargeBinary, nullable=False),
)

# How much of its quota each home has used.
usage = Table(
    "usage",
    metadata,
    Column("home_id", BigInteger, primary_key=True, autoincrement=False),
    Column("bytes", BigInteger, nullable=False),
)

# Who plays each character. It is apart from the snapshots, so that a user can be forgotten without rewriting them.
players = Table(
    "fire_players",
    metadata,
    _of_a_fire(primary_key=True),
    Column("character_id", Integer, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
)

# The messages that a fire owes its channel, and its present card. `Post` in records.py explains the columns.
posts = Table(
    "posts",
    metadata,
    _of_a_fire(primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("home_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("due", Integer, nullable=False),
    Column("depth", Integer),
    Column("owed_at", BigInteger, nullable=False),
    Column("next_try", BigInteger, index=True),
    Column("holder", BigInteger),
    Column("answer_to", BigInteger),
    Column("token", Text),
    Column("token_at", BigInteger),
    Column("message_id", BigInteger),
    Column("posted_at", BigInteger),
    Column("shown", Integer),
)

_HAS_NEW_GM = text("new_gm_id IS NOT NULL")  # few entries do, so only those are indexed

# The log: every shot, roll, change to a roster and step of a fire.
entries = Table(
    "log_entries",
    metadata,
    # SQLite numbers rows by itself only in a column of the type INTEGER.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("interaction_id", BigInteger, nullable=False, unique=True),
    Column("home_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    _of_a_fire(primary_key=False),
    Column("depth", Integer),  # how many steps of the fire stood, with this one
    Column("user_id", BigInteger, index=True),
    Column("user_name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Column("before", LargeBinary),  # the snapshot that undo returns to
    # To whom a fire was handed over. It is apart from the record, so that they can be found and forgotten.
    Column("new_gm_id", BigInteger),
    Column("new_gm_name", Text),
    Index("ix_entries_channel", "channel_id", "made_at"),
    Index("ix_entries_step", "fire_id", "depth"),
    Index("ix_entries_new_gm", "new_gm_id", sqlite_where=_HAS_NEW_GM, postgresql_where=_HAS_NEW_GM),
)

command_syncs = Table(
    "sent_commands",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
    Column("claimed_at", BigInteger),  # while a process is still sending them
    Column("ids", Text),  # JSON: Discord's id for each top-level command, by its name
)
