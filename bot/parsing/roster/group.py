"""A whole group: its entries, and the places where one entry could be taken for part of another."""

import re
from collections.abc import Hashable
from itertools import pairwise

from bot.parsing.dice import read_dice
from bot.parsing.roster.cutting import read_entries
from bot.parsing.roster.entries import Entry
from bot.parsing.roster.nouns import looks_plural
from bot.parsing.roster.saved import KnownNames
from bot.parsing.text import folded, normalised, pattern, tidy
from bot.wording.singular import singular
from bot.wording.vocabulary import any_of
from rules.dice import Dice
from rules.refusal import Refusal
from rules.shooting.group import Group, Member, crowd, headcount
from rules.shooting.mustering import can_muster
from rules.shooting.references import Part, members_among
from rules.systems import ARTICLES, System

MOST_FIGHTERS = 10_000
MOST_ENTRIES = 50

_BARE_NUMBER = re.compile(r"[0-9]{1,12}")
_ONE_ALLY = pattern(any_of("sides.one_ally"))  # `ally`
_SEVERAL_ALLIES = pattern(any_of("sides.heading"))  # `allies`
_OPTION = re.compile(rf"(?<!\w){any_of('roster.options')}[:=](?P<space> ?).*")  # `distance:`, slipped in


def read_group(text: str, system: System = ARTICLES) -> Group:
    """Read a group from a bare number, or from a list of fighters."""
    return members_among(read_parts(text, KnownNames(), system))


def read_parts(text: str, saved: KnownNames, system: System, dice: Dice | None = None) -> tuple[Part, ...]:
    """Read a bare number, or a list of fighters and `saved` rosters. A count such as `1d6 wolves` needs `dice`."""
    typed = tidy(text)
    parts = crowd(int(typed)) if _BARE_NUMBER.fullmatch(typed) else _read_list(text, saved, system, dice)
    check_size(members_among(parts), text)
    return parts


def check_size(group: Group, text: str) -> None:
    """Refuse a group of too many entries or fighters. `text` is what it was read from."""
    if len(group) > MOST_ENTRIES:
        raise Refusal("roster-limit", limit=MOST_ENTRIES)
    if headcount(group) > MOST_FIGHTERS:
        raise Refusal("group-limit", text=text, limit=MOST_FIGHTERS)


def known_by(member: Member) -> Hashable:
    """What no two members of a group may share: a name or, for the nameless, all their figures."""
    return folded(member.name) or (member.side, member.ac, member.hp, member.size, member.attack)


def _read_list(text: str, saved: KnownNames, system: System, dice: Dice | None) -> tuple[Part, ...]:
    entries = [Entry(tidy(text), name=tidy(text))] if tidy(text) in saved else read_entries(text, saved)
    if not 0 < len(entries) <= MOST_ENTRIES:
        raise Refusal("roster-limit", limit=MOST_ENTRIES) if entries else Refusal("group", text=text)
    for entry in entries:
        option = _OPTION.search(entry.text)
        if option and not (entry.text in saved or (entry.is_block and option["space"])):
            raise Refusal("roster-option", text=option[0])
        if dice:
            _roll_count(entry, dice)
    for before, entry in pairwise(entries):
        _check_stands_alone(entry, before, text, saved)
    parts = _parts_of(entries, saved, system)
    if can_muster(members_among(parts)):
        return parts
    for entry in entries:  # an army is too large for a roster to keep hit points that nobody asked for
        entry.hit_dice = None
    return _parts_of(entries, saved, system)


def _roll_count(entry: Entry, dice: Dice) -> None:
    """Put a number, at least 1, in place of the dice of `1d6 wolves` or `Wolves (1d6)`."""
    if len(entry.counts) == 1 and not entry.counts[0].isdigit():
        entry.plural = entry.plural or looks_plural(entry.name)
        entry.count = str(max(1, read_dice(entry.counts[0]).roll(dice).total))
        entry.clauses = [clause for clause in entry.clauses if clause[0] != "times"]
        if entry.count == "1" and entry.plural:
            entry.name = singular(entry.name, count=5)  # after dice, a name is as after five


def _parts_of(entries: list[Entry], saved: KnownNames, system: System) -> tuple[Part, ...]:
    """Read each entry. Refuses a fighter who is there twice."""
    parts = tuple(saved.part(entry, system) for entry in entries)
    seen = [known_by(part) for part in members_among(parts)]
    for entry, part in zip(entries, parts, strict=True):
        if isinstance(part, Member) and seen.count(known_by(part)) > 1:
            raise Refusal("roster-twice", text=part.name or entry.text)
    return parts


def _check_stands_alone(entry: Entry, before: Entry, text: str, saved: KnownNames) -> None:
    """Refuse an entry that may have been meant as more of the one before it, or as on the same side."""
    if before.text.isdigit() and entry.text[0].isdigit() and f"{before.text},{entry.text[0]}" in text:
        raise Refusal("group", text=text)  # `1,000` is a thousand, or two entries
    heading, colon, _ = normalised(before.text).partition(":")
    if colon and _SEVERAL_ALLIES.fullmatch(heading) and "side" not in entry.kinds:
        raise Refusal("roster-heading", before=before.text, text=entry.text)
    has_no_side = before.name and "side" not in before.kinds
    if has_no_side and "side" in entry.kinds and not (entry.name or entry.count):
        # In `Boris, ally` the word may be his side, but in `4 orcs ac6, ally` it is plainly a fighter.
        is_brief = before.kinds <= {"ac", "aac", "worn", "times"} and not re.search("[:,]", before.text)
        is_several = set(before.counts) - {"1"} and not before.is_block
        if not (is_brief and is_several and _ONE_ALLY.fullmatch(entry.clauses[0][1][0].strip())):
            raise Refusal("roster-comma", before=before.text, text=entry.text)
    # In `Boris, Anna allies`, one name has a word for several.
    is_one = entry.name and not (entry.counts or looks_plural(entry.name) or entry.name in saved)
    has_plural_side = any(_SEVERAL_ALLIES.fullmatch(found[0]) for _, found in entry.clauses)
    are_alike = not before.counts and before.name[:1].isupper() == entry.name[:1].isupper()
    if is_one and has_plural_side and are_alike and has_no_side:
        raise Refusal("roster-allies", before=before.text, text=entry.text)
