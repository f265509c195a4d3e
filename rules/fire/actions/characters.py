"""Characters joining, being corrected, and leaving."""

from rules.dice import Dice
from rules.fire.engine.harm import note_conditions, put_out
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import MOST_CHARACTERS, Character, Sheet, name_key
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


def join(scene: Scene, who: int, name: str, sheet: Sheet, at: Square, dice: Dice) -> Outcome:
    play = WorkingState(scene, dice)
    if len(play.characters) >= MOST_CHARACTERS:
        raise Refusal("too-many-characters", limit=MOST_CHARACTERS)
    for other in play.characters.values():
        if name_key(other.name) == name_key(name):
            raise Refusal("name-taken", name=other.name)
    play.characters[who] = Character(who, name, at, sheet, sheet.hp, sheet.gear)
    play.tell(ev.Joined(play.round, name, at, sheet))
    return play.finish()


def revise(
    scene: Scene,
    who: int,
    sheet: Sheet,
    dice: Dice,
    *,
    at: Square | None = None,
    touching_metal: bool | None = None,
    damage: int = 0,
    heal: int = 0,
) -> Outcome:
    """Correct a character's figures, and apply damage and healing from outside the fire. Wounds are kept."""
    play = WorkingState(scene, dice)
    before = play.characters[who]
    after = play.update(
        who,
        sheet=sheet,
        hp=before.hp + sheet.hp - before.sheet.hp,
        gear=before.gear if sheet.gear == before.sheet.gear else sheet.gear,
        at=at or before.at,
        touching_metal=before.touching_metal if touching_metal is None else touching_metal,
    )
    if after != before or not (damage or heal):
        play.tell(ev.Revised(play.round, after.name, after.at, sheet))
    if play.in_water(after.at):
        put_out(play, who)
    if damage:
        play.update(who, hp=after.hp - damage)
        play.tell(ev.Hurt(play.round, after.name, "gm", (), 0, False, 0, damage, True))
    if heal:
        play.characters[who] = play.characters[who].healed(heal)
        play.tell(ev.Healed(play.round, after.name, heal))
    note_conditions(play, before)
    return play.finish()


def leave(scene: Scene, who: int, dice: Dice) -> Outcome:
    play = WorkingState(scene, dice)
    play.bucket_lines.pop(who, None)
    play.tell(ev.Left(play.round, play.characters.pop(who).name))
    return play.finish()
