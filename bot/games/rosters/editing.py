"""Reading the members that a roster is to have, and telling what an edit did to it."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from bot.games.rosters.changing import record_of
from bot.games.rosters.finding import check_described, saved_roster, with_new_fighters
from bot.games.rosters.lineup import Lineup, lineup_of_roster
from bot.games.rosters.privacy import Rights
from bot.games.rosters.renaming import altered, identities
from bot.parsing.roster import KnownNames, check_size, known_by, read_parts
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import Deed, RosterChange, SavedRoster
from rules.dice import Dice
from rules.refusal import Refusal
from rules.shooting.group import Group, Member
from rules.shooting.mustering import felled_by_edit, thinnings
from rules.shooting.references import Part, Reference, members_among


class Members:
    """The members that were typed for a roster: its own `group`, and its `references` by their places.

    They `must_be_private` if they were copied, with their hit points, from a private roster.
    """

    def __init__(self, parts: Iterable[Part], *, must_be_private: bool = False) -> None:
        self.parts = tuple(parts)
        self.group: Group = members_among(self.parts)
        self.references = {
            place: part for place, part in enumerate(self.parts) if isinstance(part, Reference)
        }
        self.must_be_private = must_be_private


def read_members(
    text: str, rosters: ChannelRosters, rights: Rights, saved: SavedRoster, dice: Dice | None = None
) -> Members:
    """Read the members of a roster that is `saved` already, or is new and still empty.

    Its own name stands for its present entries. Another roster is a reference or, if it stands alone, a copy.
    The `dice` roll a count such as `1d6 wolves`.
    """
    # A roster that it names is still meant by that name when it is gone, and is refused as such.
    referred_to = [reference.name for reference in saved.references.values()]
    known = KnownNames([*rosters.names, *referred_to], rosters.removed_names, edited=saved.roster.group)
    parts = read_parts(text, known, rosters.system, dice)
    check_described(parts, rosters)
    match parts:
        case [Reference() as lone] if lone.name not in (saved.name, *referred_to):
            return _copy_of(lone, rosters, rights)
    spelt_out = [
        Members(with_new_fighters(_with_own_entries(part, saved), rosters, only_standing=False))
        for part in parts
    ]
    _check_nobody_is_twice([entry.group for entry in spelt_out])
    members = Members(part for entry in spelt_out for part in entry.parts)
    check_size(members.group, text)
    return members


def _check_nobody_is_twice(entries: Iterable[Group]) -> None:
    """Refuse a name that two of the typed entries stand for, as in `party, Ivan` when Ivan is in the party.

    Names within one entry are not compared, since an old roster may hold `O'Dell` and `O’Dell`.
    """
    earlier: set[Hashable] = set()
    for group in entries:
        for member in group:
            if member.name and known_by(member) in earlier:
                raise Refusal("roster-twice", text=member.name)
        earlier.update(map(known_by, group))


def _copy_of(reference: Reference, rosters: ChannelRosters, rights: Rights) -> Members:
    """New fighters like those of the roster that a reference names."""
    model = lineup_of_roster(saved_roster(rosters, reference.name), rosters)
    tells_hp = not reference.hp
    keepers = [model.keeper_of(member) for member in model.group if tells_hp]
    rights.require(keepers)
    group = [
        replace(member, hp=model.as_kept(member).hp, own_hp=model.as_kept(member).own_hp)
        for member in model.group
    ]
    return Members(
        group if reference.is_bare else map(reference.describe, group),
        must_be_private=any(keeper.private for keeper in keepers),
    )


def _with_own_entries(part: Part, saved: SavedRoster) -> list[Part]:
    """The part or, if it is the roster's own name, its entries: `melee` may be edited to `melee, 2 wolves`."""
    if not (isinstance(part, Reference) and part.name == saved.name):
        return [part]
    return [
        part.describe(own) if isinstance(own, Member) else part.describe_reference(own) for own in saved.parts
    ]


def record_of_edit(before: SavedRoster, lineup: Lineup, deed: Deed) -> RosterChange:
    """The log's record of an edit, or of its undoing, that has turned a roster into the root of the `lineup`."""
    after = lineup.rosters[before.name]

    def told(member: Member) -> Member:
        return member.untold() if before.private else member

    named_before = [reference.name for reference in before.references.values()]
    named_after = [reference.name for reference in after.references.values()]
    record = replace(
        record_of(lineup, deed, whole=True),
        altered=tuple(
            (old and told(old), new and told(new))
            for old, new in altered(before.roster.group, after.roster.group)
        ),
        joined=tuple(name for name in named_after if name not in named_before),
        parted=tuple(name for name in named_before if name not in named_after),
    )
    if deed == "undone":
        return record
    identity = identities(before.roster.group, after.roster.group)
    thinned = thinnings(before.roster, after.roster, identity)
    felled = felled_by_edit(before.roster, after.roster, identity)
    return replace(
        record,
        thinned=tuple(replace(thinning, member=told(thinning.member)) for thinning in thinned),
        wounds=tuple(wound.untold() if before.private else wound for wound in felled),
    )
