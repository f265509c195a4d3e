"""Who has got out, and whether that is enough."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fire.engine.working_state import smoke_of
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, storey_of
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


def rescue_of(scene: Scene, people: Iterable[Character]) -> Rescue:
    """Safe is not alight, and off the map or on open ground that cannot burn, clear of smoke; or the fire is out."""
    rescue, smoke = Rescue([], [], []), smoke_of(scene)

    def in_the_clear(at: str) -> bool:
        if at == OUTSIDE or scene.state.out:
            return True
        open_ground = scene.building.tiles[at].outdoors and not storey_of(at) and not scene.building.fuel(at)
        return open_ground and at not in smoke

    for it in people:
        safe = in_the_clear(it.at) and not it.alight
        (rescue.dead if not it.alive else rescue.safe if safe else rescue.inside).append(it)
    return rescue
