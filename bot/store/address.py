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
# The `sslmode` that other drivers' `ssl=…` stands for.
_SSL_MODES = {"true": "require", "1": "require", "false": "disable"}
# `?sslmode=`
_FIRST_OPTION = re.compile(r"\?\w+=")
_LAST_PORT = 65535


class BadAddress(ValueError):
    """An address that cannot be used. Its text never quotes the address, which may hold a password."""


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
        """The passwords in the address, which must never be logged."""
        if self.server is None:
            return []
        options = self.server.normalized_query
        found = self.server.password, *options.get("password", ()), *options.get("sslpassword", ())
        return [password for password in found if password]


def file_address(path: str) -> Address:
    """The address of the SQLite file at this path. Raises BadAddress."""
    try:
        # Windows makes up a home for any ~name, without asking whether there is such a user.
        if path.startswith("~") and not Path(Path(path).parts[0]).expanduser().is_dir():
            raise ValueError(path)
        return Address(file=Path(path).expanduser().absolute())
    except (RuntimeError, ValueError, OSError):
        raise BadAddress("has a ~ that is nobody's home folder") from None


def read_address(text: str) -> Address:
    """Read the database that a URL names. Raises BadAddress."""
    url = _parsed(text.removeprefix("jdbc:"))
    kind = url.get_backend_name()  # without any `+driver`
    if kind == "sqlite":
        if url.host or not url.database or url.database == ":memory:":
            raise BadAddress("names no SQLite file (the path comes after three slashes)")
        return file_address(url.database)
    if kind in ("postgres", "postgresql"):
        return _postgres_address(url)
    raise BadAddress("is neither SQLite nor PostgreSQL")


def _parsed(text: str) -> URL:
    """Parse a URL whose scheme may be in any case."""
    scheme, _, rest = text.partition("://")
    scheme = scheme.lower()
    if scheme.startswith("postgres"):
        rest = _with_password_escaped(rest)
    try:
        return make_url(f"{scheme}://{rest}" if rest else text)
    except (ArgumentError, ValueError):
        raise BadAddress("is not a database address") from None


def _with_password_escaped(after_scheme: str) -> str:
    """Escape each @ in a pasted password. Left so, a piece of it would pass for the host, and be shown."""
    before_options = _FIRST_OPTION.split(after_scheme)[0]
    in_password = max(0, before_options.count("@") - 1)  # the last one comes before the host
    return after_scheme.replace("@", "%40", in_password)


def _postgres_address(url: URL) -> Address:
    """Keep of a URL what asyncpg understands, in the spelling that it does."""
    if url.port and not 1 <= url.port <= _LAST_PORT:
        raise BadAddress(f"has a port outside 1 to {_LAST_PORT}")
    options = {name: value for name, value in url.query.items() if name in _POSTGRES_OPTIONS}
    if isinstance(ssl := url.query.get("ssl"), str):
        options.setdefault("sslmode", _SSL_MODES.get(ssl, ssl))
    pooled = url.query.get("pgbouncer") == "true"
    return Address(server=url.set(drivername="postgresql", query=options), pooled=pooled)
