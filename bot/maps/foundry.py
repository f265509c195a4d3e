"""Scenes from Foundry VTT, as its Export Data saves them. Only the walls, the levels and their stairs are read."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from bot.maps.foundry_file import Level, SceneFile, SceneGrid, WallKind
from bot.maps.foundry_level import Enclosed, Walled, enclosed, walled
from bot.maps.indoors import offer_to_correct
from bot.maps.lines import Cell, Grid, Point, cells_beside, edge_at
from bot.maps.plan import GUESSED_FLOOR, OPEN_FLOOR, ArtBox, Plan, check_size, check_storeys, decoded, filled
from bot.parsing.text import tidy
from bot.store.records import Note
from rules.fire.model.building import DOOR, GROUND, ROCK, WINDOW, Barrier, Building, Tile
from rules.fire.model.grid import MOST_STOREYS, Edge, Square, square_at
from rules.fire.model.scene import Scene, State
from rules.refusal import Refusal

_WALL = Barrier("wall", "stone")
_BARRIERS: dict[WallKind, Barrier] = {"wall": _WALL, "secret": _WALL, "door": DOOR, "window": WINDOW}
_MOST_WALLS = 20_000
_MOST_LEVELS = 2 * MOST_STOREYS  # of which `floor` can take one
# What a square of about 5 ft is called: feet, metres or yards, or one square.
_USUAL_DISTANCES = (5, 1.5, 2, 1)
# As many secret doors as fit in a note, and as many notes as fit in a message.
_SECRET_DOORS_IN_A_NOTE = 12
_MOST_NOTES_OF_SECRET_DOORS = 7


def read_foundry(data: bytes, floor: int | None) -> Plan:
    """A plan of the whole scene, or of one `floor` laid on the ground."""
    file = decoded(data, SceneFile)
    if file.whole_grid.has_hexes:
        raise Refusal("map-hexes")
    if len(file.walls) > _MOST_WALLS or len(file.levels or ()) > _MOST_LEVELS:
        raise Refusal("map-too-detailed")
    levels = _by_storey(file.levels or [Level()])
    listed = ", ".join(map(str, levels))
    if floor is not None and floor not in levels:
        raise Refusal("map-floor", floor=floor, floors=listed)
    site = _Site(file, levels if floor is None else {0: levels[floor]})
    notes = list(site.notes())
    if len(levels) > 1:
        chosen = Note("one-level", {"floor": floor or 0, "floors": listed})
        notes.insert(0, Note("levels", {"floors": listed}) if floor is None else chosen)
    name = tidy(file.name or "")
    return Plan(site.scene(), notes=tuple(notes), name=name, indoors_guessed=True, art_box=site.art_box)


def _by_storey(levels: list[Level]) -> dict[int, Level]:
    """The levels from the lowest up, numbered from the one whose floor is nearest to a height of 0."""
    levels = sorted(levels, key=lambda level: level.bottom)
    ground = min(range(len(levels)), key=lambda index: (abs(levels[index].bottom), -index))
    return dict(enumerate(levels, start=-ground))


class _Site:
    """A building while it is put together from a scene's levels."""

    def __init__(self, file: SceneFile, levels: dict[int, Level]) -> None:
        """`levels` are keyed by the storey that each is to be."""
        self._file = file
        self._pixels = file.whole_grid.size
        # The squares are Foundry's own, on which its picture may have been shifted.
        left, top = file.picture_corner
        self.art_box = ArtBox(
            file.width / self._pixels, file.height / self._pixels, left - round(left), top - round(top)
        )
        self._width, self._height = self.art_box.map_size
        check_size(self._width, self._height)
        self._grid = Grid(Point(round(left), round(top)), self._width, self._height)

        self._walls = file.walls
        if len(file.levels or ()) <= 1:
            self._walls = [wall for wall in file.walls if wall.stands_on_the_ground]
        self._stairs = {storey: self._stairs_on(level) for storey, level in levels.items()}
        self._walled: dict[int, Walled] = {}
        self._enclosed: dict[int, Enclosed] = {}
        # Outwards from the ground, as far as a level with no rooms, such as a roof.
        for storey in sorted(levels, key=abs):
            nearer = storey - 1 if storey > 0 else storey + 1
            if storey == 0 or nearer in self._walled:
                self._add_level(levels[storey], storey)
        self._tiles = {
            square: tile for storey in sorted(self._walled) for square, tile in self._tiles_of(storey)
        }
        self._ladders: list[Note] = []
        for lower, upper in pairwise(sorted(self._walled)):
            self._join(lower, upper)

    def scene(self) -> Scene:
        """The building, with those doors open that were."""
        barriers: dict[Edge, Barrier] = {}
        opened = set()
        for storey, level in sorted(self._walled.items()):
            for crossing, kind in sorted(level.kinds.items()):
                if any(square_at(*cell, storey) in self._tiles for cell in crossing):
                    edge = edge_at(crossing, storey)
                    barriers[edge] = _BARRIERS[kind]
                    if crossing in level.opened:
                        opened.add(edge)
        return Scene(
            Building(self._width, self._height, self._tiles, barriers), State(open=frozenset(opened))
        )

    def notes(self) -> Iterator[Note]:
        """What was guessed or left out."""
        has_rooms = bool(self._enclosed[0].rooms)
        yield Note("floor" if has_rooms else "open-floor")
        if any(level.kinds for level in self._walled.values()):
            yield Note("stone-walls")
        if outdoors := sum(tile == GROUND for tile in self._tiles.values()):
            yield Note("outdoors", {"count": outdoors})
        yield offer_to_correct(self._width, self._height, open_air=not has_rooms)
        if any(level.has_scenery for level in self._walled.values()):
            yield Note("scenery")
        if left_out := len(self._file.walls) - len(self._walls):
            yield Note("other-heights", {"count": left_out})
        yield from _scale_notes(self._file.whole_grid)
        yield from self._ladders
        yield Note("art-apart")
        yield from _secret_door_notes(self._walled)

    def _add_level(self, level: Level, storey: int) -> None:
        walls = [wall for wall in self._walls if not (wall.levels and level.id) or level.id in wall.levels]
        standing = walled(walls, self._grid, self._pixels)
        areas = enclosed(standing.kinds, self._grid, self._stairs[storey], on_the_ground=storey == 0)
        if storey == 0 or areas.rooms:
            self._walled[storey] = standing
            self._enclosed[storey] = areas
            others = (len(it.rooms | it.pillars) for number, it in self._enclosed.items() if number != 0)
            check_storeys(self._enclosed, squares=self._width * self._height + sum(others))

    def _stairs_on(self, level: Level) -> set[Cell]:
        """The cells from which a token can change level."""
        cells = {
            self._grid.cell_at(Point(x / self._pixels, y / self._pixels))
            for region in self._file.regions or ()
            if not region.levels or level.id in region.levels
            for x, y in region.stairs
        }
        return set(filter(self._grid.holds, cells))

    def _tiles_of(self, storey: int) -> Iterator[tuple[Square, Tile]]:
        """A storey's squares in reading order. Where the ground has no building, all of it can burn."""
        rooms, pillars = self._enclosed[storey]
        tile_at = dict.fromkeys(pillars, ROCK) | dict.fromkeys(rooms, GUESSED_FLOOR)
        if storey == 0:
            tiles = {square_at(*cell): tile for cell, tile in tile_at.items()}
            return iter(filled(self._width, self._height, tiles, GROUND if rooms else OPEN_FLOOR).items())
        return ((square_at(*cell, storey), tile_at[cell]) for cell in self._grid.cells() if cell in tile_at)

    def _join(self, lower: int, upper: int) -> None:
        """Put stairs where the scene has them between two storeys, or else a ladder between their rooms."""

        def is_floor(cell: Cell, storey: int) -> bool:
            return self._grid.holds(cell) and not self._tiles.get(square_at(*cell, storey), ROCK).solid

        flights = []
        for stairs in self._stairs[lower] & self._stairs[upper]:
            # Stairs against a wall may come out on its other side, where the storey has no floor.
            near = [stairs, *cells_beside(stairs)]
            flights += [cell for cell in near if is_floor(cell, lower) and is_floor(cell, upper)][:1]
        shared = self._enclosed[lower].rooms & self._enclosed[upper].rooms
        if shared and not flights:
            flights = [min(shared)]
            self._ladders.append(Note("ladder", {"at": square_at(*flights[0]), "floor": lower}))
        for cell in flights:
            foot = square_at(*cell, lower)
            self._tiles[foot] = replace(self._tiles[foot], up=True)


def _scale_notes(grid: SceneGrid) -> Iterator[Note]:
    if grid.distance and grid.distance not in _USUAL_DISTANCES:
        yield Note("other-scale", {"distance": f"{grid.distance:g} {grid.units or ''}"})


def _secret_door_notes(levels: dict[int, Walled]) -> Iterator[Note]:
    """Tell the GM alone which walls are secret doors."""
    groups = []
    for storey, level in sorted(levels.items()):
        edges = [edge_at(crossing) for crossing, kind in sorted(level.kinds.items()) if kind == "secret"]
        starts = range(0, len(edges), _SECRET_DOORS_IN_A_NOTE)
        groups += [(storey, edges[start : start + _SECRET_DOORS_IN_A_NOTE]) for start in starts]
    if groups:
        yield Note("secret-edges", secret=True)
    for storey, edges in groups[:_MOST_NOTES_OF_SECRET_DOORS]:
        yield Note("secret-edges-on", {"floor": storey, "edges": ", ".join(edges)}, secret=True)
    if unlisted := sum(len(edges) for _, edges in groups[_MOST_NOTES_OF_SECRET_DOORS:]):
        yield Note("secret-edges-more", {"count": unlisted}, secret=True)
