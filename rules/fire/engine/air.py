"""Smoke and heat. Each hazard keeps its own clock for each character."""

from typing import Literal

from msgspec.structs import replace

from rules.fire.engine.harm import hurt, save, tell_condition, wake
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import HEAT_METAL_D4S, Character, Exposure
from rules.fire.model.size import ROUNDS_PER_MINUTE

HOT_AIR_EVERY = ROUNDS_PER_MINUTE
EXTREME_SAVE_EVERY = 5 * ROUNDS_PER_MINUTE
SEVERE_SAVE_EVERY = 10 * ROUNDS_PER_MINUTE
ARMOR_PENALTY = 4
_UNEXPOSED = Exposure()


def breathe_smoke(work: WorkingState, who: int) -> None:
    """Play a character's round near the flames, in smoke and extreme heat. Those two replace severe heat."""
    character = work.characters[who]
    smoke = character.smoke
    heat = Exposure(character.extreme_heat.rounds + 1, character.extreme_heat.saves)
    breathes = save(work, who, "smoke", character.sheet.fortitude, smoke.dc)
    choked = 0 if breathes else character.choked + 1
    work.characters[who] = replace(
        character, smoke=Exposure(smoke.rounds + 1, smoke.saves + 1), extreme_heat=heat, choked=choked
    )
    if choked:
        tell_condition(work, who, "choking")
        if character.asleep:
            wake(work, who)
        if choked % 2 == 0:  # each two rounds running
            hurt(work, who, "smoke", 1, 6, lethal=False)
    if character.metal_rounds or character.in_metal:
        _heat_metal(work, who, near_flames=True)
    if heat.rounds % HOT_AIR_EVERY == 0:
        _extreme_heat(work, who)


def breathe_clear_air(work: WorkingState, who: int, *, hot: bool) -> None:
    """Play a character's round away from the flames. It is `hot`, with severe heat, inside a building that burns."""
    character = work.characters[who]
    # Most have clocks that stand at nothing. A forecast is much quicker for leaving those alone.
    clocks_run = character.smoke is not _UNEXPOSED or character.extreme_heat is not _UNEXPOSED
    if character.choked or clocks_run:
        character = work.update(
            who,
            smoke=_a_round_away(character.smoke),
            extreme_heat=_a_round_away(character.extreme_heat),
            choked=0,
        )
    heat = character.severe_heat
    if hot:
        work.characters[who] = replace(character, severe_heat=Exposure(heat.rounds + 1, heat.saves))
    elif heat is not _UNEXPOSED:
        work.update(who, severe_heat=_a_round_away(heat))
    if character.metal_rounds:
        _heat_metal(work, who, near_flames=False)
    if hot and (heat.rounds + 1) % SEVERE_SAVE_EVERY == 0:
        _severe_heat(work, who)


def metal_will_burn(character: Character, near_flames: bool) -> bool:
    """Whether a cycle of heat metal is under way, or will start, with damage still to come."""
    heating = near_flames or character.metal_rounds > 0
    return character.in_metal and heating and any(HEAT_METAL_D4S[character.metal_rounds :])


def _a_round_away(clock: Exposure) -> Exposure:
    """A hazard's clock after one more round clear of it. A full minute sets it back to nothing."""
    if clock.rounds and clock.clear + 1 < ROUNDS_PER_MINUTE:
        return replace(clock, clear=clock.clear + 1)
    return _UNEXPOSED


def _heat_metal(work: WorkingState, who: int, near_flames: bool) -> None:
    """Play a round of heat metal. Its cycle runs its course, and can begin again only after a new exposure."""
    character = work.characters[who]
    if metal_will_burn(character, near_flames):
        if work.building.is_water(character.at):
            return
        work.update(who, metal_rounds=character.metal_rounds + 1)
        if d4s := HEAT_METAL_D4S[character.metal_rounds]:
            hurt(work, who, "hot_metal", d4s, 4)
    elif character.metal_rounds and not character.extreme_heat.rounds:
        work.update(who, metal_rounds=0)


def _extreme_heat(work: WorkingState, who: int) -> None:
    """Deal a minute's die of hot air. Every fifth minute, also roll the save against heatstroke."""
    hurt(work, who, "hot_air", 1, 6)
    character = work.characters[who]
    if character.alive and character.extreme_heat.rounds % EXTREME_SAVE_EVERY == 0:
        _save_against_heat(work, who, "extreme_heat")


def _severe_heat(work: WorkingState, who: int) -> None:
    """Play the end of ten minutes in severe heat: a save, or for the unconscious lethal damage."""
    character = work.characters[who]
    if character.conscious:
        _save_against_heat(work, who, "severe_heat", character.sheet.survival)
    else:
        hurt(work, who, "severe_heat", 1, 4)


def _save_against_heat(
    work: WorkingState, who: int, hazard: Literal["severe_heat", "extreme_heat"], bonus: int = 0
) -> None:
    """Roll Fortitude at the hazard's DC, which then rises. A failure deals 1d4 nonlethal."""
    character = work.characters[who]
    clock: Exposure = getattr(character, hazard)  # a hazard and its clock share their name
    work.update(who, **{hazard: replace(clock, saves=clock.saves + 1)})
    penalty = 0 if character.sheet.armor == "none" else ARMOR_PENALTY
    if not save(work, who, hazard, character.sheet.fortitude + bonus - penalty, clock.dc):
        hurt(work, who, hazard, 1, 4, lethal=False)
