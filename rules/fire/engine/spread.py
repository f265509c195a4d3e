"""How fire damages squares, barriers and objects, and how they catch and burn out."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.engine.burn_clock import BEAMS_AFTER
from rules.fire.engine.falling import fall_through_holes
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square, edges_of, is_edge, reading_order
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object
from rules.fire.model.size import FIRE_DIE


def burn_objects(work: WorkingState) -> None:
    """Consume each burning object a little, and deal one die to each square that holds any."""
    for square in sorted(work.smouldering):
        things = [
            _burnt_further(work, square, thing) if thing.alight else thing for thing in work.objects[square]
        ]
        work.set_objects(square, [thing for thing in things if thing.hp])
        _deal_die(work, square)


def attack_place(work: WorkingState, place: Square | Edge) -> int:
    """Hit a square or a barrier, and whatever stands in the square. Gives the pips that this took off its effort."""
    pips = _deal_die(work, place)
    if place in work.objects:
        attack_objects(work, place)
    return pips or 1  # a square where only objects burn has an effort of 1


def attack_objects(work: WorkingState, square: Square) -> None:
    """Deal a die to each object in a square, and light what is left of them."""
    if work.objects.get(square):
        things = [_hit(work, square, thing) for thing in work.objects[square]]
        work.set_objects(square, [thing for thing in things if thing.hp])
        light_objects(work, square)


def light_objects(work: WorkingState, square: Square) -> None:
    """Light every object in a square. Being unattended, they get no save."""
    things = work.objects.get(square, ())
    unlit = [thing for thing in things if not thing.alight]
    for thing in unlit:
        work.tell(ev.ObjectCaught(work.round, square, thing.kind))
    if unlit:
        work.set_objects(square, [replace(thing, alight=True) for thing in things])


def bring_to_half(work: WorkingState, square: Square, fuel: Fuel) -> None:
    """Give a square that is lit outright the damage at which it would have caught, leaving it at least 1 hp."""
    work.damage[square] = min(fuel.hp - 1, max(work.damage.get(square, 0), fuel.catches_at))


def settle(work: WorkingState) -> None:
    """Apply the round's damage: squares catch, burn down and burn out, and those on a new hole fall."""
    due = work.clock.advance()
    spent = _burn_down(work, due) if due else []
    caught, destroyed = _scorch(work)
    if work.oiled:
        caught += _lit_by_oil(work, {*caught, *destroyed})
    if destroyed or spent:
        burnt = destroyed + spent
        embers = _take_away(work, burnt, burnt=set(burnt))
        caught = list(dict.fromkeys([*caught, *embers]))
    if caught or spent:
        catch_squares(work, caught, lost=spent)
    if work.layout.holes:
        fall_through_holes(work)


def bring_down(work: WorkingState, floors: list[Square]) -> None:
    """Make holes of these floors, burning or not. Those that burned drop their embers."""
    burning = [square for square in floors if square in work.fires.burning]
    embers = _take_away(work, floors, burnt=set(burning))
    catch_squares(work, embers, lost=burning)
    fall_through_holes(work)


def catch_squares(work: WorkingState, caught: Sequence[Square], lost: Sequence[Square] = ()) -> None:
    """Add squares to the fire, with the objects in them, and take from it those that are `lost`."""
    if caught or lost:
        work.resize(caught, lost)
    for square in caught:
        if work.telling:
            work.tell(ev.Caught(work.round, square, work.fires.burning[square]))
        if square in work.objects:
            light_objects(work, square)


def _deal_die(work: WorkingState, place: Square | Edge) -> int:
    """Add a die to the round's sum for a place, if it can still catch. Gives what the die is worth in pips."""
    kindling = work.kindling[place]
    if kindling is None or place in work.gone or place in work.fires.burning:
        return 0
    die = work.dice.roll(FIRE_DIE)
    work.sums.setdefault(place, []).append(die)
    work.fires.stale.add(place)
    return kindling.shares[die] * kindling.pips


def _hit(work: WorkingState, square: Square, thing: Object) -> Object:
    """The object after the fire's attack, which is halved and must beat its hardness. Spilt oil only catches."""
    if thing.kind == "spill":
        return thing
    die = work.dice.roll(FIRE_DIE)
    return _damaged(work, square, thing, die, thing.fuel.past_hardness(thing.fuel.share_of(die)), hit=True)


def _burnt_further(work: WorkingState, square: Square, thing: Object) -> Object:
    """A burning object after one more round: it takes a whole die, or if it is spilt oil has a round less to burn."""
    if thing.kind == "spill":
        work.oiled.append(square)
        work.tell(ev.OilBurned(work.round, square, thing.hp - 1))
        return replace(thing, damage=thing.damage + 1)
    die = work.dice.roll(FIRE_DIE)
    return _damaged(work, square, thing, die, die, hit=False)


