"""What is done to a roster by hand: damage, healing, standing everyone up, and undo."""

import re

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.renaming import altered
from bot.games.rosters import change_roster, change_to, wounded
from bot.games.services import Services
from bot.parsing.dice import read_dice
from bot.parsing.roster import read_target
from bot.parsing.text import listed
from bot.store.records import Deed, RosterChange, SavedRoster
from bot.wording import LANGUAGES, words
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Roster, Wound
from rules.shooting.group import Fighter, Member

Changed = tuple[SavedRoster, RosterChange]

_MOST_AT_ONCE = 25


async def hit(
    services: Services,
    caller: Caller,
    name: str,
    who: str,
    *,
    damage: str | None = None,
    heal: str | None = None,
    down: bool | None = None,
) -> Changed:
    """One of damage, healing or `down`, for one fighter or a list. Dice are rolled once for them all."""
    if sum(it is not None for it in (damage, heal, down)) != 1 or not 0 < len(listed(who)) <= _MOST_AT_ONCE:
        raise Refusal("hit-how", limit=_MOST_AT_ONCE)
    amount = heal if damage is None else damage
    roll = None if amount is None else read_dice(amount).roll(services.dice)
    deed: Deed = "set" if roll is None else "healed" if damage is None else "damaged"

    def after(health: FighterHealth, text: str) -> FighterHealth:
        if roll is None:
            return health.felled() if down else health.changed_by(int(health.down))
        if health.hp is None and deed == "damaged":
            raise Refusal("fighter-no-hp", text=text)
        return health.changed_by(max(0, roll.total) * (1 if deed == "healed" else -1))

    def change(saved: SavedRoster) -> Changed:
        named = {_fighter(text, saved.roster): text for text in _each_named(who)}
        healths = ((fighter, saved.roster.health_of(fighter), text) for fighter, text in named.items())
        wounds = [Wound(fighter, health, after(health, text)) for fighter, health, text in healths]
        changed, record = _dealt(saved, wounds, deed, caller, Refusal("hit-no-change", text=who))
        return changed, replace(record, roll=roll)

    return await change_roster(services, caller, name, change)


async def reset(services: Services, caller: Caller, name: str) -> Changed:
    """Everyone stands again, with the hit points that they began with."""

    def change(saved: SavedRoster) -> Changed:
        wounds = [Wound(fighter, health, health.restored()) for fighter, health in saved.roster.fighters()]
        return _dealt(saved, wounds, "reset", caller, Refusal("roster-unhurt", text=saved.name))

    return await change_roster(services, caller, name, change)


async def undo(services: Services, caller: Caller, name: str, change_id: int | None = None) -> Changed:
    """Take back the last change, or a card's own, provided that no later one builds on it."""

    def change(saved: SavedRoster) -> Changed:
        steps = [step for step in saved.history if change_id in (None, step.id)]
        if not steps:
            raise Refusal("roster-undone" if change_id else "roster-no-undo", text=saved.name)
        step = steps[-1]
        at = saved.history.index(step)
        later, touched = saved.history[at + 1 :], {wound.fighter for wound in step.wounds}
        if any(step.before or it.before or touched & {wound.fighter for wound in it.wounds} for it in later):
            raise Refusal("roster-undo-later", text=saved.name)
        back = tuple(Wound(wound.fighter, wound.after, wound.before) for wound in step.wounds)
        undone = replace(
            saved,
            roster=step.before or saved.roster.after(back),
            edition=caller.origin.interaction_id if step.before else saved.edition,
            history=saved.history[:at] + later,
        )
        record = change_to(undone, "undone", back, whole=step.before is not None)
        return undone, replace(record, altered=altered(saved.roster.group, undone.roster.group))

    return await change_roster(services, caller, name, change)


def _dealt(saved: SavedRoster, wounds: list[Wound], deed: Deed, caller: Caller, if_none: Refusal) -> Changed:
    real = tuple(wound for wound in wounds if wound.before != wound.after)
    if not real:
        raise if_none
    changed = wounded(saved, real, caller)
    return changed, change_to(changed, deed, real)


def _each_named(who: str) -> list[str]:
    """In `orc 4, 5`, the bare number is an orc too."""
    texts, name = [], ""
    for text in listed(who):
        if numbered := re.fullmatch(r"([^0-9]*?) ?[#№]? ?([0-9]{1,9})", text):
            texts.append(text if numbered[1] or not name else f"{name} {numbered[2]}")
            name = numbered[1] or name
        else:
            texts.append(text)
            name = ""
    return texts


def _fighter(text: str, roster: Roster) -> Fighter:
    """One fighter of either side, named as a target would be."""
    for language in LANGUAGES:
        as_targets = {_as_target(member, words(language)("ally")): member for member in roster.group}
        try:
            found = read_target(text, tuple(as_targets))
        except Refusal as refusal:
            if refusal.reason == "target-number":
                raise
            continue
        if not found.number:
            raise Refusal("fighter-which", text=text, count=found.member.count)
        if found.member in as_targets:
            return Fighter(as_targets[found.member], found.number)
    names = ", ".join(member.name for member in roster.group if member.name)
    raise Refusal("fighter-unknown", text=text, names=names or "1, 2, 3…")


def _as_target(member: Member, ally: str) -> Member:
    return replace(member, side="enemy", name=member.name or (ally if member.side == "ally" else ""))
