"""The words that parsers know, merged from each language's `bot/locales/<language>/vocabulary.toml`.

Anyone may type in any language. A key is `section.name`, and a language may leave any of them out.
"""

import re
import tomllib
from functools import cache
from typing import Any

from bot.wording import LANGUAGES, LOCALES

_MATCHES_NOTHING = "(?!)"


def any_of(key: str) -> str:
    """Build a regular expression for any of the spellings under the key: `(?:yards?|yds?|…)`."""
    spellings = [spelling for listed in _values(key) for spelling in listed]
    spellings.sort(key=len, reverse=True)  # or `n` would match where `north` could
    return f"(?:{'|'.join(spellings) or _MATCHES_NOTHING})"


def pairs(key: str) -> list[tuple[str, Any]]:
    """The rows of every language's table under the key, such as `("six", 6)`."""
    return [row for table in _values(key) for row in table.items()]


def spelling(key: str) -> re.Pattern[str]:
    """`any_of`, compiled."""
    return re.compile(any_of(key))


def letters(key: str) -> dict[str, str]:
    """A table of letters and what each is read as, with their capitals."""
    rows = dict(pairs(key))
    # The capital of a letter such as ß is two letters, which a table of letters cannot hold.
    capitals = {typed.upper(): meant.upper() for typed, meant in rows.items() if len(typed.upper()) == 1}
    return capitals | rows


def sections(section: str) -> list[dict[str, Any]]:
    """Each language's own section of this name, for rules that cannot be merged. English comes first."""
    return [vocabulary[section] for vocabulary in _vocabularies() if section in vocabulary]


def _values(key: str) -> list[Any]:
    """What each language has under the key."""
    section_name, name = key.split(".")
    return [section[name] for section in sections(section_name) if name in section]


@cache
def _vocabularies() -> list[dict[str, Any]]:
    """Load the vocabulary of each language that has one."""
    paths = [LOCALES / language / "vocabulary.toml" for language in LANGUAGES]
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
