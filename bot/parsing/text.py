"""Tidying typed text, and reading names, lists and whole numbers."""

import re
import unicodedata
from collections.abc import Iterator

from bot.wording.vocabulary import letters
from rules.names import LONGEST_NAME, OTHER_APOSTROPHES
from rules.refusal import Refusal

LONGEST_TITLE = 80  # of a fire or a saved scene

_OTHER_DASHES = "−–—‒‐‑"
# Dashes, and letters that a language reads as another, such as ё. Each gives one character.
ALIKE = str.maketrans(dict.fromkeys(_OTHER_DASHES, "-") | letters("letters.same"))
_FOLDING = ALIKE | str.maketrans(dict.fromkeys(OTHER_APOSTROPHES, "'"))
_JOINER = "\u200d"  # holds emoji together
_INVISIBLE_CATEGORIES = ("Cf", "Cs")  # Unicode's formatting marks, and halves of a surrogate pair
# On one letter; more than any name can hold. Normalising sorts them, in quadratic time.
_MOST_ACCENTS = 100
# A tab, a line end, and their like.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
IS = r"\.? ?[:=]? ?"  # between a label and its value: the `: ` of `hp: 4`
# `7`, `-2`, `+ 3`
_WHOLE_NUMBER = re.compile(r"[+-]? ?[0-9]{1,9}")


def tidy(text: str) -> str:
    """Put text on one line, with single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", "".join(_visible(text)))
    return " ".join(_CONTROL_CHARACTER.sub(" ", text).split())


def _visible(text: str) -> Iterator[str]:
    """Yield the characters that show, and no more than a sane number of accents on each."""
    accents = 0
    for sign in text:
        category = unicodedata.category(sign)
        if category in _INVISIBLE_CATEGORIES and sign != _JOINER:
            continue
        is_accent = category.startswith("M")
        accents = accents + 1 if is_accent else 0
        if accents <= _MOST_ACCENTS:
            yield sign


def folded(text: str) -> str:
    """Make text fit for comparing: tidy, in lower case, and with plain dashes and apostrophes."""
    return tidy(text).translate(_FOLDING).lower()


def normalised(text: str) -> str:
    """Give a text the dashes and letters that patterns expect. Its case and its length stay the same."""
    return text.translate(ALIKE)


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression, to match in any case."""
    return re.compile(source, re.IGNORECASE)


def read_name(text: str, longest: int = LONGEST_NAME) -> str:
    """Tidy a name. Refuses one that is empty or too long."""
    name = tidy(text)
    if not name.strip(_JOINER + " "):
        raise Refusal("name-empty")
    if len(name) > longest:
        raise Refusal("name-too-long", text=name, limit=longest)
    return name


def listed(text: str) -> list[str]:
    """Split text into the entries between its commas, semicolons or line ends."""
    return [entry for entry in map(tidy, re.split(r"[,;\n]", text)) if entry]


def stops_of(route: str) -> list[str]:
    """Split a route into its stops, which arrows may part as well as commas: `C4 -> kitchen, outside`."""
    return listed(re.sub(r"->|→|>", ",", route))


def read_whole(text: str, what: str, least: int, most: int) -> int:
    """Read a whole number that was typed into a form, where Discord does not check it."""
    found = _WHOLE_NUMBER.fullmatch(folded(text))
    if not found:
        raise Refusal("number-range", text=text, option=what, least=least, most=most)
    return within(int(found[0].replace(" ", "")), what, least, most)


def within(value: int, what: str, least: int, most: int) -> int:
    """Return the value if it is in range. The refusal names the option `what`."""
    if not least <= value <= most:
        raise Refusal("number-range", text=str(value), option=what, least=least, most=most)
    return value


def read_d20(value: int | None, what: str) -> int | None:
    """Check a d20 that was rolled at the table, if one was given."""
    return None if value is None else within(value, what, least=1, most=20)
