"""What earlier releases left in a scene that today's rules never do, put right as the scene is opened."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.fire.model.character import NOBODY
from rules.fire.model.scene import Scene, State
from rules.fire.model.windows import loose_windows
from rules.fire.queries.rescue import rescue_of


def with_bystanders(state: State, gm_id: int | None, players: Mapping[int, int | None]) -> State:
    """Mark the bystanders, as the first release did not. They are the characters that no player brought in."""
    marked = (
        replace(character, bystander=players.get(character.id) in (None, gm_id))
        for character in state.characters
    )
    return replace(state, characters=tuple(marked))


def without_leftovers(scene: Scene) -> Scene:
    """The scene with everyone who has been carried to safety set down, and without windows whose walls have gone."""
    state = scene.state
    safe = rescue_of(scene, [character for character in state.characters if character.carried_by]).safe
    characters = (
        replace(character, carried_by=NOBODY) if character in safe else character
        for character in state.characters
    )
    windows = set(loose_windows(scene.building, state.gone, walls=state.gone))
    state = replace(
        state,
        characters=tuple(characters),
        gone=state.gone | windows,
        open=state.open - windows,
        damage={place: lost for place, lost in state.damage.items() if place not in windows},
        battered={place: lost for place, lost in state.battered.items() if place not in windows},
    )
    return replace(scene, state=state)
