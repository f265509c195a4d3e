"""Who shoots, and so who in the group is a target and who a friend."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.games.rosters.finding import find_saved_lineup, read_lineup
from bot.games.rosters.lineup import Home, Lineup, lineup_of_roster
from bot.parsing.roster import KnownNames, find_fighter, read_parts, read_side
from bot.parsing.text import tidy
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import Aim, Shooters
from rules.refusal import Refusal
from rules.shooting.casualties import Skirmish
from rules.shooting.group import Fighter, Group, Member, allies, enemies, is_allies_alone
from rules.shooting.references import Reference

ROSTERS_SEARCHED = 20  # the latest, for a shooter or a target who is not in the group


class Stance(Struct, frozen=True):
    """A group as those who shoot at it see it: in its `lineup`, the enemies are the ones whom they aim at.

    `shooter` is the one fighter who shoots, if only one can be meant. `apart` is the shooters' own lineup, if they
    stand outside the group.
    """

    lineup: Lineup
    shooters: Shooters = Shooters()
    shooter: Fighter | None = None
    apart: Lineup | None = None

    def skirmish(self, *, blind: bool = False) -> Skirmish:
        """Put the group under fire. If it is `blind`, no private fighter drops, as that would hint at figures."""
        roster = self.lineup.seen.roster if blind else self.lineup.roster
        if self.shooter is None:
            return Skirmish(roster)
        health = self.lineup.health_of(self.shooter)
        return Skirmish(roster, (self.shooter, health.untold() if blind else health))


class _Named(NamedTuple):
    """What `by` names: some `members` of a lineup, which may be just one `fighter` or one set."""

    lineup: Lineup
    members: Group
    fighter: Fighter | None = None


def stance_of(rosters: ChannelRosters, aim: Aim) -> Stance:
    """Read the group of an aimed shot, and who shoots at it."""
    lineup = read_lineup(rosters, aim.group)
    if aim.by is None:
        if _is_shot_at_as_a_group(lineup, aim, rosters):
            return Stance(lineup.turned(), Shooters(enemies=True))
        return Stance(lineup)
    if read_side(aim.by) == "enemy" and tidy(aim.group).isdigit():  # a bare number is whoever is shot at
        return Stance(lineup, Shooters(enemies=True))
    stance = _stance_by(aim.by, lineup, rosters)
    group = stance.lineup.group
    if allies(group) and not enemies(group) and aim.ac is None:
        raise Refusal("by-no-target", text=aim.by)
    return stance


def _is_shot_at_as_a_group(lineup: Lineup, aim: Aim, rosters: ChannelRosters) -> bool:
    """Whether these are saved allies with no enemy among them, and nothing says that they are only in the way."""
    if not (lineup.is_saved and is_allies_alone(lineup.group)):
        return False
    if aim.target is not None:
        return True
    typed_as_allies = lineup.root is None and any(
        isinstance(part, Reference) and part.side
        for part in read_parts(aim.group, KnownNames(rosters.names), rosters.system)
    )
    return aim.ac is None and not typed_as_allies


def _stance_by(by: str, lineup: Lineup, rosters: ChannelRosters) -> Stance:
    """The group as it is seen by a side, a fighter, a set of fighters or a roster."""
    side = read_side(by)
    if side and (any(member.side == side for member in lineup.group) or not rosters.named(tidy(by))):
        return Stance(lineup.turned(), Shooters(enemies=True)) if side == "enemy" else Stance(lineup)

    named = _named_by(by, lineup, rosters)
    sides = {member.on_our_side for member in named.members}
    if len(sides) != 1:
        raise Refusal("by-both-sides", text=by)
    able = _able(named)
    if not able:
        raise Refusal("by-down", text=by)
    are_enemies = sides == {False}
    apart = None if named.lineup is lineup else named.lineup
    # Enemies who stand apart from a group that has no allies are shooting at all of it.
    if are_enemies and (apart is None or allies(lineup.group)):
        lineup = lineup.turned()
    shooters = Shooters(are_enemies, named.fighter, roster=apart.name if apart else "")
    if len(able) > 1:
        return Stance(lineup, shooters, apart=apart)

    member = able[0].member
    shooter = Fighter(replace(member, side="ally"), able[0].number)
    if apart:  # a fumble may wound them, so their roster is committed with the group's
        lineup = replace(lineup, homes=lineup.homes | {shooter.member: apart.homes[member]})
        lineup = lineup.with_changed([apart.keeper_of(member)])
    return Stance(lineup, shooters, shooter, apart)


def _named_by(by: str, lineup: Lineup, rosters: ChannelRosters) -> _Named:
    """Look for the shooters in the group; then among the names of rosters; then within the other rosters."""
    if fighter := find_fighter(by, lineup.group):
        return _Named(lineup, (fighter.member,), fighter)
    if theirs := find_saved_lineup(rosters, by):
        homes = set(theirs.homes.values())
        in_the_group = tuple(member for member, home in lineup.homes.items() if home in homes)
        return _Named(lineup, in_the_group) if in_the_group else _Named(theirs, theirs.group)
    for saved in rosters.latest(ROSTERS_SEARCHED):
        if saved.name not in lineup.rosters and (fighter := find_fighter(by, saved.roster.group)):
            theirs = lineup_of_roster(saved, rosters)
            member = _member_at(Home(saved.name, saved.roster.group.index(fighter.member)), theirs)
            return _Named(theirs, (member,), Fighter(member, fighter.number))
    raise Refusal("by-unknown", text=by)


def _member_at(home: Home, lineup: Lineup) -> Member:
    return next(member for member, kept_at in lineup.homes.items() if kept_at == home)


def _able(named: _Named) -> list[Fighter]:
    """Those of the named who stand."""
    if named.fighter and named.fighter.number:
        return [] if named.lineup.health_of(named.fighter).down else [named.fighter]
    members = set(named.members)
    fighters = named.lineup.roster.fighters()
    return [fighter for fighter, health in fighters if fighter.member in members and not health.down]
