"""A channel's rosters as they stood at one moment. Each is unpacked only when it is asked for."""

from collections.abc import Iterator, Sequence
from copy import copy

from bot.store.database import AnyRow
from bot.store.first_rosters import read_first_roster
from bot.store.formats import LAST_SHOT, REFERENCES, ROSTER
from bot.store.records import LastShot, SavedRoster
from rules.names import bearers_of, name_key
from rules.shooting.casualties import Roster
from rules.shooting.references import Reference
from rules.systems import ARTICLES, System


class ChannelRosters:
    """The rosters that are in use, which iterating gives in the order of their names; and the names of the removed."""

    def __init__(self, rows: Sequence[AnyRow] = (), system: System = ARTICLES) -> None:
        self.system = system  # the channel's, in which whatever is typed among them is read
        self._rows = {row.name: row for row in rows if not _is_removed(row)}
        self._removed_rows = [row for row in rows if _is_removed(row)]
        self._unpacked: dict[str, SavedRoster] = {}
        self.names: list[str] = list(self._rows)
        self.removed_names: list[str] = [row.name for row in self._removed_rows]

    def __iter__(self) -> Iterator[SavedRoster]:
        return map(self._exactly, self.names)

    def named(self, name: str) -> SavedRoster | None:
        """The roster that a name means, if it is in use."""
        found = bearers_of(name, self.names, name_of=str)
        return self._exactly(found[0]) if found else None

    def latest(self, most: int) -> Iterator[SavedRoster]:
        """So many of the rosters, beginning with the one that was changed or shot at last."""
        rows = sorted(self._rows.values(), key=lambda row: (row.saved_at, row.edition), reverse=True)
        return (self._exactly(row.name) for row in rows[:most])

    def version_to_replace(self, name: str) -> int | None:
        """The version of the removed roster whose row a new one of this name would take over, if there is one."""
        return next((row.version for row in self._removed_rows if name_key(row.name) == name_key(name)), None)

    def naming(self, name: str) -> list[str]:
        """The names of the rosters that have a reference to this one."""
        return [
            row.name
            for row in self._rows.values()
            if any(name_key(reference.name) == name_key(name) for reference in _references_in(row).values())
        ]

    def forgetting(self, name: str) -> "ChannelRosters":
        """The rosters as they would be if none of this name had been removed."""
        after = copy(self)
        after.removed_names = [
            removed for removed in self.removed_names if name_key(removed) != name_key(name)
        ]
        return after

    def with_changed(self, *changed: SavedRoster) -> "ChannelRosters":
        """The rosters as they would be with these added or changed."""
        after = copy(self)
        after._unpacked = self._unpacked | {saved.name: saved for saved in changed}
        after.names = self.names + [saved.name for saved in changed if saved.name not in self.names]
        return after

    def _exactly(self, name: str) -> SavedRoster:
        if name not in self._unpacked:
            self._unpacked[name] = _unpacked(self._rows[name])
        return self._unpacked[name]


def _is_removed(row: AnyRow) -> bool:
    return row.roster is None and not row.members


def _references_in(row: AnyRow) -> dict[int, Reference]:
    return REFERENCES.unpack(row.refers_to) if row.refers_to else {}


def _unpacked(row: AnyRow) -> SavedRoster:
    """Read a row, whether it holds a value or the first release's text."""
    if row.members:
        group = read_first_roster(row.members)
        roster = Roster(group, health=tuple({} for _ in group))
    else:
        roster = ROSTER.unpack(row.roster)
    return SavedRoster(
        name=row.name,
        roster=roster,
        version=row.version,
        edition=row.edition,
        history=row.history,
        references=_references_in(row),
        last_shot=LAST_SHOT.unpack(row.last_shot) if row.last_shot else LastShot(),
        private=row.private,
        owner_id=row.owner_id,
    )
