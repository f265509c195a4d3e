"""Rosters and sheets that were stored as `O'Dell` and as `O’Dell`, before those became one name.

One row of such twins has the name's key. Each other has that key, a line break, and the key of its own spelling.
No name holds a line break, and only migration 0006 makes twins.
"""

from sqlalchemy import ColumnElement, Text, func

from rules.names import name_key, spelling_key

_SEPARATOR = "\n"


def twin_key(name: str) -> str:
    """The key that a row of this spelling has, if it is a twin."""
    return name_key(name) + _SEPARATOR + spelling_key(name)


def is_key_or_twin(stored_key: ColumnElement[str], key: ColumnElement[str]) -> ColumnElement[bool]:
    """The SQL condition that a row is stored under a name's key, or is a twin of such a row."""
    wanted = key + _SEPARATOR
    return func.substr(stored_key + _SEPARATOR, 1, func.length(wanted), type_=Text) == wanted
