"""Fighting the fire: water, blankets, cold and quench, once or as a bucket line."""

from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice, DiceExpression, Roll
from rules.fire.actions.turns import limits_apply, name_of, note, note_out_of_reach, take_action
from rules.fire.engine.checks import check_squares
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE, Square, by_distance, middle, nearest
from rules.fire.model.scene import DAMAGE_PER_SQUARE, Agent, Dousing, Scene
from rules.refusal import Refusal

DOUSING_DIE = 6
GALLONS_PER_BUCKET = 3
REACH_FEET = {"water": 10, "blanket": 5}
_MOST_IN_A_THROW = {"water": GALLONS_PER_BUCKET, "blanket": 1}


def douse(scene: Scene, dousing: Dousing, dice: Dice, *, repeat: bool = False, by_gm: bool = True) -> Outcome:
    """Douse now and, with `repeat`, in every later round too."""
    if dousing.at is not None:
        check_squares(scene.building, [dousing.at])
    work = WorkingState(scene, dice)
    if not work.burns:
        raise Refusal("nothing-burns")
    if dousing.by is not None:
        take_action(work, dousing.by, by_gm=by_gm)
        check_amount(work, dousing.agent, dousing.count, by_gm=by_gm)
    _throw(work, dousing, by_gm=by_gm)
    if repeat and work.burns:
        work.bucket_lines[dousing.by] = replace(dousing, by_gm=by_gm and dousing.by is not None)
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
    """Each line throws, if its character can act. At a strict table they must be in reach, and not alight."""
    for who, line in work.bucket_lines.items():
        if not work.burns or (who is not None and not work.characters[who].can_act):
            continue
        throw = line
        if who is not None and limits_apply(work, by_gm=line.by_gm):
            if work.characters[who].alight:  # they need their one action for themselves
                continue
            if _out_of_reach(work, line, _aim(work, line)):
                note(work, who, "line_out_of_reach")
                continue
            throw = replace(line, count=min(line.count, _MOST_IN_A_THROW.get(line.agent, line.count)))
        if who is not None:
            take_action(work, who, by_gm=True)
        _throw(work, throw, by_gm=True)


def check_amount(work: WorkingState, agent: Agent, count: int, *, by_gm: bool) -> None:
    """At a strict table, refuse more than one bucket or one blanket."""
    if limits_apply(work, by_gm=by_gm) and count > _MOST_IN_A_THROW.get(agent, count):
        raise Refusal("one-bucket", gallons=GALLONS_PER_BUCKET)


def put_out_squares(work: WorkingState, squares: list[Square]) -> None:
    """They keep their damage, and catch again only on taking more."""
    if squares:
        work.tell(ev.PutOut(work.round, tuple(squares)))
        work.resize(lost=squares)


def put_out_objects(work: WorkingState, squares: list[Square], most: int | None = None) -> None:
    """Put out the burning objects in these squares, or the first `most` of them. Oil goes out with any."""
    alight = [(at, n) for at in squares for n, thing in enumerate(work.objects.get(at, ())) if thing.alight]
    oil = [(at, n) for at, n in alight if work.objects[at][n].kind == "spill"]
    others = [it for it in alight if work.objects[it[0]][it[1]].kind != "spill"]
    for square, index in others[:most] + oil:
        things = list(work.objects[square])
        things[index] = replace(things[index], alight=False)
        work.set_objects(square, things)
        work.tell(ev.ObjectPutOut(work.round, square, things[index].kind))


def _throw(work: WorkingState, dousing: Dousing, *, by_gm: bool) -> None:
    aim = _aim(work, dousing)
    on_objects = aim not in work.fires.burning
    roll, damage = None, 0
    if dousing.agent != "quench" and not on_objects:
        roll = (dousing.cold or DiceExpression(((dousing.count, DOUSING_DIE),))).roll(work.dice)
        damage = cold_damage(roll) if dousing.agent == "cold" else roll.total
    who = name_of(work, dousing.by)
    work.tell(ev.Doused(work.round, who, dousing.agent, dousing.count, aim, roll, damage))
    if dousing.by is not None and _out_of_reach(work, dousing, aim):
        note_out_of_reach(work, dousing.by, REACH_FEET[dousing.agent], by_gm=by_gm)
    if dousing.agent == "quench":
        _put_out_fire(work, aim, every=dousing.at is None and dousing.by is None)
    elif on_objects:
        put_out_objects(work, [aim], most=None if dousing.agent == "cold" else dousing.count)
    else:
        harm_fire(work, aim, damage)


def cold_damage(roll: Roll) -> int:
    """Cold deals a fire half as much again."""
    return max(0, roll.total) * 3 // 2


def harm_fire(work: WorkingState, aim: Square, damage: int) -> None:
    """Deal damage to the fire that burns in a square, and beat it back from there."""
    fire = work.fires.at(aim)
    if damage >= fire.hp:
        _put_out_fire(work, aim, every=False)
    else:
        fire.hp -= damage
        cleared, fire.beaten_back = divmod(fire.beaten_back + damage, DAMAGE_PER_SQUARE)
        if count := min(cleared, len(fire.burning) - 1):
            put_out_squares(work, nearest(fire.burning, aim, count))


def _put_out_fire(work: WorkingState, aim: Square, *, every: bool) -> None:
    """The fire at or round `aim`, with the burning objects in its reach or its houses. The last takes them all."""
    fires, house_of = work.fires, work.board.house_of
    house = house_of.get(aim)
    fire = fires.at(aim) if aim in fires.burning else fires.in_house(house) if house else None
    squares = fire.burning if fire else {}
    if every or len(fires.in_order()) <= 1:
        squares, objects = fires.burning, work.smouldering
    else:
        spend(len(work.smouldering) + len(squares))
        houses = {house, *map(house_of.get, squares)} - {None}
        reach = fire.front.reach if fire else {aim}
        objects = {at for at in work.smouldering if at in reach or house_of.get(at) in houses}
    put_out_squares(work, by_distance(squares, aim))
    put_out_objects(work, sorted(objects))


def _aim(work: WorkingState, dousing: Dousing) -> Square:
    """A burning object if one is aimed at, or nothing else burns; otherwise the nearest burning square."""
    objects = work.smouldering
    if dousing.at is not None and dousing.at in objects:
        return dousing.at
    flames = work.fires.burning or objects
    stands = OUTSIDE if dousing.by is None else work.characters[dousing.by].at
    if dousing.at is None and stands != OUTSIDE and dousing.agent in REACH_FEET:
        # The very nearest flames may be behind a wall.
        in_reach = work.layout.cells.squares_of(work.layout.smoke_sources[REACH_FEET[dousing.agent]][stands])
        flames = {at for at in in_reach if at in flames} or flames
    return nearest(flames, dousing.at or (middle(flames) if stands == OUTSIDE else stands))[0]


def _out_of_reach(work: WorkingState, dousing: Dousing, aim: Square) -> bool:
    if dousing.by is None or dousing.agent not in REACH_FEET:
        return False
    stands, feet = work.characters[dousing.by].at, REACH_FEET[dousing.agent]
    # Smoke only rises, but water can be thrown up the stairs as well as down.
    return stands not in work.layout.within([aim], feet) and aim not in work.layout.within([stands], feet)
