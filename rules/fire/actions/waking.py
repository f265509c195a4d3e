"""Shaking a sleeper awake."""

from rules.dice import Dice
from rules.fire.actions.turns import note_out_of_reach, take_action
from rules.fire.engine.board import current_layout
from rules.fire.engine.harm import wake
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import FEET_PER_SQUARE, Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


def rouse(scene: Scene, who: int, sleeper: int, dice: Dice, *, by_gm: bool = True) -> Outcome:
    """Spend an action to wake someone within reach."""
    work = WorkingState(scene, dice)
    waker, asleep = work.characters[who], work.characters[sleeper]
    check_asleep(asleep)
    take_action(work, who, by_gm=by_gm)
    work.tell(ev.Roused(work.round, waker.name, asleep.name))
    if waker.at not in places_to_rouse(scene, asleep.at):
        note_out_of_reach(work, who, FEET_PER_SQUARE, by_gm=by_gm)
    wake(work, sleeper)
    return work.finish()


def check_asleep(character: Character) -> None:
    """Refuse to wake someone who is not sleeping."""
    if not character.asleep:
        raise Refusal("not-asleep", name=character.name)


def places_to_rouse(scene: Scene, at: Square) -> set[Square]:
    """From where someone who lies `at` a place can be touched."""
    return current_layout(scene).within_touch(at)
