"""From the options that a shooter typed to the shot that the rules take."""

import asyncio
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters import roster_or_group, still_standing
from bot.games.services import Services
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.roster import read_target
from bot.parsing.text import within
from bot.store.formats import SHOTS
from bot.store.records import Aim, SavedRoster
from bot.store.settings import Settings
from bot.wording.singular import singular
from rules.refusal import Refusal
from rules.shooting.casualties import Skirmish
from rules.shooting.group import Fighter, Group
from rules.shooting.shot import Shortcut, Shot

LARGEST_MODIFIER = 100
# The fields of an `Aim` that are remembered for a shooter from one shot to the next.
OWN_FIGURES = ("target", "bonus", "distance", "damage", "magic", "level", "shooter_ac")
_SHOTS_LOOKED_AT = 100


def read_shot(aim: Aim, group: Group, settings: Settings) -> Shot:
    """Read the typed options as a shot at `group`. The server's settings fill in what was left out."""
    for option, modifier in {"bonus": aim.bonus, "magic": aim.magic, "vs_armor": aim.vs_armor}.items():
        within(modifier, option, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Shot(
        group,
        feet=0 if aim.distance is None else read_feet(aim.distance),
        bonus=aim.bonus,
        ac=None if aim.ac is None else read_ac(aim.ac),
        target=None if aim.target is None else read_target(aim.target, group),
        magic=aim.magic,
        vs_armor=aim.vs_armor,
        damage=None if aim.damage is None else read_dice(aim.damage),
        smoke=aim.smoke,
        shortcut=_shortcut(aim, settings),
        fumbles=settings.fumbles if aim.fumbles is None else aim.fumbles,
        round_group=settings.round_groups,
        level=None if aim.level is None else within(aim.level, "level", 0, LARGEST_MODIFIER),
        shooter_ac=None if aim.shooter_ac is None else read_ac(aim.shooter_ac),
    )


def _shortcut(aim: Aim, settings: Settings) -> Shortcut:
    """When the aimed roll is skipped: as the shooter says, or else as the server does."""
    if aim.shortcut is None:
        return settings.shortcut
    return "always" if aim.shortcut else "off"


async def shot_for_odds(services: Services, caller: Caller, aim: Aim) -> Shot:
    """The shot that was asked for, at those who still stand. Nothing is rolled."""
    settings = await services.settings_for(caller)
    found = await roster_or_group(services, caller, aim.group)
    if not isinstance(found, SavedRoster):
        return read_shot(aim, found, settings)
    shot = _among_standing(found, read_shot(aim, found.roster.group, settings))
    # With some down, the target's number differs from the roster's, and the odds need none.
    if shot.target and any(found.roster.down):
        return replace(shot, target=Fighter(shot.target.member, number=0))
    return shot


def require_target_standing(saved: SavedRoster, shot: Shot) -> None:
    """Refuse a shot at a roster that is beaten, or at a fighter who is down."""
    skirmish = Skirmish(saved.roster)
    if skirmish.over:
        raise Refusal("roster-beaten", text=saved.name)
    if shot.target and not skirmish.stands(shot.target):
        member = shot.target.member
        name = singular(member.name, member.count) if shot.target.number else member.name
        number = shot.target.number if member.count > 1 else 0
        raise Refusal("target-down", text=f"{name} {number or ''}")


def _among_standing(saved: SavedRoster, shot: Shot) -> Shot:
    """The shot at those of a roster who stand, named as `still_standing` names them."""
    require_target_standing(saved, shot)
    now = Skirmish(saved.roster).among_standing(shot)
    renamed = dict(zip(now.group, still_standing(shot.group, saved.roster.down), strict=True))
    target = now.target
    if target and target.member in renamed:
        target = replace(target, member=renamed[target.member])
    return replace(now, group=tuple(renamed.values()), target=target)


async def last_aim(services: Services, caller: Caller) -> Aim:
    """The shooter's own figures, each as the caller last gave it here, with their latest roster and target."""
    origin = caller.origin
    records = await services.store.journal.latest_shots(origin.channel_id, origin.user_id, _SHOTS_LOOKED_AT)
    return await asyncio.to_thread(_latest_figures, records)


def _latest_figures(newest_first: list[bytes]) -> Aim:
    """Gather each of `OWN_FIGURES` from the newest logged shot that gave it."""
    known: dict[str, Any] = {}
    for shots in map(SHOTS.unpack, newest_first):
        given = OWN_FIGURES if shots.given is UNSET else shots.given
        if not shots.asked or not given or shots.results[0].course == "loosed":
            continue
        known.setdefault("group", shots.change.name if shots.change else "")
        for name in given:
            known.setdefault(name, getattr(shots.asked, name))
        if all(name in known for name in OWN_FIGURES):
            break
    return replace(Aim(group=""), **known)
