"""Entries that name a saved roster, or nearly do."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from msgspec.structs import replace

from bot.parsing.roster.entries import Entry
from bot.parsing.roster.member import read_member
from bot.parsing.roster.nouns import looks_counted, same_noun
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import Group

_NEAR = 0.8


class Saved:
    """A channel's rosters, and the names of those lately removed."""

    def __init__(self, rosters: Mapping[str, Group], removed: Collection[str]) -> None:
        self.rosters = {name_key(name): group for name, group in rosters.items()}
        self._names = {name_key(name): name for name in rosters}
        self._removed = {name_key(name) for name in removed}

    def members(self, entry: Entry) -> Group:
        """Whom an entry stands for. One with a count, such as `8 orcs`, is never a saved roster."""
        key = name_key(entry.name)
        if key and entry.count is None and "times" not in entry.kinds:
            if key in self.rosters:
                return _changed(self.rosters[key], entry)
            self._check_not_meant(entry, key)
        return (read_member(entry),)

    def _check_not_meant(self, entry: Entry, key: str) -> None:
        if key in self._removed:
            raise Refusal("roster-removed", text=entry.name)
        for near in get_close_matches(key, self._names, 1, _NEAR):
            # `orc ac6` is one orc, even where `orcs` are saved.
            described = entry.kinds - {"side"} and not looks_counted(key)
            if not (described and same_noun(key, near, plural=True)):
                raise Refusal("roster-misspelt", text=entry.name, name=self._names[near])


def _changed(group: Group, entry: Entry) -> Group:
    group = tuple(replace(it, side="enemy") if it.side == "neighbour" else it for it in group)
    if not entry.clauses:
        return group
    if len({member.side for member in group}) > 1:
        raise Refusal("roster-both-sides", text=entry.text, name=entry.name)
    said = read_member(entry)
    changes = {it: getattr(said, it) for it in entry.kinds & {"side", "hp", "size"}}
    if said.hp is not None:
        changes["own_hp"] = ()
    if said.ac is not None:
        changes["ac"] = said.ac
    return tuple(replace(member, **changes) for member in group)
