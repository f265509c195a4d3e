"""The settings, from the environment or from `.env`. `.env.example` explains each."""

import os
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from msgspec import Struct
from platformdirs import user_data_path

from bot.parsing.encoding import decode
from bot.parsing.text import tidy
from bot.problem import Problem
from bot.store.address import Address, BadAddress, read_address
from bot.store.quota import DEFAULT_MEGABYTES

SETTINGS = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "KEEP_DAYS",
    "SERVER_QUOTA_MB",
    "SHARD_COUNT",
    "SHARD_IDS",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
)
# Set by hosts that run a Procfile and wipe the disk at each restart.
_PROCFILE_HOSTS = (
    "DYNO",
    "RAILWAY_ENVIRONMENT",
    "RAILWAY_PROJECT_ID",
    "RENDER",
    "FLY_APP_NAME",
    "KOYEB_APP_NAME",
    "SCALINGO_APPLICATION_ID",
    "DOKKU_APP_TYPE",
)
_QUOTES = "\"'“”‘’«»"
_MOST_SHARDS = 4096
_MOST_KEEP_DAYS = 100_000
_MOST_QUOTA_MEGABYTES = 1_000_000
_LEAST_LIKENESS = 0.88  # of a misspelt name to a setting's

# Visible ASCII, as in `abc.DEF-1.x_y`.
_TOKEN = re.compile(r"[!-~]+")
# What begins a line that was copied from a Windows shell: `set NAME=value`, `$env:NAME=value`.
_SHELL_PREFIX = re.compile(r"^(?:set |\$env:)", re.IGNORECASE)
# `3` or `0-7`.
_SHARD_SPAN = re.compile(r"(?P<first>[0-9]{1,4})(?:-(?P<last>[0-9]{1,4}))?")


class Config(Struct, frozen=True):
    """The settings, read and checked."""

    token: str
    database: Address
    keep_days: int | None = None
    shard_count: int = 1
    shard_ids: list[int] | None = None
    api_url: str | None = None
    gateway_url: str | None = None
    on_procfile_host: bool = False
    quota_megabytes: int = DEFAULT_MEGABYTES

    @property
    def secrets(self) -> list[str]:
        """What must never be printed."""
        return [secret for secret in (self.token, *self.database.passwords) if secret]

    @property
    def disk_warning(self) -> str | None:
        """What to tell a host whose database will not outlast a restart."""
        if not (self.on_procfile_host and self.database.file):
            return None
        return (
            "THIS HOST WIPES ITS DISK AT EACH RESTART, and every fire in the SQLite database will be lost with it: "
            "set DATABASE_URL to a PostgreSQL database, unless the file is on a persistent volume."
        )

    def require_token(self) -> None:
        """Raise a Problem if the token is missing or cannot be one."""
        if not self.token:
            raise Problem(
                "DISCORD_TOKEN is not set: copy the token from the Bot page of your application at "
                "https://discord.com/developers/applications into .env, as DISCORD_TOKEN=your-token."
            )
        if not _TOKEN.fullmatch(self.token):
            raise Problem(
                "DISCORD_TOKEN holds a space or a stray character: copy it again from the Bot page."
            )


