"""How fire damages squares, barriers and objects, and how they catch and burn out."""

from msgspec.structs import replace

from rules.fire.engine.collapse import BEAMS_AFTER
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square, edges_of, is_edge
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object
from rules.fire.model.size import FIRE_DIE


def burn_objects(work: WorkingState) -> None:
    """Burning objects are consumed, and each square that holds any takes one die."""
    for square in sorted(work.smouldering):
        things = [_damaged(work, square, it, hit=False) if it.alight else it for it in work.objects[square]]
        work.set_objects(square, [thing for thing in things if thing.hp])
        _deal(work, square)


def attack_place(work: WorkingState, place: Square | Edge) -> None:
    """An attack on a square or a barrier always hits, and hits whatever stands in the square too."""
    _deal(work, place)
    if place in work.objects:
        attack_objects(work, place)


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


def damage_to_go(place: Square | Edge, fuel: Fuel, damage: int) -> int:
    """The hit points that a square must still lose to catch, or a barrier to give way."""
    left = (fuel.hp if is_edge(place) else fuel.catches_at) - damage
    return left if left > 0 else 1


def settle(work: WorkingState) -> None:
    """Squares catch, burn down and burn out."""
    spent = _burn_down(work)
    caught: list[Square] = []
    destroyed: list[Square | Edge] = []
    for place, dice in work.sums.items():
        fuel = work.board.fuels[place]
        assert fuel is not None
        before = work.damage.get(place, 0)
        damage = _scorch(work, place, fuel, before, dice)
        if before + damage >= fuel.hp:
            destroyed.append(place)
        elif damage and damage >= damage_to_go(place, fuel, before):
            caught.append(place)
    work.fire.front.stale.update(work.sums)
    work.sums.clear()
    for place in destroyed + spent:
        _destroy(work, place)
    if caught or spent:
        for square, hit_die in zip(caught, work.resize(caught, spent), strict=True):
            work.tell(ev.Caught(work.round, square, hit_die))
            if square in work.objects:
                light_objects(work, square)


def _deal(work: WorkingState, place: Square | Edge) -> None:
    if place not in work.fire.burning and work.fuel_left(place):
        work.sums.setdefault(place, []).append(work.dice.roll(FIRE_DIE))
        work.fire.front.stale.add(place)


def _damaged(work: WorkingState, square: Square, thing: Object, *, hit: bool) -> Object:
    die = work.dice.roll(FIRE_DIE)
    damage = thing.fuel.past_hardness(thing.fuel.share_of(die)) if hit else die
    after = replace(thing, damage=thing.damage + damage)
    if work.telling:
        work.tell(ev.ObjectDamaged(work.round, square, thing.kind, hit, die, damage, after.hp))
    return after


def _scorch(work: WorkingState, place: Square | Edge, fuel: Fuel, before: int, dice: list[int]) -> int:
    """Hardness comes off the round's sum once."""
    shares = tuple(map(fuel.share_of, dice))
    damage = fuel.past_hardness(sum(shares))
    total = min(fuel.hp, before + damage)
    if total:
        work.damage[place] = total
    if work.telling:
        work.tell(ev.Scorched(work.round, place, tuple(dice), shares, fuel.hardness, damage, fuel.hp - total))
    return damage


def _burn_down(work: WorkingState) -> list[Square]:
    """Another round of burning. Gives the squares of which nothing is left."""
    spent, fuels, damage = [], work.board.fuels, work.damage
    for square, rounds in work.clock.advance():
        if rounds == BEAMS_AFTER:
            work.charred.append(square)
        fuel = fuels[square]
        assert fuel is not None
        if rounds % fuel.rounds_per_hp == 0:
            lost = damage[square] = damage.get(square, 0) + 1
            if lost >= fuel.hp:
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
