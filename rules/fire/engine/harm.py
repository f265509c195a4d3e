"""Saves, damage and catching fire: what every hazard does to a character."""

from typing import Literal

from msgspec.structs import replace

from rules.dice.source import roll_several, succeeds
from rules.fire.engine.fire import Fire
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import HEAT_METAL_D4S, SAVE_DC, Character
from rules.fire.model.size import FIRE_DIE, attack_bonus
from rules.smoke import lost_in_smoke

_HEAT: frozenset[ev.Cause] = frozenset({"severe_heat", "extreme_heat"})
_FLAMES: frozenset[ev.Cause] = frozenset({"fire", "burning", "blast", "flask", "arrow_flame"})
_RESISTED: frozenset[ev.Cause] = _FLAMES.union(_HEAT, ("hot_air", "hot_metal"))


def save(
    work: WorkingState,
    who: int,
    against: ev.Peril,
    bonus: int,
    dc: int = SAVE_DC,
    *,
    item: str = "",
    given: int | None = None,
) -> bool:
    """Roll a save, or take the die that was `given`. True if it is made."""
    die = given or work.dice_of(who).roll(20)
    passed = succeeds(die, die + bonus, dc)
    if work.telling:
        name = work.characters[who].name
        by_hand = given is not None
        work.tell(ev.Saved(work.round, name, against, die, bonus, dc, passed, item, by_hand, who_id=who))
    return passed


def reflex_save(work: WorkingState, who: int, against: ev.Peril, item: str = "") -> bool:
    """Roll a Reflex save at the usual DC. True if it is made."""
    return save(work, who, against, work.characters[who].reflex, item=item)


def hurt(
    work: WorkingState,
    who: int,
    cause: ev.Cause,
    count: int = 0,
    sides: int = 0,
    *,
    given: int = 0,
    lethal: bool = True,
    halved: bool = False,
) -> None:
    """Deal `count` dice of damage, or with no dice what is `given`, less any resistance. The dead take none."""
    before = work.characters[who]
    if not before.alive:
        return
    dice = roll_several(work.dice_of(who), count, sides) if count else (given,)
    rolled = sum(dice) // 2 if halved else sum(dice)
    resisted = 0
    if before.sheet.resistance and cause in _RESISTED:
        resisted = (
            rolled - rolled // 2 if work.game.resistance_halves else min(rolled, before.sheet.resistance)
        )
    damage = rolled - resisted
    if work.telling:
        work.tell(
            ev.Hurt(work.round, before.name, cause, dice, sides, halved, resisted, damage, lethal, who_id=who)
        )
    if lethal:
        after = before.wounded(damage)
    else:
        heat = damage if cause in _HEAT else 0
        after = replace(before, nonlethal=before.nonlethal + damage, heat_damage=before.heat_damage + heat)
    work.characters[who] = after
    if before.gear and cause in _FLAMES and damage:
        _burn_gear(work, who, damage)
    # A forecast tells nothing, so it can skip this for all whom a wound neither kills, wakes nor alarms.
    if work.telling or not after.alive or after.asleep or after.flees:
        note_conditions(work, before)


def note_conditions(work: WorkingState, before: Character) -> None:
    """Tell of whatever has come of a change in hit points since `before`. A new wound wakes a sleeper."""
    who = before.id
    after = work.characters[who]
    if after.heatstroke and not before.heatstroke:
        tell_condition(work, who, "heatstroke")
    if after.health != before.health:
        tell_condition(work, who, after.health)
    if after.stable and not before.stable:
        tell_condition(work, who, "stable")
    if _wounds(after) > _wounds(before):
        wake(work, who)
    if not after.alive:
        # The dead are no longer played, so their flames must not keep the fire from ending.
        _stop_burning(work, who)
        work.update(who, choked=0)
        work.bucket_lines.pop(who, None)


def tell_condition(work: WorkingState, who: int, condition: ev.Condition) -> None:
    """Tell that a character has come into a condition."""
    if work.telling:
        work.tell(ev.Became(work.round, work.characters[who].name, condition, who_id=who))


def wake(work: WorkingState, who: int) -> None:
    """End a character's sleep, if they sleep, and make one who flees aware of the danger."""
    character = work.characters[who]
    if character.asleep or character.flees:
        work.update(who, asleep=False, alarmed=character.flees)
        if character.asleep and character.conscious:
            tell_condition(work, who, "awake")


