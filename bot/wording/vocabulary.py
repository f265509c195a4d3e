"""The words that parsers know, merged from each language's `bot/locales/<language>/vocabulary.toml`.

Anyone may type in any language. A key is `section.name`, and a language may leave any of them out.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def any_of(key: str) -> str:
    """A regular expression for any of the spellings that are listed under the key."""
    spellings = [spelling for listed in _values(key) for spelling in listed]
    return f"(?:{'|'.join(sorted(spellings, key=len, reverse=True)) or '(?!)'})"


def pairs(key: str) -> list[tuple[str, Any]]:
    """The rows of the table under the key."""
    return [row for table in _values(key) for row in table.items()]


def _values(key: str) -> list[Any]:
    section, name = key.split(".")
    return [language[section][name] for language in _languages() if name in language.get(section, {})]


@cache
def _languages() -> list[dict[str, Any]]:
    paths = [folder / "vocabulary.toml" for folder in sorted((files("bot") / "locales").iterdir(), key=str)]
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
