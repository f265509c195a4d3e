"""Spells and flasks: fire or cold over an area, in one step."""

from collections.abc import Container, Sequence
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice, DiceExpression, Roll, highest_total, throws_in
from rules.fire.actions.breaking import UNBURNING
from rules.fire.actions.dousing import cold_damage, harm_fire, put_out_objects
from rules.fire.actions.dropping import check_room_for, drop
from rules.fire.actions.turns import note_out_of_reach, public_name, take_action
from rules.fire.engine.checks import check_squares
from rules.fire.engine.harm import catch_fire, hurt, put_out, save
from rules.fire.engine.sight import in_sight
from rules.fire.engine.spread import catch_at_once, light_objects
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS, THROW_FEET, USUAL_DC, BlastKind
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
    OUTSIDE,
    Edge,
    Square,
    by_distance,
    edges_of,
    feet,
    is_edge,
    middle,
    position,
    reading_order,
    rectangle,
    square_at,
    steps_between,
    storey_of,
)
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

MOST_SQUARES_IN_A_BLAST = 1000
MOST_DICE_IN_A_STEP = 20_000


class Blast(Struct, frozen=True):
    """`kind` is a row of `BLASTS`, and `at` the squares of the place aimed at. What is not given is the row's."""

    kind: str
    at: Sequence[Square]
    damage: DiceExpression | None = None
    dc: int | None = None
    radius: int | None = None
    by: int | None = None


def blast(scene: Scene, order: Blast, dice: Dice, *, by_gm: bool = True) -> Outcome:
    """Cast a spell or throw a flask. It is the action of whoever it is `by`."""
    check_squares(scene.building, order.at)
    kind = BLASTS[order.kind]
    _check_figures(kind, order, by_gm=by_gm)
    check_room_for(scene, 1 if kind.leaves else 0)
    work = WorkingState(scene, dice)
    stands = None if order.by is None else work.characters[order.by].at
    aim, area = _area(work, kind, order, stands)
    damage = order.damage or kind.damage
    if damage and throws_in(damage) * (len(area) if kind.energy == "fire" else 1) > MOST_DICE_IN_A_STEP:
        raise Refusal("blast-dice", limit=MOST_DICE_IN_A_STEP)
    if order.by is not None:
        take_action(work, order.by, by_gm=by_gm)
        if kind.leaves and stands and stands != OUTSIDE and feet(steps_between(stands, aim)) > THROW_FEET:
            note_out_of_reach(work, order.by, THROW_FEET, by_gm=by_gm)

    flames_there = aim in work.fires.burning or aim in work.smouldering
    fuse = dice.roll(100) if kind.lights < 100 and not flames_there else None
    lit = fuse is None or fuse <= kind.lights
    roll = damage.roll(dice) if damage and lit else None
    blows = kind.bludgeoning.roll(dice) if kind.bludgeoning else None
    by = public_name(work, order.by)
    work.tell(ev.Blasted(work.round, by, order.kind, aim, tuple(area), roll, blows, fuse, lit))
    if roll:
        _harm_characters(work, kind, set(area), roll, blows, order.dc or (USUAL_DC if kind.save else None))
        if kind.splash:
            _splash(work, aim, kind.splash)
        if kind.energy == "fire":
            _burn(work, area, roll.expression)
        else:
            _chill(work, aim, area, roll)
    if kind.leaves:
        drop(work, aim, kind.leaves, alight=lit)
    return work.finish()


def set_alight(scene: Scene, who: int, alight: bool, dice: Dice) -> Outcome:
    """The GM's word that a character catches fire, with all that follows, or is put out."""
    work = WorkingState(scene, dice)
    character = work.characters[who]
    if character.alight == alight:
        raise Refusal("alight-already" if alight else "alight-not", name=character.name)
    if not alight:
        put_out(work, who)
    elif not character.alive or work.in_water(character.at):
        raise Refusal("alight-cannot", name=character.name)
    else:
        work.lit = True  # so that the rounds in which they burn can be played
        catch_fire(work, who)
    return work.finish()


