"""Smoke and heat. Each hazard keeps its own clock for each character."""

from msgspec.structs import replace

from rules.fire.engine.harm import hurt, save
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character, Exposure
from rules.fire.model.size import ROUNDS_PER_MINUTE

HOT_AIR_EVERY = ROUNDS_PER_MINUTE
EXTREME_SAVE_EVERY = 5 * ROUNDS_PER_MINUTE
SEVERE_SAVE_EVERY = 10 * ROUNDS_PER_MINUTE
ARMOR_PENALTY = 4
HEAT_METAL_D4S = (0, 1, 2, 2, 2, 1, 0)


def breathe(work: WorkingState, who: int, *, near_flames: bool, in_building: bool) -> None:
    """One round of air. Smoke and extreme heat share their range, and replace severe heat within it."""
    character = work.characters[who]
    work.update(
        who,
        smoke=_advance(character.smoke, near_flames),
        extreme_heat=_advance(character.extreme_heat, near_flames),
        severe_heat=character.severe_heat if near_flames else _advance(character.severe_heat, in_building),
        choked=character.choked if near_flames else 0,
    )
    if near_flames:
        _smoke(work, who)
    _heat_metal(work, who, near_flames)
    if near_flames:
        _extreme_heat(work, who)
    elif in_building:
        _severe_heat(work, who)


def _advance(clock: Exposure, exposed: bool) -> Exposure:
    if exposed:
        return Exposure(clock.rounds + 1, clock.saves)
    if clock.rounds and clock.clear + 1 < ROUNDS_PER_MINUTE:
        return replace(clock, clear=clock.clear + 1)
    return Exposure()


def _fortitude_save(work: WorkingState, who: int, hazard: ev.Peril, bonus: int) -> bool:
    """A save whose DC rises each time. A hazard and its clock share their name."""
    clock: Exposure = getattr(work.characters[who], hazard)
    work.update(who, **{hazard: replace(clock, saves=clock.saves + 1)})
    return save(work, who, hazard, bonus, clock.dc)


def _against_heat(character: Character) -> int:
    return character.sheet.fortitude - ARMOR_PENALTY * (character.sheet.armor != "none")


def _smoke(work: WorkingState, who: int) -> None:
    character = work.characters[who]
    if _fortitude_save(work, who, "smoke", character.sheet.fortitude):
        work.update(who, choked=0)
        return
    work.tell(ev.Became(work.round, character.name, "choking"))
    if work.update(who, choked=character.choked + 1).choked % 2 == 0:
        hurt(work, who, "smoke", 1, 6, lethal=False)


def metal_will_burn(character: Character, near_flames: bool) -> bool:
    """Whether a cycle of heat metal is under way, or will start, with damage still to come."""
    heating = near_flames or character.metal_rounds > 0
    return character.in_metal and heating and any(HEAT_METAL_D4S[character.metal_rounds :])


def _heat_metal(work: WorkingState, who: int, near_flames: bool) -> None:
    """One cycle to an exposure. It starts with the metal's first round in the heat, and runs its course."""
    character = work.characters[who]
    if metal_will_burn(character, near_flames):
        work.update(who, metal_rounds=character.metal_rounds + 1)
        if d4s := HEAT_METAL_D4S[character.metal_rounds]:
            hurt(work, who, "hot_metal", d4s, 4)
    elif character.metal_rounds and not character.extreme_heat.rounds:
        work.update(who, metal_rounds=0)


def _extreme_heat(work: WorkingState, who: int) -> None:
    character = work.characters[who]
    rounds = character.extreme_heat.rounds
    if rounds % HOT_AIR_EVERY == 0:
        hurt(work, who, "hot_air", 1, 6)
    due = rounds % EXTREME_SAVE_EVERY == 0 and work.characters[who].alive
    if due and not _fortitude_save(work, who, "extreme_heat", _against_heat(character)):
        hurt(work, who, "extreme_heat", 1, 4, lethal=False)


def _severe_heat(work: WorkingState, who: int) -> None:
    character = work.characters[who]
    if character.severe_heat.rounds % SEVERE_SAVE_EVERY or not character.alive:
        return
    if not character.conscious:
        hurt(work, who, "severe_heat", 1, 4)
    elif not _fortitude_save(work, who, "severe_heat", _against_heat(character) + character.sheet.survival):
        hurt(work, who, "severe_heat", 1, 4, lethal=False)
