"""A stat block. Its head is read as a plain entry; in the rest, the few clauses that count are looked for."""

import re

from bot.parsing.armour import ASCENDING, DESCENDING, FIGURE, WORN
from bot.parsing.dice import read_hit_dice
from bot.parsing.dice_grammar import DICE
from bot.parsing.roster.entries import ALLY, HP, KINDS, TIMES, Entry, clause_at, plain_entry, read_clauses
from bot.parsing.roster.nouns import looks_plural
from bot.parsing.text import IS, normalised, pattern
from bot.wording.vocabulary import any_of
from rules.refusal import Refusal

_HD, _ALIGNMENT = any_of("fields.hit_dice"), any_of("fields.alignments")
_PLURAL = rf"[^\W\d]{{2,20}}{any_of('endings.many')}"
LEADS_ON = rf"(?<!\w)(?-i:{any_of('fields.leading_words')})"  # the `has` of `its leader has AC 4`
SENTENCE = re.compile(r"(?:\b[^\W\d]{1,20}+ ){4}[^\W\d]")  # five words in a row
AC = rf"(?<!\w)(?:{DESCENDING}|{ASCENDING}){IS}(?:{FIGURE}|{WORN}\b)"  # `AC 6`, `AC plate`
_KEPT = rf"(?:{AC}|(?:{HP}|{_HD}){IS}(?:[0-9½¼]|{DICE}))"  # `AC 6`, `hp 4`, `HD ½`
_ON_A_CARD = rf"×|{ALLY}|{any_of('roster.size')} [0-9]|{any_of('roster.attack')} [+0-9-]"  # after a name
# The start of a field with a figure: `MV 120`, `Save F2`, `D 1-6`, `2 HD`.
_FIGURES = (
    rf"(?:{any_of('fields.figures')}|{_HD})(?![^\W\d]){IS}(?!{_KEPT}|{TIMES}[0-9])[+-]?[^\W\d]{{0,2}}:?[0-9½¼]"
    rf"|{any_of('fields.damage')}{IS}(?:{DICE}|[0-9]{{1,2}}-[0-9])"
    rf"|(?<![^ (])[0-9][0-9+*-]{{0,9}} ?(?:{_HD}|{any_of('fields.counted')}(?! [^\W\d]{{3}}))\b(?!{IS}[0-9])"
)
# The start of a field of words: `Special: poison`, `Att 2 claws`, `Atk short sword (1d6)`, or a later `SA poison`.
_PROSE = (
    rf"(?!{any_of('roster.size')}{IS}[0-9]){any_of('fields.prose')}(?![^\W\d])\.?(?: ?: ?(?!{_KEPT})(?=\S)"
    rf"| ?(?=\+?[0-9]|{any_of('fields.values')}\b|(?:[^\W\d]{{1,20}} ){{1,3}}\({DICE}))"
    rf"|(?<=\S )(?=#|(?-i:{any_of('letters.capital')}{{2,3}}) ){any_of('fields.prose')} (?!{_KEPT}|{_ON_A_CARD})"
)
_FIELD = pattern(rf"(?<![\w#])(?=[\w#%])(?:{_FIGURES}|{_PROSE})")
LABEL = pattern(rf"(?<![\w#])(?=[\w#%])(?:{_KEPT}|{_FIGURES}|(?P<prose>{_PROSE}))")
_LABEL_THAT_COUNTS = pattern(_KEPT)
_NAME_AND_COLON = pattern(rf"[^:]{{1,80}}: (?:{HP}[^:]{{1,30}}?)?{AC}")  # `Orc: AC 6`
_STARS = r"(?<=[\w:])[*†‡]+(?=[:,]| [^0-9]| ?$)|(?<!\S)\*+(?=[^\W\d])"  # those of `Shade*` and `**Imp**`
# Stars, or round brackets in a head, as in `(Ftr2)` or `(3rd level)` but not `(6 in all)`.
_NOTE = pattern(rf"{_STARS}|(?<!\]) ?\((?![0-9]++(?!st|nd|rd|th))[^()]*\)?")
# Brackets that hold nothing that counts: `(leader: hp 9)` or `[+2]`, but not `(male, AC 5)` or `(ally)`.
_ASIDE = rf"[(\[](?!{_KEPT}|{ALLY}\b)(?>(?:(?!{AC})[^()\[\]]){{0,200}})[)\]]"
# Brackets that do count: the `(4hp)` of `HD 1 (4hp)`, or a count in a field of its own.
_NO_ASIDE = rf"(?:(?<=[0-9*½¼])|(?<=[0-9*½¼,] ))\((?:[0-9]+ ?{HP}|{TIMES}[0-9])|(?<=[,;] )\([0-9]+\)"
# A word where a clause may begin; or what is stepped over: `has AC 4`, `THAC0 19 [0]`, `1d6 × 10`, `1-4` or an aside.
_STEP = pattern(
    rf"{LEADS_ON} \w+|{any_of('fields.thac0')}{IS}\S+|{DICE}[+0-9]* ?\(?{TIMES} ?[0-9]+|[+-][0-9]+(?! ?\[)"
    rf"|(?P<word>(?<!\w)\w+|×)|(?!{_NO_ASIDE}){_ASIDE}"
)
# With no label, `x3` or `chain` counts only after a figure, a comma or a bracket; and `ally` or `4 hp` ends a field.
_SET_APART = re.compile(r"(?<=[,;0-9)\]'\"*] )|(?<=[(\[])")
_FIELD_ENDS = pattern(rf"\W*(?:$|[,;)\]]|{LABEL.pattern})")
_HIT_DICE = pattern(rf"{_HD}{IS}(?=([0-9½¼].{{0,40}}|{DICE})).|([0-9][0-9+*-]{{0,9}}) ?{_HD}\b(?!{IS}[0-9])")
# What may hide a fighter: the ends of `Dmg 1d6 x3`, `Dmg 1d6 4 orcs`, `HD 1, orcs 4` and `Att 1 Boris ally`.
_HIDES_A_FIGHTER = pattern(
    rf"{DICE} {TIMES} ?[0-9]+\W?$|, (?!{LABEL.pattern}){_PLURAL} [0-9]+$"
    rf"|(?:[0-9)]|[),] {any_of('roster.joiners')}) [0-9]+ (?!{any_of('fields.gear')}){_PLURAL}\W?$"
    rf"|\b(?!(?:{LEADS_ON}|{any_of('fields.units')}|{WORN}|{_ALIGNMENT}) )[^\W\d]{{3,20}} {ALLY}(?:,|\W?$)"
)


