"""The exact chances of a shot, and how they change with distance."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import ceil
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.cards.card import FIELD, Card, fitted, picture
from bot.cards.shot import reading_lines, setup_lines, usual_acs
from bot.cards.shot_working import group_line, member_name, shooters_name, without_hp
from bot.pictures import drawing
from bot.pictures.charts import Line, Mark, line_chart
from bot.store.records import Aim, Shooters
from bot.wording import Words, in_system
from bot.wording.armour import ac_figure, write_ac
from bot.wording.sides import words_of_side
from bot.wording.text import decimal, percent, unmarked
from rules.shooting.group import DescendingAC, Member
from rules.shooting.odds import Odds, mean_damage, odds, odds_assuming
from rules.shooting.shot import FEET_PER_PENALTY, Shot
from rules.shooting.volley import ShotOutcome

# Picks one figure out of a shot's odds, such as the chance of hitting an ally.
_Figure = Callable[[Odds], Fraction]
# The odds between each two distances of a chart.
_ByDistance = dict[tuple[int, int], Odds]

_LARGEST_DENOMINATOR = 400  # two d20s
_ALWAYS_LISTED = ("hit", "armour", "stray_hit", "miss")
_AN_ALLY = Shooters()

_MOST_POINTS = 40
_FEET_PAST_THE_SHOT = 30
_FEET_PAST_HOPELESS = 60
_SHORTEST_CHART_FEET = 120
_MISS_COLOUR = (120, 126, 140)


class _OddsRange(Struct, frozen=True):
    """The odds if everyone whose AC was not given has the best usual armour, and if they have none."""

    armoured: Odds
    unarmoured: Odds
    say: Words

    def written(self, figure: _Figure, write: Callable[[Fraction, Words], str] = percent) -> str:
        """Write one figure where AC makes no difference to it, else its least and its most."""
        least, most = sorted((figure(self.armoured), figure(self.unarmoured)))
        if least == most:
            return write(least, self.say)
        return self.say("odds.range", least=write(least, self.say), most=write(most, self.say))

    def with_fraction(self, figure: _Figure) -> str:
        """Write a chance in bold, with its fraction if there is just one, and it is short: `20% (1/5)`."""
        chance = figure(self.armoured)
        bold = f"**{self.written(figure)}**"
        if chance == figure(self.unarmoured) and 1 < chance.denominator <= _LARGEST_DENOMINATOR:
            return f"{bold} ({chance})"
        return bold


def odds_card(
    shot: Shot,
    shots: int,
    say: Words,
    *,
    shooters: Shooters = _AN_ALLY,
    is_saved: bool = False,
    asked: Aim | None = None,
) -> Card:
    """The exact chances of a shot, or of a volley of `shots`. One that hangs on a missing AC is shown as a range.

    If any of the group `is_saved`, no hit points are shown.
    """
    say = words_of_side(in_system(say, shot.system), enemies=shooters.enemies)
    found = odds(shot)
    worst, *_, best = usual_acs(shot.game)
    span = _OddsRange(armoured=odds_assuming(shot, best), unarmoured=odds_assuming(shot, worst), say=say)
    outcomes = _outcome_lines(span, say)
    if shot.game.criticals:
        outcomes.insert(1, say("odds.critical", chance=span.with_fraction(lambda found: found.critical)))
    fields = [(say("odds.each_shot"), "\n".join(outcomes))]
    if _endangers_allies(shot):
        fields.append((say("odds.ally_hit"), span.with_fraction(_ally_hit)))
    if len(shot.group) > 1 or _endangers_allies(shot):
        fields += _by_victim(span, say)
    if found.unsure:
        rows = (_by_ac(shot, ac, say) for ac in usual_acs(shot.game))
        fields.append((say("odds.by_ac"), "\n".join(rows)))
    if expected := _expected(shot, span, shots, say):
        fields.append((say("odds.expected", count=shots), "\n".join(expected)))

    group = without_hp(shot.group) if is_saved else shot.group
    lines = [
        say("odds.group", group=group_line(group, say)),
        *setup_lines(shot, say),
        *reading_lines(asked, shot, say),
    ]
    if by := shooters_name(shooters, say):
        lines.insert(0, say("odds.by", by=by))
    if found.unsure:
        lines.append(say("odds.ranges", best=ac_figure(best, say), worst=ac_figure(worst, say)))
    content = _headline(shot, found, span, say)
    return Card(
        content,
        description="\n".join(lines),
        fields=fields,
        colour=int.from_bytes(drawing.SKY),
        files=[picture("odds", say("alt.odds", verdict=unmarked(content)), lambda: odds_chart(shot, say))],
    )


def _endangers_allies(shot: Shot) -> bool:
    return shot.fumbles or any(member.on_our_side for member in shot.group)


def _headline(shot: Shot, found: Odds, span: _OddsRange, say: Words) -> str:
    """The chances of a hit, a stray and friendly fire. Where an AC is missing, those of getting as far as armour."""
    parts = []
    if found.outcomes["unknown"]:
        parts.append(say("odds.on_target", chance=percent(_on_target(found), say)))
    elif not shot.takes_shortcut:
        parts.append(say("odds.hit", chance=percent(found.outcomes["hit"], say)))
    if found.outcomes["stray_unknown"]:
        parts.append(say("odds.stray_check", chance=percent(found.stray_check, say)))
    else:
        parts.append(say("odds.stray_hit", chance=percent(found.outcomes["stray_hit"], say)))
    if _endangers_allies(shot):
        key = "odds.ally_by_ac" if found.ally_unsure else "odds.ally"
        parts.append(say(key, chance=span.written(_ally_hit)))
    return "📊 " + " · ".join(parts)


def _outcome_lines(span: _OddsRange, say: Words) -> list[str]:
    """A line for each of the main outcomes, and for any other that can happen."""
    return [
        f"{say(f'outcome.{name}')}: {span.with_fraction(partial(_outcome, name))}"
        for name in get_args(ShotOutcome)
        if name in _ALWAYS_LISTED or span.armoured.outcomes[name] or span.unarmoured.outcomes[name]
    ]


def _by_victim(span: _OddsRange, say: Words) -> list[tuple[str, str]]:
    """The field of each member's chance of being hit, the shooter's side first. No field if nobody can be."""
    lines = []
    for member in sorted(span.unarmoured.struck, key=lambda member: not member.on_our_side):
        warning = "⚠️ " if member.on_our_side else ""
        lines.append(f"{warning}{member_name(member, say)}: **{span.written(partial(_struck, member))}**")
    return [(say("odds.by_victim"), "\n".join(fitted(lines, FIELD, say, "more")))] if lines else []


def _by_ac(shot: Shot, ac: DescendingAC, say: Words) -> str:
    """The line of chances if everyone whose AC was not given had this one."""
    found = odds_assuming(shot, ac)
    parts = [
        say("odds.hit", chance=percent(found.outcomes["hit"], say)),
        say("odds.stray_hit", chance=percent(found.outcomes["stray_hit"], say)),
    ]
    if _endangers_allies(shot):
        parts.append(say("odds.ally", chance=percent(found.ally_hit, say)))
    return f"{write_ac(ac, say)}: {' · '.join(parts)}"


def _expected(shot: Shot, span: _OddsRange, shots: int, say: Words) -> list[str]:
    """The average hits and damage on each side, over so many `shots`. Nothing for one shot with no damage."""
    if shots == 1 and not shot.damage:
        return []
    of_a_critical = mean_damage(shot, critical=True)
    damage = None if of_a_critical is None else mean_damage(shot)

    def side_line(side: str, chance: _Figure, criticals: _Figure) -> str:
        hits = span.written(lambda found: chance(found) * shots, decimal)
        parts = [say("odds.mean_hits", hits=hits)]
        if damage is not None and of_a_critical is not None:
            more = of_a_critical - damage
            harm = span.written(
                lambda found: shots * (chance(found) * damage + criticals(found) * more), decimal
            )
            parts.append(say("odds.mean_damage", damage=harm))
        return f"{say(f'odds.{side}')}: {', '.join(parts)}"

    lines = [side_line("enemies", _enemy_hit, lambda found: found.critical)]
    if _endangers_allies(shot):
        lines.append(side_line("allies", _ally_hit, lambda _: Fraction()))  # a stray is never critical
        if shots > 1:
            at_least_once = span.written(lambda found: 1 - (1 - found.ally_hit) ** shots)
            lines.append(say("odds.any_ally", chance=at_least_once))
    if shots > 1 and damage is not None and any(member.hp for member in shot.group):
        lines.append(say("odds.nobody_drops"))
    if shot.damage and damage is None:
        lines.append(say("odds.no_mean"))
    return lines


def odds_chart(shot: Shot, say: Words) -> Image.Image:
    """Draw how the shot's chances change with distance. The small risk to one's own side has its own scale."""
    if shot.shortcut == "always" and shot.hopeless:  # asked for at this range, not at every range
        shot = replace(shot, shortcut="on")
    stretches = _by_distance(shot, None)

    def line(key: str, colour: drawing.Colour, chance: _Figure) -> Line:
        return _stepped_line(say(key), colour, chance, stretches)

    def as_percent(value: float) -> str:
        return f"{decimal(value, say)}%"

    lines = [line("outcome.miss", _MISS_COLOUR, partial(_outcome, "miss"))]
    if any(found.unsure for found in stretches.values()):
        lines += [
            line("chart.on_target", drawing.GOLD, _on_target),
            line("chart.stray_check", drawing.ORANGE, lambda found: found.stray_check),
        ]
    else:
        lines += [
            line("outcome.hit", drawing.GOLD, partial(_outcome, "hit")),
            line("outcome.armour", drawing.BLUE, partial(_outcome, "armour")),
            line("outcome.stray_hit", drawing.ORANGE, partial(_outcome, "stray_hit")),
        ]
    marks = _marks(shot, say)
    chart = line_chart(say("chart.odds"), say("chart.feet"), lines, marks, write=as_percent, height=420)
    risks = _risk_lines(shot, stretches, say)
    if not risks:
        return chart
    unnamed = [replace(mark, name="") for mark in marks]
    risk_chart = line_chart(say("chart.ally_hit"), "", risks, unnamed, write=as_percent, height=220)
    return drawing.stacked(chart, risk_chart)


def _risk_lines(shot: Shot, stretches: _ByDistance, say: Words) -> list[Line]:
    """The chance of hitting one's own side, if there is any. Where it hangs on an AC, the two ends of its range."""
    if any(found.ally_unsure for found in stretches.values()):
        worst, *_, best = usual_acs(shot.game)
        return [
            _stepped_line(write_ac(ac, say), colour, _ally_hit, _by_distance(shot, ac))
            for ac, colour in ((worst, drawing.PINK), (best, drawing.SKY))
        ]
    if any(found.ally_hit for found in stretches.values()):
        return [_stepped_line(say("chart.ally_hit"), drawing.PINK, _ally_hit, stretches)]
    return []


