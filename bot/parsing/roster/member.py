"""One entry's values. Whatever may have been meant otherwise is refused."""

import re
from itertools import pairwise

from bot.parsing.armour import ASCENDING, DESCENDING, FIGURE, WORN, ascends, read_ac
from bot.parsing.attack import first_attack
from bot.parsing.dice import read_dice
from bot.parsing.roster.blocks import read_entry
from bot.parsing.roster.entries import ALLY, ENEMY, HP, ODD_ARMOUR, SIZE, TIMES, Entry
from bot.parsing.roster.nouns import count_of, looks_counted, means_many
from bot.parsing.text import normalised, pattern, read_name
from bot.wording.vocabulary import any_of
from rules.dice import DiceExpression
from rules.refusal import Refusal
from rules.shooting.group import Attack, DescendingAC, Member, Side
from rules.systems import SUM_OF_BOTH_ACS, System

LARGEST_SIZE = 20

# A name must be a name and nothing else: a stray figure or keyword may have been meant otherwise.
_LEFTOVER = pattern(
    rf"(?:^|[ \[])[.!:)\]]*+(?:[+-]?\d|{TIMES}[:=]?[+-]?\d)"  # `orc 6 chief`, `orc x3 chief`
    rf"|\b(?:{DESCENDING}|{ASCENDING}|{HP}|{SIZE})[:=]?[+-]?\d"  # `orc ac6 chief`
    rf"|\b{ALLY}\b"  # `Boris ally archer`
    r"|[×,;]|(?<!\])\("  # `orc (chief)`
    rf"|\b{any_of('roster.never_names')}\b"  # `orc ac`
    rf"|^{ENEMY}:"  # `enemy: orc`
    r"|^[ :.!-]"  # `- orc`
)
_OPTION = re.compile(r"(?:^| )(?P<option>[^\W\d]\w*[:=] ?\S.*)")  # the `range: 60` of `orc range: 60`
_TWO_ENTRIES = pattern(rf"[+&]| [/|] |(?:^| ){any_of('roster.joiners')}(?: |$)")  # `orc + ogre`
_LINK = pattern(any_of("roster.links"))  # the `at` of `men at arms`
_ENEMIES = pattern(ENEMY)
_ODD_ARMOUR = pattern(rf"{ODD_ARMOUR}{WORN}\b")  # `studded leather`
_DASH_OR_MINUS = re.compile(r"- (?P<figure>[0-9]+)")  # the `- 2` of `AC - 2`
_THOUSANDS = re.compile(",[0-9]{3}")  # the `,200` of `hp 1,200`


def read_member(entry: Entry, system: System) -> Member:
    """Read the member that an entry describes."""
    name = _name(entry)
    clauses = dict(entry.clauses)
    count = _count(entry)
    side: Side = "ally" if "side" in clauses and clauses["side"]["value"] else "enemy"
    plural = bool(name) and count > 1 and entry.plural
    # All of the name must still be read as the name once a card has put figures round it.
    stays_a_name = not name or read_entry(f"{'2 ' if plural else ''}{name} ×2 9[10]").name == name
    # In `hp 4 (6)`, the six may be full hit points.
    has_full_hp = "hp" in clauses and re.match(r" ?\([0-9]+\)", clauses["hp"].string[clauses["hp"].end() :])
    if len(clauses) < len(entry.clauses) or has_full_hp or not stays_a_name:
        raise Refusal("roster-entry", text=entry.text)
    if plural:
        _check_no_comma_is_missing(entry, is_ally=side == "ally")
    size = int(clauses["size"]["value"]) if "size" in clauses else 1
    if not 1 <= size <= LARGEST_SIZE:
        raise Refusal("roster-size", text=entry.text, limit=LARGEST_SIZE)
    hp, own_hp = _hp(entry, clauses["hp"], count) if "hp" in clauses else (entry.hit_dice, ())
    return Member(name, count, _ac(entry, system), side, plural, hp, size, own_hp, _attack(entry))


