"""/fire edit and /fire set: from what the GM chose to the rule that does it."""

from typing import cast

from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.parsing.places import read_squares
from bot.parsing.squares import read_edges
from bot.parsing.text import within
from bot.parsing.wind import read_wind
from rules.dice import Dice
from rules.fire import (
    DOOR,
    USUAL,
    WINDOW,
    Barrier,
    Edge,
    Figures,
    Material,
    ObjectKind,
    Outcome,
    Pace,
    Scene,
    drop_lamps,
    light,
    pierce_walls,
    place_objects,
    rebuild,
    remove_objects,
    set_barriers,
    set_options,
    snuff,
)
from rules.refusal import Refusal

MATERIALS = ("straw", "oil", "dry", "plank", "timber", "stone", "earth", "iron", "glass", "water")
CHANGES = (
    "fire", "out", *MATERIALS, "furniture", "lamp", "burning_lamp",
    "wall", "stone_wall", "door", "window", "empty", "figures",
)  # fmt: skip

_OBJECTS: dict[str, ObjectKind] = {"furniture": "furniture", "lamp": "lamp", "burning_lamp": "lamp"}
_WALLS: dict[str, Material] = {"wall": "timber", "stone_wall": "stone"}


class Edit(Action, frozen=True):
    """`to` is one of CHANGES. The rest are the GM's own figures."""

    at: str
    to: str
    hp: int | None = None
    hardness: int | None = None
    flammable: bool | None = None

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        figures = Figures(
            None if self.hp is None else within(self.hp, "hp", 2, 9999),
            None if self.hardness is None else within(self.hardness, "hardness", 0, 999),
            self.flammable,
        )
        return _edit(access.scene, self.at, self.to, figures, dice)


class SetOptions(Action, frozen=True):
    """How the table takes its turns, and the wind. None leaves an option as it is."""

    pace: Pace | None = None
    strict: bool | None = None
    wind: str | None = None

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        wind = None if self.wind is None else read_wind(self.wind)
        return set_options(access.scene, dice, pace=self.pace, strict=self.strict, wind=wind)


def _edit(scene: Scene, at: str, to: str, figures: Figures, dice: Dice) -> Outcome:
    if figures != USUAL and to in ("fire", "out", "empty", "water"):
        raise Refusal("figures-unused")
    if figures == USUAL and to == "figures":
        raise Refusal("figures-missing")
    if edges := read_edges(at, scene.building):
        return set_barriers(scene, edges, _barrier(scene, edges, at, to), dice, figures=figures)
    squares = read_squares(at, scene, of_a_room=4 if to == "fire" else 1 if to in _OBJECTS else None)
    match to:
        case "fire":
            return light(scene, squares, dice)
        case "out":
            return snuff(scene, squares, dice)
        case "empty":
            return remove_objects(scene, squares, dice)
        case "burning_lamp":
            return drop_lamps(scene, squares, dice, figures=figures)
        case _ if to in _OBJECTS:
            return place_objects(scene, squares, _OBJECTS[to], dice, figures=figures)
        case "door" | "window":
            return pierce_walls(scene, squares, DOOR if to == "door" else WINDOW, dice, figures=figures)
    material = None if to == "figures" else _WALLS.get(to, cast(Material, to))
    return rebuild(scene, squares, material, dice, solid=to in _WALLS, figures=figures)


def _barrier(scene: Scene, edges: list[Edge], at: str, to: str) -> Barrier | None:
    if to in _WALLS or (to in MATERIALS and to != "water"):
        return Barrier("wall", _WALLS.get(to, cast(Material, to)))
    if to == "figures":
        standing = {scene.building.barriers.get(edge) for edge in edges}
        if len(standing) > 1 or None in standing:
            raise Refusal("barriers-differ", text=at)
        return standing.pop()
    if to not in ("door", "window", "empty"):
        raise Refusal("squares-wanted", text=at)
    return {"door": DOOR, "window": WINDOW}.get(to)
