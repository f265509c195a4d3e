"""Putting out a character who is alight."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.actions.movement import next_to, travel
from rules.fire.actions.turns import note, take_action
from rules.fire.engine.harm import put_out, save
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.scene import Scene
from rules.fire.queries.places import squares_called
from rules.refusal import Refusal

ROLLING_BONUS = 4


def jump_into_water(scene: Scene, who: int, dice: Dice, *, by_gm: bool = True) -> Outcome:
    """Run to the map's deep water. On a map with none, the table's word is taken that some is at hand."""
    work = _alight(scene, who, dice)
    if water := squares_called(scene, "water"):
        travel(work, who, [water], None, True, by_gm)
    else:
        take_action(work, who, by_gm=by_gm)
        put_out(work, who)
    return work.finish()


def roll_on_the_ground(
    scene: Scene, who: int, dice: Dice, *, roll: int | None = None, by_gm: bool = True
) -> Outcome:
    """A full-round action, so once a round, for an extra save."""
    work = _alight(scene, who, dice)
    take_action(work, who, by_gm=by_gm)
    _extra_save(work, who, "rolling", roll)
    return work.finish()


def beat_out(scene: Scene, who: int, dice: Dice, *, helper: int | None, by_gm: bool = True) -> Outcome:
    """Someone else's blanket or water gives the same extra save, which is the only hope of the unconscious."""
    work = _alight(scene, who, dice)
    if helper is not None:
        take_action(work, helper, by_gm=by_gm)
    note(work, helper, "helping")
    if helper is not None and work.characters[helper].at not in next_to(work, who)[0]:
        note(work, helper, "out_of_reach")
    _extra_save(work, who, "helped", None)
    return work.finish()


def _extra_save(work: WorkingState, who: int, against: ev.Peril, roll: int | None) -> None:
    character = work.characters[who]
    if character.turn.rolled:
        raise Refusal("already-rolled", name=character.name)
    work.update(who, turn=replace(character.turn, rolled=True))
    if save(work, who, against, character.reflex + ROLLING_BONUS, given=roll):
        put_out(work, who)


def _alight(scene: Scene, who: int, dice: Dice) -> WorkingState:
    work = WorkingState(scene, dice)
    if not work.characters[who].alight:
        raise Refusal("not-alight", name=work.characters[who].name)
    return work
