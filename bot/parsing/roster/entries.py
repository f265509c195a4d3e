"""Cutting a roster into entries. A comma ends an entry, unless a field of its stat line follows."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from bot.parsing.roster.clauses import (
    ALLY,
    DICE,
    ENEMY,
    HP_LIST,
    PASSED_OVER,
    TIMES,
    Clause,
    pattern,
    plain,
    read_clauses,
)
from bot.parsing.roster.nouns import count_of, looks_counted
from bot.parsing.text import LONGEST_NAME, tidy
from bot.wording.vocabulary import any_of
from rules.fire import name_key
from rules.refusal import Refusal

MOST_ENTRIES = 50
_LONGEST_PIECE = 500

_BRACKETS = r"\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}+\)|\[(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){0,500}+\]"
_PARTS = re.compile(rf"(?:{_BRACKETS}|[^;\n])++")
_PIECES = pattern(rf"(?:{_BRACKETS}|{HP_LIST}|[^,])++")
_THOUSANDS = pattern(rf"(\b{any_of('fields.experience')}:? ?(?:[0-9]{{1,2}}/)?[0-9]{{1,3}}),(?=[0-9]{{3}}\b)")
_OPTION = re.compile(rf"(?<!\w){any_of('roster.options')}[:=]")
_HEADING = pattern(rf"(?P<value>{ALLY})(?::? |:|$)|{ENEMY}: ?")
_ONE_ALLY = pattern(any_of("sides.one_ally"))
_COUNT = pattern(rf"([0-9]{{1,9}})( ?{TIMES})?(?: |$)")
_WORD_START = re.compile(r"(?<=[ (\[:-])(?<!\]\()[^ (\[:]|×")
_ATTACK = pattern(
    rf"(?:[0-9] ?{TIMES}? )?(?:[^\W\d]{{1,20}} ){{1,3}}\((?:{DICE}|[0-9]-[0-9])[^()]{{0,60}}\)\.?"
)
_ODD_ARMOUR = pattern(rf"(?:^| )(?:{any_of('armour.kinds')}|{any_of('armour.wearing')} \w+)[ -]$")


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
    own: frozenset[str] = frozenset()

    @property
    def kinds(self) -> set[str]:
        """The kinds of all its clauses."""
        return {clause.kind for clause in self.clauses}

    @property
    def is_stat_line(self) -> bool:
        """Whether it has fields that a shot has no use for, as a line from a bestiary does."""
        return bool(self.kinds & PASSED_OVER)


def read_entries(text: str, saved: Container[str]) -> list[Entry]:
    """The entries of a roster. A piece whose name key is in `saved` is left whole."""
    entries: list[Entry] = []
    for piece, after_comma in _pieces(text):
        if name_key(piece) in saved:
            entries.append(Entry(piece, piece))
        elif option := _OPTION.search(piece):
            raise Refusal("roster-option", text=piece[option.start() :])
        elif len(piece) > _LONGEST_PIECE:
            raise Refusal("name-too-long", text=piece, limit=LONGEST_NAME)
        elif not (entries and _continues(entries[-1], piece)):
            entries.append(_entry(piece, after_comma))
        if len(entries) > MOST_ENTRIES:
            raise Refusal("roster-limit", limit=MOST_ENTRIES)
    return entries


def stays_a_name(name: str, *, plural: bool) -> bool:
    """Whether all of it is still read as the name once a card has put figures round it."""
    written = f"{'2 ' if plural else ''}{name} ×2 9[10]"
    return _entry(written, after_comma=False).name == name


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    parts = [part for part in map(tidy, _PARTS.findall(_THOUSANDS.sub(r"\1", text))) if part]
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        # Between semicolons, a field's own list has commas: `SA poison, web; ML 8`.
        whole = (
            "," in part and _kinds(part) == ["prose"] and set(_kinds(following.split(",")[0])) & PASSED_OVER
        )
        for index, piece in enumerate([part] if whole else map(str.strip, _PIECES.findall(part))):
            if piece:
                yield piece, index > 0


def _kinds(piece: str) -> list[str]:
    return [it.kind for it in read_clauses(plain(piece), begun=True)] if len(piece) <= _LONGEST_PIECE else []


def _continues(entry: Entry, piece: str) -> bool:
    last = entry.clauses[-1].kind if entry.clauses else None
    if last == "hp" and re.fullmatch(r"[0-9]+\b[^0-9]{0,8}", piece) and not re.match(r"[0-9]+ \w", piece):
        raise Refusal("roster-hp-list", before=entry.text, text=piece)
    if last == "prose" and _ATTACK.fullmatch(plain(piece)):
        return True
    clauses = read_clauses(plain(piece), begun=True)
    kinds = {clause.kind for clause in clauses}
    if not clauses or (clauses[0].kind == "prose" and not entry.clauses and not read_clauses(plain(piece))):
        return False
    if "side" in kinds and not kinds & PASSED_OVER:
        if entry.name and "side" not in entry.kinds and not _is_one_more(entry, clauses[0]):
            raise Refusal("roster-comma", before=entry.text, text=piece)
        return False
    if "side" in kinds and clauses[0].kind not in PASSED_OVER:
        raise Refusal("roster-comma", before=entry.text, text=piece)
    entry.text += f", {piece}"
    entry.clauses += clauses
    return True


def _is_one_more(entry: Entry, clause: Clause) -> bool:
    """As in `4 orcs ac6, ally`. Where commas part an entry's fields, the word may as well be one of them."""
    counts = [entry.count or 1, *(int(found["value"]) for kind, found in entry.clauses if kind == "times")]
    one_ally = bool(_ONE_ALLY.fullmatch(clause.found[0]))
    brief = entry.kinds == entry.own <= {"ac", "aac", "worn", "times"} and ":" not in entry.text
    return max(counts) > 1 and one_ally and brief


