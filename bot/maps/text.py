"""Text maps, one character a square: finding the title, the storeys and the rows in what people save."""

import csv
import re
import textwrap
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bot.maps.legend import LEGEND, doubts, plan_of
from bot.maps.plan import Plan, check_size, check_storeys
from bot.parsing.storeys import is_roof, storey_called
from bot.parsing.text import tidy
from bot.store.records import Note
from bot.wording.vocabulary import letters
from rules.fire import LARGEST_MAP, MOST_STOREYS, Building, Tile, on_storey, position, storey_of
from rules.refusal import Refusal

_LONGEST_TEXT = 200_000
_LONGEST_HEADING = 40
_LOOKALIKES = {letter: sign.lower() for letter, sign in letters("letters.in_maps").items()}
_TYPED = str.maketrans({"…": "...", "\xa0": " ", "\u202f": " "} | _LOOKALIKES)
_BLANK = ' \t,;"'
_ROUND_A_HEADING = _BLANK + "\xa0\u202f#=*_:.[]—–"
_COLUMN_LETTERS = re.compile(r"\W*+A\W*+B\W*+C", re.IGNORECASE)
_SEPARATOR_HINT = re.compile(r'"?sep=.?"?[,;\t ]*+', re.IGNORECASE)  # a first line that only Excel reads
# A joiner stays before a symbol, where it holds an emoji together.
_UNSEEN = re.compile("[\ufeff\u200b\u200c\u200e\u200f\x1a]|\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.translate(_TYPED).strip(_BLANK)

    @property
    def heading(self) -> str | None:
        """The words for a storey, if they are all that the line holds."""
        words = self.text.strip(_ROUND_A_HEADING).rstrip("- ")
        words = words if re.match(r"-\d", words) else words.lstrip("- ")
        named = 0 < len(words) <= _LONGEST_HEADING and (is_roof(words) or storey_called(words) is not None)
        return words if named else None


def read_text(text: str) -> Plan:
    """A plan from a map drawn in characters. Refuses signs that are not in the legend."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("map-too-detailed")
    lines = _lines(text)
    top = _top(lines)
    titles = [tidy(line.text).strip(' #=,;"') for line in lines[:top] if not _COLUMN_LETTERS.match(line.text)]
    storeys, roof = _storeys(lines[:top], lines[top:])
    if len(storeys) > 1:
        titles = titles[: sum(1 for _ in takewhile(lambda title: not _Line(0, title).heading, titles))]
    titles = [title for title in titles if title]
    grids = _grids(storeys)
    plan = plan_of(grids)
    building = plan.scene.building
    _check_stairs(building, storeys)
    if roof is not None:
        open_air = {
            at: replace(it, outdoors=True) for at, it in building.tiles.items() if storey_of(at) == roof
        }
        building = replace(building, tiles={**building.tiles, **open_air})
    notes = [Note("title", {"text": title}) for title in titles[:3]]
    notes += [*doubts(grids, building), *islice(_storey_doubts(building), 2)]
    if ground := sum(tile == LEGEND[" "] for tile in building.tiles.values()):
        notes.append(Note("outdoors", {"count": ground}))
    scene = replace(plan.scene, building=building)
    return replace(plan, scene=scene, notes=tuple(notes), name=titles[0] if titles else "")


def _lines(text: str) -> list[_Line]:
    """A row of spaces is a row of outdoors, but an empty line is only an empty line."""
    lines = [
        _Line(number, line)
        for number, line in enumerate(_UNSEEN.sub("", text).splitlines(), 1)
        if (line.strip().strip('"') or "   " in line.translate(_TYPED))
        and "```" not in line
        and not _SEPARATOR_HINT.fullmatch(line)
    ]
    if len(lines) > 2 * LARGEST_MAP * MOST_STOREYS:
        raise Refusal("map-too-detailed")
    return _trimmed(lines)


def _trimmed(lines: list[_Line]) -> list[_Line]:
    return lines[: max((index + 1 for index, line in enumerate(lines) if not line.blank), default=0)]


def _top(lines: list[_Line]) -> int:
    """Where the first grid begins."""
    drawn = [index for index, line in enumerate(lines) if not line.blank]
    for index, following in pairwise(drawn):
        line = lines[index]
        if not (
            line.heading or _is_title(line.text) or _is_spelled_in_signs(line.text, lines[following].text)
        ):
            return index
    return drawn[-1] if drawn else 0


def _is_title(line: str) -> bool:
    """Mostly words. A row of the map, with a slip in it or in another legend, is left to be refused."""
    if _COLUMN_LETTERS.match(line):
        return True
    text = line.translate(_TYPED).lower().strip(_BLANK + "#=.")
    words = [word for word in re.split(f"[{_BLANK}]", text) if word]
    if all(len(word) == 1 for word in words) or (len(words) == 1 and re.search(r"(\D)\1\1|[.#~%^+]", text)):
        return False
    signs = [sign for sign in "".join(words) if sign not in "#="]
    strange = [sign for sign in signs if sign not in LEGEND or sign == "t"]  # too common in words to count
    return len(set(strange)) >= 2 and len(strange) * 5 >= len(signs) * 2


def _is_spelled_in_signs(line: str, following: str) -> bool:
    """A title such as `Food` is told from a row by its capital and by the wall under it. Refuses one in doubt."""
    word, under = line.strip(_BLANK), following.strip(_BLANK)
    if not word.isalpha() or len(set(word.lower())) < 3:
        return False
    walled = not under.strip(_BLANK + "#=+%")
    if word.istitle() and (walled or (len(word) != len(under) and not under[0].isupper())):
        return True
    if walled and len(word) != len(under):
        raise Refusal("map-title-or-row", text=word)
    return False


def _storeys(above: list[_Line], lines: list[_Line]) -> tuple[dict[int, list[_Line]], int | None]:
    """The lines of each storey, and which storey is the roof. `above` is what stands over the first grid."""
    starts = [index for index, line in enumerate(lines) if index and line.heading]
    if not starts:
        return {0: lines}, None
    first = next((line for line in reversed(above) if line.heading), None)
    parts = [
        (lines[start], lines[start + 1 : end]) for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
    # Rows of yard above the first grid keep it in line with the others.
    margin = list(takewhile(lambda line: line.blank, reversed(above)))
    if first is None:
        del margin[min(sum(1 for _ in takewhile(lambda line: line.blank, rows)) for _, rows in parts) :]
    parts.insert(0, (first or _Line(0, ""), margin + lines[: starts[0]]))
    named = [storey_called(line.heading) if line.heading else 0 for line, _ in parts]
    roof = max((level for level in named if level is not None), default=0) + 1
    storeys: dict[int, list[_Line]] = {}
    for (line, rows), called in zip(parts, named, strict=True):
        level = roof if called is None else called
        if level in storeys:
            raise Refusal("map-storey-twice", text=line.heading or "", row=line.number)
        storeys[level] = _trimmed([row for row in rows if not _COLUMN_LETTERS.match(row.text)])
        if not storeys[level]:
            raise Refusal("map-storey-empty", text=line.heading or "", row=line.number)
    check_storeys(storeys, 0)
    return storeys, roof if None in named else None


def _grids(storeys: dict[int, list[_Line]]) -> dict[int, list[str]]:
    """Clean rows, all read together so that an indent or a separator is the same for every storey.

    Lines that are no rows are dropped from `storeys`, which then has one line for each row.
    """
    spreadsheet = any("," in line.text or ";" in line.text for lines in storeys.values() for line in lines)
    texts = []
    for lines in storeys.values():
        if spreadsheet:  # its yard is a row of separators
            lines[:] = [line for line in lines if line.text.strip()]
        if len(lines) > LARGEST_MAP:
            check_size(max(len(line.text) for line in lines), len(lines))
        texts += _without_row_numbers([line.text.translate(_TYPED) for line in lines])
    rows = iter(_rows(texts))
    return {level: [_clean(next(rows), line.number) for line in lines] for level, lines in storeys.items()}


def _clean(cells: list[str], number: int) -> str:
    for column, cell in enumerate(cells, 1):
        if cell.lower() not in LEGEND:
            raise Refusal("map-character", text=cell, row=number, column=column)
    return "".join(cells).lower().rstrip()


def _check_stairs(building: Building, storeys: dict[int, list[_Line]]) -> None:
    for square in (square for square, tile in building.tiles.items() if tile.up):
        head = building.above(square)
        if head is None or building.tiles[head].solid:
            x, y = position(square)
            raise Refusal("map-stairs", row=storeys[storey_of(square)][y].number, column=x + 1)


def _storey_doubts(building: Building) -> Iterator[Note]:
    """A storey that has slipped out of line, or that no stairs reach."""
    tiles = building.tiles

    def built(tile: Tile | None) -> bool:
        return tile is not None and not tile.outdoors

    for square, tile in tiles.items():
        if storey_of(square) > 0 and built(tile) and not built(tiles.get(building.below(square) or "")):
            yield Note("overhang", {"at": on_storey(square, 0), "floor": storey_of(square)})
            break
    climbed = {storey_of(square) for square, tile in tiles.items() if tile.up}
    lived_on = {0, *(storey_of(square) for square, tile in tiles.items() if built(tile))}
    for level in building.storeys[1:]:
        if level in lived_on and level - 1 not in climbed:
            yield Note("no-stairs", {"floor": level - 1})


def _without_row_numbers(lines: list[str]) -> list[str]:
    numbers = [re.match(rf" *{row}[ \t,;|]?", line) for row, line in enumerate(lines, 1)]
    return [found.string[found.end() :] for found in numbers if found] if all(numbers) else lines


def _rows(lines: list[str]) -> list[list[str]]:
    for separator in ";,\t":
        # A tab may also be an indent or a trailing slip, which does not stand between two squares.
        if sum(separator in line.strip() for line in lines) * 2 > sum(bool(line.strip()) for line in lines):
            # Line by line, so that a stray quote cannot join two rows.
            cells = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
            try:
                return [[cell.strip() or " " for cell in row] for row in cells]
            except csv.Error:
                raise Refusal("map-binary") from None
    lines = textwrap.dedent("\n".join(line.rstrip().expandtabs() for line in lines)).split("\n")[: len(lines)]
    spaced = not any(line[1::2].strip() for line in lines)
    return [list(line[::2] if spaced else line) for line in lines]
