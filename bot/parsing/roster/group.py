"""A whole group: its entries, and the places where one entry could be taken for part of another."""

import re
from collections.abc import Hashable
from itertools import pairwise

from bot.parsing.roster.clauses import ARMOUR, HP_LIST, normalised, pattern
from bot.parsing.roster.entries import MOST_ENTRIES, Entry, read_entries
from bot.parsing.roster.saved import KnownNames
from bot.parsing.text import folded, tidy
from bot.wording.vocabulary import any_of
from rules.refusal import Refusal
from rules.shooting.group import Group, Member, crowd, headcount
from rules.shooting.references import Part
from rules.systems import ARTICLES, System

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


def read_group(text: str, system: System = ARTICLES) -> Group:
    """Read a group from a bare number, or from a list of fighters."""
    return _members_among(read_parts(text, KnownNames(), system))


def read_parts(text: str, saved: KnownNames, system: System) -> tuple[Part, ...]:
    """Read a group from a bare number, or from a list of fighters and of references to `saved` rosters."""
    typed = tidy(text)
    parts: tuple[Part, ...]
    if _BARE_NUMBER.fullmatch(typed):
        parts = crowd(int(typed))
    elif typed in saved:
        parts = (saved.part(Entry(text=typed, name=typed), system),)
    else:
        parts = _read_list(text, saved, system)
    check_size(_members_among(parts), text)
    return parts


def check_size(group: Group, text: str) -> None:
    """Refuse a group of too many entries or fighters. `text` is what it was read from."""
    if len(group) > MOST_ENTRIES:
        raise Refusal("roster-limit", limit=MOST_ENTRIES)
    if headcount(group) > MOST_FIGHTERS:
        raise Refusal("group-limit", text=text, limit=MOST_FIGHTERS)


def known_by(member: Member) -> Hashable:
    """What no two members of a group may share: a name or, for the nameless, all their figures."""
    return folded(member.name) or (member.side, member.ac, member.hp, member.size)


def _members_among(parts: tuple[Part, ...]) -> Group:
    return tuple(part for part in parts if isinstance(part, Member))


def _read_list(text: str, saved: KnownNames, system: System) -> tuple[Part, ...]:
    entries = read_entries(text, saved)
    without_hp_lists = _HP_LIST.sub("hp", tidy(text))
    if not entries or _COUNT_WITH_A_COMMA.search(without_hp_lists):
        raise Refusal("group", text=text)
    parts = _parts_of(entries, saved, system)
    for before, entry in pairwise(entries):
        _check_stands_alone(entry, before, saved)
    return parts


def _parts_of(entries: list[Entry], saved: KnownNames, system: System) -> tuple[Part, ...]:
    """Read each entry. Refuses a fighter who is there twice."""
    parts = []
    seen: set[Hashable] = set()
    for entry in entries:
        part = saved.part(entry, system)
        if isinstance(part, Member):
            if known_by(part) in seen:
                raise Refusal("roster-twice", text=part.name or entry.text)
            seen.add(known_by(part))
        parts.append(part)
    return tuple(parts)


def _check_stands_alone(entry: Entry, before: Entry, saved: KnownNames) -> None:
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
