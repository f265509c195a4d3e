"""What is done to a roster by hand: damage, healing, and standing everyone up."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.changing import Change, change_rosters, record_of, wounded
from bot.games.rosters.finding import saved_lineup
from bot.games.rosters.lineup import Lineup
from bot.games.rosters.privacy import rights_of
from bot.games.services import Services
from bot.parsing.dice import read_dice
from bot.parsing.roster import find_fighter
from bot.parsing.text import listed
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import Deed, RosterChange
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Wound
from rules.shooting.group import Fighter, Group

_MOST_AT_ONCE = 25
# `orc 4`, `orc #4`, `orc 3-8`, or a bare `4`.
_NUMBERED = re.compile(r"(?P<name>[^0-9]*?) ?[#№]? ?(?P<number>[0-9]{1,9})(?: ?[-–—] ?(?P<last>[0-9]{1,9}))?")


async def hit(
    services: Services,
    caller: Caller,
    name: str,
    who: str,
    *,
    damage: str | None = None,
    heal: str | None = None,
    down: bool | None = None,
) -> Change[RosterChange]:
    """Damage, heal, fell or raise the fighters whom `who` lists. Dice are rolled once for them all.

    Exactly one of `damage`, `heal` and `down` must be given.
    """
    each_named = list(islice(_each_named(who), _MOST_AT_ONCE + 1))
    options_given = sum(option is not None for option in (damage, heal, down))
    if options_given != 1 or not 0 < len(each_named) <= _MOST_AT_ONCE:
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

    rights = await rights_of(services, caller)

    def change(rosters: ChannelRosters) -> Change[RosterChange]:
        lineup = saved_lineup(rosters, name)
        named = {_read_fighter(typed, lineup.group): typed for typed in each_named}
        if heal is not None or down is False:
            rights.require(lineup.keeper_of(fighter.member) for fighter in named)
        wounds = []
        for fighter, typed in named.items():
            health = lineup.health_of(fighter)
            wounds.append(Wound(fighter, before=health, after=health_after(health, typed)))
        dealt = _deal(lineup, wounds, caller, deed=deed, if_none=Refusal("hit-no-change", text=who))
        return replace(dealt, record=replace(dealt.record, roll=roll))

    return await change_rosters(services, caller, change)


async def reset(services: Services, caller: Caller, name: str) -> Change[RosterChange]:
    """Stand everyone up again, with the hit points that they began with. So are those of the rosters that it names."""
    rights = await rights_of(services, caller)

    def change(rosters: ChannelRosters) -> Change[RosterChange]:
        lineup = saved_lineup(rosters, name)
        rights.require(lineup.rosters.values())
        wounds = [Wound(fighter, health, health.restored()) for fighter, health in lineup.roster.fighters()]
        return _deal(lineup, wounds, caller, deed="reset", if_none=Refusal("roster-unhurt", text=lineup.name))

    return await change_rosters(services, caller, change)


def _deal(
    lineup: Lineup, wounds: list[Wound], caller: Caller, *, deed: Deed, if_none: Refusal
) -> Change[RosterChange]:
    """Deal those of the wounds that change anything. Raises `if_none` if none does."""
    real = [wound for wound in wounds if wound.before != wound.after]
    if not real:
        raise if_none
    after = wounded(lineup, real, caller)
    return Change(after, record_of(after, deed, real))


def _each_named(who: str) -> Iterator[str]:
    """Split a list of fighters. A bare number takes the name before it: `orc 4, 6-7` gives orcs 4, 6 and 7."""
    name = ""
    for text in listed(who):
        numbered = _NUMBERED.fullmatch(text)
        name = (numbered["name"] or name) if numbered else ""
        if numbered is None or (numbered["name"] and not numbered["last"]):
            yield text
            continue
        first, last = sorted(map(int, (numbered["number"], numbered["last"] or numbered["number"])))
        yield from (f"{name} {number}".strip() for number in range(first, last + 1))


def _read_fighter(text: str, group: Group) -> Fighter:
    """Find one fighter of either side. Refuses the name of several."""
    fighter = find_fighter(text, group)
    if fighter is None:
        names = ", ".join(member.name for member in group if member.name)
        raise Refusal("fighter-unknown", text=text, names=names or "1, 2, 3…")
    if not fighter.number:
        raise Refusal("fighter-which", text=text, count=fighter.member.count)
    return fighter
