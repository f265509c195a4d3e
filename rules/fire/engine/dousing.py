"""Fighting the fire: water, blankets, cold and quench, once or as a bucket line."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.budget import spend
from rules.dice.expression import DiceExpression, Roll
from rules.fire.engine.buckets import dry_lines
from rules.fire.engine.fire import Fire
from rules.fire.engine.spending import note_out_of_reach, spend_action
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import OUTSIDE, Square, by_distance, middle, nearest
from rules.fire.model.scene import DAMAGE_PER_SQUARE, GALLONS_PER_BUCKET, Agent, Dousing

DOUSING_DIE = 6
REACH_FEET: dict[Agent, int] = {"water": 10, "blanket": 5}
MOST_IN_A_STRICT_THROW: dict[Agent, int] = {"water": GALLONS_PER_BUCKET, "blanket": 1}


def throw(work: WorkingState, dousing: Dousing) -> None:
    """Throw water, a blanket, cold or quench, and apply it to the fire or to the burning objects that it lands on."""
    aim = aim_of(work, dousing)
    on_objects = aim not in work.fires.burning
    roll = None
    damage = 0
    if dousing.agent != "quench" and not on_objects:
        roll = (dousing.cold or DiceExpression(((dousing.count, DOUSING_DIE),))).roll(work.dice)
        damage = cold_damage(roll) if dousing.agent == "cold" else roll.total
    who = dousing.by or NOBODY
    work.tell(
        ev.Doused(work.round, work.name_of(who), dousing.agent, dousing.count, aim, roll, damage, who_id=who)
    )
    if dousing.agent == "quench" and dousing.at is None and who == NOBODY:
        _put_out_everything(work, aim)
    elif dousing.agent == "quench":
        _put_out_fire(work, aim)
    elif on_objects:
        put_out_objects(work, [aim], most=None if dousing.agent == "cold" else dousing.count)
    else:
        harm_fire(work, aim, damage)


def aim_of(work: WorkingState, dousing: Dousing) -> Square:
    """The square on which a throw lands: the flames or the burning object that it is meant for."""
    if dousing.at is not None:
        if dousing.at in work.smouldering:
            return dousing.at
        # A bucket line outlasts the fire of the house that it was aimed at, and then turns to the nearest.
        flames = flames_meant_by(work, dousing.at) or work.fires.burning or work.smouldering
        return nearest(flames, dousing.at)[0]
    flames = work.fires.burning or work.smouldering
    stands = OUTSIDE if dousing.by is None else work.characters[dousing.by].at
    if stands == OUTSIDE:
        return nearest(flames, middle(flames))[0]
    if dousing.agent in REACH_FEET:
        # The very nearest flames may be behind a wall.
        in_reach = work.layout.cells.squares_of(work.layout.smoke_sources[REACH_FEET[dousing.agent]][stands])
        flames = {square for square in in_reach if square in flames} or flames
    return nearest(flames, stands)[0]


def flames_meant_by(work: WorkingState, square: Square) -> Collection[Square]:
    """What a throw at this square may land on. In a house, it is only what burns there or beside the square."""
    house = work.board.house_of.get(square)
    if house is None:
        return work.fires.burning or work.smouldering
    if fire := work.fires.in_house(house):
        return fire.burning
    spend(len(work.smouldering))
    objects = [at for at in work.smouldering if work.board.house_of.get(at) is house]
    return objects or [
        at for at in work.layout.touching(square) if at in work.fires.burning or at in work.smouldering
    ]


def throw_reaches(work: WorkingState, dousing: Dousing) -> bool:
    """Whether the thrower is near enough to where the throw lands. Spells, and the GM's own hand, reach anywhere."""
    if dousing.by is None or dousing.agent not in REACH_FEET:
        return True
    stands = work.characters[dousing.by].at
    aim = aim_of(work, dousing)
    reach = REACH_FEET[dousing.agent]
    # `within` follows the air, which only rises, but water can be thrown up the stairs as well as down.
    return stands in work.layout.within([aim], reach) or aim in work.layout.within([stands], reach)


