"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt), as Dungeondraft and others export them."""

import re
from itertools import pairwise
from math import ceil

from msgspec import Struct

from bot.maps.art import MOST_PIXELS, read_art
from bot.maps.indoors import offer_to_correct
from bot.maps.lines import Grid, Point, arches, edge_at
from bot.maps.plan import GUESSED_FLOOR, ArtBox, Plan, check_size, decoded, filled
from bot.store.records import Note
from rules.fire.model.building import DOOR, Barrier, Building
from rules.fire.model.grid import square_at
from rules.fire.model.scene import Scene, State

_WALL = Barrier("wall", "stone")
# `maps/inn.png`, `C:\maps\inn`, `https://…`. Base64 has no dot, colon or backslash.
_PATH = re.compile(r"(?!data:)[^.:\\]{0,1000}+[.:\\].{1,1000}")


class _Resolution(Struct):
    map_size: Point
    map_origin: Point | None = None


class _Portal(Struct):
    """A door or a window."""

    bounds: tuple[Point, Point]
    closed: bool = True


class _UvttFile(Struct):
    resolution: _Resolution
    line_of_sight: list[list[Point]] | None = None  # the walls, each a line through its points
    portals: list[_Portal] | None = None
    image: str | None = None

    def take_image(self) -> str:
        """Hand over the art and keep no copy, so that its memory is freed once it is decoded."""
        image, self.image = self.image, None
        return image or ""


def read_uvtt(data: bytes) -> Plan:
    """A plan from a Universal VTT file, with its walls moved onto the grid."""
    file = decoded(data, _UvttFile)
    size = file.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    grid = Grid(file.resolution.map_origin or Point(0, 0), width, height)
    walls = {
        crossing
        for line in file.line_of_sight or ()
        for start, end in pairwise(line)
        for crossing in grid.crossed(start, end)
    }
    # A door often lies over its own frame, which is an open portal: the shut one comes last, and wins.
    portals = sorted(file.portals or (), key=lambda portal: portal.closed)
    doors = {crossing: portal for portal in portals for crossing in grid.doorway(*portal.bounds)}
    blocked = walls.union(doors)
    barriers = {
        edge_at(crossing): DOOR if crossing in doors else _WALL
        for crossing in sorted(blocked)
        if grid.shows(crossing)
    }
    opened = frozenset(
        edge_at(crossing) for crossing, door in doors.items() if not door.closed and grid.shows(crossing)
    )

    notes = [Note("floor"), Note("stone-walls" if barriers else "no-walls")]
    indoors = grid.enclosed(blocked | arches(blocked)) or set(grid.cells())
    if outdoors := width * height - len(indoors):
        notes.append(Note("outdoors", {"count": outdoors}))
    notes.append(offer_to_correct(width, height) if barriers else Note("roofed"))
    if opened:
        notes.append(Note("open-portals", {"count": len(opened)}))
    if file.image and _PATH.fullmatch(file.image):
        file.image = None
        notes.append(Note("art-apart"))
    has_art = bool(file.image)
    art = read_art(file.take_image(), size.x, size.y) if has_art else None
    if has_art and art is None:
        notes.append(Note("art-too-big", {"limit": MOST_PIXELS // 10**6}))
    tiles = filled(width, height, {square_at(*cell): GUESSED_FLOOR for cell in indoors})
    scene = Scene(Building(width, height, tiles, barriers), State(open=opened))
    return Plan(scene, notes=tuple(notes), art=art, art_box=ArtBox(size.x, size.y), indoors_guessed=True)
