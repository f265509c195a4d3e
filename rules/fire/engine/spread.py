"""How fire damages squares, barriers and objects, and how they catch and burn out."""

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.engine.collapse import BEAMS_AFTER
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square, edges_of, is_edge
from rules.fire.model.scene import Object
from rules.fire.model.size import FIRE_DIE


def burn_objects(work: WorkingState) -> None:
    """Burning objects are consumed, and each square that holds any takes one die."""
    for square in sorted(work.smouldering):
        things = [_damaged(work, square, it, hit=False) if it.alight else it for it in work.objects[square]]
        work.set_objects(square, [thing for thing in things if thing.hp])
        _deal(work, square)


def attack_place(work: WorkingState, place: Square | Edge) -> int:
    """An attack on a square or a barrier always hits, and hits whatever stands in the square too.

    Gives the pips that it took off the place's effort.
    """
    pips = _deal(work, place)
    if place in work.objects:
        attack_objects(work, place)
    return pips or 1


def attack_objects(work: WorkingState, square: Square) -> None:
    """Each takes a die, and what is left of it catches."""
    if work.objects.get(square):
        things = [_damaged(work, square, thing, hit=True) for thing in work.objects[square]]
        work.set_objects(square, [thing for thing in things if thing.hp])
        light_objects(work, square)


def light_objects(work: WorkingState, square: Square) -> None:
    """Unattended, they fail their save."""
    things = work.objects.get(square, ())
    unlit = [thing for thing in things if not thing.alight]
    for thing in unlit:
        work.tell(ev.ObjectCaught(work.round, square, thing.kind))
    if unlit:
        work.set_objects(square, [replace(thing, alight=True) for thing in things])


def settle(work: WorkingState) -> None:
    """Squares catch, burn down and burn out."""
    due = work.clock.advance()
    spent = _burn_down(work, due) if due else []
    caught, destroyed = _scorch(work)
    for place in destroyed + spent:
        _destroy(work, place)
    if caught or spent:
        work.resize(caught, spent)
        for square in caught:
            if work.telling:
                work.tell(ev.Caught(work.round, square, work.fire.burning[square]))
            if square in work.objects:
                light_objects(work, square)


def _deal(work: WorkingState, place: Square | Edge) -> int:
    kindling = work.board.kindling[place]
    if kindling is None or place in work.gone or place in work.fire.burning:
        return 0
    die = work.dice.roll(FIRE_DIE)
    work.sums.setdefault(place, []).append(die)
    work.fire.front.stale.add(place)
    return kindling.shares[die] * kindling.pips


def _damaged(work: WorkingState, square: Square, thing: Object, *, hit: bool) -> Object:
    die = work.dice.roll(FIRE_DIE)
    damage = thing.fuel.past_hardness(thing.fuel.share_of(die)) if hit else die
    after = replace(thing, damage=thing.damage + damage)
    if work.telling:
        work.tell(ev.ObjectDamaged(work.round, square, thing.kind, hit, die, damage, after.hp))
    return after


def _scorch(work: WorkingState) -> tuple[list[Square], list[Square | Edge]]:
    """Hardness comes off each place's sum for the round once. Gives what catches, and what is destroyed."""
    caught, destroyed = [], []
    for place, dice in work.sums.items():
        kindling = work.board.kindling[place]
        assert kindling is not None
        fuel, dealt = kindling.fuel, 0
        for die in dice:
            dealt += kindling.shares[die]
        damage = fuel.past_hardness(dealt)
        total = work.damage.get(place, 0) + damage
        if total >= fuel.hp:
            destroyed.append(place)
        elif damage:
            work.damage[place] = total
            if total >= kindling.yields_at:
                caught.append(place)
        work.fire.front.stale.add(place)
        if work.telling:
            shares, left = tuple(kindling.shares[die] for die in dice), max(0, fuel.hp - total)
            work.tell(ev.Scorched(work.round, place, tuple(dice), shares, fuel.hardness, damage, left))
    work.sums.clear()
    return caught, destroyed


def _burn_down(work: WorkingState, due: list[tuple[int, list[Square]]]) -> list[Square]:
    """Squares that have burned long enough char, and lose a hit point. Gives those of which nothing is left."""
    spent, kindling_at, damage = [], work.board.kindling, work.damage
    for rounds, squares in due:
        spend(len(squares) // 3)
        if rounds == BEAMS_AFTER:
            work.charred += squares
        for square in squares:
            kindling = kindling_at[square]
            assert kindling is not None
            if rounds % kindling.rounds_per_hp == 0:
                lost = damage[square] = damage.get(square, 0) + 1
                if lost >= kindling.fuel.hp:
                    spent.append(square)
    spent.sort()
    return spent


def _destroy(work: WorkingState, place: Square | Edge, beside: Square = "") -> None:
    if not work.fuel_left(place):
        return
    work.gone.add(place)
    work.damage.pop(place, None)
    work.open.discard(place)
    if place in work.board.obstacles:
        work.reshape(place)
    if is_edge(place):
        work.tell(ev.GaveWay(work.round, place, work.building.barriers[place].kind, beside))
        return
    work.tell(ev.BurntOut(work.round, place, at_once=place not in work.fire.burning))
    for edge in edges_of(place):
        if edge in work.building.barriers:
            _destroy(work, edge, place)
