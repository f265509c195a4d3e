"""Who may act, and how far they may go. Unless the table is `strict`, going beyond that is only noted."""

from typing import Literal

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import FEET_PER_SQUARE, feet
from rules.fire.model.scene import Pace, Scene
from rules.fire.model.wind import Wind
from rules.refusal import Refusal

MOVE_FEET = 30
DOUBLE_MOVE_FEET = 60


def finish_turn(scene: Scene, who: int, dice: Dice) -> Outcome:
    """Say that the round need not wait for a character. It forbids them nothing."""
    work = WorkingState(scene, dice)
    character = work.characters[who]
    if not character.waiting:
        raise Refusal("already-done", name=character.name)
    work.update(who, turn=replace(character.turn, done=True))
    work.tell(ev.Finished(work.round, character.name))
    return work.finish()


def set_options(
    scene: Scene,
    dice: Dice,
    *,
    pace: Pace | None = None,
    strict: bool | None = None,
    wind: Wind | Literal["none"] | None = None,
) -> Outcome:
    """Change how the table takes its turns, or the wind. What is not given stays."""
    if pace is None and strict is None and wind is None:
        raise Refusal("nothing-to-set")
    given = {name: value for name, value in (("pace", pace), ("strict", strict)) if value is not None}
    blowing = None if wind == "none" else wind or scene.state.wind
    work = WorkingState(replace(scene, state=replace(scene.state, wind=blowing, **given)), dice)
    if wind:
        work.tell(ev.WindSet(work.round, blowing))
    for option, value in given.items():
        work.tell(ev.OptionSet(work.round, option, str(value).lower()))
    return work.finish()


def _helpless(character: Character) -> Refusal:
    if character.conscious:
        return Refusal("asleep", name=character.name)
    return Refusal("cannot-act", name=character.name, health=character.health)


def bar_to_acting(character: Character, *, strict: bool, full_round: bool = False) -> Refusal | None:
    """Why a player's character cannot take an action now, if they cannot. A full round's allows a 5-ft step."""
    name, turn = character.name, character.turn
    if character.helpless:
        return _helpless(character)
    if character.choking:
        return Refusal("choking", name=name)
    if strict and turn.actions:
        return Refusal("already-acted", name=name)
    if strict and feet(turn.steps) > (FEET_PER_SQUARE if full_round else MOVE_FEET):
        return Refusal("moved-too-far", name=name, feet=feet(turn.steps))
    return None


def bar_to_moving(character: Character, *, strict: bool) -> Refusal | None:
    """Why a player's character cannot take one more step, if they cannot."""
    if character.helpless:
        return _helpless(character)
    if character.choking and character.turn.steps:
        return Refusal("choking", name=character.name)
    if strict and feet(character.turn.steps) >= most_feet(character):
        return Refusal("no-move-left", name=character.name)
    return None


def most_feet(character: Character) -> int:
    """How far a strict table lets them go in all this round."""
    turn = character.turn
    return FEET_PER_SQUARE if turn.full_round else MOVE_FEET if turn.actions else DOUBLE_MOVE_FEET


def limits_apply(work: WorkingState, *, by_gm: bool) -> bool:
    """Whether the limits of a round refuse, rather than note. They never hold the GM."""
    return work.before.strict and not by_gm


def take_action(work: WorkingState, who: int, *, by_gm: bool, full_round: bool = False) -> None:
    """Spend a character's action. The GM can act for anyone."""
    character = work.characters[who]
    if not by_gm and (bar := bar_to_acting(character, strict=work.before.strict, full_round=full_round)):
        raise bar
    if character.turn.actions:
        note(work, who, "second_action")
    turn = replace(character.turn, actions=character.turn.actions + 1)
    work.update(who, turn=replace(turn, done=True, full_round=True) if full_round else turn)


def note_out_of_reach(work: WorkingState, who: int, reach: int, *, by_gm: bool) -> None:
    """Note that something was done from over `reach` feet away, or at a strict table refuse it."""
    if limits_apply(work, by_gm=by_gm):
        raise Refusal("out-of-reach", name=name_of(work, who), feet=reach)
    note(work, who, "out_of_reach")


def note(work: WorkingState, who: int | None, remark: ev.Remark) -> None:
    """Tell a remark for the table to judge."""
    work.tell(ev.Noted(work.round, name_of(work, who), remark))


def name_of(work: WorkingState, who: int | None) -> str:
    """A character's name. It is empty for what the GM does without one."""
    return "" if who is None else work.characters[who].name


def public_name(work: WorkingState, who: int | None) -> str:
    """As `name_of`, but what the hidden do is told as the GM's."""
    return "" if who is None or work.characters[who].hidden else name_of(work, who)
