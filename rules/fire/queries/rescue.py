"""Who has got out, and whether that is enough."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fire.model.character import Character
from rules.fire.model.safety import is_out_of_harm, would_sink
from rules.fire.model.scene import Scene, needs_rounds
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
    """Sort people by how they have fared. The safe are out of danger, and do not burn, sink or bleed."""
    rescue = Rescue(safe=[], inside=[], dead=[])
    state = scene.state
    smoke = smoke_of(scene)
    fire_is_out = state.out
    for character in people:
        if fire_is_out:
            out_of_danger = not would_sink(scene.building, character)
        else:
            out_of_danger = is_out_of_harm(scene.building, character, smoke, state.burning.keys())
        if not character.alive:
            rescue.dead.append(character)
        elif out_of_danger and not needs_rounds(character, state.bleeding):
            rescue.safe.append(character)
        else:
            rescue.inside.append(character)
    return rescue
