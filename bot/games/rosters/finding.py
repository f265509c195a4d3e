"""From what was typed to a lineup: the name of a roster, a list of rosters, or any group."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.lineup import Lineup, lineup_of_parts, lineup_of_roster
from bot.games.services import Services
from bot.parsing.roster import KnownNames, read_group, read_parts
from bot.parsing.text import read_name, tidy
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import SavedRoster
from bot.wording.singular import singular
from rules.refusal import Refusal
from rules.shooting.casualties import standing
from rules.shooting.group import Group
from rules.shooting.references import Part, Reference
from rules.systems import SYSTEMS, SystemName

LONGEST_LIST = 70  # of rosters, such as `orcs, party`, that fits in a button's id


async def rosters_here(services: Services, caller: Caller) -> ChannelRosters:
    """Load the rosters of the caller's channel."""
    system = SYSTEMS[await services.system_for(caller)]
    return await services.store.rosters.of(caller.origin.channel_id, system)


def saved_roster(rosters: ChannelRosters, name: str) -> SavedRoster:
    """The roster of that name. Refuses an unknown name, and lists those that there are."""
    if saved := rosters.named(read_name(name)):
        return saved
    raise _unknown(rosters, name)


def saved_lineup(rosters: ChannelRosters, name: str) -> Lineup:
    """The lineup of a roster, or of a list of rosters such as `orcs, party`. Refuses any other text."""
    if lineup := find_saved_lineup(rosters, read_name(name, LONGEST_LIST)):
        return lineup
    raise _unknown(rosters, name)


def find_saved_lineup(rosters: ChannelRosters, text: str) -> Lineup | None:
    """As `saved_lineup`, but None for any other text."""
    typed = tidy(text)
    if saved := rosters.named(typed):
        return lineup_of_roster(saved, rosters)
    if len(typed) > LONGEST_LIST:
        return None
    try:
        parts = read_parts(typed, KnownNames(rosters.names), rosters.system)
    except Refusal:
        return None
    only_rosters = parts and all(isinstance(part, Reference) and not part.hp for part in parts)
    return lineup_of_parts(parts, rosters, typed) if only_rosters else None


def read_lineup(rosters: ChannelRosters, text: str) -> Lineup:
    """Read any group. A roster that is given other hit points in it stands for new fighters, as many as now stand."""
    if saved := rosters.named(tidy(text)):
        return lineup_of_roster(saved, rosters)
    if not (rosters.names or rosters.removed_names):
        return lineup_of_parts(_read_without_rosters(text, rosters.system.name), rosters, tidy(text))
    parts = read_parts(text, KnownNames(rosters.names, rosters.removed_names), rosters.system)
    check_described(parts, rosters)
    return lineup_of_parts(with_new_fighters(parts, rosters, only_standing=True), rosters, tidy(text))


@lru_cache(maxsize=64)  # Shoot again, and each suggestion, reads the same text once more
def _read_without_rosters(text: str, system: SystemName) -> Group:
    return read_group(text, SYSTEMS[system])


def check_described(parts: Iterable[Part], rosters: ChannelRosters) -> None:
    """Refuse a reference such as `melee ac4`, which would change both the enemies and the allies of a roster."""
    for part in parts:
        if isinstance(part, Reference) and not part.is_bare and (saved := rosters.named(part.name)):
            sides = {member.side for member in lineup_of_roster(saved, rosters).group}
            if len(sides) > 1:
                raise Refusal("roster-both-sides", name=saved.name)


def with_new_fighters(
    parts: Iterable[Part], rosters: ChannelRosters, *, only_standing: bool
) -> Iterator[Part]:
    """The parts, with each reference such as `orcs hp 8` spelt out: fighters with other hit points are not the same."""
    for part in parts:
        if not (isinstance(part, Reference) and part.hp):
            yield part
            continue
        model = lineup_of_roster(saved_roster(rosters, part.name), rosters)
        members = still_standing(model.group, model.roster.down) if only_standing else model.group
        yield from map(part.describe, members)


def still_standing(group: Group, down: tuple[tuple[int, ...], ...]) -> Group:
    """Those who stand. A member with losses is named in the singular, which suits any count: `orc ×7`."""
    return tuple(
        replace(left, name=singular(member.name, member.count), plural=False)
        if member.plural and left != member
        else left
        for member, left in standing(group, down).items()
    )


def _unknown(rosters: ChannelRosters, name: str) -> Refusal:
    return Refusal("roster-unknown", text=name, names=tuple(rosters.names))
