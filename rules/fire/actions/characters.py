"""Characters joining, being corrected, and leaving."""

from rules.dice import Dice
from rules.fire.engine.checks import check_standing
from rules.fire.engine.finding import make_way_for
from rules.fire.engine.harm import note_conditions, soak
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import MOST_CHARACTERS, Character, Sheet, name_key
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


def join(
    scene: Scene,
    who: int,
    name: str,
    sheet: Sheet,
    at: Square,
    dice: Dice,
    *,
    bystander: bool = False,
    asleep: bool = False,
    hidden: bool = False,
    flees: bool = False,
) -> Outcome:
    """Bring a character into the scene under the id `who`."""
    check_standing(scene.building, at)
    work = WorkingState(scene, dice)
    if not hidden:
        make_way_for(work, name)
    if len(work.characters) - (0 if hidden else len(work.hidden)) >= MOST_CHARACTERS:
        raise Refusal("too-many-characters", limit=MOST_CHARACTERS)
    for other in work.characters.values():
        if name_key(other.name) == name_key(name):
            raise Refusal("name-taken", name=other.name)
    work.characters[who] = Character(
        who,
        name,
        at,
        sheet,
        sheet.hp,
        sheet.gear,
        bystander=bystander or hidden,
        asleep=asleep,
        hidden=hidden,
        flees=flees,
    )
    if hidden:
        work.hidden[name] = who
    work.tell(ev.Joined(work.round, name, at, sheet))
    return work.finish()


def free_names(scene: Scene, name: str, count: int, *, hidden: bool) -> list[str]:
    """The first so many of `Guest 1`, `Guest 2`, … that nobody bears. Those in plain sight skip no hidden one's."""
    taken = {name_key(it.name) for it in scene.state.characters if hidden or not it.hidden}
    numbered = (f"{name} {number}" for number in range(1, len(taken) + count + 1))
    return [it for it in numbered if name_key(it) not in taken][:count]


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
    check_standing(scene.building, at)
    work = WorkingState(scene, dice)
    before = work.characters[who]
    after = work.update(
        who,
        sheet=sheet,
        hp=before.hp + sheet.hp - before.sheet.hp,
        gear=before.gear if sheet.gear == before.sheet.gear else sheet.gear,
        at=at or before.at,
        touching_metal=before.touching_metal if touching_metal is None else touching_metal,
    )
    if after != before or not (damage or heal):
        work.tell(ev.Revised(work.round, after.name, after.at, sheet))
    if work.in_water(after.at):
        soak(work, who)
    if damage:
        work.update(who, hp=after.hp - damage)
        work.tell(ev.Hurt(work.round, after.name, "gm", (), 0, False, 0, damage, True))
    if heal:
        work.characters[who] = work.characters[who].healed(heal)
        work.tell(ev.Healed(work.round, after.name, heal))
    note_conditions(work, before)
    return work.finish()


def leave(scene: Scene, who: int, dice: Dice) -> Outcome:
    """Take a character out of the scene, with their bucket line."""
    work = WorkingState(scene, dice)
    work.bucket_lines.pop(who, None)
    work.tell(ev.Left(work.round, work.characters.pop(who).name))
    return work.finish()
