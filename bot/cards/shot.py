"""The cards of a shot and of a volley."""

from collections import Counter
from typing import get_args

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import FIELD, Button, Card, Style, fields_of, fitted, picture, text_file
from bot.cards.roll import count_dice, reveal_button
from bot.cards.roster import aftermath, damage_button, shoot_button, undo_button
from bot.cards.shot_working import (
    fighter_name,
    group_line,
    verdict,
    working,
    working_line,
    write_aim,
    write_band,
)
from bot.parsing.dice import write_dice
from bot.pictures import drawing
from bot.pictures.charts import bar_chart
from bot.pictures.ruler import ruler
from bot.store.records import RosterChange, Shots
from bot.wording import Words
from bot.wording.text import number, plain, signed, unmarked
from rules.shooting.casualties import beaten, standing
from rules.shooting.group import Fighter
from rules.shooting.shot import Shot, takers_of_ac
from rules.shooting.volley import ShotOutcome, Toll, outcome, tally, tolls

OUTCOME_COLOURS: dict[ShotOutcome, drawing.Colour] = {
    "hit": drawing.GOLD,
    "unknown": drawing.SKY,
    "armour": drawing.BLUE,
    "smoke": drawing.FAINT,
    "stray_hit": drawing.ORANGE,
    "stray_unknown": drawing.PINK,
    "stray_miss": (150, 104, 60),
    "miss": drawing.SLATE,
}
USUAL_ACS = (9, 7, 5, 3, 2)
_FEW = 12
_FRIENDLY_FIRE = 0xE5383B
_DICE_ON_A_CARD = 60


def shots_card(
    shots: Shots, who: str, entry_id: int, say: Words, *, secret: bool, revealed: bool = False
) -> Card:
    """The card of one shot or of a volley, with its buttons."""
    card = _single(shots, who, say) if len(shots.results) == 1 else _volley(shots, who, say)
    change, buttons = shots.change, []
    over = change is not None and beaten(change.group, standing(change.group, change.down).values())
    target_down = change is not None and any(
        it.after.down and it.fighter == shots.shot.target for it in change.wounds
    )
    if change and _takes_casualties(change) and not secret and not over:
        buttons.append(shoot_button(change.name, say))
    if not over and not target_down:
        style: Style = "secondary" if buttons else "primary"
        buttons.append(Button(say("button.again"), ids.ShootAgain(entry_id, secret), style, "🏹"))
    if change and not secret and any(member.hp for member in change.group):
        buttons.append(damage_button(change.name, say))
    if change and change.wounds:
        buttons.append(undo_button(change.name, entry_id, say))
    if secret:
        buttons.append(reveal_button(entry_id, say))
    return replace(
        card,
        description="\n".join([card.description, *_roster_lines(shots, say)]),
        rows=[buttons] if buttons else [],
        footer=say("revealed") if revealed else "",
    )


def _takes_casualties(change: RosterChange) -> bool:
    return any(change.down) or any(member.hp for member in change.group)


def _roster_lines(shots: Shots, say: Words) -> list[str]:
    """What became of the roster, or why nothing did."""
    change, checks = shots.change, [result.check for result in shots.results if result.check]
    if change is None:
        return [say("casualties.unsaved")] if any(it.damage and it.fighter.member.hp for it in checks) else []
    if not _takes_casualties(change):
        return []
    lines = [say("casualties.secret")] if change.deed == "spared" else []
    if shots.asked and len(shots.results) < shots.asked.shots:
        lines.append(say("casualties.held", count=str(shots.asked.shots - len(shots.results))))
    struck = {it.verdict for it in checks if it.fighter.member.hp}
    if change.deed == "shot" and "unknown" in struck:
        lines.append(say("casualties.no_ac"))
    elif change.deed == "shot" and "hit" in struck and not shots.shot.damage:
        lines.append(say("casualties.no_damage"))
    return [*lines, *filter(None, [aftermath(change, say)])]


def _shot_by(shots: Shots, who: str, say: Words) -> str:
    key = "loosed-by" if shots.results[0].course == "loosed" else "shot-by"
    named = shots.change and _takes_casualties(shots.change) and plain(shots.change.name)
    return say(key, who=plain(who), group=named or group_line(shots.shot.group, say))


def _fallen(shots: Shots, say: Words) -> str:
    """An ending for the first line, if anyone has dropped."""
    down = sum(wound.after.down for wound in shots.change.wounds) if shots.change else 0
    key = "casualties.dropped" if len(shots.results) == 1 else "casualties.count"
    return f" · {say(key, count=str(down))}" if down else ""


def setup_lines(shot: Shot, say: Words) -> list[str]:
    """All that a shot was given, for a card that shows no single roll."""
    extras = [say("ac", ac=number(shot.ac))] if shot.ac is not None else []
    if shot.target:
        target = shot.target
        extras.append(
            say(
                "setup.target", name=fighter_name(target, say) if target.number else plain(target.member.name)
            )
        )
    if shot.vs_armor:
        extras.append(f"{signed(shot.vs_armor)} {say('term.vs_armor')}")
    if shot.damage:
        extras.append(say("setup.damage", dice=write_dice(shot.damage, say)))
    if shot.shooter_ac is not None:
        extras.append(say("setup.shooter_ac", ac=number(shot.shooter_ac)))
    extras += [say(f"setup.{flag}") for flag in ("smoke", "fumbles") if getattr(shot, flag)]
    aim = say("setup.aim", terms=write_aim(shot, say))
    return [
        " · ".join([aim, *extras]),
        f"{say('step.band')}: {write_band(shot, say)}",
        *shortcut_lines(shot, say),
    ]


