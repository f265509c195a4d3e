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


def breathe(play: WorkingState, who: int, *, near_flames: bool, in_building: bool) -> None:
    """One round of air. Smoke and extreme heat share their range, and replace severe heat within it."""
    character = play.characters[who]
    play.update(
        who,
        smoke=_advance(character.smoke, near_flames),
        extreme_heat=_advance(character.extreme_heat, near_flames),
        severe_heat=character.severe_heat if near_flames else _advance(character.severe_heat, in_building),
        choked=character.choked if near_flames else 0,
    )
    if near_flames:
        _smoke(play, who)
    _heat_metal(play, who, near_flames)
    if near_flames:
        _extreme_heat(play, who)
    elif in_building:
        _severe_heat(play, who)


def _advance(clock: Exposure, exposed: bool) -> Exposure:
    if exposed:
        return Exposure(clock.rounds + 1, clock.saves)
    if clock.rounds and clock.clear + 1 < ROUNDS_PER_MINUTE:
        return replace(clock, clear=clock.clear + 1)
    return Exposure()


def _fortitude_save(play: WorkingState, who: int, hazard: ev.Peril, bonus: int) -> bool:
    """A save whose DC rises each time. A hazard and its clock share their name."""
    clock: Exposure = getattr(play.characters[who], hazard)
    play.update(who, **{hazard: replace(clock, saves=clock.saves + 1)})
    return save(play, who, hazard, bonus, clock.dc)


def _against_heat(character: Character) -> int:
    return character.sheet.fortitude - ARMOR_PENALTY * (character.sheet.armor != "none")


def _smoke(play: WorkingState, who: int) -> None:
    character = play.characters[who]
    if _fortitude_save(play, who, "smoke", character.sheet.fortitude):
        play.update(who, choked=0)
        return
    play.tell(ev.Became(play.round, character.name, "choking"))
    if play.update(who, choked=character.choked + 1).choked % 2 == 0:
        hurt(play, who, "smoke", 1, 6, lethal=False)


def metal_will_burn(character: Character, near_flames: bool) -> bool:
    """Whether a cycle of heat metal is under way, or will start, with damage still to come."""
    heating = near_flames or character.metal_rounds > 0
    return character.in_metal and heating and any(HEAT_METAL_D4S[character.metal_rounds :])


def _heat_metal(play: WorkingState, who: int, near_flames: bool) -> None:
    """One cycle to an exposure. It starts with the metal's first round in the heat, and runs its course."""
    character = play.characters[who]
    if metal_will_burn(character, near_flames):
        play.update(who, metal_rounds=character.metal_rounds + 1)
        if d4s := HEAT_METAL_D4S[character.metal_rounds]:
            hurt(play, who, "hot_metal", d4s, 4)
    elif character.metal_rounds and not character.extreme_heat.rounds:
        play.update(who, metal_rounds=0)


def _extreme_heat(play: WorkingState, who: int) -> None:
    character = play.characters[who]
    rounds = character.extreme_heat.rounds
    if rounds % HOT_AIR_EVERY == 0:
        hurt(play, who, "hot_air", 1, 6)
    due = rounds % EXTREME_SAVE_EVERY == 0 and play.characters[who].alive
    if due and not _fortitude_save(play, who, "extreme_heat", _against_heat(character)):
        hurt(play, who, "extreme_heat", 1, 4, lethal=False)


def _severe_heat(play: WorkingState, who: int) -> None:
    character = play.characters[who]
    if character.severe_heat.rounds % SEVERE_SAVE_EVERY or not character.alive:
        return
    if not character.conscious:
        hurt(play, who, "severe_heat", 1, 4)
    elif not _fortitude_save(play, who, "severe_heat", _against_heat(character) + character.sheet.survival):
        hurt(play, who, "severe_heat", 1, 4, lethal=False)
