"""Entries that name a saved roster, or nearly do."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from msgspec.structs import replace

from bot.parsing.roster.entries import Entry
from bot.parsing.roster.member import read_member
from bot.parsing.roster.nouns import looks_counted, same_noun
from rules.names import bearers_of, name_key
from rules.refusal import Refusal
from rules.shooting.group import Group

# How alike two names must be, from 0 to 1, for one to pass for a slip in typing the other.
_NEAR = 0.8


class SavedRosters:
    """A channel's rosters, and the names of those lately removed. `name in saved` asks after the former."""

    def __init__(self, rosters: Mapping[str, Group], removed: Collection[str]) -> None:
        self._rosters = rosters
        self._names_by_key = {name_key(name): name for name in rosters}
        self._removed_keys = {name_key(name) for name in removed}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._names_by_key

    def __getitem__(self, name: str) -> Group:
        saved_names = bearers_of(name, self._rosters, name_of=str)
        return self._rosters[saved_names[0]]

    def members(self, entry: Entry) -> Group:
        """Read whom an entry stands for. One with a count, such as `8 orcs`, is never a saved roster."""
        is_counted = entry.count is not None or "times" in entry.kinds
        if entry.name and not is_counted:
            if entry.name in self:
                return _as_described(self[entry.name], entry)
            self._check_no_roster_is_meant(entry)
        return (read_member(entry),)

    def _check_no_roster_is_meant(self, entry: Entry) -> None:
        """Refuse a fighter who has the name of a removed roster, or nearly that of a saved one."""
        key = name_key(entry.name)
        if key in self._removed_keys:
            raise Refusal("roster-removed", text=entry.name)
        for near in get_close_matches(key, self._names_by_key, n=1, cutoff=_NEAR):
            # `orc ac6` is one orc, even where `orcs` are saved.
            has_figures = bool(entry.kinds - {"side"})
            is_one_of_them = has_figures and not looks_counted(key) and same_noun(key, near, plural=True)
            if not is_one_of_them:
                raise Refusal("roster-misspelt", text=entry.name, name=self._names_by_key[near])


def _as_described(group: Group, entry: Entry) -> Group:
    """Give every member of a saved roster what the entry says of it, as in `raiders ac4` or `party ally`."""
    group = tuple(replace(member, side="enemy") if member.side == "neighbour" else member for member in group)
    if not entry.clauses:
        return group
    if len({member.side for member in group}) > 1:
        raise Refusal("roster-both-sides", text=entry.text, name=entry.name)
    described = read_member(entry)
    changes = {field: getattr(described, field) for field in entry.kinds & {"side", "hp", "size"}}
    if described.hp is not None:
        changes["own_hp"] = ()
    if described.ac is not None:
        changes["ac"] = described.ac
    return tuple(replace(member, **changes) for member in group)
