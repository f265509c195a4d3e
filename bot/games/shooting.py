"""Taking shots, volleys and stray checks, and logging them."""

from functools import partial

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from bot.games.aiming import in_the_way, read_shot, require_target_standing, rosters_for
from bot.games.caller import Caller
from bot.games.revealing import visible_entry
from bot.games.rosters.aftermath import buttons_after, remembering
from bot.games.rosters.changing import Change, change_rosters, record_of, wounded
from bot.games.rosters.finding import read_lineup, rosters_here, saved_roster
from bot.games.rosters.sides import Stance, stance_of
from bot.games.services import Services
from bot.parsing.text import read_d20, within
from bot.store.channel_rosters import ChannelRosters
from bot.store.formats import SHOTS
from bot.store.records import Aim, RosterChange, Shots
from bot.store.settings import Settings
from rules.dice import Dice, throws_in
from rules.refusal import Refusal
from rules.shooting.casualties import Wound
from rules.shooting.shot import Shot, ShotResult, loose, resolve
from rules.shooting.volley import volley

MOST_SHOTS = 1000
MOST_DICE_IN_A_VOLLEY = 20_000


class _Method(Struct, frozen=True, kw_only=True):
    """How a shot is resolved: whole or as the stray check alone, and with which d20s from the table."""

    stray_only: bool = False
    roll: int | None = None
    stray_roll: int | None = None

    def resolve(self, shot: Shot, dice: Dice) -> ShotResult:
        if self.stray_only:
            return loose(shot, dice, roll=self.roll)
        return resolve(shot, dice, roll=self.roll, stray_roll=self.stray_roll)

    def spare_die(self, result: ShotResult) -> int | None:
        """The d20 from the table that the shot had no use for, if any."""
        if result.course == "shortcut":  # it needs one d20, and prefers the stray's
            return self.roll if self.stray_roll else None
        strayed = result.check is not None and result.course != "on_target"
        return None if strayed else self.stray_roll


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
    """Take one shot or a volley, and log it. `roll` and `stray_roll` are d20s from the table.

    Of `shoot_form.OWN_FIGURES`, those `given` are remembered for the shooter; by default, all.
    """
    method = _Method(roll=read_d20(roll, "roll"), stray_roll=read_d20(stray_roll, "stray_roll"))
    count = within(aim.shots, "shots", 1, MOST_SHOTS)
    if count > 1 and (method.roll or method.stray_roll):
        raise Refusal("volley-by-hand")
    return await _shoot(services, caller, aim, method, secret=secret, given=given)


async def check_stray(
    services: Services, caller: Caller, aim: Aim, *, secret: bool, roll: int | None = None
) -> Shots:
    """Make the stray check alone, and log it."""
    method = _Method(stray_only=True, roll=read_d20(roll, "roll"))
    return await _shoot(services, caller, aim, method, secret=secret, given=())


async def shoot_again(services: Services, caller: Caller, entry_id: int, *, secret: bool) -> Shots:
    """Repeat a logged shot with new dice, in the caller's name, on the roster and the settings as they are now.

    It keeps its system, since that is how its figures were meant.
    """
    entry = await visible_entry(services, caller, entry_id)
    before = SHOTS.unpack(entry.record)
    method = _Method(stray_only=before.results[0].course == "loosed")
    if before.asked:
        settings = await services.settings_for(caller)
        caller = replace(caller, settings=replace(settings, system=before.shot.system, channel_systems={}))
        if before.change:
            _require_still_saved(before.change, await rosters_here(services, caller))
        return await _shoot(services, caller, before.asked, method, secret=secret, given=())
    # The first release kept the shot, and not what was typed.
    shot = _under_settings(before.shot, await services.settings_for(caller))
    shots = _shoot_group(shot, method, services.dice, count=len(before.results))
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


def _require_still_saved(change: RosterChange, rosters: ChannelRosters) -> None:
    """Refuse to repeat a shot at a roster that is gone, whose name might now be read as a fighter's."""
    for name in change.includes if change.typed else [change.name]:
        saved_roster(rosters, name)