def _check_figures(kind: BlastKind, order: Blast, *, by_gm: bool) -> None:
    own = kind.shape == "place"
    for option, given, used in (
        ("damage", order.damage, own or kind.damage),
        ("dc", order.dc, own or kind.save),
        ("radius", order.radius, kind.shape != "thrown"),
    ):
        if given is not None and not used:
            raise Refusal("blast-unused", option=option)
    most = kind.most or kind.damage
    if not by_gm and (own or (order.radius or 0) > kind.feet):
        raise Refusal("gm-blasts")
    if own and order.damage is None:
        raise Refusal("blast-needs-damage")
    if by_gm or not order.damage or not most:
        return
    if highest_total(order.damage) > highest_total(most) or order.damage.mean(0) > most.mean(0):
        ((count, sides),) = most.terms
        raise Refusal("gm-blasts-harder", count=count, sides=sides)


def _area(
    work: WorkingState, kind: BlastKind, order: Blast, stands: Square | None
) -> tuple[Square, list[Square]]:
    """The square aimed at, and all that the blast fills, in reading order."""
    layout, place = work.layout, list(order.at)
    reach = kind.feet if order.radius is None else order.radius
    if kind.shape == "cone":
        aim, area = _cone(work, stands, place, reach)
    elif kind.shape == "place" and order.radius is None:
        if len(set(map(storey_of, place))) > 1:
            raise Refusal("blast-one-storey")
        aim, area = middle(place), place
    else:
        aim = _aim(work, place, stands)
        if kind.leaves and (floor := layout.floor_under(aim)) != OUTSIDE:  # it falls through a hole
            aim = floor
        near = _within_radius(work, aim, reach)
        if kind.shape == "spread":
            air = layout.within([aim], reach)
            area = [at for at in near if at in air or (layout.solid(at) and _against(work, at, air))]
        else:
            area = in_sight(layout, aim, near)
    if len(area) > MOST_SQUARES_IN_A_BLAST:
        raise Refusal("blast-too-wide", limit=MOST_SQUARES_IN_A_BLAST)
    return aim, sorted(set(area), key=reading_order)


def _aim(work: WorkingState, place: list[Square], stands: Square | None) -> Square:
    """The middle of a place, or as near it as whoever aims can see."""
    place = [at for at in place if not work.layout.solid(at)] or place
    centre = middle(place)
    if stands is None:
        return centre
    squares = by_distance(place, centre)
    # From off the map all lines are found at once; on it, each is traced only if the nearer are blocked.
    for batch in [squares] if stands == OUTSIDE else ([square] for square in squares):
        if seen := in_sight(work.layout, stands, batch):
            return seen[0]
    raise Refusal("no-clear-line", text=centre)


def _cone(
    work: WorkingState, start: Square | None, place: list[Square], length: int
) -> tuple[Square, list[Square]]:
    """The quarter circle from the caster towards a place."""
    if start is None or start == OUTSIDE:
        raise Refusal("cone-needs-caster")
    place = [at for at in place if at != start and storey_of(at) == storey_of(start)]
    if not place:
        raise Refusal("cone-needs-way")
    aim = middle(place)
    (x, y), (aim_x, aim_y) = position(start), position(aim)

    def ahead(square: Square) -> bool:
        east, south = position(square)[0] - x, position(square)[1] - y
        along, aside = east * (aim_x - x) + south * (aim_y - y), east * (aim_y - y) - south * (aim_x - x)
        return along > 0 and along >= abs(aside)

    area = in_sight(work.layout, start, list(filter(ahead, _within_radius(work, start, length))))
    if not area:
        raise Refusal("no-clear-line", text=aim)
    return aim, area