def _by_distance(shot: Shot, assumed: DescendingAC | None) -> _ByDistance:
    """The odds in each stretch of the chart, with any missing AC `assumed`."""
    # A weapon's range includes its far end, while a penalty for each 10 ft begins at the near one.
    return {
        (near, far): odds_assuming(replace(shot, feet=far if shot.reaches else near), assumed)
        for near, far in _stretches(shot)
    }


def _stepped_line(name: str, colour: drawing.Colour, chance: _Figure, stretches: _ByDistance) -> Line:
    """A line of percentages, level from one end of each stretch to the other."""
    points = [(feet, float(chance(found) * 100)) for ends, found in stretches.items() for feet in ends]
    return Line(name, colour, points)


def _stretches(shot: Shot) -> list[tuple[int, int]]:
    """Cut the chart's distances into stretches, in feet: the weapon's ranges, where it has any.

    Otherwise one begins at the shot's own range, and one at hopeless.
    """
    if shot.reaches:
        return list(pairwise([0, *(reach.feet for reach in shot.reaches)]))
    farthest = max(
        shot.feet + _FEET_PAST_THE_SHOT, shot.hopeless_from + _FEET_PAST_HOPELESS, _SHORTEST_CHART_FEET
    )
    stride = FEET_PER_PENALTY * ceil(farthest / (FEET_PER_PENALTY * _MOST_POINTS))
    own_range = shot.range_penalty * FEET_PER_PENALTY
    return list(pairwise(sorted({*range(0, farthest, stride), shot.hopeless_from, own_range, farthest})))


