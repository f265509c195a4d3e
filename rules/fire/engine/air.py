"""Smoke and heat. Each hazard keeps its own clock for each character."""

from msgspec.structs import replace

from rules.fire.engine.harm import hurt, save, wake
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character, Exposure
from rules.fire.model.size import ROUNDS_PER_MINUTE

HOT_AIR_EVERY = ROUNDS_PER_MINUTE
EXTREME_SAVE_EVERY = 5 * ROUNDS_PER_MINUTE
SEVERE_SAVE_EVERY = 10 * ROUNDS_PER_MINUTE
ARMOR_PENALTY = 4
HEAT_METAL_D4S = (0, 1, 2, 2, 2, 1, 0)
_UNEXPOSED = Exposure()


def breathe_smoke(work: WorkingState, who: int) -> None:
    """One round near the flames. Smoke and extreme heat share their range, and replace severe heat within it."""
    character = work.characters[who]
    smoke, heat = character.smoke, character.extreme_heat
    choked = 0 if save(work, who, "smoke", character.sheet.fortitude, smoke.dc) else character.choked + 1
    work.characters[who] = replace(
        character,
        smoke=Exposure(smoke.rounds + 1, smoke.saves + 1),
        extreme_heat=Exposure(heat.rounds + 1, heat.saves),
        choked=choked,
    )
    if choked:
        work.tell(ev.Became(work.round, character.name, "choking"))
        if character.asleep:
            wake(work, who)
        if choked % 2 == 0:
            hurt(work, who, "smoke", 1, 6, lethal=False)
    if character.metal_rounds or character.in_metal:
        _heat_metal(work, who, near_flames=True)
    if (heat.rounds + 1) % HOT_AIR_EVERY == 0:
        _extreme_heat(work, who)


def breathe_clear_air(work: WorkingState, who: int, *, hot: bool) -> None:
    """One round away from the flames, which is `hot` inside a building that burns."""
    character = work.characters[who]
    if character.choked or not character.smoke is character.extreme_heat is _UNEXPOSED:
        smoke, extreme_heat = _away(character.smoke), _away(character.extreme_heat)
        character = work.update(who, smoke=smoke, extreme_heat=extreme_heat, choked=0)
    heat = character.severe_heat
    if hot:
        work.characters[who] = replace(character, severe_heat=Exposure(heat.rounds + 1, heat.saves))
    elif heat is not _UNEXPOSED:
        work.update(who, severe_heat=_away(heat))
    if character.metal_rounds:
        _heat_metal(work, who, near_flames=False)
    if hot and (heat.rounds + 1) % SEVERE_SAVE_EVERY == 0:
        _severe_heat(work, who)


def _away(clock: Exposure) -> Exposure:
    """A minute clear of a hazard sets its clock back to nothing."""
    if clock.rounds and clock.clear + 1 < ROUNDS_PER_MINUTE:
        return replace(clock, clear=clock.clear + 1)
    return _UNEXPOSED


def _fortitude_save(work: WorkingState, who: int, hazard: ev.Peril, bonus: int) -> bool:
    """A save whose DC rises each time. A hazard and its clock share their name."""
    clock: Exposure = getattr(work.characters[who], hazard)
    work.update(who, **{hazard: replace(clock, saves=clock.saves + 1)})
    return save(work, who, hazard, bonus, clock.dc)


def _against_heat(character: Character) -> int:
    return character.sheet.fortitude - ARMOR_PENALTY * (character.sheet.armor != "none")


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
    hurt(work, who, "hot_air", 1, 6)
    due = character.extreme_heat.rounds % EXTREME_SAVE_EVERY == 0 and work.characters[who].alive
    if due and not _fortitude_save(work, who, "extreme_heat", _against_heat(character)):
        hurt(work, who, "extreme_heat", 1, 4, lethal=False)


def _severe_heat(work: WorkingState, who: int) -> None:
    character = work.characters[who]
    if not character.alive:
        return
    if not character.conscious:
        hurt(work, who, "severe_heat", 1, 4)
    elif not _fortitude_save(work, who, "severe_heat", _against_heat(character) + character.sheet.survival):
        hurt(work, who, "severe_heat", 1, 4, lethal=False)