def _name(entry: Entry) -> str:
    """The entry's name, or nothing for `3 enemies`. Refuses one that holds more than a name."""
    name = normalised(entry.name)
    if option := _OPTION.search(name):
        raise Refusal("roster-option", text=option["option"])
    if _ODD_ARMOUR.search(name) and not entry.kinds & {"ac", "aac"}:
        raise Refusal("roster-armour", text=entry.text)
    if _TWO_ENTRIES.search(name):
        raise Refusal("roster-and", text=entry.text)
    if _LEFTOVER.search(name):
        raise Refusal("roster-entry", text=entry.text)
    if not name or _ENEMIES.fullmatch(name):
        return ""
    if any(map(means_many, read_name(name).split())) or count_of(name):
        raise Refusal("roster-digits", text=entry.text)
    return read_name(entry.name)


def _count(entry: Entry) -> int:
    """How many fighters the entry is. Refuses none, two counts, unrolled dice, and figures that describe nobody."""
    count, *others = entry.counts or ["1"]
    if others or not count.strip("0") or not (entry.name or entry.counts or "side" in entry.kinds):
        raise Refusal("roster-entry", text=entry.text)
    if not count.isdigit():
        raise Refusal("roster-count-dice", text=entry.text)
    return int(count)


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
            first, second = " ".join(words[:gap]), " ".join(words[gap:])
            raise Refusal("roster-no-comma", text=entry.text, count=entry.count, first=first, second=second)


def _hp(entry: Entry, hp: re.Match[str], count: int) -> tuple[DiceExpression, tuple[int, ...]]:
    """The hit points that each starts with; or, of a list such as `hp 4, 5, 2`, the first and then them all."""
    if not hp["value"].strip("0"):
        raise Refusal("roster-entry", text=entry.text)
    figures = [hp["value"], *re.findall("[0-9]+", hp["more"])] if hp["more"] else []
    all_are_positive = all(figure.isdigit() and int(figure) > 0 for figure in figures)
    if figures and (len(figures) != count or not all_are_positive or _THOUSANDS.fullmatch(hp["more"])):
        raise Refusal("roster-hp-list", before=entry.text, text=figures[-1])
    return read_dice(hp["value"]), tuple(map(int, figures))


def _attack(entry: Entry) -> Attack | None:
    """The attack that is typed as a card shows it, or else the first of a stat block."""
    if typed := dict(entry.clauses).get("attack"):
        bonus, damage = typed["bonus"], typed["damage"]
        return Attack(int(bonus) if bonus else None, read_dice(damage) if damage else None)
    return first_attack(normalised(entry.text)) if entry.is_block else None


def _ac(entry: Entry, system: System) -> DescendingAC | None:
    """The armour class, if one is given. Of two that disagree, a block's first figure counts; others are refused."""
    given = [found for kind, found in entry.clauses if kind in ("ac", "aac")]
    given += [found for kind, found in entry.clauses if kind == "worn"]
    readings = {_one_ac(found, entry, system) for found in (given[:1] if entry.is_block else given)}
    if len(readings) > 1:
        raise Refusal("roster-ac-twice", text=entry.text, one=min(readings), other=max(readings))
    return readings.pop() if readings else None


def _one_ac(found: re.Match[str], entry: Entry, system: System) -> DescendingAC:
    """Read one clause's armour class, in the direction that its own marks or its block's give."""
    text, other = found["value"], found.groupdict().get("other")
    if dashed := _DASH_OR_MINUS.search(text):
        raise Refusal("roster-ac-dash", text=entry.text, figure=dashed["figure"])
    written = re.search(FIGURE, text)
    figure = int(written[0].replace(" ", "")) if written else 0
    # `AC 6 (13)` gives one class both ways; books count from 19 or from 20.
    if other and written and figure + int(other) - SUM_OF_BOTH_ACS in (0, 1):
        return read_ac(text, system, ascends=figure > int(other))
    if other and not entry.is_block:
        raise Refusal("roster-ac-second", text=entry.text, one=text, other=other)
    return read_ac(text, system, ascends=ascends(figure, normalised(entry.text)) if entry.is_block else None)
