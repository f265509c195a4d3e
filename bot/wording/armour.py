"""An armour class, as a table's system writes it. What is written here can be typed back."""

from bot.wording import Words
from bot.wording.text import number
from rules.shooting.group import WORST_AC
from rules.systems import SUM_OF_BOTH_ACS


def ac_figure(descending: int, say: Words) -> str:
    """The figure of an AC in shooting: `6`, or `13` where it ascends. One that might be either is given both ways."""
    ascending = SUM_OF_BOTH_ACS - descending
    if say.system.shot_ac_ascends:
        return number(ascending)
    return f"{number(descending)} [{number(ascending)}]" if descending > WORST_AC else number(descending)


def write_ac(descending: int, say: Words) -> str:
    """Such as `AC 6`."""
    return say("ac", ac=ac_figure(descending, say))


def ac_to_meet(ascending: int, say: Words) -> str:
    """The figure of an AC that a roll in a fire is set against. A descending one has the total to meet in brackets."""
    if say.system.sheet_ac_ascends:
        return str(ascending)
    return f"{number(SUM_OF_BOTH_ACS - ascending)} [{ascending}]"
