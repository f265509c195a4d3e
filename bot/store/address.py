"""`DATABASE_URL`, in the spellings that hosts hand out."""

import re
from pathlib import Path

from msgspec import Struct
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

# What asyncpg understands. Hosts add others, for other drivers, which it would pass to the server as settings.
_POSTGRES_OPTIONS = (
    "host", "port", "user", "password", "options", "application_name", "target_session_attrs",
    "sslmode", "sslcert", "sslkey", "sslrootcert", "sslcrl", "sslpassword",
)  # fmt: skip


class BadAddress(ValueError):
    """It never quotes the address, which may hold a password."""


class Address(Struct, frozen=True):
    """A SQLite `file`, or a PostgreSQL `server`, perhaps behind a pooler that cannot keep prepared statements."""

    file: Path | None = None
    server: URL | None = None
    pooled: bool = False

    def __str__(self) -> str:
        if self.server is None:
            return str(self.file)
        return f"PostgreSQL at {self.server.host or 'the local socket'}/{self.server.database or ''}"

    @property
    def passwords(self) -> list[str]:
        """What must never be logged."""
        if self.server is None:
            return []
        options = self.server.normalized_query
        found = self.server.password, *options.get("password", ()), *options.get("sslpassword", ())
        return [password for password in found if password]


def file_address(path: str) -> Address:
    """The address of the SQLite file at this path. Raises BadAddress."""
    try:
        return Address(file=Path(path).expanduser().absolute())
    except (RuntimeError, ValueError):
        raise BadAddress("has a ~ that is nobody's home folder") from None


def read_address(text: str) -> Address:
    """The database that a URL names. Raises BadAddress."""
    text = text.removeprefix("jdbc:")
    scheme, _, rest = text.partition("://")
    if scheme.lower().startswith("postgres"):
        # A password pasted with its own @ in it. Left so, a piece of it would pass for the host, and be shown.
        before_options = re.split(r"\?\w+=", rest)[0]
        rest = rest.replace("@", "%40", max(0, before_options.count("@") - 1))
    try:
        url = make_url(f"{scheme.lower()}://{rest}" if rest else text)
    except (ArgumentError, ValueError):
        raise BadAddress("is not a database address") from None
    kind = url.drivername.partition("+")[0]
    if kind == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise BadAddress("names no SQLite file (the path comes after three slashes)")
        return file_address(url.database or "")
    if kind not in ("postgres", "postgresql"):
        raise BadAddress("is neither SQLite nor PostgreSQL")
    if not 0 < (url.port or 1) < 2**16:
        raise BadAddress("has a port outside 1 to 65535")
    options = {name: value for name, value in url.query.items() if name in _POSTGRES_OPTIONS}
    if isinstance(ssl := url.query.get("ssl"), str):
        options.setdefault("sslmode", {"true": "require", "1": "require", "false": "disable"}.get(ssl, ssl))
    pooled = url.query.get("pgbouncer") == "true"
    return Address(server=url.set(drivername="postgresql", query=options), pooled=pooled)