def _within_radius(work: WorkingState, centre: Square, radius: int) -> list[Square]:
    (x, y), far = position(centre), radius // FEET_PER_SQUARE
    box = rectangle(
        square_at(max(0, x - far), max(0, y - far), storey_of(centre)), square_at(x + far, y + far)
    )
    return [at for at in box if at in work.building.tiles and feet(steps_between(centre, at)) <= radius]


def _against(work: WorkingState, wall: Square, air: set[Square]) -> bool:
    return not air.isdisjoint(work.layout.touching(wall))


def _harm_characters(
    work: WorkingState, kind: BlastKind, area: set[Square], roll: Roll, blows: Roll | None, dc: int | None
) -> None:
    cause: ev.Cause = "flask" if kind.leaves else "blast" if kind.energy == "fire" else "cold"
    for who in _exposed_in(work, area):
        halved = dc is not None and save(work, who, "blast", work.characters[who].reflex, dc)
        if blows:
            hurt(work, who, "hail", given=blows.total, halved=halved)
        hurt(work, who, cause, given=max(0, roll.total), halved=halved)
        character = work.characters[who]
        if kind.splash and character.alive and not work.in_water(character.at):
            work.update(who, turn=replace(character.turn, oiled=True))


def _splash(work: WorkingState, aim: Square, damage: int) -> None:
    for who in _exposed_in(work, work.layout.touching(aim)):
        hurt(work, who, "flask", given=damage)


def _exposed_in(work: WorkingState, squares: Container[Square]) -> list[int]:
    """The living there, but for those in a secret room, which a player's action takes for a thick wall."""
    living = (work.characters[who] for who in work.living())
    return [it.id for it in living if it.at in squares and not work.layout.solid(it.at)]


def _burn(work: WorkingState, area: list[Square], damage: DiceExpression) -> None:
    """Each square and barrier rolls for itself. A square is taken no further than to catching."""
    layout, barriers = work.layout, work.building.barriers
    spend(len(area) * (20 + throws_in(damage)))
    edges = [edge for at in area if not layout.solid(at) for edge in edges_of(at) if edge in barriers]
    caught: list[Square] = []
    broken: list[Edge] = []
    for place in dict.fromkeys([*area, *edges]):
        kindling = work.kindling[place]
        glass = is_edge(place) and barriers[place].material == "glass"
        fuel = kindling.fuel if kindling else UNBURNING["glass"] if glass else None
        if fuel is None or place in work.gone or place in work.fires.burning:
            continue
        roll, before = damage.roll(work.dice), work.damage.get(place, 0)
        dealt = fuel.past_hardness(fuel.share_of(roll.total)) if roll.total > 0 else 0
        yields_at = kindling.yields_at if kindling else fuel.hp
        total = min(before + dealt, max(before, yields_at))
        if dealt and total >= yields_at:
            (broken if is_edge(place) else caught).append(place)
            if not is_edge(place):
                total = min(total, fuel.hp - 1)
        if total:
            work.damage[place] = total
        work.fires.stale.add(place)
        halved = not fuel.flammable
        work.tell(ev.Seared(work.round, place, roll, halved, fuel.hardness, total - before, fuel.hp - total))
    for edge in broken:
        work.gone.add(edge)
        work.open.discard(edge)
        del work.damage[edge]
        work.tell(ev.GaveWay(work.round, edge, barriers[edge].kind))
    if broken:
        work.reshape(*broken)
    catch_at_once(work, caught)
    for square in filterfalse(layout.solid, area):
        light_objects(work, square)


def _chill(work: WorkingState, aim: Square, area: list[Square], roll: Roll) -> None:
    """A fire is one creature, so it is harmed once, at its square nearest the aim."""
    put_out_objects(work, area)
    nearest = {work.fires.at(at): at for at in reversed(by_distance(area, aim)) if at in work.fires.burning}
    for square in reversed(nearest.values()):
        work.tell(ev.Chilled(work.round, square, cold_damage(roll)))
        harm_fire(work, square, cold_damage(roll))