def _under_settings(shot: Shot, settings: Settings) -> Shot:
    """A stored shot under today's settings. A shortcut that the shooter may have chosen is kept."""
    shortcut = shot.shortcut if shot.shortcut in ("always", "off") else settings.shortcut
    return replace(shot, shortcut=shortcut, fumbles=settings.fumbles, round_group=settings.round_groups)


async def _shoot(
    services: Services,
    caller: Caller,
    aim: Aim,
    method: _Method,
    *,
    secret: bool,
    given: tuple[str, ...] | UnsetType,
) -> Shots:
    """Shoot at a group, and log it. The rosters that it names take the damage, unless the shot is secret."""
    settings = await services.settings_for(caller)

    def stance_among(rosters: ChannelRosters) -> Stance:
        return Stance(read_lineup(rosters, aim.group)) if method.stray_only else stance_of(rosters, aim)

    def shoot(stance: Stance) -> Change[Shots]:
        shot = read_shot(aim, stance, settings, caller.system)
        if stance.lineup.rosters or stance.shooter:
            shots, wounds = _shoot_lineup(shot, stance, method, services.dice, count=aim.shots, secret=secret)
        else:
            shots, wounds = _shoot_group(shot, method, services.dice, count=aim.shots), ()
        shots = replace(shots, asked=aim, given=given, shooters=stance.shooters)
        if not stance.lineup.rosters:
            return Change(stance.lineup, shots)
        gave_range = given is UNSET or "distance" in given
        after = wounded(remembering(stance, (aim.distance or "") if gave_range else None), wounds, caller)
        change = record_of(after, "spared" if secret else "shot", wounds)
        return Change(after, replace(shots, change=change, buttons=buttons_after(stance, wounds)))

    stance = stance_among(await rosters_for(services, caller, aim))
    if stance.lineup.rosters and not secret:  # it is logged with the rosters' change
        return (await change_rosters(services, caller, lambda rosters: shoot(stance_among(rosters)))).record
    shots = shoot(stance).record
    await services.store.journal.add(caller.origin, "shot", SHOTS.pack(shots), secret=secret)
    return shots


def _shoot_lineup(
    shot: Shot, stance: Stance, method: _Method, dice: Dice, *, count: int, secret: bool
) -> tuple[Shots, tuple[Wound, ...]]:
    """Take up to `count` shots at a group that takes casualties. Gives the wounds too, of which a secret has none."""
    _require_few_dice(shot, count)
    shot.check()
    skirmish = stance.skirmish(blind=secret)
    # The card tells of the shot as it began: at those who then stood, with the AC that then applied.
    opening = replace(shot, group=in_the_way(stance))
    if not method.stray_only:
        require_target_standing(stance, skirmish, shot)
        opening = replace(opening, ac=skirmish.among_standing(shot).ac)
    results = []
    for _ in range(count):
        results.append(skirmish.take(shot, partial(method.resolve, dice=dice)))
        if skirmish.over:
            break
    shots = Shots(opening, results=tuple(results), spare_die=method.spare_die(results[0]))
    return shots, () if secret else skirmish.wounds


def _shoot_group(shot: Shot, method: _Method, dice: Dice, *, count: int) -> Shots:
    """Take `count` shots at a group that takes no casualties."""
    _require_few_dice(shot, count)
    shot.check()
    results = (method.resolve(shot, dice),) if count == 1 else volley(shot, count, dice)
    return Shots(shot, results=results, spare_die=method.spare_die(results[0]))


def _require_few_dice(shot: Shot, count: int) -> None:
    """Refuse a volley of `count` shots whose damage would take too many dice."""
    damage_dice = throws_in(shot.damage) if shot.damage else 0
    if count * damage_dice > MOST_DICE_IN_A_VOLLEY:
        raise Refusal("volley-dice", limit=MOST_DICE_IN_A_VOLLEY, shots=MOST_DICE_IN_A_VOLLEY // damage_dice)
