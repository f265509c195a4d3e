"""Where the fire's attacks go: where the GM aims them, or where they do the most."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.dice import pick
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
    """Refuse more targets than the fire has attacks, and any that it cannot attack now."""
    attacks = work.fire.size.attacks if work.fire.size else 0
    if len(targets) > attacks:
        raise Refusal("too-many-targets", count=len(targets), attacks=attacks)
    for target in targets:
        if not _well_formed(work, target):
            raise Refusal("not-a-target")
        if fault := _fault(work, target):
            name = work.characters[target.who].name if target.kind == "character" else target.at
            raise Refusal(fault, text=name)


def make_attacks(work: WorkingState, targets: Sequence[Target]) -> None:
    """The attacks are dealt round the targets in turn. One that is no longer a target drops out."""
    if work.fire.size is None:
        return
    attacks = work.fire.size.attacks
    aimed = targets and [target for target in targets if not _fault(work, target)]
    if not aimed:
        _press(work, attacks - _attack_creatures(work, attacks) if work.characters else attacks)
        return
    for turn in range(attacks):
        target = aimed[turn % len(aimed)]
        if target.kind == "character":
            fire_attacks(work, target.who)
        elif target.kind == "objects":
            attack_objects(work, target.at)
        elif target.kind == "place":
            attack_place(work, target.at)
        else:
            _press(work, 1)


def _well_formed(work: WorkingState, target: object) -> bool:
    if not (isinstance(target, Target) and isinstance(target.at, str) and isinstance(target.who, int)):
        return False
    if target.kind == "character":
        return target.who in work.characters
    return target.kind == "auto" or (target.kind in ("place", "objects") and bool(target.at))


def _fault(work: WorkingState, target: Target) -> str | None:
    if target.kind == "auto":
        return None
    character = work.characters[target.who] if target.kind == "character" else None
    if (character.at if character else target.at) not in work.fire.front.reach:
        return "target-out-of-reach"
    if character:
        return None if character.alive else "target-dead"
    if target.kind == "place" and target.at in work.fire.burning:
        return "already-burning"
    fuel = target.kind == "place" and work.fuel_left(target.at)
    return None if fuel or work.objects.get(target.at) else "target-cannot-burn"


def _attack_creatures(work: WorkingState, attacks: int) -> int:
    """Up to half the attacks go to creatures, one each; a lone attack does so every other round."""
    reach = work.fire.front.reach
    near = [who for who, character in work.characters.items() if character.at in reach and character.alive]
    if not near:
        return 0
    share = attacks // 2 or int(work.round % 2 == 0)
    while len(near) > share:
        near.remove(pick(work.dice, near))
    for who in near:
        fire_attacks(work, who)
    return len(near)


def _press(work: WorkingState, attacks: int) -> None:
    """Attacks spread thinly would never beat hardness, so the fire presses one place until it will catch."""
    while attacks:
        _file_stale(work)
        easiest = work.fire.front.take_easiest(work.dice)
        if easiest is None:
            return
        # A place that was the easiest and has been hit is easier still, so no new choice is needed.
        place, effort = easiest
        while attacks and effort > 0:
            effort -= attack_place(work, place)
            attacks -= 1


def _file_stale(work: WorkingState) -> None:
    """A place's effort is the pips still to be rolled against it this round; none or less once it will catch."""
    front, burning, kindling_at = work.fire.front, work.fire.burning, work.board.kindling
    for place in front.stale:
        if place in burning or place not in front.reach:
            effort = 0
        elif (kindling := kindling_at[place]) and place not in work.gone:
            to_go = kindling.yields_at - work.damage.get(place, 0)
            needed = (to_go if to_go > 0 else 1) + kindling.fuel.hardness
            for die in work.sums.get(place, ()):
                needed -= kindling.shares[die]
            effort = needed * kindling.pips
        else:  # only the objects in it can burn, and one hit lights them
            effort = place in work.objects and any(not thing.alight for thing in work.objects[place])
        front.file(place, effort)
    front.stale.clear()
