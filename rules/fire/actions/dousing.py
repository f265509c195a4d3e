"""Fighting the fire: water, blankets, cold and quench, once or as a bucket line."""

from msgspec.structs import replace

from rules.dice import Dice, DiceExpression
from rules.fire.actions.turns import name_of, note, take_action
from rules.fire.engine.checks import check_squares
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE, Square, by_distance, middle, nearest
from rules.fire.model.scene import DAMAGE_PER_SQUARE, Dousing, Scene
from rules.refusal import Refusal

DOUSING_DIE = 6
GALLONS_PER_BUCKET = 3
REACH_FEET = {"water": 10, "blanket": 5}


def douse(scene: Scene, dousing: Dousing, dice: Dice, *, repeat: bool = False, by_gm: bool = True) -> Outcome:
    """Douse now and, with `repeat`, in every later round too."""
    if dousing.at is not None:
        check_squares(scene.building, [dousing.at])
    work = WorkingState(scene, dice)
    if not work.burns:
        raise Refusal("nothing-burns")
    if dousing.by is not None:
        take_action(work, dousing.by, by_gm=by_gm)
    _throw(work, dousing)
    if repeat and work.burns:
        work.bucket_lines[dousing.by] = dousing
        note(work, dousing.by, "line_started")
    return work.finish()


def stop_bucket_line(scene: Scene, by: int | None, dice: Dice) -> Outcome:
    """End a character's bucket line, or the GM's if `by` is None."""
    work = WorkingState(scene, dice)
    if work.bucket_lines.pop(by, None) is None:
        raise Refusal("no-bucket-line")
    note(work, by, "line_stopped")
    return work.finish()


def work_bucket_lines(work: WorkingState) -> None:
    """Each line whose leader can act throws again."""
    for who, dousing in work.bucket_lines.items():
        if work.burns and (who is None or work.characters[who].can_act):
            if who is not None:
                take_action(work, who, by_gm=False)
            _throw(work, dousing)


def put_out_squares(work: WorkingState, squares: list[Square]) -> None:
    """They keep their damage, and catch again only on taking more."""
    if squares:
        work.tell(ev.PutOut(work.round, tuple(squares)))
        work.resize(lost=squares)


def put_out_objects(work: WorkingState, squares: list[Square], most: int | None = None) -> None:
    """Put out the burning objects in these squares, or the first `most` of them."""
    alight = [(at, n) for at in squares for n, thing in enumerate(work.objects.get(at, ())) if thing.alight]
    for square, index in alight[:most]:
        things = list(work.objects[square])
        things[index] = replace(things[index], alight=False)
        work.set_objects(square, things)
        work.tell(ev.ObjectPutOut(work.round, square, things[index].kind))


def _throw(work: WorkingState, dousing: Dousing) -> None:
    aim = _aim(work, dousing)
    on_objects = aim not in work.fire.burning
    roll, damage = None, 0
    if dousing.agent != "quench" and not on_objects:
        roll = (dousing.cold or DiceExpression(((dousing.count, DOUSING_DIE),))).roll(work.dice)
        damage = max(0, roll.total) * 3 // 2 if dousing.agent == "cold" else roll.total
    who = name_of(work, dousing.by)
    work.tell(ev.Doused(work.round, who, dousing.agent, dousing.count, aim, roll, damage))
    if _out_of_reach(work, dousing, aim):
        note(work, dousing.by, "out_of_reach")
    if dousing.agent == "quench" or (roll and damage >= work.fire.hp):
        put_out_squares(work, by_distance(work.fire.burning, aim))
        put_out_objects(work, sorted(work.smouldering))
    elif on_objects:
        put_out_objects(work, [aim], most=None if dousing.agent == "cold" else dousing.count)
    else:
        work.fire.hp -= damage
        cleared, work.fire.beaten_back = divmod(work.fire.beaten_back + damage, DAMAGE_PER_SQUARE)
        if count := min(cleared, len(work.fire.burning) - 1):
            put_out_squares(work, nearest(work.fire.burning, aim, count))


def _aim(work: WorkingState, dousing: Dousing) -> Square:
    """A burning object if one is aimed at, or nothing else burns; otherwise the nearest burning square."""
    objects = work.smouldering
    if dousing.at is not None and dousing.at in objects:
        return dousing.at
    flames = work.fire.burning or objects
    stands = OUTSIDE if dousing.by is None else work.characters[dousing.by].at
    return nearest(flames, dousing.at or (middle(flames) if stands == OUTSIDE else stands))[0]


def _out_of_reach(work: WorkingState, dousing: Dousing, aim: Square) -> bool:
    if dousing.by is None or dousing.agent not in REACH_FEET:
        return False
    return work.characters[dousing.by].at not in work.layout.within([aim], REACH_FEET[dousing.agent])