def read_config(environ: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Config:
    """Read the settings, or raise one Problem that lists every fault.

    The environment outranks the file. A setting left empty is not set.
    """
    given = _read_file(file) | {name: value for name in SETTINGS if (value := _cleaned(environ.get(name)))}
    faults = _misspellings(given, file)
    values: dict[str, Any] = {}
    readers: dict[str, Callable[[], object]] = {
        "database": lambda: _database(given.get("DATABASE_URL")),
        "keep_days": lambda: _whole_number(given, "KEEP_DAYS", most=_MOST_KEEP_DAYS),
        "quota_megabytes": lambda: (
            _whole_number(given, "SERVER_QUOTA_MB", most=_MOST_QUOTA_MEGABYTES) or DEFAULT_MEGABYTES
        ),
        "shard_count": lambda: _whole_number(given, "SHARD_COUNT", most=_MOST_SHARDS) or 1,
        "shard_ids": lambda: _shards(given, count=values.get("shard_count", _MOST_SHARDS)),
        "api_url": lambda: _url(
            given, "DISCORD_API_URL", example="https://discord.com/api/v10", schemes=("http", "https")
        ),
        "gateway_url": lambda: _url(
            given,
            "DISCORD_GATEWAY_URL",
            example="wss://gateway.discord.gg",
            schemes=("ws", "wss", "http", "https"),
        ),
    }
    for field, read in readers.items():
        try:
            values[field] = read()
        except Problem as problem:
            faults.append(str(problem))
    if faults:
        raise Problem("\n".join(faults))
    token = given.get("DISCORD_TOKEN", "").removeprefix("Bot ")
    return Config(token, **values, on_procfile_host=any(name in environ for name in _PROCFILE_HOSTS))


def _misspellings(given: dict[str, str], file: Path) -> list[str]:
    """A sentence for each name that is no setting, but is very like one that has not been set."""
    unset = set(SETTINGS) - set(given)
    faults = []
    for name in given:
        if name not in SETTINGS and (meant := get_close_matches(name, unset, n=1, cutoff=_LEAST_LIKENESS)):
            faults.append(f"{name} in {file} is not a setting: did you mean {meant[0]}?")
    return faults


def _read_file(file: Path) -> dict[str, str]:
    """Every name in a `.env` file that has a value, in capitals. A file that is not there has none."""
    if not file.is_file():
        if file.with_name(f"{file.name}.txt").is_file():
            raise Problem(f"The settings were saved as {file}.txt: rename that file to {file}.")
        return {}
    try:
        text = decode(file.read_bytes()).text
    except (OSError, UnicodeError):
        raise Problem(f"{file} cannot be read: save it again as plain text.") from None
    lines = [_SHELL_PREFIX.sub("", tidy(line)) for line in text.splitlines()]
    given = {}
    for binding in parse_stream(StringIO("\n".join(lines))):
        # The line is never quoted, since it may hold the token.
        if binding.error or (binding.key and binding.value is None):
            # The parser counts a binding from the blank lines before it.
            blank = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            raise Problem(
                f"Line {binding.original.line + blank} of {file} is not a setting: write it as NAME=value."
            )
        if binding.key and (value := _cleaned(binding.value)):
            given[binding.key.upper()] = value
    return given


def _cleaned(value: str | None) -> str:
    """A value without the spaces and the quotes round it."""
    value = (value or "").strip()
    quoted = len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES
    return value[1:-1].strip() if quoted else value


def _database(text: str | None) -> Address:
    """Read DATABASE_URL. By default the database is a SQLite file in the user's data folder."""
    if text is None:
        return Address(file=user_data_path("strayfire", appauthor=False) / "strayfire.db")
    try:
        return read_address(text)
    except BadAddress as error:
        raise Problem(
            f"DATABASE_URL {error}: write it as sqlite:///strayfire.db or postgresql://user:password@host/name, "
            "or leave it empty."
        ) from None


def _whole_number(given: dict[str, str], name: str, *, most: int) -> int | None:
    """Read a setting as a number from 1 to `most`. None if it is not set."""
    if name not in given:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", given[name]) or not 1 <= int(given[name]) <= most:
        raise Problem(
            f"{name} is {given[name]!r}: make it a whole number from 1 to {most}, or leave it empty."
        )
    return int(given[name])


def _shards(given: dict[str, str], *, count: int) -> list[int] | None:
    """Read SHARD_IDS, such as `0,1`, `0-3` or `[0, 1]`, among `count` shards. None if it is not set."""
    if (text := given.get("SHARD_IDS")) is None:
        return None
    if "SHARD_COUNT" not in given:
        raise Problem(
            "SHARD_IDS is set without SHARD_COUNT: set that to the number of shards in all processes."
        )
    shards: set[int] = set()
    for part in re.split(r"[,; ]+", text.strip("[], ")):
        span = _shard_span(part)
        if not span or span[-1] >= count:
            raise Problem(
                f"SHARD_IDS is {text!r}: list shards from 0 to {count - 1}, such as 0,1 or 0-{count - 1}."
            )
        shards.update(span)
    return sorted(shards)


def _shard_span(text: str) -> range:
    """The shards that `3` or `0-7` stands for. Any other text stands for none."""
    span = _SHARD_SPAN.fullmatch(text)
    if span is None:
        return range(0)
    return range(int(span["first"]), int(span["last"] or span["first"]) + 1)


def _url(given: dict[str, str], name: str, *, example: str, schemes: tuple[str, ...]) -> str | None:
    """Read a setting as an address of one of these `schemes`. None if it is not set."""
    if name not in given:
        return None
    try:
        parts = urlsplit(given[name])
        if parts.scheme in schemes and parts.hostname and parts.port != 0:
            return given[name].rstrip("/")
    except ValueError:
        pass
    raise Problem(f"{name} is not an address: write it like {example}, or leave it empty.")
