"""Plain rolls, and the way any roll is written out."""

from collections.abc import Iterator

from bot import custom_ids as ids
from bot.cards.card import Button, Card, text_file
from bot.store.records import Rolled
from bot.wording import Words
from bot.wording.dice import write_dice, write_tree
from bot.wording.text import clipped, number, plain, plus
from rules.criticals import Critical
from rules.dice import Roll
from rules.dice.rolling import DROPPED, EXPLODED, REROLLED, SUCCESS

_DICE_ON_A_CARD = 200
_LONGEST_WORKING = 3500
_LONGEST_HEADLINE = 256
_LONGEST_DICE_IN_HEADLINE = 200
_SIGNS = {REROLLED: "↻", EXPLODED: "!", DROPPED: "✗", SUCCESS: "✓"}


def count_dice(roll: Roll) -> int:
    """How many dice fell, over all the terms."""
    return sum(map(len, roll.faces))


def write_roll(roll: Roll, say: Words, most_dice: int | None = None) -> str:
    """Write a roll out: `2d6+1: [3, 4] + 1 = 8`.

    Past `most_dice`, only the total is given. With no such limit, what became of each die is in words, not signs.
    """
    expression = write_dice(roll.expression, say)
    total = f"**{number(roll.total)}**"
    if not roll.faces:
        return total
    if most_dice is not None and count_dice(roll) > most_dice:
        return f"{expression} = {total}"
    return f"{expression}: {_working(roll, say, in_words=most_dice is None)}"


def _working(roll: Roll, say: Words, *, in_words: bool) -> str:
    """How the faces come to the total: `[3, 4] + 1 = 8`."""
    total = f"**{number(roll.total)}**"
    if roll.expression.formula:
        pools = _written_pools(roll, say, in_words=in_words)
        arithmetic = write_tree(roll.expression.formula, lambda _: next(pools), space=" ")
        return f"{arithmetic} = {total}"
    if count_dice(roll) == 1 and roll.total == roll.faces[0][0]:
        return total
    signs = [" − " if count < 0 else " + " for count, _ in roll.expression.terms]
    faces = "".join(f"{sign}{list(fell)}" for sign, fell in zip(signs, roll.faces, strict=True))
    return f"{faces.removeprefix(' + ').strip()}{plus(roll.expression.modifier)} = {total}"


def _written_pools(roll: Roll, say: Words, *, in_words: bool) -> Iterator[str]:
    """The dice of each pool of a formula, from left to right: `[6!, 2]`."""
    for faces, pool_marks in zip(roll.faces, roll.marks or (), strict=True):
        dice = [
            _die(face, marks, say, in_words=in_words) for face, marks in zip(faces, pool_marks, strict=True)
        ]
        yield f"[{', '.join(dice)}]"


def _die(face: int, marks: str, say: Words, *, in_words: bool) -> str:
    """One face with its marks, struck out if it does not count."""
    shown = f"~~{number(face)}~~" if REROLLED in marks or DROPPED in marks else number(face)
    return shown + "".join(f" {say(f'die-mark.{mark}')}" if in_words else _SIGNS[mark] for mark in marks)


def _notes(rolls: tuple[Roll, ...], say: Words) -> list[str]:
    """The lines under the dice: a key to the signs that were used, and a word on how a d66 is rolled."""
    used = "".join(marks for roll in rolls for pool in roll.marks or () for marks in pool)
    notes = []
    if key := [f"{sign} {say(f'die-mark.{mark}')}" for mark, sign in _SIGNS.items() if mark in used]:
        notes.append(" · ".join(key))
    if any(sides == 66 for _, sides in rolls[0].expression.terms):
        notes.append(say("d66-note"))
    return notes


def reveal_button(entry_id: int, say: Words) -> Button:
    """The button that shows a secret roll to the channel."""
    return Button(say("button.reveal"), ids.Reveal(entry_id), emoji="👁️")


def roll_card(
    rolled: Rolled, who: str, entry_id: int, say: Words, *, secret: bool, revealed: bool = False
) -> Card:
    """A roll's total and its dice, which go in a file if there are too many."""
    rolls = rolled.rolls
    expression = write_dice(rolled.roll.expression, say)
    totals = ", ".join(number(roll.total) for roll in rolls)
    if len(rolls) == 1:
        lines = [write_roll(rolled.roll, say, _DICE_ON_A_CARD)]
    else:
        lines = [f"{expression}:", *(_working(roll, say, in_words=False) for roll in rolls)]
    overflows = sum(map(count_dice, rolls)) > _DICE_ON_A_CARD or sum(map(len, lines)) > _LONGEST_WORKING
    if overflows:
        lines = [f"{expression} = **{totals}**", say("dice-in-file")]
    else:
        lines += _notes(rolls, say)
    lines += [say(f"roll-reading.{reading}") for reading in rolled.readings or ()]
    subject = plain(rolled.label) or clipped(expression, _LONGEST_DICE_IN_HEADLINE)
    whole = text_file("dice.txt", lambda: "\n".join(write_roll(roll, say) for roll in rolls))
    return Card(
        clipped(f"🎲 {subject}: {totals}", _LONGEST_HEADLINE),
        description="\n".join([say("roll-by", who=plain(who)), *lines]),
        footer=say("revealed") if revealed else "",
        files=[whole] if overflows else [],
        rows=[[reveal_button(entry_id, say)]] if secret else [],
    )


def write_critical(critical: Critical, modifier: int, say: Words) -> str:
    """What a natural 20 does to the damage, after any roll to confirm it, which has this `modifier`."""
    effect = say("critical", times=str(critical.times))
    if critical.die is None:
        return effect
    roll = (
        f"{critical.die}{plus(modifier)} = {number(critical.die + modifier)}"
        if modifier
        else str(critical.die)
    )
    key = {True: "confirmed", False: "unconfirmed", None: "awaits_ac"}[critical.stands]
    return say(f"critical.{key}", roll=roll, effect=effect)
