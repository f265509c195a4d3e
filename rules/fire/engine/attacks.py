"""Where the fire's attacks go: where the GM aims them, or where they do the most."""

from collections.abc import Sequence

from rules.budget import spend
from rules.dice.source import pick
from rules.fire.engine.fire import Fire
from rules.fire.engine.harm import fire_attacks
from rules.fire.engine.spread import attack_objects, attack_place
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.targets import Target
from rules.refusal import Refusal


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
        if reason := _why_not(work, fire, target):
            name = work.characters[target.who].name if target.kind == "character" else target.at
            raise Refusal(reason, text=name)


def make_attacks(work: WorkingState, fire: Fire, targets: Sequence[Target]) -> None:
    """Deal a fire's attacks round those of the targets that it can attack, in turn. With none, it chooses."""
    if fire.size is None:
        return
    attacks = fire.size.attacks
    aimed = [target for target in targets if not _why_not(work, fire, target)] if targets else None
    if not aimed:
        if work.characters:
            attacks -= _attack_creatures(work, fire, attacks)
        _press(work, fire, attacks)
        return
    for turn in range(attacks):
        target = aimed[turn % len(aimed)]
        if target.kind == "character":
            fire_attacks(work, fire, target.who)
        elif target.kind == "objects":
            attack_objects(work, target.at)
        elif target.kind == "place":
            attack_place(work, target.at)
        else:
            _press(work, fire, 1)


def _well_formed(work: WorkingState, target: object) -> bool:
    """Whether what a caller of the library gave is a target at all. Someone hidden is none."""
    if not (isinstance(target, Target) and isinstance(target.at, str) and isinstance(target.who, int)):
        return False
    if target.kind == "character":
        return any(character.id == target.who for character in work.known())
    return target.kind == "auto" or (target.kind in ("place", "objects") and bool(target.at))


def _reaches(work: WorkingState, fire: Fire, target: Target) -> bool:
    if target.kind == "character":
        return work.fires.can_strike(work.characters[target.who].at, fire)
    return target.at in fire.front.reach


def _why_not(work: WorkingState, fire: Fire, target: Target) -> str | None:
    """The reason why a fire cannot attack a target now, or None if it can."""
    if target.kind == "auto":
        return None
    if not _reaches(work, fire, target):
        return "target-out-of-reach"
    if target.kind == "character":
        return None if work.characters[target.who].alive else "target-dead"
    if target.kind == "place" and target.at in work.fires.burning:
        return "already-burning"
    has_fuel = target.kind == "place" and work.fuel_left(target.at)
    return None if has_fuel or work.objects.get(target.at) else "target-cannot-burn"


def _attack_creatures(work: WorkingState, fire: Fire, attacks: int) -> int:
    """Attack each creature in reach once, with up to half the attacks, and give how many that took."""
    reach = fire.front.reach
    near = [character for character in work.known() if character.at in reach and character.alive]
    if near and work.board.below:  # the floor above is in reach, but not whoever stands on it
        near = [character for character in near if work.fires.can_strike(character.at, fire)]
    if not near:
        return 0
    most = attacks // 2
    if attacks == 1 and work.round % 2 == 0:  # half of one attack is one in every other round
        most = 1
    while len(near) > most:
        near.remove(pick(work.dice, near))
    for character in near:
        fire_attacks(work, fire, character.id)
    return len(near)


def _press(work: WorkingState, fire: Fire, attacks: int) -> None:
    """Attack the place that is nearest to catching until it will, and then the next.

    Attacks that were spread thinly would never beat hardness.
    """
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
    """Work out afresh the effort of each place on the fire's front that has changed, and file it by that.

    A place's effort is the pips that must still be rolled against it this round for it to catch.
    At none or less, it is not worth attacking.
    """
    front = fire.front
    burning = work.fires.burning
    if work.fires.stale is not front.stale:
        work.fires.hand_out_stale()
    for place in front.stale:
        if place in burning or place not in front.reach:
            effort = 0
        elif place not in work.gone and (kindling := work.kindling[place]):
            to_go = kindling.yields_at - work.damage.get(place, 0)
            # A square that was put out is past catching already, and needs any damage at all.
            needed = (to_go if to_go > 0 else 1) + kindling.fuel.hardness
            for die in work.sums.get(place, ()):
                needed -= kindling.shares[die]
            effort = needed * kindling.pips
        elif place in work.objects and any(not thing.alight for thing in work.objects[place]):
            effort = 1  # only the objects in it can burn, and one hit lights them
        else:
            effort = 0
        front.file(place, effort)
    front.stale.clear()
