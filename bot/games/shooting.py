"""Shots, stray checks and plain rolls."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters import (
    change_roster,
    change_to,
    roster_or_group,
    saved_roster,
    still_standing,
    wounded,
)
from bot.games.services import Services
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.roll import read_roll
from bot.parsing.roster import read_target
from bot.parsing.text import read_d20, read_name, within
from bot.store.formats import ROLLED, SHOTS, record_format
from bot.store.records import Aim, Entry, Rolled, SavedRoster, Shots
from bot.store.settings import Settings
from bot.wording.singular import singular
from rules.dice import Dice, throws_in
from rules.refusal import Refusal
from rules.shooting.casualties import Skirmish
from rules.shooting.group import Fighter, Group
from rules.shooting.shot import Shot, ShotResult, loose, resolve
from rules.shooting.volley import volley

LARGEST_MODIFIER = 100
MOST_SHOTS = 1000
OWN_FIGURES = ("target", "bonus", "distance", "damage", "magic", "level", "shooter_ac")
_SHOTS_LOOKED_AT = 100
_LONGEST_LABEL = 100
MOST_DICE_IN_A_VOLLEY = 20_000


async def shot_now(services: Services, caller: Caller, aim: Aim) -> Shot:
    """The shot that was asked for, at those who stand, under the server's settings."""
    settings = await services.settings_for(caller)
    saved = await roster_or_group(services, caller, aim.group)
    if not isinstance(saved, SavedRoster):
        return _shot(aim, saved, settings)
    shot = _among_standing(saved, _shot(aim, saved.roster.group, settings))
    if shot.target and any(saved.roster.down):  # the numbers differ from the roster's, and the odds need none
        return replace(shot, target=Fighter(shot.target.member, 0))
    return shot


async def take_shots(
    services: Services,
    caller: Caller,
    aim: Aim,
    *,
    secret: bool,
    roll: int | None = None,
    stray_roll: int | None = None,
    given: tuple[str, ...] | UnsetType = UNSET,
) -> Shots:
    """One shot or a volley, logged. `roll` and `stray_roll` are d20s from the table.

    Of `OWN_FIGURES`, those `given` are remembered for the shooter; by default, all.
    """
    roll, stray_roll = read_d20(roll, "roll"), read_d20(stray_roll, "stray_roll")
    if within(aim.shots, "shots", 1, MOST_SHOTS) > 1 and (roll or stray_roll):
        raise Refusal("volley-by-hand")
    return await _shoot(services, caller, aim, _Rolling(False, roll, stray_roll), secret, given)


async def check_stray(
    services: Services, caller: Caller, aim: Aim, *, secret: bool, roll: int | None = None
) -> Shots:
    """The stray check alone, logged."""
    return await _shoot(services, caller, aim, _Rolling(True, read_d20(roll, "roll")), secret, given=())


async def shoot_again(services: Services, caller: Caller, entry_id: int, *, secret: bool) -> Shots:
    """An earlier shot with new dice, in the caller's name, on the roster and the settings as they are now."""
    before = SHOTS.unpack((await _entry(services, caller, entry_id)).record)
    rolling = _Rolling(before.results[0].course == "loosed")
    if before.asked:
        if before.change:
            await saved_roster(services, caller, before.change.name)
        return await _shoot(services, caller, before.asked, rolling, secret, given=())
    # The first release kept the members, and not what was typed. Only "always" was surely the shooter's own word.
    settings, shot = await services.settings_for(caller), before.shot
    shortcut = shot.shortcut if shot.shortcut in ("always", "off") else settings.shortcut
    shot = replace(shot, shortcut=shortcut, fumbles=settings.fumbles, round_group=settings.round_groups)
    shots = _resolved(shot, len(before.results), rolling, services.dice)
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


async def last_aim(services: Services, caller: Caller) -> Aim:
    """The shooter's own figures, each as the caller last gave it here, with their latest roster and target."""
    origin = caller.origin
    records = await services.store.journal.latest_shots(origin.channel_id, origin.user_id, _SHOTS_LOOKED_AT)
    return await asyncio.to_thread(_last_aim, records)


def _last_aim(records: list[bytes]) -> Aim:
    known: dict[str, Any] = {}
    for shots in map(SHOTS.unpack, records):
        given = OWN_FIGURES if shots.given is UNSET else shots.given
        if shots.asked and given and shots.results[0].course != "loosed":
            figures = {name: getattr(shots.asked, name) for name in given}
            known = {"group": shots.change.name if shots.change else ""} | figures | known
            if known.keys() >= set(OWN_FIGURES):
                break
    return replace(Aim(""), **known)


class _Rolling(Struct, frozen=True):
    """Whether it is the stray check alone, and any d20s from the table."""

    loosed: bool
    roll: int | None = None
    stray_roll: int | None = None

    def resolve(self, shot: Shot, dice: Dice) -> ShotResult:
        if self.loosed:
            return loose(shot, dice, roll=self.roll)
        return resolve(shot, dice, roll=self.roll, stray_roll=self.stray_roll)

    def spare_die(self, result: ShotResult) -> int | None:
        if result.course == "shortcut":
            return self.stray_roll and self.roll
        return None if result.check and result.course != "on_target" else self.stray_roll


