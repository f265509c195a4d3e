"""Blows at doors, windows and walls."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.budget import spend
from rules.dice.expression import DiceExpression, highest_total
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.going import offer_to
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.board import current_layout
from rules.fire.engine.dousing import put_out_squares
from rules.fire.engine.rebuilding import fit_to_building, make_new, open_walls, way_through
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.breakable import breakable_at, figures_against_blows, hp_against_blows, kind_at
from rules.fire.model.building import Barrier, BarrierKind
from rules.fire.model.character import MOST_A_PLAYER_DEALS
from rules.fire.model.grid import OUTSIDE, Edge, Square, beside, edge_between, is_edge, sides_of, storey_of
from rules.fire.model.scene import Scene
from rules.fire.queries.places import how_far
from rules.refusal import Refusal

DEFAULT_BLOW = DiceExpression(((1, 8),))
_NEAREST_TRIED = 16  # whatever is within reach is among the nearest so many


class Break(Action, frozen=True):
    """Deal one blow to a barrier or a thick wall. At 0 hp it leaves a gap."""

    tag = "Break"
    doer = "character"
    works_from_afar = False

    place: Square | Edge
    blow: DiceExpression = DEFAULT_BLOW

    def check(self, scene: Scene, actor: Actor) -> None:
        if not actor.is_gm and highest_total(self.blow) > MOST_A_PLAYER_DEALS:
            raise Refusal("gm-strikes", limit=MOST_A_PLAYER_DEALS)
        if not breakable_at(scene, [self.place]):
            raise Refusal("nothing-to-break", text=self.place)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        """The squares against it, and those that touch them."""
        layout = current_layout(scene)
        sides = [side for side in sides_of(self.place) if side in scene.building.tiles]
        return {square for side in sides for square in layout.within_touch(side) if layout.can_stand(square)}

    def perform(self, work: WorkingState, actor: Actor) -> None:
        place = self.place
        who = actor.character
        figures = figures_against_blows(work.building, place)
        roll = self.blow.roll(work.dice)
        damage = figures.past_hardness(roll.total)
        hp = max(0, hp_against_blows(work.opening, place) - damage)
        kind = kind_at(work.building, place)
        work.tell(
            ev.Struck(
                work.round, work.name_of(who), place, kind, roll, figures.hardness, damage, hp, who_id=who
            )
        )
        if hp == 0:
            _break_through(work, place)
        elif damage and is_edge(place) and work.building.fuel(place):
            work.damage[place] = work.damage.get(place, 0) + damage
        elif damage:  # kept apart, as a square catches by the damage that it has taken
            work.battered[place] = work.battered.get(place, 0) + damage


def _break_through(work: WorkingState, place: Square | Edge) -> None:
    """Leave a gap where a barrier or a thick wall stood."""
    make_new(work, [place])
    if is_edge(place):
        work.gone.add(place)
        work.reshape(place)
        return
    # A floor is left, and not a burnt-out square, which upstairs would be a hole. A broken face parts the two rooms.
    if place in work.fires.burning:
        put_out_squares(work, [place])
    work.gone.add(place)  # only while its windows are looked for, which the rebuilt map could not tell
    work.lose_windows_of([place])
    work.gone.remove(place)
    building = work.building
    face = way_through(work, place, {place})
    if face not in building.barriers:
        wall = Barrier("wall", building.tiles[place].material)
        building = replace(building, barriers={**building.barriers, face: wall})
        work.gone.add(face)
    work.rebuild(open_walls(building, [place]))
    fit_to_building(work, {place})


def nearest_to_break(scene: Scene, stands: Square, kind: BarrierKind) -> list[Square | Edge]:
    """What the bare word for a door, window or wall means, if anything: the weakest in reach, or the nearest."""
    if stands == OUTSIDE:
        return []
    spend(5 * len(scene.building.obstacles))
    standing = [
        place
        for place in breakable_at(scene, scene.building.obstacles)
        if kind_at(scene.building, place) == kind
    ]
    standing.sort(key=lambda place: (how_far(stands, place), place))
    in_reach = [
        place for place in standing[:_NEAREST_TRIED] if stands in Break(place).where_from(scene, stands)
    ]
    if in_reach:
        return [min(in_reach, key=lambda place: hp_against_blows(scene, place))]
    return standing[:1]


class _Breach(NamedTuple):
    """What stands at `place` parts the `square` on which one would strike from the one `beyond`."""

    square: Square
    place: Square | Edge
    beyond: Square


def offers(situation: Situation) -> Iterator[Offer]:
    """Striking the best door and the best window that the usual blow could open; and for someone trapped, a wall."""
    if situation.character.at == OUTSIDE or not situation.can_act:
        return
    scene = situation.scene
    way_out = situation.weighed(offer_to(situation, "outside", Urgency.GET_CLEAR))
    trapped = way_out is None or way_out.prospect.flames > 0 or way_out.prospect.flames_later
    breaches = [
        breach
        for breach in _breaches_nearby(situation, walls_too=trapped)
        if _is_worth_making(situation, breach)
    ]
    best: dict[BarrierKind, Square | Edge] = {}
    for breach in sorted(breaches, key=lambda breach: _rank(situation, breach)):
        best.setdefault(kind_at(scene.building, breach.place), breach.place)
    for kind, place in sorted(best.items()):
        if situation.can_walk_and_do(Break(place)):
            yield Offer(
                action=Break(place),
                walk=True,
                verb="move",
                urgency=Urgency.BLOW,
                label=f"break.{kind}",
                facts={"nearby": place, "hp": str(hp_against_blows(scene, place))},
                subject=place,
            )


def _breaches_nearby(situation: Situation, *, walls_too: bool) -> Iterator[_Breach]:
    """Each shut door and window, and perhaps each wall, that borders a square within one move on this storey."""
    building = situation.scene.building
    layout = situation.work.layout
    storey = storey_of(situation.character.at)
    for square in situation.nearby - {OUTSIDE}:
        spend(30)
        if storey_of(square) != storey:
            continue
        for direction, other in enumerate(beside(square)):
            edge = edge_between(square, other)
            if layout.blocks(edge):
                if walls_too or building.barriers[edge].kind != "wall":
                    yield _Breach(square, edge, beyond=other)
            elif walls_too and breakable_at(situation.scene, [other]):
                yield _Breach(square, other, beyond=beside(other)[direction])


def _is_worth_making(situation: Situation, breach: _Breach) -> bool:
    """Whether the usual blow could open it, from a square that does not burn, on somewhere that one could go.

    A door must be in reach already, and a window at least in the same room.
    From out of doors, a breach must lead into a room.
    """
    scene = situation.scene
    building = scene.building
    stands = situation.character.at
    if figures_against_blows(building, breach.place).hardness >= highest_total(DEFAULT_BLOW):
        return False
    if breach.beyond in building.tiles:
        leads_somewhere = situation.work.layout.can_stand(breach.beyond)
    else:
        leads_somewhere = storey_of(breach.beyond) >= 0  # to the open air, and not into the earth
    if not leads_somewhere or breach.square in scene.state.burning:
        return False
    if building.tiles[breach.square].outdoors and breach.beyond not in building.room_of:
        return False
    kind = kind_at(building, breach.place)
    in_this_room = stands in building.room_of and building.room_of[stands] is building.room_of.get(
        breach.square
    )
    if kind == "wall" or (kind == "window" and in_this_room):
        return True
    return stands in Break(breach.place).where_from(scene, stands)


def _rank(situation: Situation, breach: _Breach) -> tuple[bool, bool, bool, tuple[int, int], str]:
    """A sort key: first a breach already begun, then one clear of flames, one that leads out, and the nearest."""
    state = situation.scene.state
    begun = breach.place in state.battered or (is_edge(breach.place) and breach.place in state.damage)
    leads_out = (
        breach.beyond not in situation.walkable or breach.beyond not in situation.scene.building.room_of
    )
    distance = how_far(situation.character.at, breach.place)
    return not begun, breach.beyond in state.burning, not leads_out, distance, breach.place