def work_bucket_lines(work: WorkingState) -> None:
    """Make each line's throw for the round, if its character can act. It is their action for the coming round."""
    dry = (
        dry_lines(work.bucket_lines.values(), work.known(), work.board, work.layout)
        if work.water == "carried"
        else []
    )
    for who, line in work.bucket_lines.items():
        if not work.burns:
            return
        if who is None:
            throw(work, line)
        elif who in dry:
            work.note(who, "line_dry")
        elif work.characters[who].can_act:
            _work_line(work, work.characters[who], line)


def _work_line(work: WorkingState, character: Character, line: Dousing) -> None:
    """Make a character's throw. At a strict table it is one bucket, and they must be in reach and not alight."""
    in_reach = throw_reaches(work, line)
    if work.water == "carried" and line.agent == "water" and not line.by_gm:
        line = replace(line, count=min(line.count, GALLONS_PER_BUCKET))
    if work.strict and not line.by_gm:
        if character.alight:  # they need their one action for themself
            return
        if not in_reach:
            work.note(character.id, "line_out_of_reach")
            return
        line = replace(line, count=min(line.count, MOST_IN_A_STRICT_THROW.get(line.agent, line.count)))
    spend_action(work, character.id)
    first_event = len(work.events)
    throw(work, line)
    if not in_reach:
        note_out_of_reach(work, character.id, first_event)


def cold_damage(roll: Roll) -> int:
    """The damage that a roll of cold deals a fire: half as much again."""
    return max(0, roll.total) * 3 // 2


def harm_fire(work: WorkingState, aim: Square, damage: int) -> None:
    """Deal damage to the fire that burns in a square, and beat it back from there by a square for each 10."""
    fire = work.fires.at(aim)
    if damage >= fire.hp:
        _put_out_fire(work, aim)
        return
    fire.hp -= damage
    cleared, fire.beaten_back = divmod(fire.beaten_back + damage, DAMAGE_PER_SQUARE)
    cleared = min(cleared, len(fire.burning) - 1)  # the last square goes only with the last hit point
    if cleared:
        put_out_squares(work, nearest(fire.burning, aim, cleared))


def put_out_squares(work: WorkingState, squares: list[Square]) -> None:
    """Put out burning squares. They keep their damage, and catch again only on taking more."""
    if squares:
        work.tell(ev.PutOut(work.round, tuple(squares)))
        work.resize(lost=squares)


def put_out_objects(work: WorkingState, squares: list[Square], most: int | None = None) -> None:
    """Put out the burning objects in these squares, or the first `most` of them. Spilt oil goes out with any."""
    oil: list[tuple[Square, int]] = []
    others: list[tuple[Square, int]] = []
    for square in squares:
        for index, thing in enumerate(work.objects.get(square, ())):
            if thing.alight:
                (oil if thing.kind == "spill" else others).append((square, index))
    for square, index in others[:most] + oil:
        things = list(work.objects[square])
        things[index] = replace(things[index], alight=False)
        work.set_objects(square, things)
        work.tell(ev.ObjectPutOut(work.round, square, things[index].kind))


def _put_out_fire(work: WorkingState, aim: Square) -> None:
    """Put out the fire at or round `aim`, with the burning objects in its reach or its houses.

    Where only objects burn, those of that house go out, and no fire elsewhere. The last fire takes every object.
    """
    fire = _fire_round(work, aim)
    if work.fires.in_order() == [fire]:
        _put_out_everything(work, aim)
        return
    squares = fire.burning if fire else {}
    reach = fire.front.reach if fire else {aim}
    house_of = work.board.house_of
    spend(len(work.smouldering) + len(squares))
    houses = {house_of[square] for square in (aim, *squares) if square in house_of}
    objects = sorted(at for at in work.smouldering if at in reach or house_of.get(at) in houses)
    put_out_squares(work, by_distance(squares, aim))
    put_out_objects(work, objects)


def _fire_round(work: WorkingState, square: Square) -> Fire | None:
    """The fire that burns in this square, or else in its house."""
    if square in work.fires.burning:
        return work.fires.at(square)
    house = work.board.house_of.get(square)
    return work.fires.in_house(house) if house else None


def _put_out_everything(work: WorkingState, aim: Square) -> None:
    put_out_squares(work, by_distance(work.fires.burning, aim))
    put_out_objects(work, sorted(work.smouldering))
