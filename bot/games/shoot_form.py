"""What the Shoot and They shoot forms begin with: the group, the roster's range, and the caller's last figures."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.finding import find_saved_lineup, rosters_here, saved_lineup
from bot.games.rosters.lineup import Lineup, lineup_of_roster
from bot.games.rosters.sides import ROSTERS_SEARCHED, Stance, stance_of
from bot.games.services import Services
from bot.games.shooting import MOST_SHOTS
from bot.parsing.roster import find_fighter, write_fighter
from bot.store.channel_rosters import ChannelRosters
from bot.store.formats import SHOTS
from bot.store.records import Aim
from bot.wording import words
from bot.wording.dice import write_dice
from rules.names import name_key
from rules.refusal import Refusal
from rules.shooting.group import Attack, Fighter, allies, enemies, is_allies_alone

# The fields of an `Aim` that are remembered for a shooter from one shot to the next.
OWN_FIGURES = ("target", "bonus", "distance", "damage", "magic", "level", "shooter_ac", "by", "weapon")
_SHOTS_LOOKED_AT = 100
_THE_ENEMIES = "enemies"


async def usual_shot(
    services: Services, caller: Caller, name: str, *, by_enemies: bool
) -> tuple[Aim, Stance]:
    """The shot that the form of this roster offers the caller: at its enemies, or else `by_enemies` of it."""
    rosters = await rosters_here(services, caller)
    lineup = saved_lineup(rosters, name)
    if is_allies_alone(lineup.group):
        by_enemies = True
        lineup = _attackers_of(lineup, rosters) or lineup
    origin = caller.origin
    records = await services.store.journal.latest_shots(origin.channel_id, origin.user_id, _SHOTS_LOOKED_AT)
    last = await asyncio.to_thread(_latest_figures, records, by_enemies=by_enemies)

    aim, stance = _their_shot(lineup, last, rosters) if by_enemies else _our_shot(lineup, last, rosters)
    distance = next(_known_ranges(lineup, stance), last.distance)
    return replace(aim, distance=distance, target=last.target if last.group == aim.group else None), stance


def _known_ranges(lineup: Lineup, stance: Stance) -> Iterator[str]:
    """The ranges that the rosters of a shot remember. The enemies' come first, since both sides' shots set those."""
    of_enemies = map(lineup.keeper_of, enemies(lineup.group))
    for saved in (*of_enemies, *lineup.rosters.values(), *stance.lineup.rosters.values()):
        if saved.last_shot.distance is not None:
            yield saved.last_shot.distance


def _our_shot(lineup: Lineup, last: Aim, rosters: ChannelRosters) -> tuple[Aim, Stance]:
    """One shot at a roster's enemies, by the ally whom the caller last shot for. Refuses if that one is down."""
    aim = replace(last, group=lineup.name, target=None, shots=1)
    try:
        stance = stance_of(rosters, aim)
        if not stance.shooters.enemies:
            return aim, stance
    except Refusal as refusal:
        if refusal.reason == "by-down":
            raise Refusal("own-shooter-down", text=aim.by or "") from None
    return replace(aim, by=None), Stance(lineup)


def _their_shot(lineup: Lineup, last: Aim, rosters: ChannelRosters) -> tuple[Aim, Stance]:
    """A volley by a roster's enemies, a shot for each who stands: at its allies or, if it has none, at the party.

    It has the attack that they share, unless the caller has given figures for them.
    """
    roster = lineup.seen.roster
    able = [
        fighter for fighter, health in roster.fighters() if fighter.member.side == "enemy" and not health.down
    ]
    if enemies(roster.group) and not able:
        raise Refusal("roster-beaten", text=lineup.name)
    aim = replace(last, group=lineup.name, by=_THE_ENEMIES, shots=min(len(able), MOST_SHOTS) or last.shots)
    if not allies(roster.group):
        aim = replace(aim, group=_opponents_of(lineup, rosters).name, by=lineup.name)
    elif len(able) == 1:  # so that their stray cannot hit themself
        aim = replace(aim, by=write_fighter(able[0], words("en")))
    if not _has_given_figures(last, lineup):
        attack = _shared_attack(able)
        damage = attack.damage and write_dice(attack.damage, words("en"))
        aim = replace(aim, bonus=attack.bonus or 0, damage=damage)
    return aim, stance_of(rosters, aim)


def _shared_attack(fighters: list[Fighter]) -> Attack:
    """The attack that they all have; or else one with no figures."""
    match list({fighter.member.attack for fighter in fighters}):
        case [Attack() as attack]:
            return attack
    return Attack()


def _has_given_figures(last: Aim, lineup: Lineup) -> bool:
    """Whether the caller's last volley had figures, was by these enemies, and came after they got their attack."""
    if any(lineup.keeper_of(member).last_shot.rearmed for member in enemies(lineup.group)):
        return False
    named = {name_key(name.strip()) for name in f"{last.group},{last.by}".split(",")}
    with suppress(Refusal):  # the shooter's number may be gone
        keepers = {name_key(lineup.keeper_of(member).name) for member in enemies(lineup.group)}
        is_theirs = named & {*keepers, name_key(lineup.name)} or find_fighter(last.by or "", lineup.group)
        return bool(is_theirs and (last.bonus or last.damage))
    return False


def _attackers_of(party: Lineup, rosters: ChannelRosters) -> Lineup | None:
    """The latest roster of enemies alone whose last shot was at this party, if both still have anyone standing."""
    if not party.roster.standing:
        return None
    for saved in rosters.latest(ROSTERS_SEARCHED):
        if saved.last_shot.at == party.name:
            with suppress(Refusal):  # its references may lead nowhere
                attackers = lineup_of_roster(saved, rosters)
                if attackers.roster.standing and not allies(attackers.group):
                    return attackers
    return None


def _opponents_of(lineup: Lineup, rosters: ChannelRosters) -> Lineup:
    """Whom a roster of enemies shoots at: the group that it last did, or else the latest roster of allies alone."""
    fallen = []
    for opponents in _possible_opponents(lineup, rosters):
        if opponents.roster.standing:
            return opponents
        fallen.append(opponents.name)
    raise Refusal("party-beaten", text=fallen[0]) if fallen else Refusal("no-party", text=lineup.name)


def _possible_opponents(lineup: Lineup, rosters: ChannelRosters) -> Iterator[Lineup]:
    """The likeliest first. Any whose references lead nowhere is passed over."""
    last_shot_at = next((saved.last_shot.at for saved in lineup.rosters.values() if saved.last_shot.at), "")
    with suppress(Refusal):
        if last_shot_at and (opponents := find_saved_lineup(rosters, last_shot_at)):
            yield opponents
    for saved in rosters.latest(ROSTERS_SEARCHED):
        with suppress(Refusal):
            if is_allies_alone((opponents := lineup_of_roster(saved, rosters)).group):
                yield opponents


def _latest_figures(newest_first: list[bytes], *, by_enemies: bool) -> Aim:
    """Gather each of `OWN_FIGURES` from the newest logged shot of one side that gave it, with the last group."""
    known: dict[str, Any] = {}
    for shots in map(SHOTS.unpack, newest_first):
        given = OWN_FIGURES if shots.given is UNSET else shots.given
        is_aimed = shots.results[0].course != "loosed"
        if not (shots.asked and given and is_aimed and shots.shooters.enemies == by_enemies):
            continue
        known.setdefault("group", shots.change.name if shots.change else "")
        known.setdefault("shots", shots.asked.shots)
        for name in given:
            known.setdefault(name, getattr(shots.asked, name))
        if all(name in known for name in OWN_FIGURES):
            break
    return replace(Aim(group=""), **known)
