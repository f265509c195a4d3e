"""Tidying typed text, and reading names."""

import re
import unicodedata
from collections.abc import Iterator

from bot.wording.vocabulary import letters
from rules.refusal import Refusal

LONGEST_NAME = 40

# Dashes, and letters that a language reads as another. Each gives one character.
ALIKE = str.maketrans(dict.fromkeys("−–—‒‐‑", "-") | letters("letters.same"))
_JOINER = "\u200d"  # holds emoji together
# On one letter; more than any name can hold. Normalising sorts them, in quadratic time.
_MOST_ACCENTS = 100


def tidy(text: str) -> str:
    """One line, single spaces, nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", "".join(_visible(text)))
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _visible(text: str) -> Iterator[str]:
    accents = 0
    for sign in text:
        category = unicodedata.category(sign)
        if sign == _JOINER or category not in ("Cf", "Cs"):
            accents = accents + 1 if category[0] == "M" else 0
            if accents <= _MOST_ACCENTS:
                yield sign


def folded(text: str) -> str:
    """Tidy, in lower case, and with every dash a plain minus."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    return tidy(text).translate(ALIKE).lower()


def read_name(text: str, longest: int = LONGEST_NAME) -> str:
    """A tidied name. Refuses one that is empty or too long."""
    name = tidy(text)
    if not name.strip(_JOINER + " "):
        raise Refusal("name-empty")
    if len(name) > longest:
        raise Refusal("name-too-long", text=name, limit=longest)
    return name


def listed(text: str) -> list[str]:
    """The entries between commas, semicolons or line ends."""
    return [entry for entry in map(tidy, re.split(r"[,;\n]", text)) if entry]


def stops_of(route: str) -> list[str]:
    """The entries of a route, which arrows may part as well."""
    return listed(re.sub(r"->|→|>", ",", route))


def read_whole(text: str, what: str, least: int, most: int) -> int:
    """A whole number typed into a form, where Discord does not check it."""
    found = re.fullmatch(r"[+-]? ?[0-9]{1,9}", folded(text))
    if not found:
        raise Refusal("number-range", text=text, option=what, least=least, most=most)
    return within(int(found[0].replace(" ", "")), what, least, most)


def within(value: int, what: str, least: int, most: int) -> int:
    """The value, or a refusal that names the option `what` and its range."""
    if not least <= value <= most:
        raise Refusal("number-range", text=str(value), option=what, least=least, most=most)
    return value


def read_d20(value: int | None, what: str) -> int | None:
    """A d20 rolled at the table, if one was given."""
    return None if value is None else within(value, what, 1, 20)
