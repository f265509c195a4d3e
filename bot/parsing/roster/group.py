"""A whole group: its entries, and the places where one entry could be taken for part of another."""

import re
from collections.abc import Collection, Hashable, Mapping
from itertools import pairwise

from bot.parsing.roster.clauses import ARMOUR, HP_LIST, normalised, pattern
from bot.parsing.roster.entries import MOST_ENTRIES, Entry, read_entries
from bot.parsing.roster.saved import SavedRosters
from bot.parsing.text import folded, tidy
from bot.wording.vocabulary import any_of
from rules.refusal import Refusal
from rules.shooting.group import Group, Member, crowd, headcount

MOST_FIGHTERS = 10_000

# The `Giant` of `Rat, Giant`.
QUALIFIER = pattern(any_of("roster.qualifiers"))
# `12`
_BARE_NUMBER = re.compile(r"[0-9]{1,12}")
# `1,000` at the start of an entry: a thousand, or two entries.
_COUNT_WITH_A_COMMA = re.compile(r"(?:^|[,;] ?)[0-9]+,[0-9]")
_HP_LIST = pattern(HP_LIST)
# `Allies:`
_HEADING = pattern(rf"{any_of('sides.heading')}:")


def read_group(text: str, saved: Mapping[str, Group] = {}, removed: Collection[str] = ()) -> Group:
    """Read a group from a bare number, or from a list in which a `saved` roster's name stands for its members.

    Refuses a name that is near to a saved one, or is among those lately `removed`.
    """
    typed = tidy(text)
    rosters = SavedRosters(saved, removed)
    if _BARE_NUMBER.fullmatch(typed):
        group = crowd(int(typed))
    elif typed in rosters:
        group = rosters[typed]
    else:
        group = _read_list(text, rosters)
    if headcount(group) > MOST_FIGHTERS:
        raise Refusal("group-limit", text=text, limit=MOST_FIGHTERS)
    return group


def _read_list(text: str, saved: SavedRosters) -> Group:
    entries = read_entries(text, saved)
    without_hp_lists = _HP_LIST.sub("hp", tidy(text))
    if not entries or _COUNT_WITH_A_COMMA.search(without_hp_lists):
        raise Refusal("group", text=text)
    group = _members_of(entries, saved)
    if len(group) > MOST_ENTRIES:
        raise Refusal("roster-limit", limit=MOST_ENTRIES)
    for before, entry in pairwise(entries):
        _check_stands_alone(entry, before, saved)
    return group


def _members_of(entries: list[Entry], saved: SavedRosters) -> Group:
    """Read each entry's members. Refuses one who is there twice."""
    members: list[Member] = []
    seen: set[Hashable] = set()
    for entry in entries:
        # Names within one saved roster are not compared, since an old one may hold `O'Dell` and `O’Dell`.
        names_in_entry: set[Hashable] = set()
        for member in saved.members(entry):
            identity = folded(member.name) or (member.side, member.ac, member.hp, member.size)
            if identity in seen and identity not in names_in_entry:
                raise Refusal("roster-twice", text=member.name or entry.text)
            seen.add(identity)
            if member.name:
                names_in_entry.add(identity)
            members.append(member)
    return tuple(members)


def _check_stands_alone(entry: Entry, before: Entry, saved: SavedRosters) -> None:
    """Refuse an entry that may have been meant as more of the one before it."""
    if _HEADING.match(normalised(before.text)) and "side" not in entry.kinds:
        raise Refusal("roster-heading", before=before.text, text=entry.text)
    if entry.name in saved:
        return
    if _may_end_a_name(entry, before) and before.name not in saved:
        raise Refusal("roster-inverted", before=before.text, first=before.name, second=entry.name)
    if _may_be_a_field(entry, before):
        raise Refusal("roster-field", text=entry.text)


def _may_end_a_name(entry: Entry, before: Entry) -> bool:
    """Whether the entry may be the rest of a name, as `Giant` is in `Rat, Giant AC 7 [12]`."""
    follows_a_bare_name = entry.after_comma and before.name and not before.clauses
    if not follows_a_bare_name or not entry.name or entry.count is not None:
        return False
    has_ac_both_ways = any(kind == "ac" and "[" in found[0] for kind, found in entry.clauses)
    return bool(QUALIFIER.fullmatch(normalised(entry.name))) or entry.is_stat_line or has_ac_both_ways


def _may_be_a_field(entry: Entry, before: Entry) -> bool:
    """Whether the entry may be part of a stat line, as `regenerates` is in `Troll: AC 4, HD 6, regenerates`."""
    if not before.is_stat_line or entry.kinds_with_name & {*ARMOUR, "side"}:
        return False
    if before.kinds & ARMOUR and entry.kinds & ARMOUR:
        return False
    is_counted = entry.count is not None or "times" in entry.kinds_with_name
    continues_a_list = entry.after_comma and before.clauses[-1].kind == "prose"
    more_fields_follow = entry.kinds != entry.kinds_with_name
    return not (is_counted and entry.name) or continues_a_list or more_fields_follow
