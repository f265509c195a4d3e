"""Cutting a roster into entries. A comma ends an entry, unless a field of its stat line follows.

A part is what stands between semicolons or line ends, and a piece is what stands between a part's commas.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bot.parsing.roster.clauses import (
    ALLY,
    ARMOUR,
    DICE,
    ENEMY,
    HP_LIST,
    PASSED_OVER,
    TIMES,
    Clause,
    normalised,
    pattern,
    read_clauses,
)
from bot.parsing.roster.nouns import count_of, looks_counted
from bot.parsing.text import tidy
from bot.wording.vocabulary import any_of
from rules.names import LONGEST_NAME
from rules.refusal import Refusal

MOST_ENTRIES = 50
_LONGEST_PIECE = 500
_WORDS_SEARCHED_FOR_A_PLURAL = 8
# How far from a name's start its first clause is looked for: the name, and some punctuation.
_FARTHEST_FIRST_CLAUSE = LONGEST_NAME + 6
_PUNCTUATION_AFTER_A_NAME = " :.([-–—−‒‐‑"

# `(AC 6; MV 9" (3"), hp 4)` or `[12]`: brackets, with at most one level within. Nothing in them parts entries.
_BRACKETS = r"\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}+\)|\[(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){0,500}+\]"
# `4 orcs, ogre` and ` Boris ally`, of `4 orcs, ogre; Boris ally`
_PART = re.compile(rf"(?>(?:{_BRACKETS}|[^;\n])+)")
# `2 orcs hp 4, 5` and ` ogre`, of `2 orcs hp 4, 5, ogre`
_PIECE = pattern(rf"(?>(?:{_BRACKETS}|{HP_LIST}|[^,])+)")
# The `XP 1,` of `XP 1,200`, whose comma parts nothing.
_THOUSANDS = pattern(rf"(\b{any_of('fields.experience')}:? ?(?:[0-9]{{1,2}}/)?[0-9]{{1,3}}),(?=[0-9]{{3}}\b)")
# `distance:`, another option of the command that has slipped into this one.
_OPTION = re.compile(rf"(?<!\w){any_of('roster.options')}[:=]")
# `ally `, `Allies: ` or `Enemies: `, before a name.
_SIDE_IN_FRONT = pattern(rf"(?P<value>{ALLY})(?::? |:|$)|{ENEMY}: ?")
# `ally`, but not `allies`.
_ONE_ALLY = pattern(any_of("sides.one_ally"))
# The `4 ` of `4 orcs`, or the `4x ` of `4x orc`.
_COUNT = pattern(rf"(?P<count>[0-9]{{1,9}})(?P<times> ?{TIMES})?(?: |$)")
# Where a clause could begin: the `A` of `orc AC 6` or `orc(AC 6)`, or the `×` of `orc×3`; not a link's `](`.
_WORD_START = re.compile(r"(?<=[ (\[:-])(?<!\]\()[^ (\[:]|×")
# `1 bite (1d6)`, `2 x claw (1-3)`
_ATTACK = pattern(
    rf"(?:[0-9] ?{TIMES}? )?(?:[^\W\d]{{1,20}} ){{1,3}}\((?:{DICE}|[0-9]-[0-9])[^()]{{0,60}}\)\.?"
)
# The `studded ` of `studded leather`, or the `in rusty ` of `in rusty mail`.
_ODD_ARMOUR = pattern(rf"(?:^| )(?:{any_of('armour.kinds')}|{any_of('armour.wearing')} \w+)[ -]$")
# `5` or `5 (ea)`, but not `5 orcs`.
_LONE_FIGURE = re.compile(r"(?![0-9]+ \w)[0-9]+\b[^0-9]{0,8}")


@dataclass
class Entry:
    """One entry as it was typed: its count, if that comes first, then a name, then clauses."""

    text: str
    name: str
    count: int | None = None
    plural: bool = False
    clauses: list[Clause] = field(default_factory=list)
    after_comma: bool = False
    # The kinds of the clauses that stood with the name, before any comma.
    kinds_with_name: frozenset[str] = frozenset()

    @property
    def kinds(self) -> set[str]:
        """The kinds of all its clauses."""
        return {clause.kind for clause in self.clauses}

    @property
    def is_stat_line(self) -> bool:
        """Whether it has fields that a shot has no use for, as a line from a bestiary does."""
        return bool(self.kinds & PASSED_OVER)


def read_entries(text: str, saved_names: Container[str]) -> list[Entry]:
    """Cut a roster into its entries. A piece that is among the `saved_names` is left whole."""
    entries: list[Entry] = []
    for piece, after_comma in _pieces(text):
        if piece in saved_names:
            entries.append(Entry(text=piece, name=piece))
        elif option := _OPTION.search(piece):
            raise Refusal("roster-option", text=piece[option.start() :])
        elif len(piece) > _LONGEST_PIECE:
            raise Refusal("name-too-long", text=piece, limit=LONGEST_NAME)
        elif not (entries and _absorb(entries[-1], piece)):
            entries.append(_new_entry(piece, after_comma=after_comma))
        if len(entries) > MOST_ENTRIES:
            raise Refusal("roster-limit", limit=MOST_ENTRIES)
    return entries


def stays_a_name(name: str, *, plural: bool) -> bool:
    """Whether all of a name is still read as the name once a card has put figures round it."""
    count_in_front = "2 " if plural else ""
    return _new_entry(f"{count_in_front}{name} ×2 9[10]", after_comma=False).name == name


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each piece, and whether a comma stood before it."""
    text = _THOUSANDS.sub(r"\1", text)
    parts = [part for part in map(tidy, _PART.findall(text)) if part]
    for part, next_part in pairwise([*parts, ""]):
        pieces = [part] if _is_one_field(part, next_part) else map(str.strip, _PIECE.findall(part))
        for index, piece in enumerate(pieces):
            if piece:
                yield piece, index > 0