def shortcut_lines(shot: Shot, say: Words) -> list[str]:
    """Whether the hopeless-range shortcut was taken, where that needs saying."""
    facts = {"penalty": str(shot.range_penalty), "feet": str(shot.feet), "level": number(shot.fighter_level)}
    if shot.takes_shortcut:
        return [say("shortcut.used" if shot.hopeless else "shortcut.forced", **facts)]
    return [say("shortcut.available")] if shot.hopeless and shot.shortcut == "auto" else []


def _single(shots: Shots, who: str, say: Words) -> Card:
    shot, (result,) = shots.shot, shots.results
    check, loosed = result.check, result.course == "loosed"
    lines = [_shot_by(shots, who, say)]
    if loosed and shot.ac is not None and not takers_of_ac(shot):
        lines.append(say("spare-ac"))
    lines += [] if loosed else shortcut_lines(shot, say)
    if shots.spare_die:
        lines.append(say("spare-die", die=str(shots.spare_die)))
    steps = working(shot, result, say, _DICE_ON_A_CARD, brief=True)
    band = [] if loosed else [(say("step.band"), write_band(replace(shot, target=result.target), say))]
    content = verdict(shot, result, say) + _fallen(shots, say)
    files = [picture("shot", say("alt.shot", verdict=unmarked(content)), lambda: ruler(shot, result, say))]
    if check and check.damage and count_dice(check.damage) > _DICE_ON_A_CARD:
        files.append(text_file("dice.txt", lambda: working_line(shot, result, say)))
    ours = check is not None and check.fighter.member.on_our_side
    return Card(
        content,
        title=say(f"friendly-fire.{check.verdict}") if check and ours else "",
        description="\n".join([*lines, *(f"**{heading}** · {line}" for heading, line in band + steps)]),
        colour=_FRIENDLY_FIRE if ours else int.from_bytes(OUTCOME_COLOURS[outcome(result)]),
        files=files,
    )


def _volley(shots: Shots, who: str, say: Words) -> Card:
    shot, results = shots.shot, shots.results
    counts, struck = tally(results), tolls(results)
    on_allies = sum(toll.hits for fighter, toll in struck.items() if fighter.member.on_our_side)
    at_risk = sum(len(toll.maybe) for fighter, toll in struck.items() if fighter.member.on_our_side)
    parts = [
        say("volley.shots", count=len(results)),
        say("volley.hits", count=counts["hit"] + counts["stray_hit"]),
    ]
    if shot.damage:
        parts.append(say("volley.damage", damage=str(sum(toll.damage for toll in struck.values()))))
    if unknown := counts["unknown"] + counts["stray_unknown"]:
        parts.append(say("volley.unknown", count=unknown))
    if on_allies or at_risk:
        parts.append(
            say("volley.allies", count=on_allies) if on_allies else say("volley.at_risk", count=at_risk)
        )
    content = "🏹 " + " · ".join(parts) + _fallen(shots, say)

    bars = [
        (say(f"outcome.{name}"), OUTCOME_COLOURS[name], counts[name])
        for name in get_args(ShotOutcome)
        if counts[name]
    ]
    summary = [f"{name}: **{count}**" for name, _, count in bars]
    victims = sorted(
        struck, key=lambda it: (not it.member.on_our_side, -struck[it].damage, -struck[it].hits, it.number)
    )
    victim_lines = [_toll_line(fighter, struck[fighter], shot, say) for fighter in victims]

    room = FIELD // 2 if unknown > _FEW else 2 * FIELD - 300  # lists of possible hits are for the file

    def every_die() -> str:
        rolls = [f"{n}. {working_line(shot, result, say)}" for n, result in enumerate(results, 1)]
        head = [content, group_line(shot.group, say, None), *setup_lines(shot, say)]
        return "\n".join([*head, "", *victim_lines, "", *rolls, ""])

    lines = [_shot_by(shots, who, say), *setup_lines(shot, say)]
    return Card(
        content,
        title=say("friendly-fire.hit" if on_allies else "friendly-fire.unknown")
        if on_allies or at_risk
        else "",
        description="\n".join([*lines, say("dice-in-file")]),
        fields=[
            (say("volley.outcomes"), "\n".join(summary)),
            *_hits_by_ac(struck, say),
            *fields_of(say("volley.victims"), fitted(victim_lines, room, say, "more-in-file")),
        ],
        colour=_FRIENDLY_FIRE if on_allies else int.from_bytes(drawing.GOLD),
        files=[
            picture("volley", unmarked("; ".join(summary)), lambda: bar_chart(parts[0], bars)),
            text_file("volley.txt", every_die),
        ],
    )


def _hits_by_ac(struck: dict[Fighter, Toll], say: Words) -> list[tuple[str, str]]:
    """How many of the shots that await an AC would hit the enemy, for the usual armours."""
    maybe = [ac for fighter, toll in struck.items() if not fighter.member.on_our_side for ac in toll.maybe]
    counts = [f"{say('ac', ac=str(ac))}: **{sum(best <= ac for best in maybe)}**" for ac in USUAL_ACS]
    return [(say("volley.by_ac"), " · ".join(counts))] if len(maybe) > 1 else []


def _toll_line(fighter: Fighter, toll: Toll, shot: Shot, say: Words) -> str:
    parts = [say("volley.hits", count=toll.hits)] if toll.hits else []
    if toll.hits and shot.damage:
        parts.append(say("volley.damage", damage=str(toll.damage)))
    if toll.maybe:
        acs = [number(ac) + (f" ×{n}" if n > 1 else "") for ac, n in sorted(Counter(toll.maybe).items())]
        parts.append(say("volley.maybe", count=len(toll.maybe), acs=", ".join(acs)))
    return f"{'⚠️ ' * fighter.member.on_our_side}**{fighter_name(fighter, say)}**: {', '.join(parts)}"
