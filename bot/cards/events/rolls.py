"""Dice and checks, as events of several families write them."""

from collections.abc import Sequence

from bot.wording import Words
from bot.wording.text import number, signed
from rules.criticals import Critical
from rules.smoke import lost_in_smoke

NATURALS = (1, 20)  # the faces that decide an attack or a save, whatever the total


def write_faces(faces: Sequence[int], sides: int, say: Words) -> str:
    """Such as `2d6: 3+5`."""
    return f"{len(faces)}{say('die-letter')}{sides}: {'+'.join(map(str, faces))}"


def die_with_bonus(die: int, bonus: int) -> str:
    """Such as `12+3=15`, or only `12` with no bonus."""
    return f"{die}{signed(bonus)}={number(die + bonus)}" if bonus else str(die)


def natural(die: int, say: Words) -> str:
    """Such as `natural 20`."""
    return say("natural-short", die=str(die))


def d20_in_full(die: int, bonus: int, say: Words) -> str:
    """An attack's or a save's roll: `12+3=15`, or `natural 20`."""
    return natural(die, say) if die in NATURALS else die_with_bonus(die, bonus)


def d20_in_brief(die: int, bonus: int, say: Words) -> str:
    """An attack's or a save's total: `15`, or `natural 20`."""
    return natural(die, say) if die in NATURALS else number(die + bonus)


def attack_result(smoke_die: int | None, say: Words, *, hit: bool) -> str:
    """Whether an attack `hit`; or, if it came to a roll for smoke, how that fell."""
    result = "hit" if hit else "miss"
    if smoke_die:
        result = "smoke" if lost_in_smoke(smoke_die) else "hit_in_smoke"
    return say(f"attack-result.{result}", die=str(smoke_die))


def pass_mark(passed: bool) -> str:
    """A tick or a cross."""
    return "✓" if passed else "✗"


def less_hardness(hardness: int, say: Words) -> str:
    """Such as ` − hardness 5`, to follow a roll of damage."""
    return f" − {say('hardness', value=str(hardness))}"


def with_critical(told: str, critical: Critical | None, say: Words) -> str:
    """An attack in brief, marked if it was a critical hit."""
    return f"{told}, {say('critical.in_brief')}" if critical and critical.stands else told