def _wounds(character: Character) -> int:
    """All the damage that they carry, lethal or not."""
    return character.sheet.hp - character.hp + character.nonlethal


def attack_roll(work: WorkingState, who: int, by: Literal["fire", "provoked", "beam"], bonus: int) -> bool:
    """Roll to hit a character. True on a hit."""
    character = work.characters[who]
    dice = work.dice_of(who)
    die = dice.roll(20)
    hit = succeeds(die, die + bonus, character.ac)
    # Whoever the flames can reach is within their smoke; debris does not aim.
    smoke_die = dice.roll(100) if hit and by != "beam" else None
    hit = hit and not lost_in_smoke(smoke_die)
    if work.telling:
        at = character.at if by == "provoked" else ""
        work.tell(
            ev.Attacked(
                work.round, character.name, by, die, bonus, character.ac, smoke_die, hit, at, who_id=who
            )
        )
    return hit


def fire_attacks(work: WorkingState, fire: Fire, who: int, by: Literal["fire", "provoked"] = "fire") -> None:
    """Make one of a fire's attacks on a character, unless they are dead."""
    if work.characters[who].alive and attack_roll(work, who, by, attack_bonus(len(fire.burning))):
        fire_hits(work, who)


def fire_hits(work: WorkingState, who: int) -> None:
    """Deal a hit's die of fire, and roll the save against catching."""
    hurt(work, who, "fire", 1, FIRE_DIE)
    character = work.characters[who]
    can_catch = character.alive and not character.alight and not work.building.is_water(character.at)
    if can_catch and not reflex_save(work, who, "catching"):
        catch_fire(work, who)


def burn_on(work: WorkingState, who: int) -> None:
    """Roll the save of someone who caught fire in an earlier round: they go out, or take another die."""
    since = work.characters[who].alight_since
    if since is None or since == work.round:
        return
    if reflex_save(work, who, "burning"):
        put_out(work, who)
    else:
        hurt(work, who, "burning", 1, FIRE_DIE)


def put_out(work: WorkingState, who: int) -> None:
    """Put out a character who is alight, and their gear."""
    if work.characters[who].alight:
        _stop_burning(work, who)
        tell_condition(work, who, "put_out")


def soak(work: WorkingState, who: int) -> None:
    """Put a character out, cool their metal and wake them, as deep water does."""
    put_out(work, who)
    cool_metal(work, who)
    if work.characters[who].asleep:
        wake(work, who)


def cool_metal(work: WorkingState, who: int) -> None:
    """End a cycle of heat metal, if one is under way. As after a whole one, it takes a new exposure to begin again."""
    if work.characters[who].has_hot_metal:
        work.update(who, metal_rounds=len(HEAT_METAL_D4S))
        work.note(who, "metal_cooled")


def heal(work: WorkingState, who: int, amount: int) -> None:
    """Give a character hit points back. The caller notes the conditions that come of it."""
    work.characters[who] = work.characters[who].healed(amount)
    work.tell(ev.Healed(work.round, work.name_of(who), amount, who_id=who))


def catch_fire(work: WorkingState, who: int) -> None:
    """Set a character alight, with the saves for their gear and the first die."""
    character = work.update(who, alight_since=work.round)
    tell_condition(work, who, "alight")
    gear = []
    for item in character.gear:
        can_burn = item.flammable and item.hp > 0
        catches = can_burn and (character.helpless or not reflex_save(work, who, "gear", item.name))
        gear.append(replace(item, alight=catches))
    work.update(who, gear=tuple(gear))
    hurt(work, who, "burning", 1, FIRE_DIE)


def _stop_burning(work: WorkingState, who: int) -> None:
    gear = tuple(replace(item, alight=False) for item in work.characters[who].gear)
    work.update(who, alight_since=None, gear=gear)


def _burn_gear(work: WorkingState, who: int, damage: int) -> None:
    """Deal their owner's damage to each item that is alight."""
    character = work.characters[who]
    gear = list(character.gear)
    for index, item in enumerate(gear):
        if item.alight:
            hp = max(0, item.hp - damage)
            gear[index] = replace(item, hp=hp, alight=hp > 0)
            work.tell(ev.ItemBurned(work.round, character.name, item.name, damage, hp, who_id=who))
    work.update(who, gear=tuple(gear))
