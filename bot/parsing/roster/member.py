"""One entry's values. Whatever may have been meant otherwise is refused."""

import re
from itertools import pairwise

from bot.parsing.armour import ASCENDING, DESCENDING, read_ac
from bot.parsing.dice import read_dice
from bot.parsing.roster.clauses import ALLY, ARMOUR, ENEMY, HP, PASSED_OVER, TIMES, normalised, pattern
from bot.parsing.roster.entries import Entry, stays_a_name
from bot.parsing.roster.nouns import count_of, looks_counted, means_many
from bot.parsing.text import read_name
from bot.wording.vocabulary import any_of
from rules.dice import DiceExpression
from rules.refusal import Refusal
from rules.shooting.group import DescendingAC, Member
from rules.systems import SUM_OF_BOTH_ACS, System

LARGEST_SIZE = 20

# The match of each clause that counts, by its kind.
_Clauses = dict[str, re.Match[str]]

# `ac`, `hp`, `size`
_KEYWORD = rf"(?:{DESCENDING}|{ASCENDING}|{HP}|{any_of('roster.size')})"
# A name must be a name and nothing else: a stray figure or keyword may have been meant otherwise.
_LEFTOVER = pattern(
    rf"(?:^|[ \[])[.!:)\]]*+(?:[+-]?\d|{TIMES}[:=]?[+-]?\d)"  # `orc 6 chief`, `orc x3 chief`
    rf"|\b{_KEYWORD}[:=]?[+-]?\d"  # `orc ac6 chief`
    rf"|\b{ALLY}\b"  # `Boris ally archer`
    r"|[×,;]|(?<!\])\("  # `orc (chief)`
    rf"|\b{any_of('roster.never_names')}\b"  # `orc ac`
    rf"|^{ENEMY}:"  # `enemy: orc`
    r"|^[ :.!-]"  # `- orc`
)
# The `range: 60` of `orc range: 60`.
_OPTION = re.compile(r"(?:^| )(?P<option>[^\W\d]\w*[:=] ?\S.*)")
# `orc + ogre`, `orc / ogre`, `orc and ogre`
_TWO_ENTRIES = pattern(rf"[+&]| [/|] | {any_of('roster.joiners')}(?: |$)|^{any_of('roster.joiners')}(?: |$)")
# The `at` of `men at arms`.
_LINK = pattern(any_of("roster.links"))
# `enemies`
_ENEMIES = pattern(ENEMY)
# `Dmg 1d6 x3`, where the three may be blows or fighters; or `Dmg 1d6 4 orcs`.
_HOLDS_A_COUNT = pattern(rf" {TIMES} ?[0-9]+\W*$|[0-9)] [0-9]+ [^\W\d]{{3}}")
# The `- 2` of `AC - 2`, which may be a dash or a minus.
_DASH_OR_MINUS = re.compile(r"- (?P<figure>[0-9]+)")
# The `,200` of `hp 1,200`.
_THOUSANDS = re.compile(",[0-9]{3}")


def read_member(entry: Entry, system: System) -> Member:
    """Read the member that an entry describes."""
    clauses = _clauses_that_count(entry)
    name = _name(entry)
    count = _count(entry, clauses)
    is_ally = "side" in clauses and bool(clauses["side"]["value"])
    plural = bool(name) and count > 1 and entry.plural
    if name and not stays_a_name(name, plural=plural):
        raise Refusal("roster-entry", text=entry.text)
    if plural:
        _check_no_comma_is_missing(entry, is_ally=is_ally)
    return Member(
        name=name,
        count=count,
        side="ally" if is_ally else "enemy",
        plural=plural,
        size=_size(entry, clauses),
        hp=_hp(entry, clauses),
        own_hp=_own_hp(entry, clauses, count),
        ac=_ac(entry, clauses, system),
    )


def _clauses_that_count(entry: Entry) -> _Clauses:
    """File an entry's clauses by their kind. Refuses one that is given twice, or is open to two readings."""
    clauses: _Clauses = {}
    for kind, found in entry.clauses:
        if kind in clauses or (kind == "prose" and _HOLDS_A_COUNT.search(found[0])):
            raise Refusal("roster-entry", text=entry.text)
        if kind not in PASSED_OVER:
            clauses[kind] = found
    for before, clause in pairwise(entry.clauses):
        # In `hp 4 (6)`, the six may be full hit points.
        if before.kind == "hp" and clause.kind == "times" and clause.found[0].isdigit():
            raise Refusal("roster-entry", text=entry.text)
        # In `Special: charms an ally`, the word may be no side.
        set_apart_by_a_bracket = before.found[0].endswith(("(", "[", ") "))
        if before.kind == "prose" and clause.kind == "side" and not set_apart_by_a_bracket:
            raise Refusal("roster-entry", text=entry.text)
    return clauses