def _is_one_field(part: str, next_part: str) -> bool:
    """Whether a part's commas are those of one field's own list, as in `SA poison, web; ML 8`."""
    if "," not in part or _kinds_in(part) != ["prose"]:
        return False
    next_piece = next_part.partition(",")[0]
    return not PASSED_OVER.isdisjoint(_kinds_in(next_piece))


def _kinds_in(piece: str) -> list[str]:
    """The kinds of the clauses that a piece would be, in the middle of a stat line."""
    if len(piece) > _LONGEST_PIECE:
        return []
    return [clause.kind for clause in read_clauses(normalised(piece), begun=True)]


def _absorb(entry: Entry, piece: str) -> bool:
    """Add a piece to the entry before it, if it is more of its fields. Returns whether it was."""
    text = normalised(piece)
    last_kind = entry.clauses[-1].kind if entry.clauses else None
    if last_kind == "hp" and _LONE_FIGURE.fullmatch(piece):
        raise Refusal("roster-hp-list", before=entry.text, text=piece)
    if last_kind == "prose" and _ATTACK.fullmatch(text):
        return True
    clauses = read_clauses(text, begun=True)
    if not clauses:
        return False
    if clauses[0].kind == "prose" and not entry.clauses and not read_clauses(text):
        return False  # after a bare name, `SA poison` is another name
    kinds = {clause.kind for clause in clauses}
    if "side" in kinds and not kinds & PASSED_OVER:
        # In `Boris, ally`, the word may be his side or a nameless ally.
        if entry.name and "side" not in entry.kinds and not _is_one_more_ally(clauses[0], entry):
            raise Refusal("roster-comma", before=entry.text, text=piece)
        return False
    if "side" in kinds and clauses[0].kind not in PASSED_OVER:
        raise Refusal("roster-comma", before=entry.text, text=piece)
    entry.text += f", {piece}"
    entry.clauses += clauses
    return True


def _is_one_more_ally(clause: Clause, before: Entry) -> bool:
    """Whether a lone `ally` is plainly a fighter, as in `4 orcs ac6, ally`.

    Where commas part the fields of the entry before it, the word may as well be one of them.
    """
    times = [int(found["value"]) for kind, found in before.clauses if kind == "times"]
    follows_several = max([before.count or 1, *times]) > 1
    has_no_commas = before.kinds == before.kinds_with_name
    is_brief = before.kinds <= {*ARMOUR, "times"} and ":" not in before.text
    return follows_several and has_no_commas and is_brief and bool(_ONE_ALLY.fullmatch(clause.found[0]))


def _new_entry(piece: str, *, after_comma: bool) -> Entry:
    """Read a piece as the start of an entry: a side and a count in either order, a name, and clauses."""
    entry = Entry(text=piece, name="", after_comma=after_comma)
    text = normalised(piece)
    at = 0
    if side := _SIDE_IN_FRONT.match(text):
        entry.clauses.append(Clause("side", side))
        at = side.end()
    if counted := _COUNT.match(text, at):
        entry.count = int(counted["count"])
        entry.plural = not counted["times"]
        at = counted.end()
    elif count_words := _count_in_words(text[at:]):
        entry.count = count_of(count_words)
        entry.plural = True
        at += len(f"{count_words} ")
    # The side of `2 allied guards`. That of `2 allies ac5` is read below, among the clauses.
    if not side and (side := _SIDE_IN_FRONT.match(text, at)) and not read_clauses(text, at):
        entry.clauses.append(Clause("side", side))
        at = side.end()
    name_end, clauses = _after_name(text, at)
    entry.name = piece[at:name_end].rstrip(_PUNCTUATION_AFTER_A_NAME)
    entry.clauses += clauses
    entry.kinds_with_name = frozenset(entry.kinds)
    return entry


def _count_in_words(text: str) -> str | None:
    """Find the one or two words at the start that are a count, as in `twenty five orcs`."""
    words = text.split(" ", maxsplit=_WORDS_SEARCHED_FOR_A_PLURAL)
    for length in (2, 1):
        count_words = " ".join(words[:length])
        count = count_of(count_words)
        name = words[length:]
        if not (count and name):
            continue
        # "One Eye" and "Two Face" are no counts.
        if name[0].islower() or (count > 1 and any(map(looks_counted, name))):
            return count_words
    return None


def _after_name(text: str, start: int) -> tuple[int, list[Clause]]:
    """Find where the name that begins at `start` ends, and read the clauses from there on."""
    later_words = _WORD_START.finditer(text, start + 1, start + _FARTHEST_FIRST_CLAUSE)
    armour_is_odd = False
    for at in [start, *(word.start() for word in later_words)]:
        clauses = read_clauses(text, at)
        if not clauses:
            continue
        first_kind = clauses[0].kind
        if at == start and first_kind in {*PASSED_OVER, "alignment"}:
            continue  # a stat line begins with a name, even one that looks like a field
        if first_kind == "worn" and (armour_is_odd or _ODD_ARMOUR.search(text[start:at])):
            # `studded leather` has no agreed class. It stays in the name, provided that a figure gives one.
            armour_is_odd = True
            if not any(clause.kind in ("ac", "aac") for clause in clauses):
                raise Refusal("roster-armour", text=text)
            continue
        return at, clauses
    return len(text), []
