"""A shot in words: its verdict, and every die and modifier in the order applied."""

import re

from bot.cards.card import some
from bot.cards.roll import write_roll
from bot.parsing.roster import write_group, write_member
from bot.wording import Words
from bot.wording.singular import singular
from bot.wording.text import number, plain, plus
from rules.shooting.group import Fighter, Group, Member
from rules.shooting.shot import Check, Shot, ShotResult
from rules.smoke import SMOKE_MISS_PERCENT

_ROSTER_ROOM = 700


def member_name(member: Member, say: Words) -> str:
    """A member of a group as a card names them, with allies marked."""
    name = f"{member.count} " * member.plural + plain(member.name) or say(
        f"nameless.{member.side}", count=member.count
    )
    name += f" ×{member.count}" if member.name and member.count > 1 and not member.plural else ""
    return say("fighter-ally", name=name) if member.name and member.side == "ally" else name


def fighter_name(fighter: Fighter, say: Words) -> str:
    """One fighter, numbered if there are several alike: `orc 4`."""
    member, nth = fighter.member, str(fighter.number)
    if member.count == 1:
        return member_name(member, say)
    if not member.name:
        return say(f"fighter-nameless.{member.side}", number=nth)
    one = singular(member.name, member.count) if member.plural else member.name
    name = say("fighter-numbered", name=plain(one), number=nth)
    return say("fighter-ally", name=name) if member.side == "ally" else name


def typed_name(fighter: Fighter, say: Words) -> str:
    """What to type for one fighter."""
    member = fighter.member
    name = member.name or (say("ally") if member.side == "ally" else "")
    return name if name and member.count == 1 else f"{name} {fighter.number}".strip()


def group_line(group: Group, say: Words, room: int | None = _ROSTER_ROOM) -> str:
    """A group's members; only the first few if they do not all fit in `room`."""
    line = plain(write_group(group, say))
    if room is None or len(line) <= room:
        return line
    return some([plain(write_member(member, say)) for member in group], 5, say)


def band_span(shot: Shot) -> str:
    """The totals of the band, such as `5…9`. The band must not be empty."""
    band = shot.band
    return number(band[0]) if len(band) == 1 else f"{number(band[0])}…{band[-1]}"


def write_band(shot: Shot, say: Words) -> str:
    """The band with its working, or that there is none."""
    count, width = shot.neighbours, len(shot.band)
    if not width:
        return say("band-none")
    working = f"`{band_span(shot)}` (10 − {width} = {number(shot.band[0])})"
    return say(
        "band-rounded" if width != count else "band", count=str(count), width=str(width), working=working
    )


def write_aim(shot: Shot, say: Words) -> str:
    """What is added to the aimed d20, term by term."""
    distance = say("term.range", feet=str(shot.feet))
    terms = _terms(say, bonus=shot.bonus, magic=shot.magic)
    return terms + (f" − {shot.range_penalty} {distance}" if shot.feet else "")


def verdict(shot: Shot, result: ShotResult, say: Words) -> str:
    """What came of a shot, in one sentence."""
    check = result.check
    if check is None:
        return say("verdict.miss")
    name, member = fighter_name(check.fighter, say), check.fighter.member
    if (
        member.count == 1
        and member.side == "enemy"
        and re.match("[a-z]", member.name)
        and " " not in member.name
    ):
        name = say("fighter-the", name=name)
    facts = {
        "name": name,
        "damage": str(check.harm),
        "ac": number(check.best_ac_hit),
        "sum": _sum(check, say),
    }
    key = check.verdict + ("_for" if check.damage else "")
    if result.course == "on_target":
        return say(f"verdict.{'natural_1' if check.die == 1 else key}", **facts)
    return say(f"verdict.{result.course}", name=name, effect=say(f"effect.{key}", **facts))


def working(
    shot: Shot, result: ShotResult, say: Words, most_dice: int | None = None, *, brief: bool = False
) -> list[tuple[str, str]]:
    """Each step's heading and its line. `brief` leaves out what the verdict above them says."""
    steps, check = [], result.check
    if result.die is not None and result.target:
        line = _d20(result.die, result.by_hand, say) + write_aim(shot, say)
        line += f" = **{number(result.die + shot.aim)}**" if shot.aim or shot.feet or shot.bonus else ""
        course = "natural_20" if result.die == 20 else result.course
        at = "" if brief and result.course == "on_target" else _at(result.target, say)
        steps.append((say("step.aimed"), f"{at}{line} → {say(f'course.{course}')}"))
    if check is None:
        return steps
    if result.course == "on_target":
        start = number(check.die + shot.aim) + _terms(say, vs_armor=shot.vs_armor)
        steps.append((say("step.armour"), _against(check, start, say)))
    elif not brief or check.verdict != "stopped" or check.by_hand or shot.magic or shot.vs_armor:
        start = _d20(check.die, check.by_hand, say) + _terms(say, magic=shot.magic, vs_armor=shot.vs_armor)
        at = "" if brief else _at(check.fighter, say)
        steps.append((say("step.stray"), at + _against(check, start, say)))
    if check.smoke_die is not None:
        key = "smoke-check.lost" if check.verdict == "smoke" else "smoke-check.clear"
        steps.append((say("step.smoke"), say(key, die=str(check.smoke_die), percent=str(SMOKE_MISS_PERCENT))))
    if check.damage:
        least = " → " + say("least-damage") if check.damage.total < check.harm else ""
        heading = say("step.damage" if check.verdict == "hit" else "step.damage_if")
        steps.append((heading, write_roll(check.damage, say, most_dice) + least))
    return steps


def working_line(shot: Shot, result: ShotResult, say: Words) -> str:
    """All of a shot's working on one line, for a list or the log."""
    return "; ".join(f"{heading} — {line}" for heading, line in working(shot, result, say))


def _at(fighter: Fighter, say: Words) -> str:
    return say("shot-at", name=fighter_name(fighter, say)) + " "


def _d20(die: int, by_hand: bool, say: Words) -> str:
    return say("d20-by-hand" if by_hand else "d20", die=str(die))


def _terms(say: Words, **terms: int) -> str:
    return "".join(f"{plus(value)} {say(f'term.{name}')}" for name, value in terms.items() if value)


def _sum(check: Check, say: Words) -> str:
    if check.die in (1, 20):
        return say("natural", die=str(check.die))
    if check.ac is None:
        return say("no-ac-enough", total=number(check.die + check.modifier))
    return _plus_ac(check, number(check.die + check.modifier), "{}", say)


def _plus_ac(check: Check, start: str, emphasis: str, say: Words) -> str:
    if check.ac is None:
        return start
    total = emphasis.format(number(check.die + check.modifier + check.ac))
    return f"{start} + {say('ac', ac=number(check.ac))} = {total}"


def _against(check: Check, start: str, say: Words) -> str:
    line = _plus_ac(check, start, "**{}**", say)
    if check.die in (1, 20):
        return f"{line} → {say(f'armour-check.natural_{check.die}')}"
    if check.ac is None:
        key = "hopeless" if check.verdict == "stopped" else "unknown"
        return f"{line} → {say(f'armour-check.{key}', ac=number(check.best_ac_hit))}"
    return f"{line} → {say('armour-check.stopped' if check.verdict == 'stopped' else 'armour-check.hit')}"
