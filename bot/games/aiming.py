"""From the options that a shooter typed to the shot that the rules take."""

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.finding import rosters_here, still_standing
from bot.games.rosters.sides import Stance, stance_of
from bot.games.services import Services
from bot.parsing.armour import read_ac
from bot.parsing.attack_bonus import attack_bonus
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.roster import read_target
from bot.parsing.text import within
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import Aim
from bot.store.settings import Settings
from bot.wording.singular import singular
from rules.refusal import Refusal
from rules.shooting.casualties import Skirmish, out_of_the_way
from rules.shooting.group import Fighter, Group
from rules.shooting.shot import Shortcut, Shot
from rules.systems import SYSTEMS, SystemName

LARGEST_MODIFIER = 100


async def rosters_for(services: Services, caller: Caller, aim: Aim) -> ChannelRosters:
    """Load the rosters that a shot may name. A shot at a bare number needs none."""
    names_nobody = aim.group.strip().isdigit() and aim.by is None
    return ChannelRosters() if names_nobody else await rosters_here(services, caller)


def read_shot(aim: Aim, stance: Stance, settings: Settings, system: SystemName) -> Shot:
    """Read the typed options as a shot from this `stance`. The server's settings fill in what was left out."""
    game = SYSTEMS[system]
    if aim.shortcut and game.reaches:
        raise Refusal("no-shortcut")
    group = stance.lineup.group
    own_ac = stance.shooter.member.ac if stance.shooter else None
    for option, modifier in {"bonus": aim.bonus, "magic": aim.magic, "vs_armor": aim.vs_armor}.items():
        within(modifier, option, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Shot(
        group,
        feet=0 if aim.distance is None else read_feet(aim.distance),
        bonus=attack_bonus(aim.bonus, game),
        ac=None if aim.ac is None else read_ac(aim.ac, game),
        target=None if aim.target is None else read_target(aim.target, group),
        magic=aim.magic,
        vs_armor=aim.vs_armor,
        damage=None if aim.damage is None else read_dice(aim.damage),
        smoke=aim.smoke,
        shortcut=_shortcut(aim, settings),
        fumbles=settings.fumbles if aim.fumbles is None else aim.fumbles,
        round_group=settings.round_groups,
        level=None if aim.level is None else within(aim.level, "level", 0, LARGEST_MODIFIER),
        shooter_ac=own_ac if aim.shooter_ac is None else read_ac(aim.shooter_ac, game),
        system=system,
        weapon=aim.weapon or "short_bow",
        advantage=aim.advantage,
    )


def _shortcut(aim: Aim, settings: Settings) -> Shortcut:
    """When the aimed roll is skipped: as the shooter says, or else as the server does."""
    if aim.shortcut is None:
        return settings.shortcut
    return "always" if aim.shortcut else "off"


async def shot_for_odds(services: Services, caller: Caller, aim: Aim) -> tuple[Shot, Stance]:
    """The shot that was asked for, at those who still stand. Nothing is rolled."""
    stance = stance_of(await rosters_for(services, caller, aim), aim)
    asked = read_shot(aim, stance, await services.settings_for(caller), caller.system)
    skirmish = stance.skirmish()
    require_target_standing(stance, skirmish, asked)
    now = skirmish.among_standing(asked)
    renamed = dict(zip(now.group, in_the_way(stance), strict=True))
    target = now.target
    if target and target.member in renamed:
        # With some down, the target's number differs from the roster's, and the odds need none.
        number = 0 if any(stance.lineup.roster.down) else target.number
        target = Fighter(renamed[target.member], number)
    return replace(now, group=tuple(renamed.values()), target=target), stance


def in_the_way(stance: Stance) -> Group:
    """Those of the group who stand, but for the shooter, as a card names them."""
    roster = stance.lineup.roster
    return still_standing(roster.group, out_of_the_way(roster, stance.shooter))


def require_targets(stance: Stance, skirmish: Skirmish) -> None:
    """Refuse a shot at a group in which everyone who could be aimed at is down."""
    if skirmish.over and stance.shooters.enemies:
        raise Refusal("party-beaten", text=stance.lineup.name)
    if skirmish.over:
        raise Refusal("roster-beaten", text=stance.lineup.name)


def require_target_standing(stance: Stance, skirmish: Skirmish, shot: Shot) -> None:
    """Refuse a shot at a group that is beaten, or at a fighter who is down."""
    require_targets(stance, skirmish)
    if shot.target and not skirmish.stands(shot.target):
        member = shot.target.member
        name = singular(member.name, member.count) if shot.target.number else member.name
        number = shot.target.number if member.count > 1 else 0
        raise Refusal("target-down", text=f"{name} {number or ''}")
