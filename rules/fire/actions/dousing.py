"""Fighting the fire: water, blankets, cold and quench, once or as a bucket line."""

from msgspec.structs import replace

from rules.dice import Dice, DiceExpression
from rules.fire.actions.turns import name_of, note, take_action
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE, Square, by_distance, middle
from rules.fire.model.scene import DAMAGE_PER_SQUARE, Dousing, Scene, smouldering
from rules.refusal import Refusal

DOUSING_DIE = 6
GALLONS_PER_BUCKET = 3
REACH_FEET = {"water": 10, "blanket": 5}


def douse(scene: Scene, dousing: Dousing, dice: Dice, *, repeat: bool = False, by_gm: bool = True) -> Outcome:
    """Douse now and, with `repeat`, in every later round too."""
    play = WorkingState(scene, dice)
    if not play.burns:
        raise Refusal("nothing-burns")
    if dousing.by is not None:
        take_action(play, dousing.by, by_gm=by_gm)
    _throw(play, dousing)
    if repeat and play.burns:
        play.bucket_lines[dousing.by] = dousing
        note(play, dousing.by, "line_started")
    return play.finish()


def stop_bucket_line(scene: Scene, by: int | None, dice: Dice) -> Outcome:
    play = WorkingState(scene, dice)
    if play.bucket_lines.pop(by, None) is None:
        raise Refusal("no-bucket-line")
    note(play, by, "line_stopped")
    return play.finish()


def work_bucket_lines(play: WorkingState) -> None:
    for who, dousing in play.bucket_lines.items():
        if play.burns and (who is None or play.characters[who].can_act):
            if who is not None:
                take_action(play, who, by_gm=False)
            _throw(play, dousing)


def put_out_squares(play: WorkingState, squares: list[Square]) -> None:
    """They keep their damage, and catch again only on taking more."""
    if squares:
        play.tell(ev.PutOut(play.round, tuple(squares)))
        play.resize(lost=squares)


def put_out_objects(play: WorkingState, squares: list[Square], most: int | None = None) -> None:
    alight = [(at, n) for at in squares for n, thing in enumerate(play.objects.get(at, ())) if thing.alight]
    for square, index in alight[:most]:
        things = list(play.objects[square])
        things[index] = replace(things[index], alight=False)
        play.objects[square] = tuple(things)
        play.tell(ev.ObjectPutOut(play.round, square, things[index].kind))


def _throw(play: WorkingState, dousing: Dousing) -> None:
    aim = _aim(play, dousing)
    on_objects = aim not in play.burning
    roll, damage = None, 0
    if dousing.agent != "quench" and not on_objects:
        roll = (dousing.cold or DiceExpression(((dousing.count, DOUSING_DIE),))).roll(play.dice)
        damage = max(0, roll.total) * 3 // 2 if dousing.agent == "cold" else roll.total
    who = name_of(play, dousing.by)
    play.tell(ev.Doused(play.round, who, dousing.agent, dousing.count, aim, roll, damage))
    if _out_of_reach(play, dousing, aim):
        note(play, dousing.by, "out_of_reach")
    if dousing.agent == "quench" or (roll and damage >= play.hp):
        put_out_squares(play, by_distance(play.burning, aim))
        put_out_objects(play, smouldering(play.objects))
    elif on_objects:
        put_out_objects(play, [aim], most=None if dousing.agent == "cold" else dousing.count)
    else:
        play.hp -= damage
        cleared, play.beaten_back = divmod(play.beaten_back + damage, DAMAGE_PER_SQUARE)
        put_out_squares(play, by_distance(play.burning, aim)[: min(cleared, len(play.burning) - 1)])


def _aim(play: WorkingState, dousing: Dousing) -> Square:
    """A burning object if one is aimed at, or nothing else burns; otherwise the nearest burning square."""
    objects = smouldering(play.objects)
    if dousing.at is not None and dousing.at in objects:
        return dousing.at
    flames = list(play.burning) or objects
    stands = OUTSIDE if dousing.by is None else play.characters[dousing.by].at
    return by_distance(flames, dousing.at or (middle(flames) if stands == OUTSIDE else stands))[0]


def _out_of_reach(play: WorkingState, dousing: Dousing, aim: Square) -> bool:
    if dousing.by is None or dousing.agent not in REACH_FEET:
        return False
    return play.characters[dousing.by].at not in play.layout.within([aim], REACH_FEET[dousing.agent])
