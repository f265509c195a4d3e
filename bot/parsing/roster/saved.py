"""Entries that name a saved roster, or nearly do."""

from collections.abc import Collection
from difflib import get_close_matches

from bot.parsing.roster.entries import Entry
from bot.parsing.roster.member import read_member
from bot.parsing.roster.nouns import looks_plural
from rules.names import bearers_of, name_key
from rules.refusal import Refusal
from rules.shooting.group import Group, Member
from rules.shooting.references import Part, Reference
from rules.systems import System

_NEAR = 0.8  # how alike two names must be, from 0 to 1, for one to pass for a slip in typing the other


class KnownNames:
    """The names of a channel's rosters, and of those lately `removed`. `name in known` asks after the former.

    `edited` are the members of a roster that is being edited.
    """

    def __init__(
        self, saved: Collection[str] = (), removed: Collection[str] = (), edited: Group = ()
    ) -> None:
        self._saved = saved
        self._names_by_key = {name_key(name): name for name in saved}
        self._removed_keys = {name_key(name) for name in removed}
        self._edited_by_key = {name_key(member.name): member for member in edited if member.count == 1}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._names_by_key

    def part(self, entry: Entry, system: System) -> Part:
        """Read an entry as a fighter or as a roster. One with a count, such as `8 orcs`, is never a roster."""
        if entry.name and not entry.counts and not self._is_already_a_fighter(entry):
            if entry.name in self:
                return self._reference(entry, system)
            self._check_no_roster_is_meant(entry)
        return read_member(entry, system)

    def _is_already_a_fighter(self, entry: Entry) -> bool:
        """Whether the entry is a lone fighter of the edited roster, who stays one whatever rosters are called.

        A bare name, for a fighter who had figures, is not how they were written, so it may be a roster's.
        """
        member = self._edited_by_key.get(name_key(entry.name))
        if member is None:
            return False
        return bool(entry.clauses) or member == Member(member.name) or entry.name not in self

    def _reference(self, entry: Entry, system: System) -> Reference:
        """Read an entry that begins with a saved roster's name."""
        name = bearers_of(entry.name, self._saved, name_of=str)[0]
        if not entry.clauses:
            return Reference(name)
        if "attack" in entry.kinds:
            raise Refusal("roster-with-attack", name=name)
        described = read_member(entry, system)
        return Reference(
            name,
            side=described.side if "side" in entry.kinds else None,
            ac=described.ac,
            size=described.size if "size" in entry.kinds else None,
            hp=described.hp if "hp" in entry.kinds else None,
        )

    def _check_no_roster_is_meant(self, entry: Entry) -> None:
        """Refuse a fighter who has the name of a removed roster, or nearly that of a saved one.

        One who has figures of their own is a fighter, as in `ogre ac5`, unless the name is for several: `orcs ac5`.
        """
        has_figures = bool(entry.kinds - {"side"})
        if has_figures and not looks_plural(entry.name):
            return
        key = name_key(entry.name)
        if key in self._removed_keys:
            raise Refusal("roster-removed", text=entry.name)
        for near in get_close_matches(key, self._names_by_key, n=1, cutoff=_NEAR):
            only_rhymes = entry.name[0].isupper() and key[0] != near[0]  # `Marty` is no slip for `party`
            if not only_rhymes:
                raise Refusal("roster-misspelt", text=entry.name, name=self._names_by_key[near])
