"""What may follow a name: an AC, hit points, a size, a side, a count, and the other fields of a stat line.

The comment above each pattern is an example of what it reads. `[^\\W\\d]` is any letter. Runs are bounded or
atomic, so that reading takes linear time. No group is repeated with `*+` or `++`: Python 3.11.2, which Debian 12 has,
gets that wrong.
"""

import re
from typing import NamedTuple

from bot.parsing.armour import ASCENDING, BRACKETED, DESCENDING, FIGURE, SHIELD, WEARING, WORN
from bot.parsing.text import ALIKE
from bot.wording.vocabulary import any_of

# The kinds of clause that give an armour class, and those that a shot has no use for.
ARMOUR = {"ac", "aac", "worn"}
PASSED_OVER = {"figures", "prose"}

ALLY = any_of("sides.ally")  # `ally`, `friends`
ENEMY = any_of("sides.enemy")  # `enemy`, `hostile`
HP = any_of("roster.hp")  # `hp`, `hit points`
TIMES = rf"(?:[×*]|{any_of('roster.times')})"  # the `x` of `orc x3`
DICE = rf"[0-9]{{0,4}}{any_of('roster.die')}[0-9]{{1,4}}"  # `2d8`

# What stands between a field's label and its value: the `: ` of `hp: 4`.
_IS = r"\.? ?[:=]? ?"
# The `, 5` of `hp 4, 5`, but not of `hp 4, 5 orcs`.
_MORE_HP = r"(?:, ?[0-9]{1,7}(?=\.? ?(?:[,;)\]]|$)))"
# `hp 4, 5, 2`
HP_LIST = rf"\b{HP}{_IS}[0-9]{{1,7}}(?>{_MORE_HP}+)"
# Where a clause may end: before a space or punctuation, but not in the middle of `1.5` or `1-6`.
_END = r"(?![^ ,;:.!()\[\]-])(?![.-][0-9])"
# `ally`, `enemy`
_SIDE = rf"(?:{ALLY}|{ENEMY})\b"
# `2d8+1`, `13`
_POINTS = rf"{DICE}(?: ?\+ ?{DICE}){{0,19}}(?: ?[+-] ?[0-9]{{1,7}})?|[0-9]{{1,7}}"
# The ` each` of `hp 4 each`, if it is there.
_EACH = rf"(?: {any_of('roster.each')})?"
_LABEL_OF_FIGURES = any_of("fields.figures")  # `HD`, `MV`
_LABEL_OF_PROSE = any_of("fields.prose")  # `#AT`, `SA`
_ALIGNMENTS = any_of("fields.alignments")  # `chaotic evil`
# `AL CE`, `Alignment: Neutral`
_ALIGNMENT = rf"{any_of('fields.alignment')}\b{_IS}(?:{_ALIGNMENTS}|{any_of('fields.alignment_letters')})\b"

