"""Who has got out, and whether that is enough."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fire.model.character import Character
from rules.fire.model.safety import is_safe_ground, would_sink
from rules.fire.model.scene import Scene
from rules.fire.queries.places import smoke_of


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
    """Sort people by how they have fared. The safe are out of danger, and neither burn nor sink."""
    rescue = Rescue(safe=[], inside=[], dead=[])
    smoke = smoke_of(scene)
    fire_is_out = scene.state.out
    for character in people:
        out_of_danger = fire_is_out or is_safe_ground(scene.building, character.at, smoke)
        if not character.alive:
            rescue.dead.append(character)
        elif out_of_danger and not character.alight and not would_sink(scene.building, character):
            rescue.safe.append(character)
        else:
            rescue.inside.append(character)
    return rescue
