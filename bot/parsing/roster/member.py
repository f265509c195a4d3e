"""One entry's values. Whatever may have been meant otherwise is refused."""

import re
from itertools import pairwise

from bot.parsing.armour import ASCENDING, ASCENDING_BASE, DESCENDING, read_ac
from bot.parsing.dice import read_dice
from bot.parsing.roster.clauses import ALLY, ENEMY, HP, PASSED_OVER, TIMES, pattern, plain
from bot.parsing.roster.entries import Entry, stays_a_name
from bot.parsing.roster.nouns import count_of, looks_counted, means_many
from bot.parsing.text import read_name
from bot.wording.vocabulary import any_of
from rules.dice import DiceExpression
from rules.refusal import Refusal
from rules.shooting.group import DescendingAC, Member

LARGEST_SIZE = 20
ARMOUR = {"ac", "aac", "worn"}

_KEYWORD = rf"(?:{DESCENDING}|{ASCENDING}|{HP}|{any_of('roster.size')})"
# A name must be a name and nothing else: a stray figure or keyword may have been meant otherwise.
_LEFTOVER = pattern(
    rf"(?:^|[ \[])[.!:)\]]*+(?:[+-]?\d|{TIMES}[:=]?[+-]?\d)|\b{_KEYWORD}[:=]?[+-]?\d|\b{ALLY}\b|[×,;]|(?<!\])\("
    rf"|\b{any_of('roster.never_names')}\b|^{ENEMY}:|^[ :.!-]"
)
_OPTION = re.compile(r"(?:^| )([^\W\d]\w*[:=] ?\S.*)")
_TWO_ENTRIES = pattern(rf"[+&]| [/|] | {any_of('roster.joiners')}(?: |$)|^{any_of('roster.joiners')}(?: |$)")
_LINK = pattern(any_of("roster.links"))
_ENEMIES = pattern(ENEMY)
_HOLDS_A_COUNT = pattern(rf" {TIMES} ?[0-9]+\W*$|[0-9)] [0-9]+ [^\W\d]{{3}}")


def read_member(entry: Entry) -> Member:
    """The member that an entry describes."""
    said = _said(entry)
    count = int(said["times"]["value"]) if "times" in said else 1 if entry.count is None else entry.count
    name = _name(entry)
    nameless = not entry.name and entry.count is None and not said.keys() & {"side", "times"}
    if nameless or count == 0 or ("times" in said and entry.count is not None):
        raise Refusal("roster-entry", text=entry.text)
    ally = "side" in said and bool(said["side"]["value"])
    plural = bool(name) and count > 1 and entry.plural
    if name and not stays_a_name(name, plural=plural):
        raise Refusal("roster-entry", text=entry.text)
    if plural:
        _check_one_name(entry, ally)
    size = int(said["size"]["value"]) if "size" in said else 1
    if not 1 <= size <= LARGEST_SIZE:
        raise Refusal("roster-size", text=entry.text, limit=LARGEST_SIZE)
    hp = _hp(entry, said["hp"]["value"]) if "hp" in said else None
    own_hp = _own_hp(entry, said["hp"], count) if "hp" in said and said["hp"]["more"] else ()
    return Member(
        name, count, _ac(entry, said), "ally" if ally else "enemy", plural, hp=hp, size=size, own_hp=own_hp
    )


def _said(entry: Entry) -> dict[str, re.Match[str]]:
    said: dict[str, re.Match[str]] = {}
    for kind, found in entry.clauses:
        # In `Dmg 1d6 x3`, the three may be blows or fighters.
        if kind in said or (kind == "prose" and _HOLDS_A_COUNT.search(found[0])):
            raise Refusal("roster-entry", text=entry.text)
        if kind not in PASSED_OVER:
            said[kind] = found
    for before, clause in pairwise(entry.clauses):
        # In `hp 4 (6)`, the six may be full hit points.
        if (before.kind, clause.kind) == ("hp", "times") and clause.found[0].isdigit():
            raise Refusal("roster-entry", text=entry.text)
        # In `Special: charms an ally`, the word may be no side.
        if (before.kind, clause.kind) == ("prose", "side") and not before.found[0].endswith(("(", "[", ") ")):
            raise Refusal("roster-entry", text=entry.text)
    return said


def _name(entry: Entry) -> str:
    name = plain(entry.name)
    if option := _OPTION.search(name):
        raise Refusal("roster-option", text=option[1])
    if _TWO_ENTRIES.search(name):
        raise Refusal("roster-and", text=entry.text)
    if _LEFTOVER.search(name):
        raise Refusal("roster-entry", text=entry.text)
    if not name or _ENEMIES.fullmatch(name):
        return ""
    if any(map(means_many, read_name(name).split())) or count_of(name):
        raise Refusal("roster-digits", text=entry.text)
    return read_name(entry.name)


def _check_one_name(entry: Entry, ally: bool) -> None:
    words = entry.name.split()
    if any(map(_LINK.fullmatch, words)):
        return
    for index, (word, following) in enumerate(pairwise(words), 1):
        proper = word.islower() and following.istitle()
        singular = following.isalpha() and not any(map(looks_counted, words[index:]))
        if (proper and ally) or (looks_counted(word) and (proper or singular)):
            first, second = " ".join(words[:index]), " ".join(words[index:])
            raise Refusal(
                "roster-no-comma", text=entry.text, count=str(entry.count), first=first, second=second
            )


def _ac(entry: Entry, said: dict[str, re.Match[str]]) -> DescendingAC | None:
    readings = set()
    for kind, found in said.items():
        if kind not in ARMOUR:
            continue
        if dashed := re.search(r"- ([0-9]+)", found["value"]):
            raise Refusal("roster-ac-twice", text=entry.text, one=dashed[1], other=f"-{dashed[1]}")
        readings.add(ac := read_ac(found["value"]))
        other = found.groupdict().get("other")
        # `AC 6 (13)` gives one class both ways; books count from 19 or from 20.
        if other and ac + int(other) not in (ASCENDING_BASE, ASCENDING_BASE + 1):
            raise Refusal("roster-ac-twice", text=entry.text, one=str(ac), other=other)
    if len(readings) > 1:
        raise Refusal("roster-ac-twice", text=entry.text, one=str(min(readings)), other=str(max(readings)))
    return readings.pop() if readings else None


def _own_hp(entry: Entry, found: re.Match[str], count: int) -> tuple[int, ...]:
    figures = [found["value"], *re.findall("[0-9]+", found["more"])]
    thousands = re.fullmatch(",[0-9]{3}", found["more"])
    if len(figures) != count or thousands or not all(it.isdigit() and int(it) for it in figures):
        raise Refusal("roster-hp-list", before=entry.text, text=figures[-1])
    return tuple(map(int, figures))


def _hp(entry: Entry, text: str) -> DiceExpression:
    if text.isdigit() and int(text) == 0:
        raise Refusal("roster-entry", text=entry.text)
    return read_dice(text)
