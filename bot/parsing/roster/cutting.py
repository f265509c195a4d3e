"""Cutting a roster into entries: which pieces, between its commas and lines, are more of the entry before them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal

from bot.parsing.armour import DESCENDING
from bot.parsing.roster.blocks import AC, LABEL, LEADS_ON, SENTENCE, has_fields, read_body, read_entry
from bot.parsing.roster.entries import HP, MORE_FIGURES, Entry, read_clauses
from bot.parsing.text import IS, normalised, pattern, tidy
from bot.wording.vocabulary import any_of
from rules.refusal import Refusal

_MOST_PIECES = 400
_LONGEST_TYPED_BLOCK = 150  # a longer one was pasted, and unknown words among its fields are its own
# `(AC 6; MV 9" (3"), hp 4)` or `[12]`: brackets, with at most one level within. Nothing in them parts entries.
_BRACKETS = r"\((?>(?:[^()]|\([^()]{0,80}\)){0,500})\)|\[(?>(?:[^\[\]]|\[[^\[\]]{0,80}\]){0,500})\]"
# `hp 4, 5` or `XP 1,200`, whose commas part nothing.
_LIST = rf"\b(?:{HP}|{any_of('fields.experience')}){IS}[0-9/]{{1,9}}(?>{MORE_FIGURES}+)"
# The sign before a piece, and the piece. A line may be wrapped within brackets, or after `AC`.
_PIECE = pattern(rf"(?:([,;])|\n?) ?((?>(?:{_BRACKETS}|{_LIST}|\b{DESCENDING}:?\n(?=[0-9])|[^,;\n])*))")
# Between a name and its first field: `Small fey (goblinoid), neutral evil`, or a line of description.
_DESCRIPTION = pattern(
    rf"(?<=[^\s\d,;])(?:\n[^\n:;]{{40,400}}\.(?=\n)|\s{any_of('fields.sizes')}\??(?: \w+){{0,3}} "
    rf"{any_of('fields.creatures')}\b(?: ?\([^()]{{1,60}}\))?(?:,[^\n:;]{{0,60}}?{any_of('fields.outlooks')}"
    rf"|(?=\s\w+ \w+:)))(?=\s(?:{AC}|{any_of('fields.hit_dice')}))"
)
_BOXES = re.compile(r"(?<=[0-9]) ?☐[☐\s]*+(?=[0-9]+ ?☐)")  # between the figures of `HP 3 ☐☐☐ 2 ☐☐`
_ENDS_IN_HP = pattern(rf"\b{HP}{IS}[0-9][0-9dк+, ]*$")
_LONE_FIGURE = re.compile(r"(?![0-9]+ \w)[0-9]+(?:x[0-9]+)?\b[^0-9]{0,8}")  # `5` or `5 (ea)`; not `5 orcs`
_AC = pattern(AC)
_MENTION = pattern(rf"({LEADS_ON}) {AC}")  # `has AC 4`
_HP_OR_HD = pattern(rf"\b(?:{HP}|{any_of('fields.hit_dice')}){IS}[0-9]")
_GEAR = pattern(rf"(?:^|[ 0-9]){any_of('fields.gear')}(?: {any_of('roster.each')})?\W*$")  # `10 gp each`
_SHORT_LABEL = "|".join(any_of(f"fields.{kind}") for kind in ("figures", "damage", "alignment"))
# `MV none` is a field, and `Psionics none` may be one: the `none` need not be somebody's armour.
_FIELD_OF_NONE = pattern(rf"(?:(?P<label>{_SHORT_LABEL})|[^\W\d]{{1,20}}) {any_of('fields.nothing')}")
_CONDITION = any_of("fields.conditions")
# What no name holds: `touch 12`, `Skills: Climb`, `It hides. Then`, `attacks with`, `while prone`, or 41 letters.
_NO_NAME = pattern(rf"(?:^| )[+-]?\d|[:(+,]|\w{{4}}\. |{LEADS_ON}$|^(?:\W+$|{_CONDITION} |.{{41}})")
_SENTENCE_WITH_AN_ASIDE = re.compile(r"(?: [a-zа-я]{1,20}){4} \([^()]{0,99}")  # `a net can be cut (AC 9`
_SHORTHAND = re.compile(r"[^\W\d]{1,3}[0-9]{1,2}")  # `F1`, `Cn14`
_ADJECTIVE = pattern(any_of("roster.adjectives"))  # `Dire`, which is nobody by itself
QUALIFIER = pattern(rf"{_ADJECTIVE.pattern}|{any_of('roster.qualifiers')}")  # the `Giant` of `Rat, Giant`
_FAMILY = pattern(any_of("roster.families"))  # the `Golem` of `Golem, Clay`
_PERSON = pattern(rf"\b{any_of('roster.descriptions')}\b")  # the `female` of `Una, female elf`


@dataclass
class _Run:
    """A `lead` piece with the labelled ones that follow it, `after` a comma, a semicolon or the start of a line."""

    after: str
    lead: str
    text: str
    ending: str = ""  # what a comma would go on with: "prose" such as `Att 1 bite`, or unlabelled "notes"
    spans_lines: bool = False
    has_ac: bool = False
    has_fields: bool = False


def read_entries(text: str, saved: Container[str]) -> list[Entry]:
    """Cut a roster into its entries. A piece that is among the `saved` names is left whole."""
    entries: list[Entry] = []
    for run in _with_whole_blocks(_runs(text, saved), saved):
        entry = Entry(run.text, name=run.text) if run.text in saved else read_entry(run.text)
        if entries and run.after == "," and entries[-1].name not in saved and entry.name not in saved:
            _join_name(entries, entry, run)
        read_body(entry)
        entries.append(entry)
    return entries


def _runs(text: str, saved: Container[str]) -> list[_Run]:
    """Cut a text into pieces, and join each that is clauses, or begins with a book's label, to the one before it."""
    lines = filter(None, (tidy(line).removeprefix("• ") for line in text.split("\n")))
    cut = _PIECE.findall(_DESCRIPTION.sub("", _BOXES.sub(",", "\n".join(lines))))
    pieces = [(after, tidy(piece)) for after, piece in cut if piece.strip()]
    if len(pieces) > _MOST_PIECES:
        raise Refusal("roster-pieces", limit=_MOST_PIECES)
    runs: list[_Run] = []
    for after, piece in pieces:
        if runs and _LONE_FIGURE.fullmatch(piece) and _ENDS_IN_HP.search(runs[-1].text[-99:]):
            raise Refusal("roster-hp-list", before=runs[-1].text, text=piece)
        joined = _MENTION.sub(r"\1", normalised(f", {piece}"))
        labels = list(LABEL.finditer(joined))
        unlabelled = joined[: labels[0].start()] if labels else joined
        kinds = {kind for kind, _ in read_clauses(joined) or read_clauses(unlabelled)}
        was_open = runs[-1].ending if runs and after == "," and kinds <= {"worn"} else ""
        if runs and piece not in saved and "side" not in kinds and (kinds or not unlabelled.strip(", (")):
            runs[-1].text += f", {piece}"
            runs[-1].spans_lines |= not after
        else:
            runs.append(_Run(after, lead=piece, text=piece))
        run = runs[-1]
        run.ending = _ending(joined, labels, was_open)
        run.has_ac |= bool(_AC.search(joined))
        run.has_fields |= has_fields(joined)
    return runs


