"""Plain rolls, and the way any roll is written out."""

from bot import custom_ids as ids
from bot.cards.card import Button, Card, File
from bot.parsing.dice import write_dice
from bot.store.records import Rolled
from bot.wording import Words
from bot.wording.text import number, plain, plus, unmarked
from rules.dice import Roll

_DICE_ON_A_CARD = 200


def count_dice(roll: Roll) -> int:
    """How many dice fell, over all the terms."""
    return sum(map(len, roll.faces))


def write_roll(roll: Roll, say: Words, most_dice: int | None = None) -> str:
    """`2d6+1: [3, 4] + 1 = 8`. Past `most_dice`, only the total."""
    expression, total = write_dice(roll.expression, say), f"**{number(roll.total)}**"
    if not roll.faces:
        return total
    if most_dice is not None and count_dice(roll) > most_dice:
        return f"{expression} = {total}"
    if count_dice(roll) == 1 and roll.total == roll.faces[0][0]:
        return f"{expression}: {total}"
    signs = [" − " if count < 0 else " + " for count, _ in roll.expression.terms]
    faces = "".join(f"{sign}{list(fell)}" for sign, fell in zip(signs, roll.faces, strict=True))
    return f"{expression}: {faces.removeprefix(' + ').strip()}{plus(roll.expression.modifier)} = {total}"


def reveal_button(entry_id: int, say: Words) -> Button:
    """The button that shows a secret roll to the channel."""
    return Button(say("button.reveal"), ids.Reveal(entry_id), emoji="👁️")


def secrecy_footer(secret: bool, revealed: bool, say: Words) -> str:
    """The footer of a roll that is or was secret; nothing for an open one."""
    return say("secret") if secret else say("revealed") if revealed else ""


def dice_file(lines: str) -> bytes:
    """Card text as a plain file, with the byte order mark by which phones know UTF-8."""
    return unmarked(lines).encode("utf-8-sig")  # the mark tells phones and Notepad that it is UTF-8


def roll_card(
    rolled: Rolled, who: str, entry_id: int, say: Words, *, secret: bool, revealed: bool = False
) -> Card:
    """A roll's total and its dice, which go in a file if there are too many."""
    roll = rolled.roll
    what = plain(rolled.label) or write_dice(roll.expression, say)
    overflows = count_dice(roll) > _DICE_ON_A_CARD
    lines = [say("roll-by", who=plain(who)), write_roll(roll, say, _DICE_ON_A_CARD)]
    return Card(
        f"🎲 {what}: {number(roll.total)}",
        description="\n".join([*lines, say("dice-in-file")] if overflows else lines),
        footer=secrecy_footer(secret, revealed, say),
        files=[File("dice.txt", lambda: dice_file(write_roll(roll, say)))] if overflows else [],
        rows=[[reveal_button(entry_id, say)]] if secret else [],
    )
