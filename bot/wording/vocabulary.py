"""The words that parsers know, merged from each language's `bot/locales/<language>/vocabulary.toml`.

Anyone may type in any language. A key is `section.name`, and a language may leave any of them out.
"""

import re
import tomllib
from functools import cache
from typing import Any

from bot.wording import LANGUAGES, LOCALES


def any_of(key: str) -> str:
    """A regular expression for any of the spellings that are listed under the key."""
    spellings = [spelling for listed in _values(key) for spelling in listed]
    return f"(?:{'|'.join(sorted(spellings, key=len, reverse=True)) or '(?!)'})"


def pairs(key: str) -> list[tuple[str, Any]]:
    """The rows of the table under the key."""
    return [row for table in _values(key) for row in table.items()]


def spelling(key: str) -> re.Pattern[str]:
    """`any_of`, compiled."""
    return re.compile(any_of(key))


def letters(key: str) -> dict[str, str]:
    """A table of letters and what each is read as, with their capitals."""
    rows = dict(pairs(key))
    return {old.upper(): new.upper() for old, new in rows.items() if len(old.upper()) == 1} | rows


def sections(section: str) -> list[dict[str, Any]]:
    """Each language's own, for rules that cannot be merged. English comes first."""
    return [language[section] for language in _languages() if section in language]


def _values(key: str) -> list[Any]:
    section, name = key.split(".")
    return [it[name] for it in sections(section) if name in it]


@cache
def _languages() -> list[dict[str, Any]]:
    paths = [LOCALES / language / "vocabulary.toml" for language in LANGUAGES]
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
