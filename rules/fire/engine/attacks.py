"""Where the fire's attacks go: where the GM aims them, or where they do the most."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from rules.dice import pick
from rules.fire.engine.harm import fire_attacks
from rules.fire.engine.layout import Layout
from rules.fire.engine.spread import Sums, attack_objects, attack_place, damage_to_go
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.grid import Edge, Square
from rules.fire.model.size import Size, size_of
from rules.refusal import Refusal


class Target(Struct, frozen=True):
    """A square or a barrier, the objects in a square, a character by id, or the fire's own choice."""

    kind: Literal["place", "objects", "character", "auto"]
    at: Square | Edge = ""
    who: int = 0


AUTO = Target("auto")


def reach_of(layout: Layout, flames: Collection[Square]) -> set[Square | Edge]:
    """The burning squares, and every square and barrier next to one."""
    reach: set[Square | Edge] = set(flames)
    reach.update(*map(layout.touching, flames), *map(layout.barriers_round, flames))
    return reach


def check_targets(play: WorkingState, targets: Sequence[Target]) -> None:
    size = size_of(len(play.burning))
    attacks = size.attacks if size else 0
    if len(targets) > attacks:
        raise Refusal("too-many-targets", count=len(targets), attacks=attacks)
    reach = reach_of(play.layout, play.burning)
    for target in targets:
        if fault := _fault(play, target, reach):
            raise Refusal(fault, text=play.characters[target.who].name if target.who else target.at)


def make_attacks(play: WorkingState, sums: Sums, targets: Sequence[Target]) -> None:
    """The attacks are dealt round the targets in turn. One that is no longer a target drops out."""
    size = size_of(len(play.burning))
    if size is None:
        return
    reach = reach_of(play.layout, play.burning)
    aimed = [target for target in targets if not _fault(play, target, reach)]
    plan = [aimed[n % len(aimed)] for n in range(size.attacks)] if aimed else _own_plan(play, size, reach)
    fresh = sorted(place for place in reach.difference(play.burning) if _can_be_fed(play, place))
    for target in plan:
        if target.kind == "character":
            fire_attacks(play, target.who)
        elif target.kind == "objects":
            attack_objects(play, target.at)
        elif place := target.at or _nearest_to_catching(play, sums, fresh):
            attack_place(play, sums, place)


def _fault(play: WorkingState, target: Target, reach: set[Square | Edge]) -> str | None:
    if target.kind == "auto":
        return None
    character = play.characters.get(target.who)
    if (character.at if character else target.at) not in reach:
        return "target-out-of-reach"
    if character:
        return None if character.alive else "target-dead"
    if target.kind == "place" and target.at in play.burning:
        return "already-burning"
    fuel = target.kind == "place" and play.fuel_left(target.at)
    return None if fuel or play.objects.get(target.at) else "target-cannot-burn"


def _own_plan(play: WorkingState, size: Size, reach: set[Square | Edge]) -> list[Target]:
    """Up to half the attacks go to creatures, one each; a lone attack does so every other round."""
    near = [who for who in play.living() if play.characters[who].at in reach]
    share = size.attacks // 2 or int(play.round % 2 == 0)
    while len(near) > share:
        near.remove(pick(play.dice, near))
    return [Target("character", who=who) for who in near] + [AUTO] * (size.attacks - len(near))


def _can_be_fed(play: WorkingState, place: Square | Edge) -> bool:
    return bool(play.fuel_left(place) or play.objects.get(place))


def _nearest_to_catching(play: WorkingState, sums: Sums, fresh: list[Square | Edge]) -> Square | Edge | None:
    """Attacks spread thinly would never beat hardness, so the fire presses one place until it will catch."""
    efforts = [_effort(play, sums, place) for place in fresh]
    least = min((effort for effort in efforts if effort > 0), default=None)
    easiest = [place for place, effort in zip(fresh, efforts, strict=True) if effort == least]
    return pick(play.dice, easiest) if easiest else None


def _effort(play: WorkingState, sums: Sums, place: Square | Edge) -> int:
    """The pips still to be rolled against a place this round; none or less once it will catch."""
    fuel = play.fuel_left(place)
    if fuel is None:  # only the objects in it can burn, and one hit lights them
        return int(any(not thing.alight for thing in play.objects[place]))
    needed = damage_to_go(place, fuel, play.damage.get(place, 0)) + fuel.hardness
    if place in sums:
        needed -= sum(map(fuel.share_of, sums[place]))
    return needed if fuel.flammable else needed * 2