async def _shoot(
    services: Services,
    caller: Caller,
    aim: Aim,
    rolling: _Rolling,
    secret: bool,
    given: tuple[str, ...] | UnsetType,
) -> Shots:
    settings = await services.settings_for(caller)

    def at_roster(saved: SavedRoster) -> tuple[SavedRoster, Shots]:
        shot, skirmish = _shot(aim, saved.roster.group, settings), Skirmish(saved.roster)
        _check_dice(shot, aim.shots)
        opening = shot if rolling.loosed else _among_standing(saved, shot)
        opening = replace(opening, group=still_standing(shot.group, saved.roster.down), target=shot.target)
        results: list[ShotResult] = []
        while len(results) < aim.shots and not (results and skirmish.over):
            results.append(skirmish.take(shot, lambda it: rolling.resolve(it, services.dice)))
        wounds = () if secret else skirmish.wounds
        after = wounded(saved, wounds, caller)
        change = change_to(after, "spared" if secret else "shot", wounds)
        return after, Shots(opening, tuple(results), rolling.spare_die(results[0]), aim, change, given)

    found = await roster_or_group(services, caller, aim.group)
    if isinstance(found, SavedRoster) and not secret:
        return (await change_roster(services, caller, found.name, at_roster))[1]
    if isinstance(found, SavedRoster):
        shots = at_roster(found)[1]
    else:
        shot = _shot(aim, found, settings)
        shots = replace(_resolved(shot, aim.shots, rolling, services.dice), asked=aim, given=given)
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


def _resolved(shot: Shot, count: int, rolling: _Rolling, dice: Dice) -> Shots:
    _check_dice(shot, count)
    results = (rolling.resolve(shot, dice),) if count == 1 else volley(shot, count, dice)
    return Shots(shot, results, rolling.spare_die(results[0]))


def _check_dice(shot: Shot, count: int) -> None:
    damage_dice = throws_in(shot.damage) if shot.damage else 0
    if count * damage_dice > MOST_DICE_IN_A_VOLLEY:
        raise Refusal("volley-dice", limit=MOST_DICE_IN_A_VOLLEY, shots=MOST_DICE_IN_A_VOLLEY // damage_dice)


def _among_standing(saved: SavedRoster, shot: Shot) -> Shot:
    skirmish = Skirmish(saved.roster)
    if skirmish.over:
        raise Refusal("roster-beaten", text=saved.name)
    if (target := shot.target) and not skirmish.stands(target):
        name = singular(target.member.name, target.member.count) if target.number else target.member.name
        number = target.number if target.member.count > 1 else 0
        raise Refusal("target-down", text=f"{name} {number or ''}")
    now = skirmish.among_standing(shot)
    renamed = dict(zip(now.group, still_standing(shot.group, saved.roster.down), strict=True))
    target = now.target and replace(now.target, member=renamed.get(now.target.member, now.target.member))
    return replace(now, group=tuple(renamed.values()), target=target)


def _shot(aim: Aim, members: Group, settings: Settings) -> Shot:
    for name in ("bonus", "magic", "vs_armor"):
        within(getattr(aim, name), name, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Shot(
        members,
        feet=0 if aim.distance is None else read_feet(aim.distance),
        bonus=aim.bonus,
        ac=None if aim.ac is None else read_ac(aim.ac),
        target=None if aim.target is None else read_target(aim.target, members),
        magic=aim.magic,
        vs_armor=aim.vs_armor,
        damage=None if aim.damage is None else read_dice(aim.damage),
        smoke=aim.smoke,
        shortcut=settings.shortcut if aim.shortcut is None else "always" if aim.shortcut else "off",
        fumbles=settings.fumbles if aim.fumbles is None else aim.fumbles,
        round_group=settings.round_groups,
        level=None if aim.level is None else within(aim.level, "level", 0, LARGEST_MODIFIER),
        shooter_ac=None if aim.shooter_ac is None else read_ac(aim.shooter_ac),
    )


async def roll_dice(
    services: Services, caller: Caller, dice: str, label: str | None, *, secret: bool
) -> Rolled:
    """A plain roll, logged."""
    asked = read_roll(dice)
    labels = " · ".join(filter(None, (asked.label, label)))
    label = read_name(labels, _LONGEST_LABEL) if labels else ""
    first, *repeats = (asked.expression.roll(services.dice) for _ in range(asked.times))
    rolled = Rolled(first, label, tuple(repeats) or UNSET)
    await services.store.journal.add(caller.origin, "roll", ROLLED.pack(rolled), secret=secret)
    return rolled


@asynccontextmanager
async def revealing(
    services: Services, caller: Caller, entry_id: int
) -> AsyncIterator[tuple[str, Shots | Rolled]]:
    """Make the caller's secret roll public, unless the block fails. Gives the roller's name, and the roll."""
    entry = await _entry(services, caller, entry_id)
    if not await services.store.journal.reveal(entry_id):
        raise Refusal("already-revealed")
    try:
        yield entry.user_name, record_format(entry.kind).unpack(entry.record)
    except Exception:
        await services.store.journal.conceal(entry_id)
        raise


async def _entry(services: Services, caller: Caller, entry_id: int) -> Entry:
    entry = await services.store.journal.entry(entry_id, caller.origin.channel_id)
    if entry is None or (entry.secret and entry.user_id != caller.origin.user_id):
        raise Refusal("roll-forgotten")
    return entry
