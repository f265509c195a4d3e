"""What is done to a roster by hand: damage, healing, standing everyone up, and undo."""

import re

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.renaming import altered
from bot.games.rosters import change_roster, record_of, wounded
from bot.games.services import Services
from bot.parsing.dice import read_dice
from bot.parsing.roster import read_target
from bot.parsing.text import listed
from bot.store.records import Deed, RosterChange, SavedRoster, Undoable
from bot.wording import LANGUAGES, words
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Roster, Wound
from rules.shooting.group import Fighter, Member

Changed = tuple[SavedRoster, RosterChange]

_MOST_AT_ONCE = 25
# `orc 4`, `orc #4`, or a bare `4`.
_NUMBERED = re.compile(r"(?P<name>[^0-9]*?) ?[#№]? ?(?P<number>[0-9]{1,9})")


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
    """Damage, heal, fell or raise the fighters whom `who` lists. Dice are rolled once for them all.

    Exactly one of `damage`, `heal` and `down` must be given.
    """
    options_given = sum(option is not None for option in (damage, heal, down))
    if options_given != 1 or not 0 < len(listed(who)) <= _MOST_AT_ONCE:
        raise Refusal("hit-how", limit=_MOST_AT_ONCE)
    deed: Deed = "set"
    roll = None
    if damage is not None:
        deed = "damaged"
        roll = read_dice(damage).roll(services.dice)
    elif heal is not None:
        deed = "healed"
        roll = read_dice(heal).roll(services.dice)

    def health_after(health: FighterHealth, typed: str) -> FighterHealth:
        if roll is None:
            if down:
                return health.felled()
            return health.changed_by(1 if health.down else 0)  # the fallen get up with one hit point
        points = max(0, roll.total)
        if deed == "healed":
            return health.changed_by(points)
        if health.hp is None:
            raise Refusal("fighter-no-hp", text=typed)
        return health.changed_by(-points)

    def change(saved: SavedRoster) -> Changed:
        named = {_read_fighter(typed, saved.roster): typed for typed in _each_named(who)}
        wounds = []
        for fighter, typed in named.items():
            health = saved.roster.health_of(fighter)
            wounds.append(Wound(fighter, before=health, after=health_after(health, typed)))
        changed, record = _deal(saved, wounds, caller, deed=deed, if_none=Refusal("hit-no-change", text=who))
        return changed, replace(record, roll=roll)

    return await change_roster(services, caller, name, change)


async def reset(services: Services, caller: Caller, name: str) -> Changed:
    """Stand everyone up again, with the hit points that they began with."""

    def change(saved: SavedRoster) -> Changed:
        wounds = [Wound(fighter, health, health.restored()) for fighter, health in saved.roster.fighters()]
        return _deal(saved, wounds, caller, deed="reset", if_none=Refusal("roster-unhurt", text=saved.name))

    return await change_roster(services, caller, name, change)


async def undo(services: Services, caller: Caller, name: str, change_id: int | None = None) -> Changed:
    """Take back the last change, or a card's own, provided that no later one builds on it."""

    def change(saved: SavedRoster) -> Changed:
        steps = [step for step in saved.history if change_id in (None, step.id)]
        if not steps:
            raise Refusal("roster-undone" if change_id else "roster-no-undo", text=saved.name)
        step = steps[-1]
        index = saved.history.index(step)
        later_steps = saved.history[index + 1 :]
        if any(_builds_on(later, step) for later in later_steps):
            raise Refusal("roster-undo-later", text=saved.name)
        back = tuple(Wound(wound.fighter, before=wound.after, after=wound.before) for wound in step.wounds)
        undone = replace(
            saved,
            roster=step.before or saved.roster.after(back),
            edition=caller.origin.interaction_id if step.before else saved.edition,
            history=saved.history[:index] + later_steps,
        )
        record = record_of(undone, "undone", back, whole=step.before is not None)
        return undone, replace(record, altered=altered(saved.roster.group, undone.roster.group))

    return await change_roster(services, caller, name, change)


def _builds_on(later: Undoable, step: Undoable) -> bool:
    """Whether a later step depends on this one: either edited the roster, or both touched the same fighter."""
    if step.before or later.before:
        return True
    touched = {wound.fighter for wound in step.wounds}
    return any(wound.fighter in touched for wound in later.wounds)


def _deal(
    saved: SavedRoster, wounds: list[Wound], caller: Caller, *, deed: Deed, if_none: Refusal
) -> Changed:
    """Deal those of the wounds that change anything. Raises `if_none` if none does."""
    real = tuple(wound for wound in wounds if wound.before != wound.after)
    if not real:
        raise if_none
    changed = wounded(saved, real, caller)
    return changed, record_of(changed, deed, real)


def _each_named(who: str) -> list[str]:
    """Split a list of fighters. A bare number takes the name before it: `orc 4, 5` gives `orc 4` and `orc 5`."""
    texts = []
    last_name = ""
    for text in listed(who):
        numbered = _NUMBERED.fullmatch(text)
        if numbered and not numbered["name"] and last_name:
            texts.append(f"{last_name} {numbered['number']}")
        else:
            texts.append(text)
            last_name = numbered["name"] if numbered else ""
    return texts


def _read_fighter(text: str, roster: Roster) -> Fighter:
    """Find one fighter of either side, named as a target would be. A nameless ally is `ally` in any language."""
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


def _as_target(member: Member, word_for_ally: str) -> Member:
    """The member as an enemy, since `read_target` finds only those."""
    if member.side == "ally" and not member.name:
        return replace(member, side="enemy", name=word_for_ally)
    return replace(member, side="enemy")
