"""One key for a name, whichever apostrophe it is typed with.

Where several rows would share a key, one takes it, and the others get a twin's key: see `bot.store.twins`.
The rule is copied here as it stood, since a migration must do the same for ever.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_OTHER_APOSTROPHES = "’‘‛ʼʻ′´`＇"
_TO_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(_OTHER_APOSTROPHES, "'"))


def upgrade() -> None:
    _change_keys("rosters", unique_within=["channel_id"])
    _change_keys("sheets", unique_within=["user_id", "home_id"])


def _change_keys(table_name: str, *, unique_within: list[str]) -> None:
    """Give a new key to each row whose key has another apostrophe than the plain one."""
    owner_columns = [sa.column(name, sa.BigInteger) for name in unique_within]
    key = sa.column("key", sa.Text)
    table = sa.table(table_name, key, *owner_columns)
    connection = op.get_bind()
    has_another = sa.or_(*(key.contains(apostrophe) for apostrophe in _OTHER_APOSTROPHES))
    for old_key, *owner in connection.execute(sa.select(table).where(has_another).order_by(key)).all():
        same_owner = sa.and_(*(column == value for column, value in zip(owner_columns, owner, strict=True)))
        new_key = old_key.translate(_TO_PLAIN_APOSTROPHES)
        if connection.scalar(sa.select(key).where(same_owner, key == new_key)):
            new_key = f"{new_key}\n{old_key}"
        connection.execute(sa.update(table).where(same_owner, key == old_key).values(key=new_key))
