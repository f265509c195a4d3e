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
        if not re.fullmatch(r"[!-~]+", self.token):
            raise Problem(
                "DISCORD_TOKEN holds a space or a stray character: copy it again from the Bot page."
            )


def read_config(environ: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Config:
    """The environment outranks the file. A setting left empty is not set."""
    given = _read_file(file) | {name: value for name in SETTINGS if (value := _cleaned(environ.get(name)))}
    faults = [
        f"{name} in {file} is not a setting: did you mean {meant[0]}?"
        for name in given
        if name not in SETTINGS and (meant := get_close_matches(name, set(SETTINGS) - set(given), 1, 0.88))
    ]
    values: dict[str, Any] = {}
    readers: dict[str, Callable[[], object]] = {
        "database": lambda: _database(given.get("DATABASE_URL")),
        "keep_days": lambda: _whole(given, "KEEP_DAYS", 100_000),
        "quota_megabytes": lambda: _whole(given, "SERVER_QUOTA_MB", 1_000_000) or DEFAULT_MEGABYTES,
        "shard_count": lambda: _whole(given, "SHARD_COUNT", _MOST_SHARDS) or 1,
        "shard_ids": lambda: _shards(given, values.get("shard_count", _MOST_SHARDS)),
        "api_url": lambda: _url(given, "DISCORD_API_URL", "https://discord.com/api/v10", ("http", "https")),
        "gateway_url": lambda: _url(
            given, "DISCORD_GATEWAY_URL", "wss://gateway.discord.gg", ("ws", "wss", "http", "https")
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


def _read_file(file: Path) -> dict[str, str]:
    if not file.is_file():
        if file.with_name(f"{file.name}.txt").is_file():
            raise Problem(f"The settings were saved as {file}.txt: rename that file to {file}.")
        return {}
    try:
        text = decode(file.read_bytes()).text
    except (OSError, UnicodeError):
        raise Problem(f"{file} cannot be read: save it again as plain text.") from None
    lines = [re.sub(r"(?i)^(?:set |\$env:)", "", tidy(line)) for line in text.splitlines()]
    given = {}
    for binding in parse_stream(StringIO("\n".join(lines))):
        # The line is never quoted, since it may hold the token.
        if binding.error or (binding.key and binding.value is None):
            blank = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            raise Problem(
                f"Line {binding.original.line + blank} of {file} is not a setting: write it as NAME=value."
            )
        if binding.key and (value := _cleaned(binding.value)):
            given[binding.key.upper()] = value
    return given


def _cleaned(value: str | None) -> str:
    value = (value or "").strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES else value


def _database(text: str | None) -> Address:
    if text is None:
        return Address(file=user_data_path("strayfire", appauthor=False) / "strayfire.db")
    try:
        return read_address(text)
    except BadAddress as error:
        raise Problem(
            f"DATABASE_URL {error}: write it as sqlite:///strayfire.db or postgresql://user:password@host/name, "
            "or leave it empty."
        ) from None


def _whole(given: dict[str, str], name: str, most: int) -> int | None:
    if name not in given:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", given[name]) or not 1 <= int(given[name]) <= most:
        raise Problem(
            f"{name} is {given[name]!r}: make it a whole number from 1 to {most}, or leave it empty."
        )
    return int(given[name])


def _shards(given: dict[str, str], count: int) -> list[int] | None:
    if (text := given.get("SHARD_IDS")) is None:
        return None
    if "SHARD_COUNT" not in given:
        raise Problem(
            "SHARD_IDS is set without SHARD_COUNT: set that to the number of shards in all processes."
        )
    spans = [
        re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        for part in re.split(r"[,; ]+", text.strip("[], "))
    ]
    ids = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0) for span in spans]
    if not all(span and span[-1] < count for span in ids):
        raise Problem(
            f"SHARD_IDS is {text!r}: list shards from 0 to {count - 1}, such as 0,1 or 0-{count - 1}."
        )
    return sorted({shard for span in ids for shard in span})


def _url(given: dict[str, str], name: str, example: str, schemes: tuple[str, ...]) -> str | None:
    if name not in given:
        return None
    try:
        parts = urlsplit(given[name])
        if parts.scheme in schemes and parts.hostname and parts.port != 0:
            return given[name].rstrip("/")
    except ValueError:
        pass
    raise Problem(f"{name} is not an address: write it like {example}, or leave it empty.")
