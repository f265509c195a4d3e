"""Saves, damage and catching fire: what every hazard does to a character."""

from typing import Literal

from msgspec.structs import replace

from rules.dice import roll_several, succeeds
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import SAVE_DC, Character
from rules.fire.model.size import FIRE_DIE, attack_bonus
from rules.smoke import lost_in_smoke

_HEAT: frozenset[ev.Cause] = frozenset({"severe_heat", "extreme_heat"})
_FLAMES: frozenset[ev.Cause] = frozenset({"fire", "burning"})
_RESISTED: frozenset[ev.Cause] = _FLAMES.union(_HEAT, ("hot_air", "hot_metal"))


def save(
    play: WorkingState,
    who: int,
    against: ev.Peril,
    bonus: int,
    dc: int = SAVE_DC,
    *,
    item: str = "",
    given: int | None = None,
) -> bool:
    die = given or play.dice.roll(20)
    passed = succeeds(die, die + bonus, dc)
    name = play.characters[who].name
    play.tell(ev.Saved(play.round, name, against, die, bonus, dc, passed, item, given is not None))
    return passed


def reflex_save(play: WorkingState, who: int, against: ev.Peril, item: str = "") -> bool:
    return save(play, who, against, play.characters[who].reflex, item=item)


def hurt(
    play: WorkingState,
    who: int,
    cause: ev.Cause,
    count: int,
    sides: int,
    *,
    lethal: bool = True,
    halved: bool = False,
) -> None:
    before = play.characters[who]
    if not before.alive:
        return
    dice = roll_several(play.dice, count, sides)
    rolled = sum(dice) // 2 if halved else sum(dice)
    resisted = min(rolled, before.sheet.resistance) if cause in _RESISTED else 0
    damage = rolled - resisted
    play.tell(ev.Hurt(play.round, before.name, cause, dice, sides, halved, resisted, damage, lethal))
    if lethal:
        play.update(who, hp=before.hp - damage)
    else:
        heat = damage if cause in _HEAT else 0
        play.update(who, nonlethal=before.nonlethal + damage, heat_damage=before.heat_damage + heat)
    if cause in _FLAMES and damage:
        _burn_gear(play, who, damage)
    note_conditions(play, before)


def note_conditions(play: WorkingState, before: Character) -> None:
    """Tell of whatever a change of hit points has brought about."""
    after = play.characters[before.id]
    if after.heatstroke and not before.heatstroke:
        play.tell(ev.Became(play.round, after.name, "heatstroke"))
    if after.health != before.health:
        play.tell(ev.Became(play.round, after.name, after.health))
    if not after.alive:
        # The dead are no longer played, so their flames must not keep the fire from ending.
        _stop_burning(play, after.id)
        play.update(after.id, choked=0)
        play.bucket_lines.pop(after.id, None)


def attack_roll(play: WorkingState, who: int, by: Literal["fire", "provoked", "beam"], bonus: int) -> bool:
    character = play.characters[who]
    die = play.dice.roll(20)
    hit = succeeds(die, die + bonus, character.ac)
    # Whoever the flames can reach is within their smoke; debris does not aim.
    smoke_die = play.dice.roll(100) if hit and by != "beam" else None
    hit = hit and not lost_in_smoke(smoke_die)
    play.tell(ev.Attacked(play.round, character.name, by, die, bonus, character.ac, smoke_die, hit))
    return hit


def fire_attacks(play: WorkingState, who: int, by: Literal["fire", "provoked"] = "fire") -> None:
    if play.characters[who].alive and attack_roll(play, who, by, attack_bonus(len(play.burning))):
        fire_hits(play, who)


def fire_hits(play: WorkingState, who: int) -> None:
    hurt(play, who, "fire", 1, FIRE_DIE)
    character = play.characters[who]
    can_catch = character.alive and not character.alight and not play.in_water(character.at)
    if can_catch and not reflex_save(play, who, "catching"):
        _catch_fire(play, who)


def burn_on(play: WorkingState, who: int) -> None:
    """The save of each round after the one in which a character caught fire."""
    since = play.characters[who].alight_since
    if since is None or since == play.round:
        return
    if reflex_save(play, who, "burning"):
        put_out(play, who)
    else:
        hurt(play, who, "burning", 1, FIRE_DIE)


def put_out(play: WorkingState, who: int) -> None:
    if play.characters[who].alight:
        _stop_burning(play, who)
        play.tell(ev.Became(play.round, play.characters[who].name, "put_out"))


def _catch_fire(play: WorkingState, who: int) -> None:
    character = play.update(who, alight_since=play.round)
    play.tell(ev.Became(play.round, character.name, "alight"))
    gear = [
        replace(item, alight=item.flammable and item.hp > 0 and not reflex_save(play, who, "gear", item.name))
        for item in character.gear
    ]
    play.update(who, gear=tuple(gear))
    hurt(play, who, "burning", 1, FIRE_DIE)


def _stop_burning(play: WorkingState, who: int) -> None:
    gear = tuple(replace(item, alight=False) for item in play.characters[who].gear)
    play.update(who, alight_since=None, gear=gear)


def _burn_gear(play: WorkingState, who: int, damage: int) -> None:
    character = play.characters[who]
    gear = list(character.gear)
    for index, item in enumerate(gear):
        if item.alight:
            hp = max(0, item.hp - damage)
            gear[index] = replace(item, hp=hp, alight=hp > 0)
            play.tell(ev.ItemBurned(play.round, character.name, item.name, damage, hp))
    play.update(who, gear=tuple(gear))
