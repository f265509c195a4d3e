"""How fire damages squares, barriers and objects, and how they catch and burn out."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.engine.burn_clock import BEAMS_AFTER
from rules.fire.engine.falling import fall
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square, edges_of, is_edge, reading_order
from rules.fire.model.materials import Fuel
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


def bring_to_half(work: WorkingState, square: Square, fuel: Fuel) -> None:
    """A square that is lit outright starts where one that caught would."""
    work.damage[square] = min(fuel.hp - 1, max(work.damage.get(square, 0), fuel.catches_at))


def settle(work: WorkingState) -> None:
    """Squares catch, burn down and burn out."""
    due = work.clock.advance()
    spent = _burn_down(work, due) if due else []
    caught, destroyed = _scorch(work)
    if work.oiled:
        caught += _lit_by_oil(work, {*caught, *destroyed})
    if destroyed or spent:
        burnt = destroyed + spent
        _catch(work, _take_away(work, burnt, burnt, caught), spent)
    elif caught:
        _catch(work, caught, ())
    if work.layout.holes:
        _drop_characters(work)


def catch_at_once(work: WorkingState, squares: Sequence[Square]) -> None:
    """Squares catch between two rounds."""
    _catch(work, squares, ())


def bring_down(work: WorkingState, floors: list[Square]) -> None:
    """Floors give way unburnt, or still burning. Those that burned drop their embers."""
    burning = [square for square in floors if square in work.fires.burning]
    _catch(work, _take_away(work, floors, burning, []), burning)
    _drop_characters(work)


def _catch(work: WorkingState, caught: Sequence[Square], lost: Sequence[Square]) -> None:
    if caught or lost:
        work.resize(caught, lost)
    for square in caught:
        if work.telling:
            work.tell(ev.Caught(work.round, square, work.fires.burning[square]))
        if square in work.objects:
            light_objects(work, square)


def _take_away(
    work: WorkingState, places: list[Square | Edge], burnt: list[Square | Edge], caught: list[Square]
) -> list[Square]:
    """Destroy places, of which some are `burnt`. Gives what has `caught`, with the squares that their embers light."""
    holes, hot = work.layout.holes, set(burnt)
    gone = [lost for place in places for lost in _destroy(work, place, burnt=place in hot)]
    if changed := [place for place in gone if place in work.board.obstacles or place in work.board.floors]:
        work.reshape(*changed)
    if work.layout.holes is holes or not (opened := sorted(work.layout.holes - holes, key=reading_order)):
        return caught
    spend(10 * len(opened))
    embers: dict[Square, None] = {}
    for hole in opened:
        if hole in work.objects:
            work.set_objects(hole, ())
        under = work.layout.floor_under(hole)
        if hole in hot and under not in work.fires.burning and (fuel := work.fuel_left(under)):
            bring_to_half(work, under, fuel)
            embers[under] = None
    work.tell(ev.Holed(work.round, tuple(opened), tuple(embers)))
    return list(dict.fromkeys([*caught, *embers]))


def _drop_characters(work: WorkingState) -> None:
    for who in work.each([who for who, it in work.characters.items() if it.at in work.layout.holes]):
        fall(work, who)


def _deal(work: WorkingState, place: Square | Edge) -> int:
    kindling = work.kindling[place]
    if kindling is None or place in work.gone or place in work.fires.burning:
        return 0
    die = work.dice.roll(FIRE_DIE)
    work.sums.setdefault(place, []).append(die)
    work.fires.stale.add(place)
    return kindling.shares[die] * kindling.pips


def _damaged(work: WorkingState, square: Square, thing: Object, *, hit: bool) -> Object:
    if thing.kind == "spill":
        return thing if hit else _burn_oil(work, square, thing)
    die = work.dice.roll(FIRE_DIE)
    damage = thing.fuel.past_hardness(thing.fuel.share_of(die)) if hit else die
    after = replace(thing, damage=thing.damage + damage)
    if work.telling:
        work.tell(ev.ObjectDamaged(work.round, square, thing.kind, hit, die, damage, after.hp))
    return after


def _burn_oil(work: WorkingState, square: Square, oil: Object) -> Object:
    work.oiled.append(square)
    work.tell(ev.OilBurned(work.round, square, oil.hp - 1))
    return replace(oil, damage=oil.damage + 1)


def _lit_by_oil(work: WorkingState, settled: set[Square | Edge]) -> list[Square]:
    """Burning oil lights its square, whatever the hardness."""
    lit = []
    for square in dict.fromkeys(work.oiled):
        if square not in settled and square not in work.fires.burning and (fuel := work.fuel_left(square)):
            bring_to_half(work, square, fuel)
            lit.append(square)
    work.oiled.clear()
    return lit


def _scorch(work: WorkingState) -> tuple[list[Square], list[Square | Edge]]:
    """Hardness comes off each place's sum for the round once. Gives what catches, and what is destroyed."""
    caught, destroyed = [], []
    for place, dice in work.sums.items():
        kindling = work.kindling[place]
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
        work.fires.stale.add(place)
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
            # In the players' view, a square may have lost its only fuel with a secret room's wall or floor.
            if kindling is not None and rounds % kindling.rounds_per_hp == 0:
                lost = damage[square] = damage.get(square, 0) + 1
                if lost >= kindling.fuel.hp:
                    spent.append(square)
    spent.sort()
    return spent


def _destroy(
    work: WorkingState, place: Square | Edge, beside: Square = "", burnt: bool = True
) -> list[Square | Edge]:
    """Gives what is gone: a square takes the barriers round it too."""
    if not work.fuel_left(place):
        return []
    work.gone.add(place)
    work.damage.pop(place, None)
    work.open.discard(place)
    work.fires.stale.add(place)
    gone = [place]
    if is_edge(place):
        work.tell(ev.GaveWay(work.round, place, work.building.barriers[place].kind, beside))
        return gone
    if burnt:
        work.tell(ev.BurntOut(work.round, place, at_once=place not in work.fires.burning))
    for edge in edges_of(place):
        if edge in work.building.barriers:
            gone += _destroy(work, edge, place if burnt else "")
    return gone
