"""What `/roll` takes besides dice: repeats before them, and a label after."""

import re
from typing import Literal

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

# The start of `6x 4d6` or `6 4d6`; but `6 d6` is six dice, and `6 + d6` a sum.
_REPEATS = re.compile(rf"(?P<times>[0-9]{{1,12}})(?:{TIMES} | (?=[0-9(]))", re.IGNORECASE)
# Words without a digit that still belong to the dice: the ` adv + d%` of `d20 adv + d% loot`.
_MORE_DICE = re.compile(
    rf"(?: (?:{ADVANTAGE.pattern}|[-−–—+*/×÷)!<>=%]\S*+|{DIE}(?:%|{FATE}\b)\S*+)(?!\S))*", re.IGNORECASE
)
# What asks, in a label, for other dice than those that would be rolled: `adv`, `+`, `kh`, `drop lowest`.
_NOTATION = re.compile(rf"{ADVANTAGE.pattern}|[+*×]|\b(?:[kd][hl]|r[or]|i?e|{any_of('dice.notation')})\b")
# As a label's first word, `eadv` or `i` is some other bot's notation.
_OTHER_BOTS_WORD = re.compile(rf"{any_of('dice.other_bots')}(?!\S)")
# The `+d20` or `-d20` that another bot takes for advantage or its opposite.
_SIGNED_DIE = re.compile(rf"(?P<sign>[+-]) ?1?{DIE}[0-9%]")

# How something was read that another bot would read otherwise.
Reading = Literal["label", "plus", "minus"]


class RollRequest(Struct, frozen=True):
    """An expression, to be rolled so many `times`."""

    expression: Expression
    times: int = 1
    label: str = ""
    readings: tuple[Reading, ...] = ()


def read_roll(text: str) -> RollRequest:
    """Read a roll such as `3x d20+5 adv claws`.

    Refuses what `read_dice` does, no dice at all, and a label that looks like notation, unless it follows a `#`.
    """
    before_hash, hash_sign, after_hash = tidy(text).partition("#")
    times, dice = _split_repeats(before_hash.strip())
    if hash_sign:
        expression = read_dice(dice)
        label = after_hash.strip()
    else:
        expression, label = _read_dice_and_label(dice)
    if not dice_in(expression):  # `20` might be meant as d20
        raise Refusal("dice", text=text)
    if not 1 <= times <= MOST_REPEATS or times * dice_in(expression) > MOST_DICE:
        raise Refusal("dice-repeats", times=MOST_REPEATS, dice=MOST_DICE)
    if times * throws_in(expression) > MOST_THROWS:
        raise Refusal("dice-endless")
    return RollRequest(expression, times, label, _readings(dice, "" if hash_sign else label))


def _readings(dice: str, label: str) -> tuple[Reading, ...]:
    """What the card must explain, since its writer may have meant another bot's notation."""
    readings: list[Reading] = []
    if signed := _SIGNED_DIE.match(folded(dice)):
        readings.append("plus" if signed["sign"] == "+" else "minus")
    if _OTHER_BOTS_WORD.match(folded(label)):
        readings.append("label")
    return tuple(readings)


def _split_repeats(text: str) -> tuple[int, str]:
    """Split `6x 4d6` into how many times to roll, and the rest."""
    if repeats := _REPEATS.match(text):
        return int(repeats["times"]), text[repeats.end() :]
    return 1, text


def _read_dice_and_label(text: str) -> tuple[Expression, str]:
    """Read all of the text as dice if it can be, or else its last words as a label."""
    try:
        return read_dice(text), ""
    except Refusal:
        dice, label = _split_label(text)
        if not dice or not label:
            raise
    expression = read_dice(dice)
    if _NOTATION.search(folded(label)):
        raise Refusal("dice-label", label=label)
    return expression, label


def _split_label(text: str) -> tuple[str, str]:
    """Split the text after its last word with a digit, and after any notation that follows that."""
    words = text.split(" ")
    while len(words) > 1 and not _has_a_digit(words[-1]):
        words.pop()
    end = len(" ".join(words))
    emoji = CUSTOM_EMOJI.search(text, end)  # its `<` would pass for notation
    if more := _MORE_DICE.match(text, end, emoji.start() if emoji else len(text)):
        end = more.end()
    return text[:end], text[end:].strip()


def _has_a_digit(word: str) -> bool:
    """The digits of a custom emoji's id do not count."""
    return any(sign.isdigit() for sign in CUSTOM_EMOJI.sub("", word))
