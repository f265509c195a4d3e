"""What a spell or a flask does to the people, the building and the fire in its area."""

from collections.abc import Container, Set

from rules.budget import spend
from rules.dice.expression import DiceExpression, Roll, throws_in
from rules.fire.engine.dousing import cold_damage, harm_fire, put_out_objects
from rules.fire.engine.fire import Fire
from rules.fire.engine.harm import hurt, save
from rules.fire.engine.spread import catch_squares, light_objects
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.blasts import BlastKind
from rules.fire.model.breakable import UNBURNING
from rules.fire.model.grid import Edge, Square, by_distance, edges_of, is_edge


def harm_characters(
    work: WorkingState,
    kind: BlastKind,
    area: Set[Square],
    roll: Roll,
    bludgeoning: Roll | None,
    dc: int | None,
) -> None:
    """Deal the blast's one roll to everyone in the area. With a `dc`, each saves for half."""
    cause: ev.Cause = "blast" if kind.energy == "fire" else "cold"
    if kind.leaves:
        cause = "flask"
    for who in _exposed_in(work, area):
        halved = dc is not None and save(work, who, "blast", work.characters[who].reflex, dc)
        if bludgeoning:
            hurt(work, who, "hail", given=bludgeoning.total, halved=halved)
        hurt(work, who, cause, given=max(0, roll.total), halved=halved)
        character = work.characters[who]
        if kind.splash and character.alive and not work.building.is_water(character.at):
            work.update_turn(who, oiled=True)


def splash(work: WorkingState, aim: Square, damage: int) -> None:
    """Deal a flask's splash to everyone beside the square that it hit."""
    for who in _exposed_in(work, work.layout.touching(aim)):
        hurt(work, who, "flask", given=damage)


def sear(work: WorkingState, area: list[Square], damage: DiceExpression) -> None:
    """Roll a blast of fire against each square of the area and each barrier round them, and light the objects there."""
    spend(len(area) * (20 + throws_in(damage)))
    floors = [square for square in area if not work.layout.solid(square)]
    barriers = [edge for square in floors for edge in edges_of(square) if edge in work.building.barriers]
    yielded = [place for place in dict.fromkeys([*area, *barriers]) if _sear_place(work, place, damage)]
    broken = [place for place in yielded if is_edge(place)]
    for edge in broken:
        work.gone.add(edge)
        work.open.discard(edge)
        del work.damage[edge]
        work.tell(ev.GaveWay(work.round, edge, work.building.barriers[edge].kind))
    if broken:
        work.reshape(*broken)
    catch_squares(work, [place for place in yielded if not is_edge(place)])
    for square in floors:
        light_objects(work, square)


def chill(work: WorkingState, aim: Square, area: list[Square], roll: Roll) -> None:
    """Put out the burning objects in the area, and harm each fire there once, at its square nearest the aim."""
    put_out_objects(work, area)
    nearest_square: dict[Fire, Square] = {}
    for square in by_distance(area, aim):
        if square in work.fires.burning:
            nearest_square.setdefault(work.fires.at(square), square)
    for square in nearest_square.values():
        work.tell(ev.Chilled(work.round, square, cold_damage(roll)))
        harm_fire(work, square, cold_damage(roll))


def _exposed_in(work: WorkingState, squares: Container[Square]) -> list[int]:
    """The living there, but for those in a secret room, which a player's action takes for a thick wall."""
    return [
        who
        for who, character in work.characters.items()
        if character.alive and character.at in squares and not work.layout.solid(character.at)
    ]


def _sear_place(work: WorkingState, place: Square | Edge, damage: DiceExpression) -> bool:
    """Roll a blast's damage for one place. True if the square will now catch, or the barrier give way.

    A square is taken no further than to catching, or a fireball would leave ash and no fire.
    """
    if kindling := work.kindling[place]:
        fuel = kindling.fuel
        yields_at = kindling.yields_at
    elif is_edge(place) and work.building.barriers[place].material == "glass":
        fuel = UNBURNING["glass"]
        yields_at = fuel.hp
    else:
        return False
    if place in work.gone or place in work.fires.burning:
        return False
    roll = damage.roll(work.dice)
    dealt = fuel.past_hardness(fuel.share_of(roll.total)) if roll.total > 0 else 0
    before = work.damage.get(place, 0)
    after = min(before + dealt, max(before, yields_at))
    yields = dealt > 0 and after >= yields_at
    if yields and not is_edge(place):
        after = min(after, fuel.hp - 1)  # something must be left to burn
    if after:
        work.damage[place] = after
    work.fires.stale.add(place)
    halved = not fuel.flammable
    work.tell(
        ev.Seared(work.round, place, roll, halved, fuel.hardness, damage=after - before, hp=fuel.hp - after)
    )
    return yields
