"""A shot in words: its verdict, and every die and modifier in the order applied."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import some
from bot.cards.roll import write_critical, write_roll
from bot.parsing.roster import write_group, write_member
from bot.store.records import Shooters
from bot.wording import Words
from bot.wording.armour import ac_figure, write_ac
from bot.wording.singular import singular
from bot.wording.text import number, plain, plus
from rules.shooting.group import Fighter, Group, Member
from rules.shooting.references import Part
from rules.shooting.shot import ON_TARGET, Check, Shot, ShotResult
from rules.smoke import SMOKE_MISS_PERCENT

_ROSTER_ROOM = 700
_MEMBERS_OF_A_LONG_GROUP = 5
# One word that begins with a small Latin letter: `ogre`, but not `Boris` or `orc chief`.
_COMMON_NOUN = re.compile("[a-z][^ ]*")


def member_name(member: Member, say: Words) -> str:
    """A member of a group as a card names them, with allies marked: `ogre`, `8 orcs` or `orc ×7`."""
    if member.plural:
        name = f"{member.count} {plain(member.name)}"
    elif not member.name:
        return say(f"nameless.{member.side}", count=member.count)
    elif member.count > 1:
        name = f"{plain(member.name)} ×{member.count}"
    else:
        name = plain(member.name)
    return say("fighter-ally", name=name) if member.name and member.side == "ally" else name


def fighter_name(fighter: Fighter, say: Words) -> str:
    """One fighter, numbered if there are several alike: `orc 4`."""
    member = fighter.member
    nth = str(fighter.number)
    if member.count == 1:
        return member_name(member, say)
    if not member.name:
        return say(f"fighter-nameless.{member.side}", number=nth)
    one = singular(member.name, member.count) if member.plural else member.name
    name = say("fighter-numbered", name=plain(one), number=nth)
    return say("fighter-ally", name=name) if member.side == "ally" else name


def shooters_name(shooters: Shooters, say: Words) -> str:
    """Who shoots: a fighter, a set of them, a roster, or the enemies. Empty for an ally who was not named."""
    fighter = shooters.fighter
    if fighter is None:
        return plain(shooters.roster) or (say("the-enemies") if shooters.enemies else "")
    if shooters.enemies and not fighter.member.name and fighter.member.count == 1:
        return say("the-enemy")
    # The card is told from the shooters' side, so they need no mark of it.
    member = replace(fighter.member, side="enemy") if fighter.member.name else fighter.member
    if fighter.number:
        return fighter_name(Fighter(member, fighter.number), say)
    return plain(member.name) or member_name(member, say)


def without_hp(group: Group) -> Group:
    """A group as a public card writes it if it was saved, since a roster's own card keeps the hit points back."""
    return tuple(member.untold() for member in group)


def group_line(group: Sequence[Part], say: Words, room: int | None = _ROSTER_ROOM) -> str:
    """A group's members; only the first few if they do not all fit in `room`."""
    line = plain(write_group(group, say))
    if room is None or len(line) <= room:
        return line
    return some([plain(write_member(member, say)) for member in group], _MEMBERS_OF_A_LONG_GROUP, say)


def band_span(shot: Shot) -> str:
    """The totals of the band, such as `5…9`. The band must not be empty."""
    band = shot.band
    return number(band[0]) if len(band) == 1 else f"{number(band[0])}…{band[-1]}"


def write_band(shot: Shot, say: Words) -> str:
    """The band with its working, or that there is none."""
    count = shot.neighbours
    width = len(shot.band)
    if not width:
        return say("band-none")
    arithmetic = f"`{band_span(shot)}` ({ON_TARGET} − {width} = {number(shot.band[0])})"
    key = "band" if width == count else "band-rounded"
    return say(key, count=str(count), width=str(width), working=arithmetic)


def write_aim(shot: Shot, say: Words) -> str:
    """What is added to the aimed d20, term by term."""
    terms = _terms(say, bonus=shot.bonus, magic=shot.magic)
    if not shot.feet:
        return terms
    weapon = say(f"bow.{shot.weapon}")
    if shot.reaches and not shot.range_penalty:
        return f"{terms} ({say('term.at_range', feet=str(shot.feet), weapon=weapon)})"
    distance = say("term.range", feet=str(shot.feet), weapon=weapon)
    sign = "+" if shot.range_penalty < 0 else "−"
    return f"{terms} {sign} {abs(shot.range_penalty)} {distance}"


def write_edge(shot: Shot, say: Words) -> str:
    """Why two d20s are rolled, or why they are not after all. Empty for a plain roll."""
    if shot.reach.disadvantage:
        return say("edge.cancelled" if shot.advantage > 0 else "edge.long_range")
    return say("edge.advantage" if shot.advantage > 0 else "edge.disadvantage") if shot.advantage else ""


def verdict(shot: Shot, result: ShotResult, say: Words) -> str:
    """What came of a shot, in one sentence."""
    check = result.check
    if check is None:
        return say("verdict.miss")
    name = fighter_name(check.fighter, say)
    member = check.fighter.member
    if member.count == 1 and member.side == "enemy" and _COMMON_NOUN.fullmatch(member.name):
        name = say("fighter-the", name=name)
    facts = {
        "name": name,
        "damage": str(check.harm),
        "ac": ac_figure(check.best_ac_hit, say),
        "sum": _sum(check, say),
    }
    key = check.verdict + ("_for" if check.damage else "")
    if result.course == "on_target":
        sentence = say(f"verdict.{'natural_1' if check.die == 1 else key}", **facts)
        is_critical = check.critical and check.critical.stands
        return say("verdict.critical", hit=sentence) if is_critical else sentence
    return say(f"verdict.{result.course}", name=name, effect=say(f"effect.{key}", **facts))


