"""The exact chances of a shot, and how they change with distance."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot.cards.card import FIELD, Card, fitted, picture
from bot.cards.shot import USUAL_ACS, setup_lines
from bot.cards.shot_working import group_line, member_name
from bot.pictures import drawing
from bot.pictures.charts import Line, Mark, line_chart
from bot.wording import Words
from bot.wording.text import decimal, percent, unmarked
from rules.shooting.group import DescendingAC, Member
from rules.shooting.odds import Odds, mean_damage, odds, odds_assuming
from rules.shooting.shot import FEET_PER_PENALTY, Shot
from rules.shooting.volley import ShotOutcome

_MOST_POINTS = 40
_LARGEST_DENOMINATOR = 400  # two d20s


class _Range(Struct, frozen=True):
    """The odds if everyone whose AC was not given has the best usual armour, and if they have none."""

    armoured: Odds
    unarmoured: Odds
    say: Words

    def of(
        self, figure: Callable[[Odds], Fraction], write: Callable[[Fraction, Words], str] = percent
    ) -> str:
        """One figure where AC makes no difference to it, else its least and its most."""
        least, most = sorted((figure(self.armoured), figure(self.unarmoured)))
        if least == most:
            return write(least, self.say)
        return self.say("odds.range", least=write(least, self.say), most=write(most, self.say))

    def exactly(self, figure: Callable[[Odds], Fraction]) -> str:
        """In bold, with the fraction if there is just one, and it is short."""
        chance = figure(self.armoured)
        shown = chance == figure(self.unarmoured) and 1 < chance.denominator <= _LARGEST_DENOMINATOR
        return f"**{self.of(figure)}**" + (f" ({chance})" if shown else "")


def odds_card(shot: Shot, shots: int, say: Words) -> Card:
    """The exact chances of a shot, or of a volley of `shots`. One that hangs on a missing AC is shown as a range."""
    found = odds(shot)
    best, worst = DescendingAC(min(USUAL_ACS)), DescendingAC(max(USUAL_ACS))
    span = _Range(odds_assuming(shot, best), odds_assuming(shot, worst), say)
    with_allies = shot.fumbles or any(member.on_our_side for member in shot.group)
    lines = [
        f"{say(f'outcome.{name}')}: {span.exactly(partial(_outcome, name))}"
        for name, chance in span.armoured.outcomes.items()
        if chance or span.unarmoured.outcomes[name] or name in ("hit", "armour", "stray_hit", "miss")
    ]
    fields = [(say("odds.each_shot"), "\n".join(lines))]
    if with_allies:
        fields.append((say("odds.ally_hit"), span.exactly(lambda it: it.ally_hit)))
    if len(shot.group) > 1 or with_allies:
        fields += _by_victim(span, say)
    if found.unsure:
        rows = (_by_ac(shot, DescendingAC(ac), with_allies, say) for ac in USUAL_ACS)
        fields.append((say("odds.by_ac"), "\n".join(rows)))
    if expected := _expected(shot, span, shots, with_allies, say):
        fields.append((say("odds.expected", count=shots), "\n".join(expected)))

    if found.outcomes["unknown"]:
        parts = [say("odds.on_target", chance=percent(_on_target(found), say))]
    else:
        parts = [] if shot.takes_shortcut else [say("odds.hit", chance=percent(found.outcomes["hit"], say))]
    if found.outcomes["stray_unknown"]:
        parts.append(say("odds.stray_check", chance=percent(found.stray_check, say)))
    else:
        parts.append(say("odds.stray_hit", chance=percent(found.outcomes["stray_hit"], say)))
    if with_allies:
        key = "odds.ally_by_ac" if found.ally_unsure else "odds.ally"
        parts.append(say(key, chance=span.of(lambda it: it.ally_hit)))
    content = "📊 " + " · ".join(parts)
    notes = [say("odds.ranges", best=str(best), worst=str(worst))] if found.unsure else []
    return Card(
        content,
        description="\n".join(
            [say("odds.group", group=group_line(shot.group, say)), *setup_lines(shot, say), *notes]
        ),
        fields=fields,
        colour=int.from_bytes(drawing.SKY),
        files=[picture("odds", say("alt.odds", verdict=unmarked(content)), lambda: odds_chart(shot, say))],
    )


def odds_chart(shot: Shot, say: Words) -> Image.Image:
    """How the shot's chances change with distance. The risk to one's own side is small, so it has its own scale."""
    farthest = max(shot.feet + 30, shot.hopeless_from + 60, 120)
    stride = FEET_PER_PENALTY * -(-farthest // (FEET_PER_PENALTY * _MOST_POINTS))
    if shot.shortcut == "always" and shot.hopeless:  # asked for at this range, not at every range
        shot = replace(shot, shortcut="on")
    own = shot.range_penalty * FEET_PER_PENALTY
    starts = sorted({*range(0, farthest, stride), shot.hopeless_from, own})
    found = [odds(replace(shot, feet=feet)) for feet in starts]

    def line(name: str, colour: drawing.Colour, chance: Callable[[Odds], Fraction]) -> Line:
        spans = zip(starts, [*starts[1:], farthest], found, strict=True)
        return Line(say(name), colour, [(x, float(chance(it) * 100)) for *ends, it in spans for x in ends])

    if any(it.unsure for it in found):
        lines = [
            line("chart.on_target", drawing.GOLD, _on_target),
            line("chart.stray_check", drawing.ORANGE, lambda it: it.stray_check),
        ]
    else:
        lines = [
            line("outcome.hit", drawing.GOLD, lambda it: it.outcomes["hit"]),
            line("outcome.armour", drawing.BLUE, lambda it: it.outcomes["armour"]),
            line("outcome.stray_hit", drawing.ORANGE, lambda it: it.outcomes["stray_hit"]),
        ]
    lines.insert(0, line("outcome.miss", (120, 126, 140), lambda it: it.outcomes["miss"]))
    taken = replace(shot, feet=shot.hopeless_from).takes_shortcut and shot.shortcut != "always"
    marks = [
        Mark(shot.feet, say("chart.this_shot", feet=str(shot.feet))),
        Mark(
            shot.hopeless_from,
            say("chart.shortcut" if taken else "chart.hopeless", feet=str(shot.hopeless_from)),
            drawing.SKY,
        ),
    ]
    marks.sort(key=lambda mark: mark.x)

    def share(value: float) -> str:
        return f"{decimal(value, say)}%"

    chart = line_chart(say("chart.odds"), say("chart.feet"), lines, marks, write=share, height=420)
    if not any(it.ally_hit for it in found):
        return chart
    risk, unnamed = (
        line("chart.ally_hit", drawing.PINK, lambda it: it.ally_hit),
        [replace(it, name="") for it in marks],
    )
    return drawing.stacked(chart, line_chart(risk.name, "", [risk], unnamed, write=share, height=220))


def _on_target(found: Odds) -> Fraction:
    return (
        found.outcomes["hit"] + found.outcomes["unknown"] + found.outcomes["armour"] + found.outcomes["smoke"]
    )


def _outcome(name: ShotOutcome, found: Odds) -> Fraction:
    return found.outcomes[name]


def _struck(member: Member, found: Odds) -> Fraction:
    return found.struck.get(member, Fraction())


def _on_enemies(found: Odds) -> Fraction:
    return sum(found.struck.values(), Fraction()) - found.ally_hit


def _by_victim(span: _Range, say: Words) -> list[tuple[str, str]]:
    lines = [
        f"{'⚠️ ' * member.on_our_side}{member_name(member, say)}: **{span.of(partial(_struck, member))}**"
        for member in sorted(span.unarmoured.struck, key=lambda member: not member.on_our_side)
    ]
    return [(say("odds.by_victim"), "\n".join(fitted(lines, FIELD, say, "more")))] if lines else []


def _by_ac(shot: Shot, ac: DescendingAC, with_allies: bool, say: Words) -> str:
    found = odds_assuming(shot, ac)
    chances = {name: found.outcomes[name] for name in ("hit", "stray_hit")}
    parts = [say(f"odds.{name}", chance=percent(chance, say)) for name, chance in chances.items()]
    parts += [say("odds.ally", chance=percent(found.ally_hit, say))] * with_allies
    return f"{say('ac', ac=str(ac))}: {' · '.join(parts)}"


def _expected(shot: Shot, span: _Range, shots: int, with_allies: bool, say: Words) -> list[str]:
    damage = mean_damage(shot)
    if shots == 1 and not shot.damage:
        return []

    def line(side: str, chance: Callable[[Odds], Fraction]) -> str:
        parts = [say("odds.mean_hits", hits=span.of(lambda it: chance(it) * shots, decimal))]
        if damage is not None:
            parts.append(
                say("odds.mean_damage", damage=span.of(lambda it: chance(it) * shots * damage, decimal))
            )
        return f"{say(f'odds.{side}')}: {', '.join(parts)}"

    lines = [line("enemies", _on_enemies)]
    if with_allies:
        lines.append(line("allies", lambda it: it.ally_hit))
    if with_allies and shots > 1:
        lines.append(say("odds.any_ally", chance=span.of(lambda it: 1 - (1 - it.ally_hit) ** shots)))
    if shots > 1 and damage is not None and any(member.hp for member in shot.group):
        lines.append(say("odds.nobody_drops"))
    if shot.damage and damage is None:
        lines.append(say("odds.no_mean"))
    return lines
