"""Names of characters, fighters and rosters: when two are the same, and how long one may be."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

LONGEST_NAME = 40
# What phones, word processors and other keyboards type for the plain `'`.
OTHER_APOSTROPHES = "’‘‛ʼʻ′´`＇"
_TO_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(OTHER_APOSTROPHES, "'"))


def name_key(name: str) -> str:
    """The one rule for when names are equal: they differ only in case, in ё for е, or in the kind of apostrophe.

    Rosters and sheets are stored under these keys, so the rule cannot change without a migration.
    """
    return spelling_key(name).translate(_TO_PLAIN_APOSTROPHES)


def spelling_key(name: str) -> str:
    """Like `name_key`, but it tells `O'Dell` from `O’Dell`. Earlier versions did, so stored data may hold both."""
    return name.casefold().replace("ё", "е")


def bearers_of(name: str, candidates: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Find the candidates who have this name. Where both `O'Dell` and `O’Dell` are there, the spelling decides."""
    key = name_key(name)
    namesakes = [candidate for candidate in candidates if name_key(name_of(candidate)) == key]
    spelt_so = [namesake for namesake in namesakes if spelling_key(name_of(namesake)) == spelling_key(name)]
    return spelt_so or namesakes


def name_parts(name: str) -> tuple[str, str]:
    """Split `Guest 3` into `Guest` and `3`. A name that is not one of a numbered set has no second part."""
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isascii() and number.isdigit() else (name, "")