def working(
    shot: Shot, result: ShotResult, say: Words, most_dice: int | None = None, *, brief: bool = False
) -> list[tuple[str, str]]:
    """Each step of a shot, as a heading and a line. `brief` leaves out what the verdict above them says."""
    steps = []
    if result.die is not None and result.target:
        at = "" if brief and result.course == "on_target" else _at(result.target, say)
        steps.append((say("step.aimed"), at + _aimed_roll(shot, result, result.die, say)))
    check = result.check
    if check is None:
        return steps
    verdict_tells_all = check.verdict == "stopped" and not (check.by_hand or shot.magic or shot.vs_armor)
    if result.course == "on_target":
        start = number(check.die + shot.aim) + _terms(say, vs_armor=shot.vs_armor)
        steps.append((say("step.armour"), _against_armour(check, start, say)))
    elif not (brief and verdict_tells_all):
        start = _d20(check.die, say, by_hand=check.by_hand) + _terms(
            say, magic=shot.magic, vs_armor=shot.vs_armor
        )
        at = "" if brief else _at(check.fighter, say)
        steps.append((say("step.stray"), at + _against_armour(check, start, say)))
    if check.smoke_die is not None:
        key = "smoke-check.lost" if check.verdict == "smoke" else "smoke-check.clear"
        steps.append((say("step.smoke"), say(key, die=str(check.smoke_die), percent=str(SMOKE_MISS_PERCENT))))
    if check.critical:
        steps.append((say("step.critical"), write_critical(check.critical, check.modifier, say)))
    if check.damage:
        least = " → " + say("least-damage") if check.damage.total < check.harm else ""
        heading = say("step.damage" if check.verdict == "hit" else "step.damage_if")
        steps.append((heading, write_roll(check.damage, say, most_dice) + least))
    return steps


def working_line(shot: Shot, result: ShotResult, say: Words) -> str:
    """All of a shot's working on one line, for a list or the log."""
    return "; ".join(f"{heading} — {line}" for heading, line in working(shot, result, say))


def _aimed_roll(shot: Shot, result: ShotResult, die: int, say: Words) -> str:
    """The aimed d20, its modifiers and total, and where that sends the shot."""
    line = _d20(die, say, by_hand=result.by_hand)
    if edge := write_edge(shot, say):
        line += (
            f" ({say('edge.dropped', edge=edge, die=str(result.other_die)) if result.other_die else edge})"
        )
    line += write_aim(shot, say)
    if shot.aim or shot.feet or shot.bonus:
        line += f" = **{number(die + shot.aim)}**"
    course: str = result.course
    if die == 20:
        course = "natural_20"
    elif course == "on_target" and die + shot.aim < ON_TARGET:
        course = "meets_ac"
    return f"{line} → {say(f'course.{course}')}"


def _at(fighter: Fighter, say: Words) -> str:
    """The opening of a line, which says whom the roll is against."""
    return say("shot-at", name=fighter_name(fighter, say)) + " "


def _d20(die: int, say: Words, *, by_hand: bool) -> str:
    return say("d20-by-hand" if by_hand else "d20", die=str(die))


def _terms(say: Words, **terms: int) -> str:
    """The modifiers that are not 0, each with its sign and its name: ` + 2 bonus`."""
    return "".join(f"{plus(value)} {say(f'term.{name}')}" for name, value in terms.items() if value)


def _sum(check: Check, say: Words) -> str:
    """The figures that settled a check, for its verdict."""
    if check.die in (1, 20):
        return say("natural", die=str(check.die))
    if check.ac is None:
        return say("no-ac-enough", total=number(check.die + check.modifier))
    return _plus_ac(check, number(check.die + check.modifier), say, bold=False)


def _plus_ac(check: Check, start: str, say: Words, *, bold: bool) -> str:
    """Finish a sum that has this `start` by setting it against the AC, if that is known, as its system does."""
    if check.ac is None:
        return start
    roll = check.die + check.modifier
    stars = "**" if bold else ""
    has_terms = start.strip("*") != number(roll) and check.modifier != 0
    return say(
        "against-ac",
        start=start,
        roll=f"{start} = {stars}{number(roll)}{stars}" if has_terms else start,
        armour=write_ac(check.ac, say),
        total=f"{stars}{number(roll + check.ac)}{stars}",
        needed=number(check.to_hit - check.ac),
    )


def _against_armour(check: Check, start: str, say: Words) -> str:
    """Finish a check's line that has this `start`: the AC, the total, and whether that hits."""
    line = _plus_ac(check, start, say, bold=True)
    if check.die in (1, 20):
        return f"{line} → {say(f'armour-check.natural_{check.die}')}"
    if check.ac is None:
        key = "hopeless" if check.verdict == "stopped" else "unknown"
        return f"{line} → {say(f'armour-check.{key}', ac=ac_figure(check.best_ac_hit, say))}"
    return f"{line} → {say('armour-check.stopped' if check.verdict == 'stopped' else 'armour-check.hit')}"
