"""Who may act. The bot notes a second action in a round, and leaves the judgement to the table."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.scene import Pace, Scene
from rules.refusal import Refusal


def finish_turn(scene: Scene, who: int, dice: Dice) -> Outcome:
    """Say that the round need not wait for a character. It forbids them nothing."""
    work = WorkingState(scene, dice)
    character = work.characters[who]
    if not character.waiting:
        raise Refusal("already-done", name=character.name)
    work.update(who, turn=replace(character.turn, done=True))
    work.tell(ev.Finished(work.round, character.name))
    return work.finish()


def set_options(scene: Scene, dice: Dice, *, pace: Pace | None = None, strict: bool | None = None) -> Outcome:
    """Change how the table takes its turns. What is not given stays."""
    if pace is None and strict is None:
        raise Refusal("nothing-to-set")
    given = {name: value for name, value in (("pace", pace), ("strict", strict)) if value is not None}
    work = WorkingState(replace(scene, state=replace(scene.state, **given)), dice)
    for option, value in given.items():
        work.tell(ev.OptionSet(work.round, option, str(value).lower()))
    return work.finish()


def require_conscious(character: Character) -> None:
    """Refuse a character who is in no state to act."""
    if not character.conscious:
        raise Refusal("cannot-act", name=character.name, health=character.health)


def take_action(work: WorkingState, who: int, *, by_gm: bool) -> None:
    """The GM can act for anyone."""
    character = work.characters[who]
    if not by_gm:
        require_conscious(character)
        if character.choking:
            raise Refusal("choking", name=character.name)
    if character.turn.actions:
        note(work, who, "second_action")
    work.update(who, turn=replace(character.turn, actions=character.turn.actions + 1))


def note(work: WorkingState, who: int | None, remark: ev.Remark) -> None:
    """Tell a remark for the table to judge."""
    work.tell(ev.Noted(work.round, name_of(work, who), remark))


def name_of(work: WorkingState, who: int | None) -> str:
    """Nobody's name, for what the GM does without a character."""
    return "" if who is None else work.characters[who].name