# What counts, and so ends a field that is passed over: `AC 6`, `size 2`, `AC plate`, `hp 4`, `4 hp`, `ally`.
_KEPT = (
    rf"(?:(?:{DESCENDING}|{ASCENDING}|{any_of('roster.size')}){_IS}{FIGURE}"
    rf"|{DESCENDING}{_IS}{WORN}"
    rf"|{HP}{_IS}(?:{_POINTS})"
    rf"|[0-9]{{1,7}} ?{HP}\b(?!{_IS}(?:{_POINTS}))"
    rf"|{_SIDE})"
)
# Brackets that hold nothing that counts: `(40')` or `[+2]`, but not `(x3)` or `(hp 4)`.
_NOTE = rf" ?[(\[](?!{TIMES} ?[0-9])(?>(?:(?!\b{_KEPT})[^()\[\]]){{1,80}})[)\]]"
# A value with a figure in it: `1+1`, `120'`, `F2`, `½`.
_FIELD_FIGURE = r"[+-]?[^\W\d]{0,2}:?[0-9½¼][^ ,;()\[\]]{0,30}+"
# What may follow such a value: ` (40')`, `*`, ` / 15`, ` ft.`, ` fly 60`, ` W13`.
_MORE_FIGURES = (
    rf"{_NOTE}|\*| ?[+/-] ?{_FIELD_FIGURE}"
    rf"| (?!{_KEPT}|{TIMES} ?[0-9])"
    rf"(?:{any_of('fields.units')}(?!\w)(?: {_FIELD_FIGURE})?|(?=[^\W\d]){_FIELD_FIGURE})"
)
# Any words, up to a semicolon or the next field: the `poison (save or die)` of `SA poison (save or die) ML 8`.
_WORDS = rf"(?>(?:{_NOTE}|(?!\b(?:{_KEPT}|{_LABEL_OF_FIGURES}{_IS}[0-9]|{_ALIGNMENT}))[^;)\]])+)"
# The start of a value that needs no colon before it: `2`, `by weapon`, `short sword (1d6`.
_PLAIN_VALUE = rf"[0-9]|{any_of('fields.values')}\b|(?:[^\W\d]{{1,20}} ){{1,3}}\({DICE}"
# What is skipped between clauses: spaces and punctuation, but not the minus of `-2`.
_BETWEEN = re.compile(r"(?:[ ,;:.!()\[\]]|-(?! ?[0-9]))*")


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression, to match in any case."""
    return re.compile(source, re.IGNORECASE)


# Each kind of clause, in the order in which they are tried.
_KINDS = {
    "ac": pattern(
        # `AC 6`, `AC 7 [12]`, `AC plate`, `7 [12]`
        rf"(?P<value>{DESCENDING} ?[:=]? ?(?:{FIGURE}(?:{BRACKETED})?|{WORN}|{SHIELD})|{FIGURE}{BRACKETED})"
        # and perhaps `(13)` or `/13`, which is the same class ascending; or `(leather)`
        rf"(?: ?[(/] ?(?P<other>[0-9]{{1,2}})\)?|(?= ?\([^\W\d][^()0-9]{{0,40}}\)){_NOTE})?{_END}"
    ),
    # `AAC 14`
    "aac": pattern(rf"(?P<value>{ASCENDING} ?[:=]? ?{FIGURE}){_END}"),
    # `in chain and shield`
    "worn": pattern(rf"(?P<value>(?:{WEARING} )?{WORN}){_END}"),
    "hp": pattern(
        # `hp 4`, `hp 2d8`, `hp 4, 5, 2`, or the figure of `4 hp`
        rf"(?:{HP}{_IS}|(?=[0-9]{{1,7}} ?{HP}\b))(?P<value>{_POINTS})(?P<more>(?>{_MORE_HP}*))"
        # and perhaps ` hp` and ` each`
        rf"(?: ?{HP}\b(?!{_IS}[0-9]))?{_EACH}"
        # and perhaps `(3d8)`; but not `(6)`, which may be a count
        rf"(?: ?\((?:{_POINTS})(?<![ (][0-9])(?<![ (][0-9]{{2}})\))?{_END}"
    ),
    # `size 2`
    "size": pattern(rf"{any_of('roster.size')}{_IS}(?P<value>[0-9]{{1,9}}){_END}"),
    # `ally`, which is the value, or `enemy`, which leaves it empty
    "side": pattern(rf"(?:(?P<value>{ALLY})|{ENEMY}){_END}"),
    # `x3`, `(3)`
    "times": pattern(rf"(?:{TIMES} ?|(?<=\()(?=[0-9]{{1,9}}\)))(?P<value>[0-9]{{1,9}}){_END}"),
    # `AL CE`
    "alignment": pattern(rf"{_ALIGNMENT}{_END}"),
    "figures": pattern(
        # `HD 1+1`, `MV 120' (40')`
        rf"(?:{_LABEL_OF_FIGURES}(?![^\W\d]){_IS}(?!{_KEPT}|{TIMES}[0-9]){_FIELD_FIGURE}"
        # the `HD` of `HD 1hp`
        rf"|{_LABEL_OF_FIGURES}(?= [0-9]{HP})"
        # `D 1d6`, `D 1-6`
        rf"|{any_of('fields.damage')}{_IS}(?={DICE}|[0-9]{{1,2}}-[0-9]){_FIELD_FIGURE}"
        # `2 HD`
        rf"|[0-9][0-9+*-]{{0,9}} ?{any_of('fields.counted')}\b)"
        rf"(?>(?:{_MORE_FIGURES})*){_END}"
    ),
    # `SA: poison`, `Dmg by weapon`
    "prose": pattern(rf"{_LABEL_OF_PROSE}(?![^\W\d])\.?(?: ?: ?| ?(?={_PLAIN_VALUE})){_WORDS}"),
}
# Once a stat line has begun, `Chaotic` and `SA poison` are fields too. Before that, they could be names.
_SHORT_LABEL_IN_CAPITALS = rf"(?=(?-i:{any_of('letters.capital')}{{2,3}}) ){_LABEL_OF_PROSE}"
_LATER_KINDS = _KINDS | {
    "alignment": pattern(rf"(?:{_ALIGNMENT}|{_ALIGNMENTS}){_END}"),
    "prose": pattern(rf"{_KINDS['prose'].pattern}|{_SHORT_LABEL_IN_CAPITALS} {_WORDS}"),
}


class Clause(NamedTuple):
    """One thing said of an entry, such as `AC 6`: its kind, and the match of that kind's pattern."""

    kind: str
    found: re.Match[str]


def normalised(text: str) -> str:
    """Give a text the dashes and letters that the patterns expect. Its length stays the same."""
    return text.translate(ALIKE)


def read_clauses(text: str, at: int = 0, *, begun: bool = False) -> list[Clause]:
    """Read all of a `normalised` text from `at` as clauses; or return none, if anything else is there.

    `begun` says that the text follows earlier fields of a stat line.
    """
    clauses: list[Clause] = []
    while (at := _next_word(text, at)) < len(text):
        kinds = _LATER_KINDS if begun or clauses else _KINDS
        for kind, spelling in kinds.items():
            if found := spelling.match(text, at):
                clauses.append(Clause(kind, found))
                at = found.end()
                break
        else:
            return []
    return clauses


def _next_word(text: str, at: int) -> int:
    """Where the next word begins, past any spaces and punctuation."""
    between = _BETWEEN.match(text, at)
    return between.end() if between else at
