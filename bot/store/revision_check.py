"""How a running process notices that a later version has migrated its database.

Each kind of database asks for the revision in a way that adds no wait, and hands it to a `RevisionCheck`.
"""

from collections.abc import Callable

REVISION_QUERY = "SELECT version_num FROM alembic_version"

# Raises an error if the revision that it is given is not one to work on.
RevisionCheck = Callable[[str], None]
