"""A whole group: its entries, and the places where one entry could be taken for part of another."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

from bot.parsing.roster.clauses import HP_LIST, pattern, plain
from bot.parsing.roster.entries import MOST_ENTRIES, Entry, read_entries
from bot.parsing.roster.member import ARMOUR
from bot.parsing.roster.saved import Saved
from bot.parsing.text import folded, tidy
from bot.wording.vocabulary import any_of
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import Group, Member, crowd, headcount

MOST_FIGHTERS = 10_000

QUALIFIER = pattern(any_of("roster.qualifiers"))
_HP_LIST = pattern(HP_LIST)
_HEADING = pattern(rf"{any_of('sides.heading')}:")


def read_group(text: str, saved: Mapping[str, Group] = {}, removed: Collection[str] = ()) -> Group:
    """A group from a bare number, or from a list in which a `saved` roster's name stands for its members.

    Refuses a name that is near to a saved one, or is among those lately `removed`.
    """
    typed, known = tidy(text), Saved(saved, removed)
    if re.fullmatch(r"[0-9]{1,12}", typed):
        group = crowd(int(typed))
    elif name_key(typed) in known.rosters:
        group = known.rosters[name_key(typed)]
    else:
        group = _read_list(text, known)
    if headcount(group) > MOST_FIGHTERS:
        raise Refusal("group-limit", text=text, limit=MOST_FIGHTERS)
    return group


def _read_list(text: str, saved: Saved) -> Group:
    entries = read_entries(text, saved.rosters)
    if not entries or re.search(r"(?:^|[,;] ?)[0-9]+,[0-9]", _HP_LIST.sub("hp", tidy(text))):
        raise Refusal("group", text=text)
    members: dict[object, Member] = {}
    for entry in entries:
        for member in saved.members(entry):
            identity = folded(member.name) or (member.side, member.ac, member.hp, member.size)
            if identity in members:
                raise Refusal("roster-twice", text=member.name or entry.text)
            members[identity] = member
    if len(members) > MOST_ENTRIES:
        raise Refusal("roster-limit", limit=MOST_ENTRIES)
    for before, entry in pairwise(entries):
        if _HEADING.match(plain(before.text)) and "side" not in entry.kinds:
            raise Refusal("roster-heading", before=before.text, text=entry.text)
        if name_key(entry.name) in saved.rosters:
            continue
        if _may_end_a_name(before, entry) and name_key(before.name) not in saved.rosters:
            raise Refusal("roster-inverted", before=before.text, first=before.name, second=entry.name)
        if _may_be_a_field(before, entry):
            raise Refusal("roster-field", text=entry.text)
    return tuple(members.values())


def _may_end_a_name(before: Entry, entry: Entry) -> bool:
    """As in `Rat, Giant AC 7 [12]`."""
    if not (before.name and entry.name and entry.after_comma) or before.clauses or entry.count is not None:
        return False
    both_ways = any(kind == "ac" and "[" in found[0] for kind, found in entry.clauses)
    return bool(QUALIFIER.fullmatch(plain(entry.name))) or entry.is_stat_line or both_ways


def _may_be_a_field(before: Entry, entry: Entry) -> bool:
    """As in `Troll: AC 4, HD 6, regenerates, ML 10`."""
    if not before.is_stat_line or entry.own & {*ARMOUR, "side"}:
        return False
    if before.kinds & ARMOUR and entry.kinds & ARMOUR:
        return False
    counted = entry.count is not None or "times" in entry.own
    in_a_list = entry.after_comma and before.clauses[-1].kind == "prose"
    return not (counted and entry.name) or in_a_list or entry.kinds != entry.own
