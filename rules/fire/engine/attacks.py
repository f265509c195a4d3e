"""Where the fire's attacks go: where the GM aims them, or where they do the most."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.budget import spend
from rules.dice import pick
from rules.fire.engine.fire import Fire
from rules.fire.engine.harm import fire_attacks
from rules.fire.engine.spread import attack_objects, attack_place
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.grid import Edge, Square
from rules.refusal import Refusal


class Target(Struct, frozen=True):
    """A square or a barrier, the objects in a square, a character by id, or the fire's own choice."""

    kind: Literal["place", "objects", "character", "auto"]
    at: Square | Edge = ""
    who: int = 0


AUTO = Target("auto")


def check_targets(work: WorkingState, targets: Sequence[Target]) -> None:
    """Refuse more targets than the fires have attacks, and any that none of them can attack now."""
    fires = work.fires.in_order()
    attacks = sum(fire.size.attacks for fire in fires if fire.size)
    if len(targets) > attacks:
        raise Refusal("too-many-targets", count=len(targets), attacks=attacks)
    spend(len(targets) * len(fires))
    for target in targets:
        if not _well_formed(work, target):
            raise Refusal("not-a-target")
        fire = next((fire for fire in fires if _reaches(work, fire, target)), fires[0])
        if fault := _fault(work, fire, target):
            name = work.characters[target.who].name if target.kind == "character" else target.at
            raise Refusal(fault, text=name)


def make_attacks(work: WorkingState, fire: Fire, targets: Sequence[Target]) -> None:
    """A fire deals its attacks round the targets that it can attack, in turn. With none, it chooses."""
    if fire.size is None:
        return
    attacks = fire.size.attacks
    aimed = targets and [target for target in targets if not _fault(work, fire, target)]
    if not aimed:
        _press(work, fire, attacks - _attack_creatures(work, fire, attacks) if work.characters else attacks)
        return
    for turn in range(attacks):
        target = aimed[turn % len(aimed)]
        if target.kind == "character":
            fire_attacks(work, target.who, fire=fire)
        elif target.kind == "objects":
            attack_objects(work, target.at)
        elif target.kind == "place":
            attack_place(work, target.at)
        else:
            _press(work, fire, 1)


def _well_formed(work: WorkingState, target: object) -> bool:
    if not (isinstance(target, Target) and isinstance(target.at, str) and isinstance(target.who, int)):
        return False
    if target.kind == "character":
        return target.who in work.characters and not work.characters[target.who].hidden
    return target.kind == "auto" or (target.kind in ("place", "objects") and bool(target.at))


def _reaches(work: WorkingState, fire: Fire, target: Target) -> bool:
    if target.kind == "character":
        return work.fires.can_strike(work.characters[target.who].at, fire)
    return target.at in fire.front.reach


def _fault(work: WorkingState, fire: Fire, target: Target) -> str | None:
    if target.kind == "auto":
        return None
    if not _reaches(work, fire, target):
        return "target-out-of-reach"
    if target.kind == "character":
        return None if work.characters[target.who].alive else "target-dead"
    if target.kind == "place" and target.at in work.fires.burning:
        return "already-burning"
    fuel = target.kind == "place" and work.fuel_left(target.at)
    return None if fuel or work.objects.get(target.at) else "target-cannot-burn"


def _attack_creatures(work: WorkingState, fire: Fire, attacks: int) -> int:
    """Up to half the attacks go to creatures, one each; a lone attack does so every other round."""
    reach = fire.front.reach
    near = [who for who, it in work.characters.items() if it.at in reach and it.alive and not it.hidden]
    if near and work.board.below:
        near = [who for who in near if work.fires.can_strike(work.characters[who].at, fire)]
    if not near:
        return 0
    share = attacks // 2 or int(work.round % 2 == 0)
    while len(near) > share:
        near.remove(pick(work.dice, near))
    for who in near:
        fire_attacks(work, who, fire=fire)
    return len(near)


def _press(work: WorkingState, fire: Fire, attacks: int) -> None:
    """Attacks spread thinly would never beat hardness, so the fire presses one place until it will catch."""
    while attacks:
        _file_stale(work, fire)
        easiest = fire.front.take_easiest(work.dice)
        if easiest is None:
            return
        # A place that was the easiest and has been hit is easier still, so no new choice is needed.
        place, effort = easiest
        while attacks and effort > 0:
            effort -= attack_place(work, place)
            attacks -= 1


def _file_stale(work: WorkingState, fire: Fire) -> None:
    """A place's effort is the pips still to be rolled against it this round; none or less once it will catch."""
    front, burning, kindling_at = fire.front, work.fires.burning, work.kindling
    if work.fires.stale is not front.stale:
        work.fires.hand_out_stale()
    for place in front.stale:
        if place in burning or place not in front.reach:
            effort = 0
        elif place not in work.gone and (kindling := kindling_at[place]):
            to_go = kindling.yields_at - work.damage.get(place, 0)
            needed = (to_go if to_go > 0 else 1) + kindling.fuel.hardness
            for die in work.sums.get(place, ()):
                needed -= kindling.shares[die]
            effort = needed * kindling.pips
        else:  # only the objects in it can burn, and one hit lights them
            effort = place in work.objects and any(not thing.alight for thing in work.objects[place])
        front.file(place, effort)
    front.stale.clear()
