"""Who has got out, and whether that is enough."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from rules.fire.engine.working_state import smoke_of
from rules.fire.model.building import GROUND, Building
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square, storey_of
from rules.fire.model.scene import Scene


class Rescue(NamedTuple):
    """Some characters, by how they have fared. Those `inside` are alive and still in danger."""

    safe: list[Character]
    inside: list[Character]
    dead: list[Character]

    @property
    def won(self) -> bool:
        """Whether more than half are safe."""
        return len(self.safe) > len(self.inside) + len(self.dead)


def is_safe_ground(building: Building, at: Square, smoke: Container[Square]) -> bool:
    """Whether a place is off the map, or open ground that cannot burn and is clear of smoke."""
    if at == OUTSIDE:
        return True
    return building.tiles[at].outdoors and not storey_of(at) and not building.fuel(at) and at not in smoke


def would_sink(building: Building, character: Character) -> bool:
    """Whether they lie helpless in deep water."""
    return character.helpless and building.tiles.get(character.at, GROUND).material == "water"


def rescue_of(scene: Scene, people: Iterable[Character]) -> Rescue:
    """Whoever is alive, not alight and not sinking is safe on safe ground, or anywhere once the fire is out."""
    rescue, smoke, out = Rescue([], [], []), smoke_of(scene), scene.state.out
    for it in people:
        safe = (out or is_safe_ground(scene.building, it.at, smoke)) and not it.alight
        safe = safe and not would_sink(scene.building, it)
        (rescue.dead if not it.alive else rescue.safe if safe else rescue.inside).append(it)
    return rescue
