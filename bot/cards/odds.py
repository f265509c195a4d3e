"""The exact chances of a shot, and how they change with distance."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace
from PIL import Image

from bot.cards.card import FIELD, Card, fitted, picture
from bot.cards.shot import USUAL_ACS, group_line, setup_lines
from bot.cards.shot_working import member_name
from bot.pictures import drawing
from bot.pictures.charts import Line, Mark, line_chart
from bot.wording import Words
from bot.wording.text import decimal, percent, unmarked
from rules.shooting.group import DescendingAC
from rules.shooting.odds import Odds, mean_damage, odds
from rules.shooting.shot import FEET_PER_PENALTY, Shot

_MOST_POINTS = 40


def odds_card(shot: Shot, shots: int, say: Words) -> Card:
    """The exact chances of a shot, or of a volley of `shots`."""
    found = odds(shot)
    of, with_allies = found.outcomes, shot.fumbles or any(member.on_our_side for member in shot.group)
    always = ("hit", "armour", "stray_hit", "miss")
    lines = [
        f"{say(f'outcome.{name}')}: **{percent(p, say)}** ({p})"
        for name, p in of.items()
        if p or name in always
    ]
    if with_allies:
        lines.append(f"⚠️ {say('odds.ally_hit')}: **{percent(found.ally_hit, say)}** ({found.ally_hit})")
    fields = [(say("odds.each_shot"), "\n".join(lines))]
    if len(shot.group) > 1 or with_allies:
        fields += _by_victim(found, say)
    if shot.ac is None and any(not member.on_our_side for member in found.unsure):
        fields.append((say("odds.by_ac"), "\n".join(_by_ac(shot, DescendingAC(ac), say) for ac in USUAL_ACS)))
    if expected := _expected(shot, found, shots, with_allies, say):
        fields.append((say("odds.expected", count=shots), "\n".join(expected)))

    if of["unknown"]:
        parts = [say("odds.on_target", chance=percent(_on_target(found), say))]
    else:
        parts = [] if shot.takes_shortcut else [say("odds.hit", chance=percent(of["hit"], say))]
    key, chance = (
        ("stray_check", found.stray_check) if of["stray_unknown"] else ("stray_hit", of["stray_hit"])
    )
    parts.append(say(f"odds.{key}", chance=percent(chance, say)))
    if with_allies:
        key = "ally_at_most" if found.ally_unsure else "ally"
        parts.append(say(f"odds.{key}", chance=percent(found.ally_hit + found.ally_unsure, say)))
    content = "📊 " + " · ".join(parts)
    return Card(
        content,
        description="\n".join(
            [say("odds.group", group=group_line(shot.group, say)), *setup_lines(shot, say)]
        ),
        fields=fields,
        colour=int.from_bytes(drawing.SKY),
        files=[picture("odds", say("alt.odds", verdict=unmarked(content)), lambda: odds_chart(shot, say))],
    )


def odds_chart(shot: Shot, say: Words) -> Image.Image:
    """How the shot's chances change with distance."""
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
        if any(it.ally_hit for it in found):
            lines.append(line("chart.ally_hit", drawing.TEXT, lambda it: it.ally_hit))
    lines.insert(0, line("outcome.miss", (120, 126, 140), lambda it: it.outcomes["miss"]))
    taken = replace(shot, feet=shot.hopeless_from).takes_shortcut and shot.shortcut != "always"
    marks = [
        Mark(shot.feet, say("chart.this_shot", feet=str(shot.feet))),
        Mark(
            shot.hopeless_from,
            say("chart.shortcut" if taken else "chart.hopeless", feet=str(shot.hopeless_from)),
        ),
    ]
    marks.sort(key=lambda mark: mark.x)
    return line_chart(say("chart.odds"), say("chart.feet"), lines, marks, unit="%", height=440)


def _on_target(found: Odds) -> Fraction:
    return (
        found.outcomes["hit"] + found.outcomes["unknown"] + found.outcomes["armour"] + found.outcomes["smoke"]
    )


def _by_victim(found: Odds, say: Words) -> list[tuple[str, str]]:
    members = sorted(found.struck | found.unsure, key=lambda member: not member.on_our_side)
    lines = []
    for member in members:
        sure, unsure = found.struck.get(member, 0), found.unsure.get(member, 0)
        chance = f"**{percent(sure, say)}**"
        if unsure:
            chance = say("odds.needs_ac", least=percent(sure, say), most=percent(sure + unsure, say))
        lines.append(f"{'⚠️ ' * member.on_our_side}{member_name(member, say)}: {chance}")
    return [(say("odds.by_victim"), "\n".join(fitted(lines, FIELD, say, "more")))] if lines else []


def _by_ac(shot: Shot, ac: DescendingAC, say: Words) -> str:
    of = odds(replace(shot, ac=ac)).outcomes
    hit, stray = (
        say("odds.hit", chance=percent(of["hit"], say)),
        say("odds.stray_hit", chance=percent(of["stray_hit"], say)),
    )
    return f"{say('ac', ac=str(ac))}: {hit} · {stray}"


def _expected(shot: Shot, found: Odds, shots: int, with_allies: bool, say: Words) -> list[str]:
    damage, lines = mean_damage(shot), []
    on_enemies = sum(found.struck.values(), Fraction()) - found.ally_hit
    for side, chance in [("enemies", on_enemies), *[("allies", found.ally_hit)] * with_allies]:
        parts = [say("odds.mean_hits", hits=decimal(chance * shots, say))]
        if damage is not None:
            parts.append(say("odds.mean_damage", damage=decimal(chance * shots * damage, say)))
        lines.append(f"{say(f'odds.{side}')}: {', '.join(parts)}")
    if shots > 1 and with_allies:
        lines.append(say("odds.any_ally", chance=percent(1 - (1 - float(found.ally_hit)) ** shots, say)))
    if found.unsure:
        lines.append(say("odds.sure_only"))
    if shot.damage and damage is None:
        lines.append(say("odds.no_mean"))
    return lines if shots > 1 or shot.damage else []
