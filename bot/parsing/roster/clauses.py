"""What may follow a name: an AC, hit points, a size, a side, a count, and the other fields of a stat line."""

import re
from typing import NamedTuple

from bot.parsing.armour import ASCENDING, BRACKETED, DESCENDING, FIGURE, SHIELD, WEARING, WORN
from bot.parsing.text import ALIKE
from bot.wording.vocabulary import any_of

ALLY, ENEMY, HP = any_of("sides.ally"), any_of("sides.enemy"), any_of("roster.hp")
TIMES = rf"(?:[×*]|{any_of('roster.times')})"
DICE = rf"[0-9]{{0,4}}{any_of('roster.die')}[0-9]{{1,4}}"
PASSED_OVER = {"figures", "prose"}

_IS = r"\.? ?[:=]? ?"
_MORE_HP = r"(?:, ?[0-9]{1,7}(?=\.? ?(?:[,;)\]]|$)))"
HP_LIST = rf"\b{HP}{_IS}[0-9]{{1,7}}{_MORE_HP}++"
_END = r"(?![^ ,;:.!()\[\]-])(?![.-][0-9])"
_SIDE = rf"(?:{ALLY}|{ENEMY})\b"
_POINTS = rf"{DICE}(?: ?\+ ?{DICE}){{0,19}}(?: ?[+-] ?[0-9]{{1,7}})?|[0-9]{{1,7}}"
_EACH = rf"(?: {any_of('roster.each')})?"
_FIGURES, _PROSE = any_of("fields.figures"), any_of("fields.prose")
_ALIGNMENTS, _ALIGNED = any_of("fields.alignments"), any_of("fields.alignment")
_ALIGNMENT = rf"{_ALIGNED}\b{_IS}(?:{_ALIGNMENTS}|{any_of('fields.alignment_letters')})\b"

# Where a field that is passed over must stop, so that it swallows nothing that counts.
_KEPT = (
    rf"(?:(?:{DESCENDING}|{ASCENDING}|{any_of('roster.size')}){_IS}{FIGURE}"
    rf"|{DESCENDING}{_IS}{WORN}|{HP}{_IS}(?:{_POINTS})|[0-9]{{1,7}} ?{HP}\b(?!{_IS}(?:{_POINTS}))|{_SIDE})"
)
_NOTE = rf" ?[(\[](?!{TIMES} ?[0-9])(?:(?!\b{_KEPT})[^()\[\]]){{1,80}}+[)\]]"
_FIGURE = r"[+-]?[^\W\d]{0,2}:?[0-9½¼][^ ,;()\[\]]{0,30}+"
_MORE_FIGURES = (
    rf"{_NOTE}|\*| ?[+/-] ?{_FIGURE}"
    rf"| (?!{_KEPT}|{TIMES} ?[0-9])(?:{any_of('fields.units')}(?!\w)(?: {_FIGURE})?|(?=[^\W\d]){_FIGURE})"
)
_WORDS = rf"(?:{_NOTE}|(?!\b(?:{_KEPT}|{_FIGURES}{_IS}[0-9]|{_ALIGNMENT}))[^;)\]])++"
_PLAIN_VALUE = rf"[0-9]|{any_of('fields.values')}\b|(?:[^\W\d]{{1,20}} ){{1,3}}\({DICE}"


def pattern(source: str) -> re.Pattern[str]:
    """Compiled, to match in any case."""
    return re.compile(source, re.IGNORECASE)


_KINDS = {
    kind: pattern(source)
    for kind, source in {
        "ac": rf"(?P<value>{DESCENDING} ?[:=]? ?(?:{FIGURE}(?:{BRACKETED})?|{WORN}|{SHIELD})|{FIGURE}{BRACKETED})"
        rf"(?: ?[(/] ?(?P<other>[0-9]{{1,2}})\)?|(?= ?\([^\W\d][^()0-9]{{0,40}}\)){_NOTE})?{_END}",
        "aac": rf"(?P<value>{ASCENDING} ?[:=]? ?{FIGURE}){_END}",
        "worn": rf"(?P<value>(?:{WEARING} )?{WORN}){_END}",
        "hp": rf"(?:{HP}{_IS}|(?=[0-9]{{1,7}} ?{HP}\b))(?P<value>{_POINTS})(?P<more>{_MORE_HP}*+)"
        rf"(?: ?{HP}\b(?!{_IS}[0-9]))?{_EACH}"
        rf"(?: ?\((?:{_POINTS})(?<![ (][0-9])(?<![ (][0-9]{{2}})\))?{_END}",
        "size": rf"{any_of('roster.size')}{_IS}(?P<value>[0-9]{{1,9}}){_END}",
        "side": rf"(?:(?P<value>{ALLY})|{ENEMY}){_END}",
        "times": rf"(?:{TIMES} ?|(?<=\()(?=[0-9]{{1,9}}\)))(?P<value>[0-9]{{1,9}}){_END}",
        "alignment": rf"{_ALIGNMENT}{_END}",
        "figures": rf"(?:{_FIGURES}(?![^\W\d]){_IS}(?!{_KEPT}|{TIMES}[0-9]){_FIGURE}|{_FIGURES}(?= [0-9]{HP})"
        rf"|{any_of('fields.damage')}{_IS}(?={DICE}|[0-9]{{1,2}}-[0-9]){_FIGURE}"
        rf"|[0-9][0-9+*-]{{0,9}} ?{any_of('fields.counted')}\b)(?:{_MORE_FIGURES})*+{_END}",
        "prose": rf"{_PROSE}(?![^\W\d])\.?(?: ?: ?| ?(?={_PLAIN_VALUE})){_WORDS}",
    }.items()
}
# Once a stat line has begun, `SA poison` is a field. Before that it could be a name.
_LATER_KINDS = _KINDS | {
    "alignment": pattern(rf"(?:{_ALIGNMENT}|{_ALIGNMENTS}){_END}"),
    "prose": pattern(
        rf"{_KINDS['prose'].pattern}|(?=(?-i:{any_of('letters.capital')}{{2,3}}) ){_PROSE} {_WORDS}"
    ),
}
_BETWEEN = re.compile(r"(?:[ ,;:.!()\[\]]|-(?! ?[0-9]))*")


class Clause(NamedTuple):
    """One thing said of an entry."""

    kind: str
    found: re.Match[str]


def plain(text: str) -> str:
    """The text, at the same length, with the dashes and letters that the patterns expect."""
    return text.translate(ALIKE)


def read_clauses(text: str, at: int = 0, *, begun: bool = False) -> list[Clause]:
    """The clauses that make up all of a `plain` text from `at`, or none if anything else is there."""
    clauses: list[Clause] = []
    while (at := _next_word(text, at)) < len(text):
        for kind, spelling in (_LATER_KINDS if begun or clauses else _KINDS).items():
            if found := spelling.match(text, at):
                clauses.append(Clause(kind, found))
                at = found.end()
                break
        else:
            return []
    return clauses


def _next_word(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at
