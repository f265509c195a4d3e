"""Putting out a character who is alight."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.actions.dousing import REACH_FEET, check_amount
from rules.fire.actions.movement import travel
from rules.fire.actions.turns import name_of, note_out_of_reach, take_action
from rules.fire.engine.board import current_layout
from rules.fire.engine.harm import put_out, save
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import Agent, Scene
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
    _check_not_rolled(work, who)
    take_action(work, who, by_gm=by_gm, full_round=True)
    _extra_save(work, who, "rolling", roll)
    return work.finish()


def beat_out(
    scene: Scene,
    who: int,
    dice: Dice,
    *,
    helper: int | None,
    agent: Agent = "blanket",
    count: int = 1,
    by_gm: bool = True,
) -> Outcome:
    """Someone else's blanket or water gives the same extra save, even to the unconscious."""
    work = WorkingState(scene, dice)
    check_help(work, who, helper, agent)
    friend = work.characters[who]
    if helper is not None:
        take_action(work, helper, by_gm=by_gm)
        check_amount(work, agent, count, by_gm=by_gm)
    work.tell(ev.Helped(work.round, name_of(work, helper), friend.name, agent, count))
    if helper is not None and work.characters[helper].at not in places_to_help(scene, friend.at, agent):
        note_out_of_reach(work, helper, REACH_FEET[agent], by_gm=by_gm)
    _extra_save(work, who, "helped", None)
    return work.finish()


def check_help(work: WorkingState, who: int, helper: int | None, agent: Agent) -> None:
    """Refuse help that could do `who` no good, wherever the helper stands."""
    friend = work.characters[who]
    if agent not in REACH_FEET:
        raise Refusal("not-on-people", name=friend.name)
    if not friend.alight:
        raise Refusal("friend-not-alight", name=friend.name)
    if helper == who:
        raise Refusal("help-self", name=friend.name)
    _check_not_rolled(work, who)


def places_to_help(scene: Scene, at: Square, agent: Agent) -> set[Square]:
    """From where water or a blanket reaches someone who stands `at` a place."""
    return {OUTSIDE} if at == OUTSIDE else current_layout(scene).within([at], REACH_FEET[agent])


def _check_not_rolled(work: WorkingState, who: int) -> None:
    if work.characters[who].turn.rolled:
        raise Refusal("already-rolled", name=name_of(work, who))


def _extra_save(work: WorkingState, who: int, against: ev.Peril, roll: int | None) -> None:
    character = work.characters[who]
    work.update(who, turn=replace(character.turn, rolled=True))
    if save(work, who, against, character.reflex + ROLLING_BONUS, given=roll):
        put_out(work, who)


def _alight(scene: Scene, who: int, dice: Dice) -> WorkingState:
    work = WorkingState(scene, dice)
    if not work.characters[who].alight:
        raise Refusal("not-alight", name=work.characters[who].name)
    return work
