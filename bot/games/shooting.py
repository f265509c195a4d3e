"""Shots, stray checks and plain rolls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import UNSET, Struct

from bot.games.caller import Caller
from bot.games.rosters import group_of
from bot.games.services import Services
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.roll import read_roll
from bot.parsing.roster import read_target
from bot.parsing.text import read_d20, read_name, within
from bot.store.formats import ROLLED, SHOTS, record_format
from bot.store.records import Entry, Rolled, Shots
from rules.dice import throws_in
from rules.refusal import Refusal
from rules.shooting.shot import Shot, loose, shoot
from rules.shooting.volley import volley

LARGEST_MODIFIER = 100
MOST_SHOTS = 1000
_LONGEST_LABEL = 100
MOST_DICE_IN_A_VOLLEY = 20_000


class Aim(Struct, frozen=True):
    """The options that the shooting commands share, as typed."""

    group: str
    distance: str | None = None
    bonus: int = 0
    ac: str | None = None
    target: str | None = None
    magic: int = 0
    vs_armor: int = 0
    damage: str | None = None
    shortcut: bool | None = None
    smoke: bool = False


async def shot_of(services: Services, caller: Caller, aim: Aim) -> Shot:
    """The shot that was asked for, under the server's settings."""
    settings = await services.store.settings.of(caller.origin.home_id)
    members = await group_of(services, caller, aim.group)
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
        fumbles=settings.fumbles,
        round_group=settings.round_groups,
    )


async def take_shots(
    services: Services,
    caller: Caller,
    shot: Shot,
    count: int,
    *,
    secret: bool,
    roll: int | None = None,
    stray_roll: int | None = None,
) -> Shots:
    """One shot or a volley, logged. `roll` and `stray_roll` are d20s from the table."""
    roll, stray_roll = read_d20(roll, "roll"), read_d20(stray_roll, "stray_roll")
    damage_dice = throws_in(shot.damage) if shot.damage else 0
    if within(count, "shots", 1, MOST_SHOTS) == 1:
        result = shoot(shot, services.dice, roll=roll, stray_roll=stray_roll)
        strayed = result.check is not None and result.course != "on_target"
        spare = (stray_roll and roll) if result.course == "shortcut" else None if strayed else stray_roll
        shots = Shots(shot, (result,), spare)
    elif roll or stray_roll:
        raise Refusal("volley-by-hand")
    elif count * damage_dice > MOST_DICE_IN_A_VOLLEY:
        raise Refusal("volley-dice", limit=MOST_DICE_IN_A_VOLLEY, shots=MOST_DICE_IN_A_VOLLEY // damage_dice)
    else:
        shots = Shots(shot, volley(shot, count, services.dice))
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


async def check_stray(
    services: Services, caller: Caller, shot: Shot, *, secret: bool, roll: int | None = None
) -> Shots:
    """The stray check alone, logged."""
    shots = Shots(shot, (loose(shot, services.dice, roll=read_d20(roll, "roll")),))
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


async def shoot_again(services: Services, caller: Caller, entry_id: int, *, secret: bool) -> Shots:
    """An earlier shot with new dice, in the caller's name."""
    before = SHOTS.unpack((await _entry(services, caller, entry_id)).record)
    if before.results[0].course == "loosed":
        return await check_stray(services, caller, before.shot, secret=secret)
    return await take_shots(services, caller, before.shot, len(before.results), secret=secret)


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
