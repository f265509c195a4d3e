"""Falling and jumping down."""

from rules.fire.engine.arriving import arrive, party_of, set_down, tell_arrival
from rules.fire.engine.harm import hurt
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import JUMP_DC
from rules.fire.model.grid import FEET_PER_STOREY, Square, storey_of

# In tens of feet: deep water takes the first 20 ft off a fall, and makes the next 20 a d3 of nonlethal damage each.
_HARMLESS_INTO_WATER = 2
_SOFTENED_BY_WATER = 2


def fall(work: WorkingState, who: int, through: Square, *, check: int | None = None) -> None:
    """Drop a character, with whoever they hold, through a hole or open air to the first whole floor under it.

    A deliberate jump gives the bonus of its Jump or Tumble `check`.
    """
    landing = work.layout.landing(through)
    set_down(work, who)
    for faller in party_of(work, who):
        _land(work, faller, landing, check)
    arrive(work, who, landing)


def fall_through_holes(work: WorkingState) -> None:
    """Drop everyone whose floor has gone. Someone carried falls with their carrier."""
    for character in list(work.characters.values()):
        if character.at in work.layout.holes and not character.carried_by:
            fall(work, character.id, character.at)


def dice_of_a_fall(storeys: int, *, into_water: bool) -> int:
    """How many dice a fall deals, unless a good landing takes one off."""
    return max(0, storeys - _HARMLESS_INTO_WATER) if into_water else storeys


def _land(work: WorkingState, who: int, landing: Square, check: int | None) -> None:
    """Roll one character's check, if they jumped, and deal them a die for each 10 ft."""
    faller = work.characters[who]
    tens = storey_of(faller.at) - storey_of(landing)
    into_water = work.building.is_water(landing)
    die = None
    passed = False
    if check is not None and not into_water:  # water forgives as much as a good landing would, and more
        die = work.dice_of(who).roll(20)
        passed = die + check >= JUMP_DC
    fell = ev.Fell(
        work.round,
        faller.name,
        start=faller.at,
        at=landing,
        feet=tens * FEET_PER_STOREY,
        check=check,
        die=die,
        passed=passed,
        water=into_water,
        who_id=who,
    )
    tell_arrival(work, fell)
    dice = dice_of_a_fall(tens, into_water=into_water)
    if into_water:
        _hurt_by_fall(work, who, dice, soft_dice=_SOFTENED_BY_WATER, soft_sides=3)
    else:
        _hurt_by_fall(
            work, who, dice - 1 if passed else dice, soft_dice=0 if check is None else 1, soft_sides=6
        )


def _hurt_by_fall(work: WorkingState, who: int, dice: int, *, soft_dice: int, soft_sides: int) -> None:
    """Deal so many dice. The first `soft_dice` of them are nonlethal, and the rest are d6s."""
    soft_dice = min(dice, soft_dice)
    if soft_dice > 0:
        hurt(work, who, "fall", soft_dice, soft_sides, lethal=False)
    if dice > soft_dice:
        hurt(work, who, "fall", dice - soft_dice, 6)
