"""Text maps, one character a square: from what people save to a title, storeys and a plan."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice, pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bot.maps.legend import LEGEND, Grids, doubts, plan_of
from bot.maps.plan import Plan, check_storeys
from bot.maps.text_lines import Line, first_row, heading_in, lines_of, without_blank_end
from bot.maps.text_names import names_a_room, with_room_for_patches, with_rooms_named
from bot.maps.text_rows import grids_of, indent_of, only_rows
from bot.parsing.storeys import storey_called
from bot.parsing.text import tidy
from bot.store.records import Note
from rules.fire.model.building import Building
from rules.fire.model.grid import on_storey, position, storey_of
from rules.refusal import Refusal

_LONGEST_TEXT = 200_000
# On the opening card.
_MOST_TITLES = 3
_MOST_STOREY_DOUBTS = 2

_NO_HEADING = Line(0, "")


class _Section(NamedTuple):
    """A storey's heading, and the lines under it."""

    title: Line
    lines: list[Line]

    def refusal(self, reason: str) -> Refusal:
        """A refusal that points at the heading."""
        return Refusal(reason, text=self.title.heading or "", row=self.title.number)


def read_text(text: str) -> Plan:
    """A plan from a map drawn in characters. Refuses signs that are not in the legend."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("map-too-detailed")
    lines = lines_of(text)
    top = first_row(lines)
    name_lines = list(filter(names_a_room, lines[top:]))
    grid_lines = without_blank_end(list(filterfalse(names_a_room, lines[top:])))
    sections, roof = _storeys(above=lines[:top], lines=grid_lines)
    rows = only_rows({level: section.lines for level, section in sections.items()})
    grids = grids_of(rows)
    _check_none_is_empty(grids, sections)
    plan = plan_of({**grids, 0: with_room_for_patches(grids[0], name_lines)})
    building = plan.scene.building
    _check_stairs(building, rows)
    if roof is not None:
        building = _with_open_air(building, roof)
    storey_from = {section.title.number: level for level, section in sections.items()}
    named = with_rooms_named(building, name_lines, storey_from)

    titles = _titles(lines[:top], has_storeys=len(sections) > 1)
    notes = [Note("title", {"text": title}) for title in titles[:_MOST_TITLES]]
    if indent := indent_of(rows):
        notes.append(Note("indent", {"count": indent}))
    if len(sections) == 1 and (skipped := _leading_blanks(reversed(lines[:top]))):
        notes.append(Note("blank-top", {"count": len(skipped)}))
    notes += doubts(grids, building)
    notes += islice(_storey_doubts(building), _MOST_STOREY_DOUBTS)
    if outdoors := sum(tile == LEGEND[" "] for tile in building.tiles.values()):
        notes.append(Note("outdoors", {"count": outdoors}))
    scene = replace(plan.scene, building=named)
    return replace(plan, scene=scene, notes=tuple(notes), name=titles[0] if titles else "")


def _titles(above: list[Line], *, has_storeys: bool) -> list[str]:
    """The titles over the first grid. On a map with storeys they end at its heading."""
    titles = [tidy(line.text).strip(' #=,;"') for line in above if not line.names_columns]
    if has_storeys:
        titles = list(takewhile(lambda title: not heading_in(title), titles))
    return [title for title in titles if title]


def _storeys(above: list[Line], lines: list[Line]) -> tuple[dict[int, _Section], int | None]:
    """The section of each storey, and which storey is the roof. `above` is what stands over the first grid."""
    sections = _sections(above, lines)
    if len(sections) == 1:
        return {0: sections[0]}, None
    # None stands for the roof, whose level depends on the others.
    levels = [storey_called(title.heading) if title.heading else 0 for title, _ in sections]
    roof = max((level for level in levels if level is not None), default=0) + 1
    storeys: dict[int, _Section] = {}
    for section, named in zip(sections, levels, strict=True):
        level = roof if named is None else named
        if level in storeys:
            raise section.refusal("map-storey-twice")
        rows = without_blank_end([line for line in section.lines if not line.names_columns])
        if not rows:
            raise section.refusal("map-storey-empty")
        storeys[level] = _Section(section.title, rows)
    check_storeys(storeys, squares=0)  # the squares are counted once the rows are read
    return storeys, (roof if None in levels else None)


def _sections(above: list[Line], lines: list[Line]) -> list[_Section]:
    """Cut the lines at each storey's heading. The first grid's own heading, if it has one, is `above` them."""
    starts = [index for index, line in enumerate(lines) if index > 0 and line.heading]
    if not starts:
        return [_Section(_NO_HEADING, lines)]
    later = [_Section(lines[start], lines[start + 1 : end]) for start, end in pairwise([*starts, len(lines)])]
    title = next((line for line in reversed(above) if line.heading), _NO_HEADING)
    # Blank rows above the first grid are its yard, and keep it in line with the others.
    yard = _leading_blanks(reversed(above))
    if title is _NO_HEADING:  # then they may be mere spacing, so count no more than every other storey has
        yard = yard[: min(len(_leading_blanks(section.lines)) for section in later)]
    return [_Section(title, yard + lines[: starts[0]]), *later]


def _leading_blanks(lines: Iterable[Line]) -> list[Line]:
    return list(takewhile(lambda line: line.blank, lines))


def _check_none_is_empty(grids: Grids, sections: dict[int, _Section]) -> None:
    """Refuse a storey off the ground that has no square, as when its lines held only their numbers."""
    for level, rows in grids.items():
        if level != 0 and not any(rows):
            raise sections[level].refusal("map-storey-empty")


def _check_stairs(building: Building, rows: dict[int, list[Line]]) -> None:
    """Refuse stairs that lead up into the air, or into a thick wall."""
    for square, tile in building.tiles.items():
        if not tile.up:
            continue
        head = building.above(square)
        if head is None or building.tiles[head].solid:
            x, y = position(square)
            raise Refusal("map-stairs", row=rows[storey_of(square)][y].number, column=x + 1)


def _with_open_air(building: Building, storey: int) -> Building:
    """The building with the whole of one storey outdoors."""
    tiles = {
        square: replace(tile, outdoors=True) if storey_of(square) == storey else tile
        for square, tile in building.tiles.items()
    }
    return replace(building, tiles=tiles)


def _storey_doubts(building: Building) -> Iterator[Note]:
    """Point out a storey that has slipped out of line, and those that no stairs reach."""
    tiles = building.tiles
    for square, tile in tiles.items():
        if storey_of(square) > 0 and not tile.outdoors:
            below = building.below(square)
            if below is None or tiles[below].outdoors:
                yield Note("overhang", {"at": on_storey(square, 0), "floor": storey_of(square)})
                break
    with_stairs_up = {storey_of(square) for square, tile in tiles.items() if tile.up}
    lived_on = {0, *(storey_of(square) for square, tile in tiles.items() if not tile.outdoors)}
    for level in building.storeys[1:]:
        if level in lived_on and level - 1 not in with_stairs_up:
            yield Note("no-stairs", {"floor": level - 1})
