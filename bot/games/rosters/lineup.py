"""A group with its references followed: everyone who stands in it, and the roster that keeps each one's wounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.parsing.roster import check_size, known_by
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import SavedRoster, SeenRoster
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Roster, Wound
from rules.shooting.group import Fighter, Group, Member, turned
from rules.shooting.references import Part, Reference

DEEPEST = 5  # rosters, each within the one before
MOST_INCLUDED = 50


class Home(NamedTuple):
    """Where a member is kept: the name of a `roster`, and their `place` among its own members."""

    roster: str
    place: int


_Housed = tuple[Member, Home | None]


class Lineup(Struct, frozen=True, kw_only=True):
    """The members of a saved roster, its `root`, or of a typed group, with those of every roster that it `includes`.

    `name` is the root's, or the text. `group` never tells a private roster's hit points. A member has no entry in
    `homes` if they were only typed. `rosters` are all that a change to it must commit, by their names.
    """

    name: str
    root: str | None
    includes: tuple[str, ...]
    group: Group
    homes: dict[Member, Home]
    rosters: dict[str, SavedRoster]

    @property
    def is_saved(self) -> bool:
        """Whether it is a roster, or a list of nothing but rosters."""
        return bool(self.root or self.includes) and all(member in self.homes for member in self.group)

    @property
    def is_private(self) -> bool:
        """Whether it is a private roster, as against one that only names such."""
        return self.root is not None and self.rosters[self.root].private

    @property
    def roster(self) -> Roster:
        """The group with everyone's true health, which is for the rules and not for showing."""
        return Roster(self.group, tuple(map(self._healths, self.group)))

    @property
    def seen(self) -> SeenRoster:
        """What anyone may be shown of it."""
        health = tuple(
            untold_healths(self._healths(member)) if self._is_kept_private(member) else self._healths(member)
            for member in self.group
        )
        return SeenRoster(
            name=self.name,
            roster=Roster(self.group, health),
            includes=self.includes if self.root else (),
            private=self.is_private,
        )

    def keeper_of(self, member: Member) -> SavedRoster:
        """The roster in which a member is kept."""
        return self.rosters[self.homes[member].roster]

    def as_kept(self, member: Member) -> Member:
        """A member as their own roster has them, with their true hit points."""
        return self.keeper_of(member).roster.group[self.homes[member].place]

    def health_of(self, fighter: Fighter) -> FighterHealth:
        """A fighter's true health."""
        return self._healths(fighter.member).get(fighter.number, FighterHealth())

    def told(self, wound: Wound) -> Wound:
        """A wound as anyone may be shown it."""
        return wound.untold() if self._is_kept_private(wound.fighter.member) else wound

    def by_roster(self, wounds: Iterable[Wound]) -> dict[str, list[Wound]]:
        """The wounds that each roster is to take, with the fighters as it has them."""
        sorted_out = defaultdict(list)
        for wound in wounds:
            member = wound.fighter.member
            at_home = Fighter(self.as_kept(member), wound.fighter.number)
            sorted_out[self.homes[member].roster].append(replace(wound, fighter=at_home))
        return sorted_out

    def with_changed(self, changed: Iterable[SavedRoster]) -> "Lineup":
        """The lineup with newer values of some rosters, whose members are the same."""
        return replace(self, rosters=self.rosters | {saved.name: saved for saved in changed})

    def turned(self) -> "Lineup":
        """The lineup as its enemies see it."""
        homes = {turned(member): home for member, home in self.homes.items()}
        return replace(self, group=tuple(map(turned, self.group)), homes=homes)

    def _healths(self, member: Member) -> dict[int, FighterHealth]:
        if member not in self.homes:
            return {}
        return self.keeper_of(member).roster.health[self.homes[member].place]

    def _is_kept_private(self, member: Member) -> bool:
        return member in self.homes and self.keeper_of(member).private


def untold_healths(by_number: dict[int, FighterHealth]) -> dict[int, FighterHealth]:
    """Who of a member is hurt or down, with no figures."""
    return {number: health.untold() for number, health in by_number.items() if health.condition != "standing"}


