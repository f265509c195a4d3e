"""The parts of a Foundry VTT scene that are read, and what their numbers mean in each version."""

from math import ceil, cos, inf, radians, sin
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

# Foundry's own constants.
_FIRST_HEX_GRID = 2  # after gridless and square
_SECRET_DOOR = 2
_OPEN = 1  # a door's state; the others are closed and locked
_NOT_BLOCKED = 0
_LIMITED_SIGHT = (10, 2)  # the second until version 9
_SIGHT_BY_DISTANCE = (30, 40)

_HEAD_HEIGHT = 5  # a wall that begins higher than this belongs to another floor

# `clear` stops only movement: it may be a window, a fence or a railing. `terrain` is a tree, a rock or a statue.
WallKind = Literal["wall", "door", "secret", "window", "clear", "terrain"]

_Pixel = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
_Length = Annotated[float, Meta(ge=1, le=1_000_000)]
_Text = Annotated[str, Meta(max_length=1000)]


class _Heights(Struct):
    bottom: float | None = None
    top: float | None = None


class _WallFlags(Struct):
    # Before scenes had levels, the Wall Height module put several floors on one.
    heights: _Heights | None = field(name="wall-height", default=None)


class Wall(Struct):
    """One straight piece of wall. With no `levels`, it stands on all."""

    c: tuple[_Pixel, _Pixel, _Pixel, _Pixel]  # its two ends
    move: int | None = None
    sight: int | None = None
    sense: int | None = None  # the name of `sight` until version 9
    door: int | None = None
    ds: int | None = None  # the door's state
    levels: frozenset[str] | None = None
    flags: _WallFlags | None = None

    @property
    def kind(self) -> WallKind | None:
        """What it is, or None if one can walk through it."""
        sight = self.sense if self.sight is None else self.sight
        if self.move == _NOT_BLOCKED:
            return None
        if self.door == _SECRET_DOOR and not self.is_open:
            return "secret"
        if sight in _SIGHT_BY_DISTANCE:
            return "window"
        if self.door:
            return "door"
        if sight in _LIMITED_SIGHT:
            return "terrain"
        return "clear" if sight == _NOT_BLOCKED else "wall"

    @property
    def is_open(self) -> bool:
        """Whether it is a door or a window that stands open."""
        return bool(self.door) and self.ds == _OPEN

    @property
    def stands_on_the_ground(self) -> bool:
        """Whether its heights, if it has any, put it in the way of someone on the ground."""
        heights = self.flags and self.flags.heights
        if not heights:
            return True
        return (heights.bottom or 0) <= _HEAD_HEIGHT and (inf if heights.top is None else heights.top) > 0


class Level(Struct):
    """One floor of a scene, from version 14."""

    id: str = field(name="_id", default="")
    elevation: _Heights = field(default_factory=_Heights)

    @property
    def bottom(self) -> float:
        """The height of its floor."""
        return self.elevation.bottom or 0


class _Shape(Struct, rename="camel"):
    type: str = ""
    hole: bool = False
    x: _Pixel = 0
    y: _Pixel = 0
    width: _Pixel = 0
    height: _Pixel = 0
    anchor_x: _Pixel = 0  # where `x` lies in a rectangle, as a share of its width
    anchor_y: _Pixel = 0
    rotation: _Pixel = 0
    points: list[_Pixel] = []  # of a polygon: x, y, x, y…

    @property
    def centre(self) -> tuple[float, float]:
        if len(self.points) > 1:
            return fmean(self.points[::2]), fmean(self.points[1::2])
        if self.type != "rectangle":
            return self.x, self.y
        east = self.width * (0.5 - self.anchor_x)
        south = self.height * (0.5 - self.anchor_y)
        turn = radians(self.rotation)
        return self.x + east * cos(turn) - south * sin(turn), self.y + east * sin(turn) + south * cos(turn)


class _Behavior(Struct):
    type: str = ""


class Region(Struct):
    """An area where something happens to tokens. With no `levels`, it is on all."""

    shapes: list[_Shape] = []
    behaviors: list[_Behavior] = []
    levels: frozenset[str] | None = None

    @property
    def stairs(self) -> list[tuple[float, float]]:
        """The middle of each of its parts, if it takes tokens to another level. One switched off is a shut hatch."""
        if not any(it.type == "changeLevel" for it in self.behaviors):
            return []
        return [shape.centre for shape in self.shapes if not shape.hole]


class SceneGrid(Struct):
    """A scene's grid. Each square is `size` pixels, and stands for a `distance` in `units`."""

    size: _Length = 100
    type: int = 1
    distance: _Pixel | None = None
    units: _Text | None = None

    @property
    def has_hexes(self) -> bool:
        """Whether it is of hexes, and so neither of squares nor gridless."""
        return self.type >= _FIRST_HEX_GRID


class _Background(Struct, rename="camel"):
    offset_x: _Pixel | None = None
    offset_y: _Pixel | None = None


class SceneFile(Struct, rename="camel"):
    """A scene. `width` and `height` are its picture's, in pixels."""

    width: _Length
    height: _Length
    grid: SceneGrid | _Length  # until version 10 only its size, with the next three beside it
    walls: list[Wall]
    grid_type: int = 1
    grid_distance: _Pixel | None = None
    grid_units: _Text | None = None
    name: _Text | None = None
    padding: Annotated[float, Meta(ge=0, le=1)] = 0.25
    shift_x: _Pixel | None = None
    shift_y: _Pixel | None = None
    background: _Background | None = None  # which holds the shift in versions 10 to 13
    levels: list[Level] | None = None
    regions: list[Region] | None = None

    @property
    def whole_grid(self) -> SceneGrid:
        """Its grid, in whichever form the file has it."""
        if isinstance(self.grid, SceneGrid):
            return self.grid
        return SceneGrid(self.grid, self.grid_type, self.grid_distance, self.grid_units)

    @property
    def picture_corner(self) -> tuple[float, float]:
        """Where the picture's top left is, in squares from the corner that walls are measured from."""
        size = self.whole_grid.size
        background = self.background or _Background()

        def inset(side: float, shift: float | None) -> float:
            # Foundry multiplies by the inverse too. Dividing rounds differently, by a whole square in some scenes.
            return ceil(self.padding * side * (1 / size)) - (shift or 0) / size

        return (
            inset(self.width, self.shift_x or background.offset_x),
            inset(self.height, self.shift_y or background.offset_y),
        )
