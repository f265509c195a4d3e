"""How fire damages squares, barriers and objects, and how they catch and burn out."""

from msgspec.structs import replace

from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square, edges_of, is_edge
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object, smouldering
from rules.fire.model.size import FIRE_DIE

# The d6s that each square and barrier has been dealt so far this round.
Sums = dict[Square | Edge, list[int]]


def burn_objects(play: WorkingState, sums: Sums) -> None:
    """Burning objects are consumed, and each square that holds any takes one die."""
    for square in smouldering(play.objects):
        things = [_damaged(play, square, it, hit=False) if it.alight else it for it in play.objects[square]]
        play.objects[square] = tuple(thing for thing in things if thing.hp)
        _deal(play, sums, square)


def attack_place(play: WorkingState, sums: Sums, place: Square | Edge) -> None:
    """An attack on a square or a barrier always hits, and hits whatever stands in the square too."""
    _deal(play, sums, place)
    attack_objects(play, place)


def attack_objects(play: WorkingState, square: Square) -> None:
    if play.objects.get(square):
        things = [_damaged(play, square, thing, hit=True) for thing in play.objects[square]]
        play.objects[square] = tuple(thing for thing in things if thing.hp)
        light_objects(play, square)


def light_objects(play: WorkingState, square: Square) -> None:
    """Unattended, they fail their save."""
    things = play.objects.get(square, ())
    for thing in things:
        if not thing.alight:
            play.tell(ev.ObjectCaught(play.round, square, thing.kind))
    if things:
        play.objects[square] = tuple(replace(thing, alight=True) for thing in things)


def damage_to_go(place: Square | Edge, fuel: Fuel, damage: int) -> int:
    """The hit points that a square must still lose to catch, or a barrier to give way."""
    return max(1, (fuel.hp if is_edge(place) else fuel.catches_at) - damage)


def settle(play: WorkingState, sums: Sums) -> None:
    """Squares catch, burn down and burn out."""
    spent = [square for square in sorted(play.burning) if _burn_down(play, square)]
    caught: list[Square] = []
    destroyed: list[Square | Edge] = []
    for place, dice in sums.items():
        fuel = play.building.fuel(place)
        assert fuel is not None
        before = play.damage.get(place, 0)
        damage = _scorch(play, place, fuel, dice)
        if before + damage >= fuel.hp:
            destroyed.append(place)
        elif not is_edge(place) and damage >= damage_to_go(place, fuel, before):
            caught.append(place)
    for place in destroyed + spent:
        _destroy(play, place)
    if caught or spent:
        for square, hit_die in zip(caught, play.resize(caught, spent), strict=True):
            play.tell(ev.Caught(play.round, square, hit_die))
            light_objects(play, square)


def _deal(play: WorkingState, sums: Sums, place: Square | Edge) -> None:
    if play.fuel_left(place) and place not in play.burning:
        sums.setdefault(place, []).append(play.dice.roll(FIRE_DIE))


def _damaged(play: WorkingState, square: Square, thing: Object, *, hit: bool) -> Object:
    die = play.dice.roll(FIRE_DIE)
    damage = thing.fuel.past_hardness(thing.fuel.share_of(die)) if hit else die
    after = replace(thing, damage=thing.damage + damage)
    play.tell(ev.ObjectDamaged(play.round, square, thing.kind, hit, die, damage, after.hp))
    return after


def _scorch(play: WorkingState, place: Square | Edge, fuel: Fuel, dice: list[int]) -> int:
    """Hardness comes off the round's sum once."""
    shares = tuple(map(fuel.share_of, dice))
    damage = fuel.past_hardness(sum(shares))
    total = min(fuel.hp, play.damage.get(place, 0) + damage)
    if total:
        play.damage[place] = total
    play.tell(ev.Scorched(play.round, place, tuple(dice), shares, fuel.hardness, damage, fuel.hp - total))
    return damage


def _burn_down(play: WorkingState, square: Square) -> bool:
    """Another round of burning. True when nothing is left."""
    fuel = play.building.fuel(square)
    assert fuel is not None
    rounds = play.rounds_burned[square] = play.rounds_burned.get(square, 0) + 1
    if rounds % fuel.rounds_per_hp:
        return False
    play.damage[square] = play.damage.get(square, 0) + 1
    return play.damage[square] >= fuel.hp


def _destroy(play: WorkingState, place: Square | Edge, beside: Square = "") -> None:
    if not play.fuel_left(place):
        return
    play.gone.add(place)
    play.damage.pop(place, None)
    if place in play.building.obstacles:
        play.reshape()
    if is_edge(place):
        play.open.discard(place)
        play.tell(ev.GaveWay(play.round, place, play.building.barriers[place].kind, beside))
        return
    play.tell(ev.BurntOut(play.round, place, at_once=place not in play.burning))
    for edge in edges_of(place):
        if edge in play.building.barriers:
            _destroy(play, edge, place)
