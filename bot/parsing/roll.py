"""What `/roll` takes besides dice: repeats before them, and a label after."""

import re

from msgspec import Struct

from bot.parsing.dice import MOST_DICE, read_dice
from bot.parsing.dice_grammar import ADVANTAGE, DIE, FATE, TIMES
from bot.parsing.text import folded, tidy
from bot.wording.text import CUSTOM_EMOJI
from bot.wording.vocabulary import any_of
from rules.dice import Expression, dice_in, throws_in
from rules.dice.limits import MOST_THROWS
from rules.refusal import Refusal

MOST_REPEATS = 20

# `6 d6` is six dice, and `6 + d6` a sum.
_REPEATS = re.compile(rf"([0-9]{{1,12}})(?:{TIMES} | (?=[0-9(]))", re.IGNORECASE)
_MORE_DICE = re.compile(
    rf"(?: (?:{ADVANTAGE.pattern}|[-−–—+*/×÷)!<>=%]\S*+|{DIE}(?:%|{FATE}\b)\S*+)(?!\S))*", re.IGNORECASE
)
# Words that ask for other dice than those that would be rolled.
_NO_LABEL = re.compile(rf"{ADVANTAGE.pattern}|[+*×]|\b(?:[kd][hl]|r[or]|i?e|{any_of('dice.notation')})\b")


class Request(Struct, frozen=True):
    """An expression, to be rolled so many `times`."""

    expression: Expression
    times: int = 1
    label: str = ""


def read_roll(text: str) -> Request:
    """The roll typed. Refuses what `read_dice` does, no dice at all, and a label that looks like notation."""
    dice, mark, label = (part.strip() for part in tidy(text).partition("#"))
    times = 1
    if repeats := _REPEATS.match(dice):
        times, dice = int(repeats[1]), dice[repeats.end() :]
    try:
        expression = read_dice(dice)
    except Refusal:
        dice, label = _dice_and_label(dice)
        if mark or not dice or not label:
            raise
        expression = read_dice(dice)
        if _NO_LABEL.search(folded(label)):
            raise Refusal("dice-label", label=label) from None
    if not dice_in(expression):  # `20` might be meant as d20
        raise Refusal("dice", text=text)
    if not 1 <= times <= MOST_REPEATS or times * dice_in(expression) > MOST_DICE:
        raise Refusal("dice-repeats", times=MOST_REPEATS, dice=MOST_DICE)
    if times * throws_in(expression) > MOST_THROWS:
        raise Refusal("dice-endless")
    return Request(expression, times, label)


def _dice_and_label(text: str) -> tuple[str, str]:
    words = text.split(" ")
    while len(words) > 1 and not any(map(str.isdigit, CUSTOM_EMOJI.sub("", words[-1]))):
        words.pop()
    at = len(" ".join(words))
    emoji = CUSTOM_EMOJI.search(text, at)
    more = _MORE_DICE.match(text, at, emoji.start() if emoji else len(text))
    at = more.end() if more else at
    return text[:at], text[at:].strip()