def _ending(piece: str, labels: list[re.Match[str]], before: str) -> str:
    """What a piece leaves open. A full stop or a block's bracket closes all; with no label, it is as `before`."""
    rest = piece[labels[-1].end() :] if labels else piece
    is_prose = bool(labels) and labels[-1]["prose"] is not None
    is_past_the_bracket = rest.count(")") > rest.count("(")
    if re.search(r"(?<!\b\w\w)\.$", rest) or (is_past_the_bracket and rest.endswith(")")):  # not `5 ft.`
        return ""
    if is_past_the_bracket or ":" in rest or (SENTENCE.search(rest) and not is_prose):
        return "notes"
    return "prose" if is_prose else "" if labels else before


def _with_whole_blocks(runs: list[_Run], saved: Container[str]) -> Iterator[_Run]:
    """Give each stat block the runs that are only more of it. Refuses one at its end that may be a fighter."""
    while runs:
        first = previous = runs.pop(0)
        doubtful: list[_Run] = []  # these are the block's own if more of it follows them
        is_block = read_entry(first.text).is_block
        # In `AC 14, 11 while prone, Speed 30`, it is only the next run that makes it a block.
        while runs and (is_block or previous is not first or (first.has_ac and runs[0].has_fields)):
            if (verdict := _judge(runs[0], first, previous.ending, saved)) == "fighter":
                break
            doubtful.append(previous := runs.pop(0))
            if verdict == "part":
                first.text += "".join(f", {run.text}" for run in doubtful)
                first.has_ac |= previous.has_ac
                first.has_fields |= previous.has_fields
                doubtful = []
        if doubtful and doubtful[-1].after != "," and runs and runs[0].after == "," and runs[0].has_fields:
            runs.insert(0, doubtful.pop())  # the `Rat` of `Rat, Giant`
        if unsure := [run.text for run in doubtful if read_entry(run.text).name not in saved]:
            raise Refusal("roster-field", text=unsure[0])
        yield from (first, *doubtful)