def has_fields(text: str) -> bool:
    """Whether a `normalised` text has, past its start, a field that only books use."""
    return bool(_FIELD.search(KINDS["attack"].sub("", text), 1))


def read_entry(typed: str) -> Entry:
    """Read an entry; or only the head of a stat block, which has a book's field, or a colon before its AC."""
    text = normalised(typed)
    first, entry = LABEL.search(text, 1), plain_entry(typed)
    if first and (has_fields(text) or (_NAME_AND_COLON.match(text) and re.search("[:(]", entry.name))):
        head = _NOTE.sub(lambda note: note[0] if read_clauses(note[0]) else "", typed[: first.start()])
        entry = plain_entry(head.strip())
        entry.text, entry.body = typed, typed[first.start() :]
        if (numbered := re.fullmatch(r"(\D+) ([0-9]{1,2})", entry.name)) and not looks_plural(numbered[1]):
            entry.name = f"{numbered[1]} #{numbered[2]}"
    entry.is_block = bool(entry.body or _NAME_AND_COLON.match(text))
    return entry


def read_body(entry: Entry) -> None:
    """Add to a block's head the first clause of each kind in its body. Refuses what looks like a second creature."""
    text = normalised(entry.body)
    sentence = SENTENCE.search(text)  # from there on, some other AC or hit points may well be spoken of
    if _HIDES_A_FIGHTER.search(text):
        raise Refusal("roster-entry", text=entry.text)
    at = last_end = 0
    while step := _STEP.search(text, at):
        start, at = step.span()
        hit_dice = _HIT_DICE.match(text, start)
        clause = ("hd", hit_dice) if hit_dice else clause_at(text, start)
        is_labelled = _LABEL_THAT_COUNTS.match(text, start)
        in_prose = sentence and start > sentence.start()
        quoted = entry.body[start : start + 40].partition(",")[0]
        if is_labelled and not (clause or in_prose):
            raise Refusal("roster-figure", text=quoted)
        if not (clause and step["word"]):
            continue
        kind, found = clause
        # A second AC after a comma is an alternative, as in `AC 6, AC 5 with shield`.
        may_repeat = in_prose or (kind == "ac" and text.endswith(", ", 0, start))
        is_surely_another = hit_dice or found.groupdict().get("dice")
        if kind in entry.kinds and is_labelled and (is_surely_another or not may_repeat):
            raise Refusal("roster-two-blocks", name=entry.name, text=quoted)
        is_set_apart = not in_prose and (start <= last_end + 1 or _SET_APART.match(text, start))
        ends_a_field = kind in ("side", "size", "hp") and _FIELD_ENDS.match(text, found.end())
        is_unlabelled_but_plain = (is_set_apart or ends_a_field) and (not in_prose or kind == "side")
        if kind not in entry.kinds and (is_labelled or is_unlabelled_but_plain):
            entry.clauses.append(clause)
            entry.hit_dice = read_hit_dice(found[1] or found[2]) if hit_dice else entry.hit_dice
            at = last_end = found.end()
