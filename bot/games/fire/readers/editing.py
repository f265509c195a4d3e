"""`/fire edit` and `/fire set`."""

from bot.games.fire.access import FireAccess
from bot.games.fire.requests import Order
from bot.parsing.places import read_squares
from bot.parsing.squares import read_edges
from bot.parsing.text import within
from bot.parsing.wind import read_wind
from rules.fire.actions.action import Action
from rules.fire.actions.building import PierceWalls, Rebuild, SetBarriers
from rules.fire.actions.editing import NO_FIGURES, Figures
from rules.fire.actions.furnishing import Clear, DropLamps, PlaceObjects
from rules.fire.actions.lighting import Light, Snuff
from rules.fire.actions.options import SetOptions
from rules.fire.model.building import DOOR, WINDOW, Barrier
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import Material
from rules.fire.model.scene import Pace, Scene, WaterSupply
from rules.refusal import Refusal

_MATERIALS: tuple[Material, ...] = (
    "straw", "oil", "dry", "plank", "timber", "stone", "earth", "iron", "glass", "water",
)  # fmt: skip
# What a place can be changed to.
CHANGES = (
    "fire", "out", *_MATERIALS, "furniture", "lamp", "burning_lamp",
    "wall", "stone_wall", "door", "window", "empty", "figures",
)  # fmt: skip
_FLOORS: dict[str, Material] = {material: material for material in _MATERIALS}
_WALLS: dict[str, Material] = {"wall": "timber", "stone_wall": "stone"}
_OPENINGS = {"door": DOOR, "window": WINDOW}
_WITHOUT_FIGURES = ("fire", "out", "empty", "water")
# A room's name means so many squares in its middle. For any other change, it means all of them.
_SQUARES_OF_A_ROOM = {"fire": 4, "furniture": 1, "lamp": 1, "burning_lamp": 1}
_MOST_HP = 9999
_MOST_HARDNESS = 999


def read_edit(
    access: FireAccess, *, at: str, to: str, hp: int | None, hardness: int | None, flammable: bool | None
) -> Order:
    """Read a change of some squares or edges `to` one of `CHANGES`. The rest are the GM's own figures for them."""
    access.require_gm()
    scene = access.scene
    figures = Figures(
        hp=None if hp is None else within(hp, "hp", 2, _MOST_HP),
        hardness=None if hardness is None else within(hardness, "hardness", 0, _MOST_HARDNESS),
        flammable=flammable,
    )
    if figures != NO_FIGURES and to in _WITHOUT_FIGURES:
        raise Refusal("figures-unused")
    if figures == NO_FIGURES and to == "figures":
        raise Refusal("figures-missing")
    if edges := read_edges(at, scene.building):
        return Order(SetBarriers(edges, _barrier(scene, edges, at, to), figures))
    squares = read_squares(at, scene, of_a_room=_SQUARES_OF_A_ROOM.get(to))
    return Order(_edit_of(squares, to, figures))


def read_options(
    access: FireAccess,
    *,
    pace: Pace | None = None,
    strict: bool | None = None,
    wind: str | None = None,
    bleeding: bool | None = None,
    water: WaterSupply | None = None,
) -> Order:
    """Read how the table is to play, and the wind. What is not given stays."""
    access.require_gm()
    blows = None if wind is None else read_wind(wind)
    return Order(SetOptions(pace=pace, strict=strict, bleeding=bleeding, water=water, wind=blows))


def _edit_of(squares: list[Square], to: str, figures: Figures) -> Action:
    """The action that changes these squares."""
    match to:
        case "fire":
            return Light(squares)
        case "out":
            return Snuff(squares)
        case "empty":
            return Clear(squares)
        case "burning_lamp":
            return DropLamps(squares, figures)
        case "furniture" | "lamp":
            return PlaceObjects(squares, to, figures)
        case "door" | "window":
            return PierceWalls(squares, _OPENINGS[to], figures)
        case "wall" | "stone_wall":
            return Rebuild(squares, _WALLS[to], solid=True, figures=figures)
        case "figures":
            return Rebuild(squares, material=None, figures=figures)
    return Rebuild(squares, _FLOORS[to], figures=figures)


def _barrier(scene: Scene, edges: list[Edge], at: str, to: str) -> Barrier | None:
    """What is to stand on these edges; None for nothing. Any material but water makes a wall of itself."""
    if to == "empty":
        return None
    if to in _OPENINGS:
        return _OPENINGS[to]
    if to == "figures":
        standing = {scene.building.barriers.get(edge) for edge in edges}
        if len(standing) > 1 or None in standing:
            raise Refusal("barriers-differ", text=at)
        return standing.pop()
    material = _WALLS.get(to) or _FLOORS.get(to)
    if material is None or material == "water":
        raise Refusal("squares-wanted", text=at)
    return Barrier("wall", material)
