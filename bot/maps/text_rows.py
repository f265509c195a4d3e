"""Lines of a text map as rows of one sign a square, without their numbers, separators and indent."""

import csv
import re
import textwrap

from bot.maps.legend import LEGEND, Grids
from bot.maps.plan import check_size
from bot.maps.text_lines import Line
from rules.fire.model.grid import LARGEST_MAP
from rules.refusal import Refusal

_SEPARATORS = ";,\t"


def only_rows(storeys: dict[int, list[Line]]) -> dict[int, list[Line]]:
    """Each storey's lines, one for each row of squares.

    In a spreadsheet a row of yard is a row of separators, so there a line of spaces is no row.
    """
    spreadsheet = any("," in line.text or ";" in line.text for lines in storeys.values() for line in lines)
    if not spreadsheet:
        return storeys
    return {level: [line for line in lines if line.text.strip()] for level, lines in storeys.items()}


def grids_of(storeys: dict[int, list[Line]]) -> Grids:
    """Each storey's rows of signs. All are read together, so that they share one indent or separator."""
    texts = []
    for lines in storeys.values():
        if len(lines) > LARGEST_MAP:
            check_size(max(len(line.text) for line in lines), len(lines))
        texts += _without_row_numbers([line.signs for line in lines])
    separator = _separator_of(texts)
    rows = iter(_split_at(separator, texts) if separator else _split_into_characters(texts))
    return {level: [_checked(next(rows), line.number) for line in lines] for level, lines in storeys.items()}


def indent_of(storeys: dict[int, list[Line]]) -> int:
    """How many spaces `grids_of` takes from the start of every row."""
    texts = [text for lines in storeys.values() for text in _without_row_numbers([it.signs for it in lines])]
    if _separator_of(texts):
        return 0
    rows = [text.expandtabs() for text in texts if text.strip()]
    return min((len(row) - len(row.lstrip(" ")) for row in rows), default=0)


def _without_row_numbers(lines: list[str]) -> list[str]:
    """The lines without their numbers, if they are all numbered from 1."""
    # ` 1 `, `2,`, `3|` and so on.
    numbers = [re.match(rf" *{row}[ \t,;|]?", line) for row, line in enumerate(lines, 1)]
    if not all(numbers):
        return lines
    return [line[number.end() :] for line, number in zip(lines, numbers, strict=True) if number]


def _separator_of(lines: list[str]) -> str | None:
    """What stands between the squares in most of the lines, if anything does."""
    # Stripped, since a tab may also be an indent or a trailing slip.
    written = [line.strip() for line in lines if line.strip()]
    for separator in _SEPARATORS:
        if sum(separator in line for line in written) > len(written) / 2:
            return separator
    return None


def _split_at(separator: str, lines: list[str]) -> list[list[str]]:
    """The cells of a spreadsheet's lines. Each line is read alone, so that a stray quote cannot join two rows."""
    try:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    except csv.Error:
        raise Refusal("map-binary") from None
    return [[cell.strip() or " " for cell in row] for row in rows]


def _split_into_characters(lines: list[str]) -> list[list[str]]:
    """The characters of each line, less the indent that all share. `# . #` is three squares, if all are so spaced."""
    block = textwrap.dedent("\n".join(line.rstrip().expandtabs() for line in lines))
    rows = block.split("\n")
    every_second_is_a_space = not any(row[1::2].strip() for row in rows)
    return [list(row[::2] if every_second_is_a_space else row) for row in rows]


def _checked(cells: list[str], line_number: int) -> str:
    """A row's cells as one text in lower case. Refuses a sign that is not in the legend."""
    for column, cell in enumerate(cells, 1):
        if cell.lower() not in LEGEND:
            raise Refusal("map-character", text=cell, row=line_number, column=column)
    return "".join(cells).lower().rstrip()