def _name(entry: Entry) -> str:
    """The entry's name, or nothing for `3 enemies`. Refuses one that holds more than a name."""
    name = normalised(entry.name)
    if option := _OPTION.search(name):
        raise Refusal("roster-option", text=option["option"])
    if _TWO_ENTRIES.search(name):
        raise Refusal("roster-and", text=entry.text)
    if _LEFTOVER.search(name):
        raise Refusal("roster-entry", text=entry.text)
    if not name or _ENEMIES.fullmatch(name):
        return ""
    if any(map(means_many, read_name(name).split())) or count_of(name):
        raise Refusal("roster-digits", text=entry.text)
    return read_name(entry.name)


def _count(entry: Entry, clauses: _Clauses) -> int:
    """How many fighters the entry is. Refuses none, two counts, and figures that describe nobody."""
    counts = [] if entry.count is None else [entry.count]
    if "times" in clauses:
        counts.append(int(clauses["times"]["value"]))
    describes_nobody = not (entry.name or counts or "side" in clauses)
    if describes_nobody or len(counts) > 1 or 0 in counts:
        raise Refusal("roster-entry", text=entry.text)
    return counts[0] if counts else 1


def _check_no_comma_is_missing(entry: Entry, *, is_ally: bool) -> None:
    """Refuse a counted name that runs on into another, as in `4 orcs Boris ally` or `4 orcs ogre`."""
    words = entry.name.split()
    if any(map(_LINK.fullmatch, words)):
        return
    for gap, (word, next_word) in enumerate(pairwise(words), start=1):
        proper_name_follows = word.islower() and next_word.istitle()
        singular_follows = next_word.isalpha() and not any(map(looks_counted, words[gap:]))
        ends_a_name = looks_counted(word) and (proper_name_follows or singular_follows)
        if ends_a_name or (proper_name_follows and is_ally):
            raise Refusal(
                "roster-no-comma",
                text=entry.text,
                count=str(entry.count),
                first=" ".join(words[:gap]),
                second=" ".join(words[gap:]),
            )


def _size(entry: Entry, clauses: _Clauses) -> int:
    """How many men each fighter counts as."""
    size = int(clauses["size"]["value"]) if "size" in clauses else 1
    if not 1 <= size <= LARGEST_SIZE:
        raise Refusal("roster-size", text=entry.text, limit=LARGEST_SIZE)
    return size


def _hp(entry: Entry, clauses: _Clauses) -> DiceExpression | None:
    """The hit points that each fighter starts with or, of a list, the first."""
    if "hp" not in clauses:
        return None
    points = clauses["hp"]["value"]
    if points.isdigit() and int(points) == 0:
        raise Refusal("roster-entry", text=entry.text)
    return read_dice(points)


def _own_hp(entry: Entry, clauses: _Clauses, count: int) -> tuple[int, ...]:
    """Each fighter's own hit points, from a list such as `hp 4, 5, 2`. Refuses one that is not one figure each."""
    hp = clauses.get("hp")
    if not hp or not hp["more"]:
        return ()
    figures = [hp["value"], *re.findall("[0-9]+", hp["more"])]
    all_are_positive = all(figure.isdigit() and int(figure) > 0 for figure in figures)
    if len(figures) != count or not all_are_positive or _THOUSANDS.fullmatch(hp["more"]):
        raise Refusal("roster-hp-list", before=entry.text, text=figures[-1])
    return tuple(map(int, figures))


def _ac(entry: Entry, clauses: _Clauses, system: System) -> DescendingAC | None:
    """The armour class, if one is given. Refuses two that disagree."""
    readings = set()
    for kind, found in clauses.items():
        if kind not in ARMOUR:
            continue
        if dashed := _DASH_OR_MINUS.search(found["value"]):
            figure = dashed["figure"]
            raise Refusal("roster-ac-twice", text=entry.text, one=figure, other=f"-{figure}")
        ac = read_ac(found["value"], system)
        readings.add(ac)
        # `AC 6 (13)` gives one class both ways; books count from 19 or from 20.
        ascending = found.groupdict().get("other")
        if ascending and ac + int(ascending) not in (SUM_OF_BOTH_ACS, SUM_OF_BOTH_ACS + 1):
            raise Refusal("roster-ac-twice", text=entry.text, one=str(ac), other=ascending)
    if len(readings) > 1:
        raise Refusal("roster-ac-twice", text=entry.text, one=str(min(readings)), other=str(max(readings)))
    return readings.pop() if readings else None