def _judge(run: _Run, block: _Run, ending: str, saved: Container[str]) -> Literal["fighter", "part", "doubt"]:
    """Tell what a run after a block is. `ending` is that of the run before it."""
    entry, own = read_entry(run.text), read_entry(run.lead).kinds
    name, ending = normalised(entry.name), ending if run.after == "," else ""
    if (aside := _SENTENCE_WITH_AN_ASIDE.search(run.lead)) and not has_fields(aside[0]):
        return "part"
    has_own_ac = _AC.search(run.lead) or "ac" in own or (run.has_ac and block.has_ac)
    if (has_own_ac or "side" in own) and not _NO_NAME.search(re.sub(r" [0-9]+$", "", name)):
        return "fighter"
    if name in saved and not entry.is_block:
        return "doubt"
    is_wordy = not entry.counts and (_SHORTHAND.fullmatch(name) or SENTENCE.search(name))
    is_blank = re.search(r"(?:^|:)[^\w:]*$", run.lead)  # only signs, or nothing after a colon
    is_no_name = _NO_NAME.search(name) or is_blank or (block.has_fields and is_wordy)
    if is_no_name or _GEAR.search(name) or (ending == "notes" and (run.lead[-1] == "." or not entry.count)):
        return "part"
    if (block.has_fields or run.has_fields) and (empty := _FIELD_OF_NONE.fullmatch(run.lead.rstrip("."))):
        return "part" if empty["label"] else "doubt"
    has_figures = entry.kinds & {"worn", "ac"} or _HP_OR_HD.search(run.lead) or ("hp" in own and not ending)
    if not block.has_fields or has_figures or (name and entry.counts and not ending):
        return "fighter"
    is_a_power = run.lead.islower() and "(" in run.lead  # `spells (2)`, `lay on hands (8hp)`
    may_be_a_fighter = name and (entry.count or (own and not is_a_power))
    is_pasted = run.has_fields and len(block.text) > _LONGEST_TYPED_BLOCK
    return "part" if (ending or is_pasted) and not may_be_a_fighter else "doubt"


def _join_name(entries: list[Entry], entry: Entry, run: _Run) -> None:
    """Make one entry of `Rat, Giant` or `Una, female elf`, taking the first part out of the `entries`; or ask."""
    first, second = entries[-1], normalised(entry.name)
    if first.clauses or first.is_block or not (first.name and second) or entry.count:
        return
    is_in_a_family = _FAMILY.fullmatch(first.name) and second[0].isupper() and f"{second}:" not in run.lead
    is_heading = is_in_a_family or (run.spans_lines and run.lead.rstrip("*") == entry.name)
    is_qualified = (QUALIFIER if second[0].isupper() else _ADJECTIVE).fullmatch(second)
    is_unsure = run.has_ac and (QUALIFIER if "[" in run.text else _ADJECTIVE).fullmatch(second)
    if run.has_fields and _PERSON.search(second):
        entry.name = first.name
    elif run.has_fields and first.name[0].isupper() and (is_heading or is_qualified):
        entry.name = f"{entry.name} {first.name}"
    elif run.has_fields or is_unsure:
        raise Refusal("roster-inverted", before=first.text, first=first.name, second=entry.name)
    else:
        return
    entry.count, entry.plural = first.count, entries.pop().plural