def lineup_of_roster(saved: SavedRoster, rosters: ChannelRosters) -> Lineup:
    """Follow a roster's references among the channel's `rosters`. Refuses a circle, and one that is gone."""
    search = _Search(rosters)
    housed = list(search.members_of(saved, within=()))
    lineup = _assembled(housed, search.found, name=saved.name, root=saved.name)
    if saved.references:
        check_size(lineup.group, saved.name)
    return lineup


def lineup_of_parts(parts: Iterable[Part], rosters: ChannelRosters, text: str) -> Lineup:
    """Follow the references of a group that was typed as this `text`."""
    search = _Search(rosters)
    housed: list[_Housed] = []
    for part in parts:
        housed += search.referred_to(part, within=()) if isinstance(part, Reference) else [(part, None)]
    housed = _without_fallen_namesakes(housed, search.found)
    lineup = _assembled(housed, search.found, name=text, root=None)
    check_size(lineup.group, text)
    return lineup


class _Search:
    """Follows references, each roster at most once. `found` has the rosters that it has reached."""

    def __init__(self, rosters: ChannelRosters) -> None:
        self._rosters = rosters
        self.found: dict[str, SavedRoster] = {}

    def members_of(self, saved: SavedRoster, *, within: tuple[str, ...]) -> Iterator[_Housed]:
        """Everyone in a roster, which was reached through those that it is `within`."""
        path = (*within, saved.name)
        if saved.name in within:
            raise Refusal("roster-circle", names=" → ".join(path))
        if saved.name in self.found:
            raise Refusal("roster-named-twice", text=saved.name)
        if len(path) > DEEPEST or len(self.found) > MOST_INCLUDED:
            raise Refusal("roster-too-deep", text=path[0], depth=DEEPEST, limit=MOST_INCLUDED)
        self.found[saved.name] = saved
        place = 0
        for part in saved.parts:
            if isinstance(part, Reference):
                yield from self.referred_to(part, within=path)
            else:
                yield part.untold() if saved.private else part, Home(saved.name, place)
                place += 1

    def referred_to(self, reference: Reference, *, within: tuple[str, ...]) -> Iterator[_Housed]:
        """Everyone in the roster that a reference names, as it describes them."""
        saved = self._rosters.named(reference.name)
        if saved is None:
            raise Refusal("roster-part-gone", text=reference.name, name=within[-1] if within else "")
        for member, home in self.members_of(saved, within=within):
            yield reference.describe(member), home


def _without_fallen_namesakes(housed: list[_Housed], found: dict[str, SavedRoster]) -> list[_Housed]:
    """Leave out a member who is wholly down and has a namesake, so that `raiders, ogre ac5` can bring a new ogre."""

    def is_down(member: Member, home: Home | None) -> bool:
        healths = found[home.roster].roster.health[home.place].values() if home else ()
        return sum(health.down for health in healths) == member.count

    bearers = Counter(known_by(member) for member, _ in housed)
    return [
        (member, home)
        for member, home in housed
        if bearers[known_by(member)] == 1 or not is_down(member, home)
    ]


def _assembled(
    housed: list[_Housed], found: dict[str, SavedRoster], *, name: str, root: str | None
) -> Lineup:
    """Make a lineup of these members. Refuses two who could not be told apart."""
    first_met = {}
    for member, home in housed:
        kept_in = home and home.roster
        if known_by(member) not in first_met:
            first_met[known_by(member)] = kept_in
            continue
        first_in = first_met[known_by(member)]
        if not member.name:
            raise Refusal("roster-nameless-twice", text=name)
        if kept_in is None or first_in is None:
            raise Refusal("roster-twice", text=member.name)
        # Names within one roster are not compared, since an old one may hold `O'Dell` and `O’Dell`.
        if first_in != kept_in:
            raise Refusal("roster-namesakes", text=member.name, one=first_in, other=kept_in)
    return Lineup(
        name=name,
        root=root,
        includes=tuple(included for included in found if included != root),
        group=tuple(member for member, _ in housed),
        homes={member: home for member, home in housed if home},
        rosters=found,
    )
