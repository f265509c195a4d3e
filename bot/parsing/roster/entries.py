"""An entry in its plain form: a side and a count in either order, a name, and clauses such as `AC 6` or `ally`.

The comment by each pattern is an example of what it reads. `[^\\W\\d]` is any letter. Runs are bounded or atomic, so
that reading takes linear time. No group is repeated with `*+` or `++`: Python 3.11.2 gets that wrong.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from bot.parsing.armour import ASCENDING, BRACKETED, DESCENDING, FIGURE, SHIELD, WEARING, WORN
from bot.parsing.dice_grammar import DICE
from bot.parsing.roster.nouns import count_in_words
from bot.parsing.text import IS, normalised, pattern
from bot.wording.vocabulary import any_of
from rules.dice import DiceExpression
from rules.names import LONGEST_NAME

Clause = tuple[str, re.Match[str]]  # one thing said of an entry: its kind, and the match of its pattern
ALLY = any_of("sides.ally")  # `ally`, `friends`
ENEMY = any_of("sides.enemy")  # `enemy`, `hostile`
HP = any_of("roster.hp")  # `hp`, `hit points`
SIZE = any_of("roster.size")
TIMES = rf"(?:[×*]|{any_of('roster.times')})"  # the `x` of `orc x3`
# The `, 5` of `hp 4, 5`, but not of `hp 4, 5 orcs`.
MORE_FIGURES = r"(?:, ?[0-9]{1,7}(?=\.? ?(?:[,;)\]☐\n]|$)))"
# Where a clause may end: before a space or punctuation, but not in the middle of `1.5` or `1-6`.
_END = r"(?![^ ,;:.!()\[\]-])(?![.-][0-9])"
_POINTS = rf"{DICE}(?: ?\+ ?{DICE}){{0,19}}(?: ?[+-] ?[0-9]{{1,7}})?|[0-9]{{1,7}}"  # `2d8+1`, `13`
_BETWEEN = re.compile(r"(?:[ ,;:.!()\[\]]|-(?! ?[0-9])){0,20}")  # between clauses; not the minus of `-2`

_SPELLINGS = {  # of each kind of clause, in the order in which they are tried
    # `AC 6`, `AC 7 [12]`, `AC plate` or `7 [12]`; and perhaps a second figure, `(13)` or `/13`, or else `(leather)`
    "ac": rf"(?P<value>{DESCENDING} ?[:=]? ?(?:{FIGURE}(?:{BRACKETED})?|{WORN}|{SHIELD})|{FIGURE}{BRACKETED})"
    rf"[*†‡]*(?: ?[(/] ?(?P<other>[0-9]{{1,2}})(?![ +]?\w)\)?| ?\((?!{ALLY}|{ENEMY})[^\W\d][^()0-9]{{0,40}}\))?",
    "aac": rf"(?P<value>{ASCENDING} ?[:=]? ?{FIGURE})",  # `AAC 14`
    "worn": rf"(?P<value>(?:{WEARING} )?{WORN})",  # `in chain and shield`
    # `hp 4`, `hp 2d8`, `hp 4, 5, 2` or `4 hp`; perhaps ` each`; perhaps `(3d8)`, but not the count `(6)`
    "hp": rf"(?:{HP}{IS}|(?=[0-9]{{1,7}} ?{HP}\b(?!{IS}[0-9])))(?P<value>{_POINTS})(?P<more>(?>{MORE_FIGURES}*))"
    rf"(?: ?{HP}\b(?!{IS}[0-9]))?(?: {any_of('roster.each')})?(?P<dice> ?\((?![0-9]{{1,2}}\))(?:{_POINTS})\))?",
    "size": rf"{SIZE}{IS}(?P<value>[0-9]{{1,9}})",  # `size 2`
    "side": rf"(?P<value>{ALLY})|{ENEMY}",  # `ally`; `enemy` leaves the value empty
    "times": rf"(?:{TIMES} ?|(?<=\()(?=\w+\)))(?P<value>[0-9]{{1,9}}|{DICE})",  # `x3`, `(3)`, `(1d6)`
    # `attack +1 1d6`, `attack 1d6` or `attack +1`, as a card writes it: with nothing else in its field
    "attack": rf"{any_of('roster.attack')}(?: (?P<bonus>[+-][0-9]{{1,2}})|(?= {DICE}))(?: (?P<damage>{_POINTS}))?"
    rf"(?=$|[,;)]| (?:{DESCENDING}|{ASCENDING}|{HP}|{SIZE}|{ALLY}|{ENEMY})(?![^\W\d]))",
    "alignment": rf"{any_of('fields.alignment')}\b{IS}(?:{any_of('fields.alignments')}"
    rf"|{any_of('fields.alignment_letters')})|(?P<bare>{any_of('fields.alignments')})",  # `AL CE`, `Chaotic`
}
KINDS = {kind: pattern(f"(?:{spelling}){_END}") for kind, spelling in _SPELLINGS.items()}
_FARTHEST_FIRST_CLAUSE = LONGEST_NAME + 6  # from a name's start: the name, and some punctuation
_SIDE_IN_FRONT = pattern(rf"(?P<value>{ALLY})(?::? |:|$)|{ENEMY}: ?")  # `ally `, `Allies: `, `Enemies: `
# The `4 ` of `4 orcs`, the `4x ` of `4x orc`, or the `1d6 ` of `1d6 wolves`; but `D4 guard` is a name.
_COUNT = pattern(rf"([0-9]{{1,9}}|(?-i:{DICE})(?:[+-][0-9]{{1,3}})?(?= ))(?P<times> ?{TIMES})?(?:,? |$)")
# Where a clause could begin: the `A` of `orc AC 6` or `orc(AC 6)`, or the `×` of `orc×3`; not a link's `](`.
_WORD_START = re.compile(r"(?<=[ (\[:-])(?<!\]\()[^ (\[:]|×")
# The `studded ` of `studded leather`, or the `in rusty ` of `in rusty mail`, which have no agreed class.
ODD_ARMOUR = rf"(?:^| )(?:{any_of('armour.kinds')}|{any_of('armour.wearing')} \w+)[ -]"
_ENDS_IN_ODD_ARMOUR = pattern(rf"{ODD_ARMOUR}(?:(?:plate|chain) )?$")


@dataclass
class Entry:
    """One entry as it was typed. Its `count` is digits or dice, if that comes first."""

    text: str
    name: str = ""
    count: str = ""
    plural: bool = False
    clauses: list[Clause] = field(default_factory=list)
    is_block: bool = False
    body: str = ""  # of a stat block, from its first label on
    hit_dice: DiceExpression | None = None

    @property
    def kinds(self) -> set[str]:
        """The kinds of all its clauses."""
        return {kind for kind, _ in self.clauses}

    @property
    def counts(self) -> list[str]:
        """Each count that it gives, before the name or after it."""
        after_name = [found["value"] for kind, found in self.clauses if kind == "times"]
        return [self.count, *after_name] if self.count else after_name


def clause_at(text: str, at: int) -> Clause | None:
    """The clause that begins just there in a `normalised` text, if any does."""
    matches = ((kind, spelling.match(text, at)) for kind, spelling in KINDS.items())
    return next(((kind, found) for kind, found in matches if found), None)


def read_clauses(text: str, at: int = 0) -> list[Clause]:
    """Read all of a `normalised` text from `at` as clauses; or return none, if anything else is there."""
    clauses: list[Clause] = []
    while (between := _BETWEEN.match(text, at)) and between.end() < len(text):
        if len(clauses) > len(KINDS) or not (clause := clause_at(text, between.end())):
            return []
        clauses.append(clause)
        at = clause[1].end()
    return clauses


def plain_entry(typed: str) -> Entry:
    """Read a text as an entry. Whatever is no count and no clause is left in its name."""
    entry, text, at = Entry(typed), normalised(typed), 0
    if side := _SIDE_IN_FRONT.match(text):
        entry.clauses.append(("side", side))
        at = side.end()
    if counted := _COUNT.match(text, at):
        entry.count, entry.plural, at = counted[1], not counted["times"], counted.end()
    elif in_words := count_in_words(text[at:].partition(",")[0]):
        words, count = in_words
        entry.count, entry.plural, at = str(count), True, at + len(f"{words} ")
    # The side of `2 allied guards`. That of `2 allies ac5` is read below, among the clauses.
    if not side and (side := _SIDE_IN_FRONT.match(text, at)) and not read_clauses(text, at):
        entry.clauses.append(("side", side))
        at = side.end()
    name_end, clauses = _after_name(text, at)
    entry.name = typed[at:name_end].rstrip(" ,:.([-–—−‒‐‑")
    entry.clauses += clauses
    return entry


@lru_cache(maxsize=8)  # while a block's end is looked for, each piece is read more than once
def _after_name(text: str, start: int) -> tuple[int, list[Clause]]:
    """Find where the name that begins at `start` ends, and read the clauses from there on."""
    later_words = _WORD_START.finditer(text, start + 1, start + _FARTHEST_FIRST_CLAUSE)
    for at in [start, *(word.start() for word in later_words)]:
        if clauses := read_clauses(text, at):
            first, found = clauses[0]
            is_odd = first == "worn" and _ENDS_IN_ODD_ARMOUR.search(text[start:at])
            is_a_name = first == "alignment" and (at == start or (found["bare"] and "," not in text[:at]))
            if not (is_odd or is_a_name):
                return at, clauses
    return len(text), []