def _marks(shot: Shot, say: Words) -> list[Mark]:
    """The chart's upright lines, from left to right: this shot, and any range at which aiming becomes hopeless."""
    this_shot = Mark(shot.feet, say("chart.this_shot", feet=str(shot.feet)))
    if shot.reaches:
        return [this_shot]
    shortcut_begins = replace(shot, feet=shot.hopeless_from).takes_shortcut and shot.shortcut != "always"
    key = "chart.shortcut" if shortcut_begins else "chart.hopeless"
    marks = [
        this_shot,
        Mark(shot.hopeless_from, say(key, feet=str(shot.hopeless_from)), drawing.SKY),
    ]
    return sorted(marks, key=lambda mark: mark.x)


def _on_target(found: Odds) -> Fraction:
    return (
        found.outcomes["hit"] + found.outcomes["unknown"] + found.outcomes["armour"] + found.outcomes["smoke"]
    )


def _outcome(name: ShotOutcome, found: Odds) -> Fraction:
    return found.outcomes[name]


def _struck(member: Member, found: Odds) -> Fraction:
    return found.struck.get(member, Fraction())


def _ally_hit(found: Odds) -> Fraction:
    return found.ally_hit


def _enemy_hit(found: Odds) -> Fraction:
    return sum(found.struck.values(), Fraction()) - found.ally_hit
