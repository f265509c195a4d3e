"""Blows at doors, windows and walls."""

from collections.abc import Iterable, Set

from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice, DiceExpression, highest_total
from rules.fire.actions.dousing import put_out_squares
from rules.fire.actions.rebuilding import fit_to_building, make_new, open_walls, way_through
from rules.fire.actions.turns import name_of, note, take_action
from rules.fire.engine.board import current_layout
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier, BarrierKind
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
    OUTSIDE,
    Edge,
    Square,
    beside,
    edge_between,
    is_edge,
    sides_of,
    storey_of,
)
from rules.fire.model.materials import Fuel, Material
from rules.fire.model.scene import Scene
from rules.fire.queries.places import how_far
from rules.refusal import Refusal

BLOW = DiceExpression(((1, 8),))
# What can burn is broken by the figures that it burns by.
_MASONRY = Fuel(8, 90)
UNBURNING: dict[Material, Fuel] = {"glass": Fuel(1, 1), "iron": Fuel(10, 60)}


def strike(
    scene: Scene,
    who: int,
    place: Square | Edge,
    dice: Dice,
    *,
    blow: DiceExpression = BLOW,
    by_gm: bool = True,
) -> Outcome:
    """Deal one blow to a barrier or a thick wall. At 0 hp it leaves a gap."""
    check_breakable(scene, place)
    work = WorkingState(scene, dice)
    take_action(work, who, by_gm=by_gm)
    in_reach = work.characters[who].at in places_to_strike(scene, place)
    if not in_reach and not by_gm:
        raise Refusal("out-of-reach", name=name_of(work, who), feet=FEET_PER_SQUARE)
    figures, roll = _figures(scene, place), blow.roll(dice)
    damage = figures.past_hardness(roll.total)
    hp = max(0, _hp(scene, place) - damage)
    work.tell(
        ev.Struck(
            work.round, name_of(work, who), place, _kind(scene, place), roll, figures.hardness, damage, hp
        )
    )
    if not in_reach:
        note(work, who, "out_of_reach")
    if not hp:
        _break(work, place)
    elif damage and is_edge(place) and scene.building.fuel(place):
        work.damage[place] = work.damage.get(place, 0) + damage
    elif damage:  # kept apart, as a square catches by the damage that it has taken
        work.battered[place] = work.battered.get(place, 0) + damage
    return work.finish()


def check_breakable(scene: Scene, place: Square | Edge) -> None:
    """Refuse a place where no barrier or thick wall stands."""
    if not breakable_at(scene, [place]):
        raise Refusal("nothing-to-break", text=place)


def breakable_at(scene: Scene, places: Iterable[Square | Edge]) -> list[Square | Edge]:
    """Those of these places where a barrier or a thick wall still stands."""
    obstacles, gone = scene.building.obstacles, scene.state.gone
    return [place for place in dict.fromkeys(places) if place in obstacles and place not in gone]


def places_to_strike(scene: Scene, place: Square | Edge) -> set[Square]:
    """From where a blow reaches it: the squares against it, and those that touch them."""
    layout, tiles = current_layout(scene), scene.building.tiles
    sides = [side for side in sides_of(place) if side in tiles]
    near = {*sides, *(square for side in sides for square in layout.touching(side))}
    return {square for square in near if layout.can_stand(square)}


def nearest_to_break(scene: Scene, stands: Square, kind: BarrierKind) -> list[Square | Edge]:
    """The one door, window or wall that is meant by the word alone, if there is any: best, one already begun."""
    if stands == OUTSIDE:
        return []
    spend(5 * len(scene.building.obstacles))
    standing = [it for it in breakable_at(scene, scene.building.obstacles) if _kind(scene, it) == kind]
    standing.sort(key=lambda it: (how_far(stands, it), it))
    in_reach = [it for it in standing[:16] if stands in places_to_strike(scene, it)]
    return sorted(in_reach, key=lambda it: _hp(scene, it))[:1] or standing[:1]


def worth_breaking(
    scene: Scene, stands: Square, nearby: Set[Square], walkable: Set[Square]
) -> dict[BarrierKind, tuple[Square | Edge, int]]:
    """What the usual blow could open, with its hp: a shut door or window at hand, and a wall `nearby` that leads on."""
    layout, tiles = current_layout(scene), scene.building.tiles
    ranked = []
    for square in nearby - {OUTSIDE}:
        spend(30)
        for side, other in enumerate(beside(square) if storey_of(square) == storey_of(stands) else ()):
            edge = edge_between(square, other)
            place, beyond = (edge, other) if layout.blocks(edge) else (other, beside(other)[side])
            if not breakable_at(scene, [place]) or _figures(scene, place).hardness >= highest_total(BLOW):
                continue
            if not (layout.can_stand(beyond) if beyond in tiles else storey_of(beyond) >= 0):
                continue
            if _kind(scene, place) != "wall" and stands not in places_to_strike(scene, place):
                continue
            if square in scene.state.burning or (
                tiles[square].outdoors and beyond not in scene.building.room_of
            ):
                continue
            leads_out = beyond not in walkable or beyond not in scene.building.room_of
            begun = place in scene.state.battered or (is_edge(place) and place in scene.state.damage)
            ranked.append(
                (not begun, beyond in scene.state.burning, not leads_out, how_far(stands, place), place)
            )
    return {_kind(scene, it): (it, _hp(scene, it)) for *_, it in sorted(ranked, reverse=True)}


def _kind(scene: Scene, place: Square | Edge) -> BarrierKind:
    return scene.building.barriers[place].kind if is_edge(place) else "wall"


def _figures(scene: Scene, place: Square | Edge) -> Fuel:
    building = scene.building
    material = building.barriers[place].material if is_edge(place) else building.tiles[place].material
    return building.fuel(place) or UNBURNING.get(material, _MASONRY)


def _hp(scene: Scene, place: Square | Edge) -> int:
    lost = scene.state.damage.get(place, 0) + scene.state.battered.get(place, 0)
    return max(1, _figures(scene, place).hp - lost)


def _break(work: WorkingState, place: Square | Edge) -> None:
    if is_edge(place):
        make_new(work, [place])
        work.gone.add(place)
        work.reshape(place)
        return
    # A floor is left, and not a burnt-out square, which upstairs would be a hole. A broken face parts the two rooms.
    put_out_squares(work, [place] if place in work.fires.burning else [])
    building, face = work.building, way_through(work, place, {place})
    if face not in building.barriers:
        wall = Barrier("wall", building.tiles[place].material)
        building = replace(building, barriers={**building.barriers, face: wall})
        work.gone.add(face)
    make_new(work, [place])
    work.rebuild(open_walls(building, [place]))
    fit_to_building(work, {place})
