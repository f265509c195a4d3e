"""The lines of a text map as people save it, and telling a title or a heading from a row of squares."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.maps.legend import LEGEND
from bot.parsing.storeys import is_roof, storey_called
from bot.wording.vocabulary import letters
from rules.fire.model.grid import LARGEST_MAP, MOST_STOREYS
from rules.refusal import Refusal

_MOST_LINES = 2 * LARGEST_MAP * MOST_STOREYS
_LONGEST_HEADING = 40
_FEWEST_LETTERS_IN_A_TITLE = 3  # different ones, if all of them are signs too

_LOOKALIKES = {letter: sign.lower() for letter, sign in letters("letters.in_maps").items()}
_AS_MEANT = str.maketrans({"…": "...", "\xa0": " ", "\u202f": " "} | _LOOKALIKES)
_BLANK = ' \t,;"'  # all that an empty row of a spreadsheet is made of
_ROUND_A_HEADING = _BLANK + "\xa0\u202f#=*_:.[]—–"

_COLUMN_LETTERS = re.compile(r"\W*+A\W*+B\W*+C", re.IGNORECASE)  # `  A B C D`, `,a,b,c`
_SEPARATOR_HINT = re.compile(r'"?sep=.?"?[,;\t ]*+', re.IGNORECASE)  # `sep=;`, a line that only Excel reads
_NEGATIVE_NUMBER = re.compile(r"-\d")  # `-1 floor`
_BETWEEN_WORDS = re.compile(f"[{_BLANK}]")  # the space of `Old mill`, the comma of `Old,mill`
_LIKE_A_ROW = re.compile(
    r"(\D)\1\1|[.#~%^+]"
)  # `wwwq`, `w.q`: a sign three times running, or one that no word has
# Invisible marks, such as a byte order mark. A joiner stays before a symbol, where it holds an emoji together.
_UNSEEN = re.compile("[\ufeff\u200b\u200c\u200e\u200f\x1a]|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


class Line(NamedTuple):
    """A line of the file, with its number from 1."""

    number: int
    text: str

    @property
    def signs(self) -> str:
        """The text with lookalikes read as the signs that were meant: `...` for `…`, or `x` for a Cyrillic `х`."""
        return self.text.translate(_AS_MEANT)

    @property
    def blank(self) -> bool:
        """Whether it holds nothing but spaces and separators."""
        return not self.signs.strip(_BLANK)

    @property
    def names_columns(self) -> bool:
        """Whether it is the letters above a grid."""
        return bool(_COLUMN_LETTERS.match(self.text))

    @property
    def heading(self) -> str | None:
        """The words for a storey, if they are all that the line holds."""
        return heading_in(self.text)


def heading_in(text: str) -> str | None:
    """The words for a storey, if they are all that a text holds: `upstairs` of `--- upstairs ---`."""
    words = text.strip(_ROUND_A_HEADING).rstrip("- ")
    if not _NEGATIVE_NUMBER.match(words):
        words = words.lstrip("- ")
    if not 0 < len(words) <= _LONGEST_HEADING:
        return None
    return words if is_roof(words) or storey_called(words) is not None else None


def lines_of(text: str) -> list[Line]:
    """The lines that may be part of a map or its title."""
    numbered = enumerate(_UNSEEN.sub("", text).splitlines(), 1)
    lines = [Line(number, line) for number, line in numbered if _matters(line)]
    if len(lines) > _MOST_LINES:
        raise Refusal("map-too-detailed")
    return without_blank_end(lines)


def without_blank_end(lines: list[Line]) -> list[Line]:
    """The lines up to the last that is not blank."""
    end = len(lines)
    while end and lines[end - 1].blank:
        end -= 1
    return lines[:end]


def first_row(lines: list[Line]) -> int:
    """The index of the line where the first grid begins, under any titles and heading."""
    written = [index for index, line in enumerate(lines) if not line.blank]
    for index, following in pairwise(written):
        line = lines[index]
        above_the_grid = (
            line.heading
            or line.names_columns
            or _is_mostly_words(line)
            or _is_title_spelled_in_signs(line, lines[following])
        )
        if not above_the_grid:
            return index
    return written[-1] if written else 0


def _matters(line: str) -> bool:
    """Whether a line is to be read. A row of spaces is a row of outdoors, but an empty line is only an empty line."""
    if "```" in line or _SEPARATOR_HINT.fullmatch(line):
        return False
    return bool(line.strip().strip('"')) or "   " in line.translate(_AS_MEANT)


def _is_mostly_words(line: Line) -> bool:
    """Whether a line reads as a title. A row of the map, with a slip in it or in another legend, does not."""
    text = line.signs.lower().strip(_BLANK + "#=.")
    words = [word for word in _BETWEEN_WORDS.split(text) if word]
    separated_signs = all(len(word) == 1 for word in words)
    if separated_signs or (len(words) == 1 and _LIKE_A_ROW.search(text)):
        return False
    signs = [sign for sign in "".join(words) if sign not in "#="]
    # A `t` is thatch, but is too common in words to count as a sign.
    foreign = [sign for sign in signs if sign not in LEGEND or sign == "t"]
    two_in_five_are_foreign = len(foreign) * 5 >= len(signs) * 2
    return len(set(foreign)) >= 2 and two_in_five_are_foreign


def _is_title_spelled_in_signs(line: Line, following: Line) -> bool:
    """Tell a title such as `Food` from a row, by its capital and by the wall under it. Refuses one in doubt."""
    word = line.text.strip(_BLANK)
    if not word.isalpha() or len(set(word.lower())) < _FEWEST_LETTERS_IN_A_TITLE:
        return False
    under = following.text.strip(_BLANK)
    over_a_wall = not under.strip(_BLANK + "#=+%")
    other_width = len(word) != len(under)
    if word.istitle() and (over_a_wall or (other_width and not under[0].isupper())):
        return True
    if over_a_wall and other_width:
        raise Refusal("map-title-or-row", text=word)
    return False
