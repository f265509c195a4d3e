"""Saves, damage and catching fire: what every hazard does to a character."""

from typing import Literal

from msgspec.structs import replace

from rules.dice import roll_several, succeeds
from rules.fire.engine.fire import Fire
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import SAVE_DC, Character, Item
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
    die = given or work.dice.roll(20)
    passed = succeeds(die, die + bonus, dc)
    if work.telling:
        name = work.characters[who].name
        work.tell(ev.Saved(work.round, name, against, die, bonus, dc, passed, item, given is not None))
    return passed


def reflex_save(work: WorkingState, who: int, against: ev.Peril, item: str = "") -> bool:
    """A Reflex save at the usual DC. True if it is made."""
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
    """Roll damage, or take what is `given`, less any resistance, and deal it. The dead take none."""
    before = work.characters[who]
    if not before.alive:
        return
    dice = (work.dice.roll(sides),) if count == 1 else roll_several(work.dice, count, sides) or (given,)
    rolled = sum(dice) // 2 if halved else sum(dice)
    resisted = min(rolled, before.sheet.resistance) if before.sheet.resistance and cause in _RESISTED else 0
    damage = rolled - resisted
    if work.telling:
        work.tell(ev.Hurt(work.round, before.name, cause, dice, sides, halved, resisted, damage, lethal))
    if lethal:
        after = replace(before, hp=before.hp - damage)
    else:
        heat = damage if cause in _HEAT else 0
        after = replace(before, nonlethal=before.nonlethal + damage, heat_damage=before.heat_damage + heat)
    work.characters[who] = after
    if before.gear and cause in _FLAMES and damage:
        _burn_gear(work, who, damage)
    if work.telling or not after.alive or after.asleep or after.flees:
        note_conditions(work, before)


def note_conditions(work: WorkingState, before: Character) -> None:
    """Tell of whatever a change of hit points has brought about."""
    after = work.characters[before.id]
    if after.heatstroke and not before.heatstroke:
        work.tell(ev.Became(work.round, after.name, "heatstroke"))
    if after.health != before.health:
        work.tell(ev.Became(work.round, after.name, after.health))
    if _wounds(after) > _wounds(before):
        wake(work, after.id)
    if not after.alive:
        # The dead are no longer played, so their flames must not keep the fire from ending.
        _stop_burning(work, after.id)
        work.update(after.id, choked=0)
        work.bucket_lines.pop(after.id, None)


def wake(work: WorkingState, who: int) -> None:
    """End a character's sleep, if they sleep, and make one who flees aware of the danger."""
    character = work.characters[who]
    if character.asleep or character.flees:
        work.update(who, asleep=False, alarmed=character.flees)
        if character.asleep and character.conscious:
            work.tell(ev.Became(work.round, character.name, "awake"))


def _wounds(character: Character) -> int:
    return character.sheet.hp - character.hp + character.nonlethal


def attack_roll(work: WorkingState, who: int, by: Literal["fire", "provoked", "beam"], bonus: int) -> bool:
    """Roll to hit a character. True on a hit."""
    character = work.characters[who]
    die = work.dice.roll(20)
    hit = succeeds(die, die + bonus, character.ac)
    # Whoever the flames can reach is within their smoke; debris does not aim.
    smoke_die = work.dice.roll(100) if hit and by != "beam" else None
    hit = hit and not lost_in_smoke(smoke_die)
    if work.telling:
        at = character.at if by == "provoked" else ""
        work.tell(ev.Attacked(work.round, character.name, by, die, bonus, character.ac, smoke_die, hit, at))
    return hit


def fire_attacks(
    work: WorkingState, who: int, by: Literal["fire", "provoked"] = "fire", fire: Fire | None = None
) -> None:
    """One attack on a character, by a `fire` or else by the one in which they stand."""
    fire = fire or work.fires.at(work.characters[who].at)
    if work.characters[who].alive and attack_roll(work, who, by, attack_bonus(len(fire.burning))):
        fire_hits(work, who)


def fire_hits(work: WorkingState, who: int) -> None:
    """Fire damage, and a save against catching."""
    hurt(work, who, "fire", 1, FIRE_DIE)
    character = work.characters[who]
    can_catch = character.alive and not character.alight and not work.in_water(character.at)
    if can_catch and not reflex_save(work, who, "catching"):
        catch_fire(work, who)


def burn_on(work: WorkingState, who: int) -> None:
    """The save of each round after the one in which a character caught fire."""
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
        work.tell(ev.Became(work.round, work.characters[who].name, "put_out"))


def soak(work: WorkingState, who: int) -> None:
    """Deep water puts a character out, and wakes them."""
    put_out(work, who)
    if work.characters[who].asleep:
        wake(work, who)


def catch_fire(work: WorkingState, who: int) -> None:
    """Set a character alight, with the saves for their gear and the first die."""
    character = work.update(who, alight_since=work.round)
    work.tell(ev.Became(work.round, character.name, "alight"))

    def catches(item: Item) -> bool:
        return character.helpless or not reflex_save(work, who, "gear", item.name)

    gear = [replace(item, alight=item.flammable and item.hp > 0 and catches(item)) for item in character.gear]
    work.update(who, gear=tuple(gear))
    hurt(work, who, "burning", 1, FIRE_DIE)


def _stop_burning(work: WorkingState, who: int) -> None:
    gear = tuple(replace(item, alight=False) for item in work.characters[who].gear)
    work.update(who, alight_since=None, gear=gear)


def _burn_gear(work: WorkingState, who: int, damage: int) -> None:
    character = work.characters[who]
    gear = list(character.gear)
    for index, item in enumerate(gear):
        if item.alight:
            hp = max(0, item.hp - damage)
            gear[index] = replace(item, hp=hp, alight=hp > 0)
            work.tell(ev.ItemBurned(work.round, character.name, item.name, damage, hp))
    work.update(who, gear=tuple(gear))