def _entry(piece: str, after_comma: bool) -> Entry:
    entry, text, start = Entry(piece, "", after_comma=after_comma), plain(piece), 0
    if heading := _HEADING.match(text):
        entry.clauses.append(Clause("side", heading))
        start = heading.end()
    if counted := _COUNT.match(text, start):
        entry.count, entry.plural, start = int(counted[1]), not counted[2], counted.end()
    elif worded := _count_in_words(text[start:]):
        entry.count, entry.plural, start = worded[0], True, start + worded[1]
    if not heading and (heading := _HEADING.match(text, start)) and not read_clauses(text, start):
        entry.clauses.append(Clause("side", heading))
        start = heading.end()
    end, clauses = _after_name(text, start)
    entry.name = piece[start:end].rstrip(" :.([-–—−‒‐‑")
    entry.clauses += clauses
    entry.own = frozenset(entry.kinds)
    return entry


def _count_in_words(text: str) -> tuple[int, int] | None:
    words = text.split(" ", 8)
    for length in (2, 1):
        said, rest = " ".join(words[:length]), words[length:]
        count = count_of(said)
        # "One Eye" and "Two Face" are no counts.
        if count and rest and (rest[0].islower() or (count > 1 and any(map(looks_counted, rest)))):
            return count, len(said) + 1
    return None


def _after_name(text: str, start: int) -> tuple[int, list[Clause]]:
    """Where the name ends, and the clauses from there on."""
    odd_armour = False
    for at in [
        start,
        *(it.start() for it in _WORD_START.finditer(text, start + 1, start + LONGEST_NAME + 6)),
    ]:
        clauses = read_clauses(text, at)
        kinds = [clause.kind for clause in clauses]
        if not clauses or (at == start and kinds[0] in {*PASSED_OVER, "alignment"}):
            continue
        if kinds[0] == "worn" and (odd_armour or _ODD_ARMOUR.search(text[start:at])):
            odd_armour = True
            if not {"ac", "aac"} & set(kinds):
                raise Refusal("roster-armour", text=text)
            continue
        return at, clauses
    return len(text), []