def _damaged(
    work: WorkingState, square: Square, thing: Object, die: int, damage: int, *, hit: bool
) -> Object:
    after = replace(thing, damage=thing.damage + damage)
    if work.telling:
        work.tell(ev.ObjectDamaged(work.round, square, thing.kind, hit, die, damage, after.hp))
    return after


def _lit_by_oil(work: WorkingState, settled: set[Square | Edge]) -> list[Square]:
    """The squares that burning oil lights this round, whatever their hardness, but for those already `settled`."""
    lit = []
    for square in dict.fromkeys(work.oiled):
        if square not in settled and square not in work.fires.burning and (fuel := work.fuel_left(square)):
            bring_to_half(work, square, fuel)
            lit.append(square)
    work.oiled.clear()
    return lit


def _scorch(work: WorkingState) -> tuple[list[Square], list[Square | Edge]]:
    """Deal each place its sum for the round, less hardness once. Gives what catches, and what is destroyed."""
    caught = []
    destroyed = []
    for place, dice in work.sums.items():
        kindling = work.kindling[place]
        assert kindling is not None
        fuel = kindling.fuel
        dealt = 0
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
            shares = tuple(kindling.shares[die] for die in dice)
            hp_left = max(0, fuel.hp - total)
            work.tell(ev.Scorched(work.round, place, tuple(dice), shares, fuel.hardness, damage, hp_left))
    work.sums.clear()
    return caught, destroyed


def _burn_down(work: WorkingState, due: list[tuple[int, list[Square]]]) -> list[Square]:
    """Char the squares that have burned long enough, and take a hit point off them. Gives those with none left.

    `due` has groups of squares, each with the rounds that they have now burned.
    """
    spent = []
    for rounds, squares in due:
        spend(len(squares) // 3)
        if rounds == BEAMS_AFTER:
            work.ceilings.char(squares)
        for square in squares:
            kindling = work.board.kindling[square]
            # In the players' view, a square may have lost its only fuel with a secret room's wall or floor.
            if kindling is not None and rounds % kindling.rounds_per_hp == 0:
                damage = work.damage[square] = work.damage.get(square, 0) + 1
                if damage >= kindling.fuel.hp:
                    spent.append(square)
    spent.sort()
    return spent


def _take_away(work: WorkingState, places: list[Square | Edge], burnt: Set[Square | Edge]) -> list[Square]:
    """Destroy places, of which some are `burnt` and the rest only fall. Gives the squares that their embers light."""
    holes_before = work.layout.holes
    gone = [lost for place in places for lost in _destroy(work, place, burnt=place in burnt)]
    if changed := [place for place in gone if place in work.board.obstacles or place in work.board.floors]:
        work.reshape(*changed)
    if work.layout.holes is holes_before:
        return []
    return _open_holes(work, sorted(work.layout.holes - holes_before, key=reading_order), burnt)


def _open_holes(work: WorkingState, holes: list[Square], burnt: Set[Square | Edge]) -> list[Square]:
    """Lose the objects on these new holes. Gives the squares below that are lit by the embers of the `burnt` ones."""
    if not holes:
        return []
    spend(10 * len(holes))
    embers: dict[Square, None] = {}  # a set that keeps its order
    for hole in holes:
        if hole in work.objects:
            work.set_objects(hole, ())
        under = work.layout.floor_under(hole)
        if hole in burnt and under not in work.fires.burning and (fuel := work.fuel_left(under)):
            bring_to_half(work, under, fuel)
            embers[under] = None
    work.tell(ev.Holed(work.round, tuple(holes), tuple(embers)))
    return list(embers)


def _destroy(
    work: WorkingState, place: Square | Edge, *, burnt: bool, beside: Square = ""
) -> list[Square | Edge]:
    """Take away a barrier, or a square with the barriers round it that can burn. Gives all that is gone."""
    if not work.fuel_left(place):
        return []
    work.gone.add(place)
    work.damage.pop(place, None)
    work.open.discard(place)
    work.fires.stale.add(place)
    if is_edge(place):
        work.tell(ev.GaveWay(work.round, place, work.building.barriers[place].kind, beside))
        return [place]
    if burnt:
        at_once = place not in work.fires.burning
        if at_once:
            work.caught.append(place)
        work.tell(ev.BurntOut(work.round, place, at_once))
    gone = [place]
    for edge in edges_of(place):
        if edge in work.building.barriers:
            gone += _destroy(work, edge, burnt=burnt, beside=place if burnt else "")
    return gone
