"""What a blow or a blast can break, and the figures by which it breaks."""

from collections.abc import Iterable

from rules.fire.model.building import BarrierKind, Building
from rules.fire.model.grid import Edge, Square, is_edge
from rules.fire.model.materials import Fuel, Material
from rules.fire.model.scene import Scene

# What can burn is broken by the figures that it burns by. These are for the rest.
UNBURNING: dict[Material, Fuel] = {"glass": Fuel(hardness=1, hp=1), "iron": Fuel(hardness=10, hp=60)}
_MASONRY = Fuel(hardness=8, hp=90)


def breakable_at(scene: Scene, places: Iterable[Square | Edge]) -> list[Square | Edge]:
    """Those of these places where a barrier or a thick wall still stands."""
    obstacles = scene.building.obstacles
    return [place for place in dict.fromkeys(places) if place in obstacles and place not in scene.state.gone]


def kind_at(building: Building, place: Square | Edge) -> BarrierKind:
    """Whether what stands at a place is a wall, a door or a window."""
    return building.barriers[place].kind if is_edge(place) else "wall"


def figures_against_blows(building: Building, place: Square | Edge) -> Fuel:
    """The hardness and hit points of a barrier or a thick wall."""
    material = building.barriers[place].material if is_edge(place) else building.tiles[place].material
    return building.fuel(place) or UNBURNING.get(material, _MASONRY)


def hp_against_blows(scene: Scene, place: Square | Edge) -> int:
    """What is left of a barrier or a thick wall, after both fire and blows. It stands, so that is at least 1."""
    lost = scene.state.damage.get(place, 0) + scene.state.battered.get(place, 0)
    return max(1, figures_against_blows(scene.building, place).hp - lost)
