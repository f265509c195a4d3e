"""The cards of a shot and of a volley."""

from collections import Counter
from typing import get_args

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import FIELD, Button, Card, Style, fields_of, fitted, picture, text_file
from bot.cards.roll import count_dice, reveal_button
from bot.cards.roster import damage_button, shoot_button, they_shoot_button, undo_button
from bot.cards.roster_changes import aftermath
from bot.cards.shot_working import (
    fighter_name,
    group_line,
    shooters_name,
    verdict,
    without_hp,
    working,
    working_line,
    write_aim,
    write_band,
    write_edge,
)
from bot.parsing.attack_bonus import may_be_thac0
from bot.pictures import drawing
from bot.pictures.charts import bar_chart
from bot.pictures.ruler import ruler
from bot.store.records import Aim, RosterChange, ShotButtons, Shots
from bot.wording import Words, in_system
from bot.wording.armour import ac_figure, write_ac
from bot.wording.dice import write_dice
from bot.wording.sides import words_of_side
from bot.wording.text import number, plain, signed, unmarked
from rules.shooting.casualties import beaten, standing
from rules.shooting.group import DescendingAC, Fighter, Group
from rules.shooting.shot import Check, Shot, takers_of_ac
from rules.shooting.volley import ShotOutcome, Toll, outcome, tally, tolls
from rules.systems import System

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
_USUAL_ARMOURS = (0, 2, 4, 6, 7)  # how much each takes off the AC of the unarmoured
_FRIENDLY_FIRE_COLOUR = 0xE5383B
_ROOM_FOR_VICTIMS = 2 * FIELD - 300  # under two fields, since lines are not split between them
# With more possible hits than this, their long lists are left to the file.
_MANY_UNKNOWN = 12
_ROOM_FOR_POSSIBLE_VICTIMS = FIELD // 2
_DICE_ON_A_CARD = 60
_WORST_USUAL_AC = 11  # ascending 8


def shots_card(
    shots: Shots, who: str, entry_id: int, say: Words, *, secret: bool, revealed: bool = False
) -> Card:
    """The card of one shot or of a volley, with its buttons."""
    say = words_of_side(in_system(say, shots.shot.system), enemies=shots.shooters.enemies)
    card = _single_card(shots, who, say) if len(shots.results) == 1 else _volley_card(shots, who, say)
    buttons = _buttons(shots, entry_id, say, secret=secret)
    return replace(
        card,
        description="\n".join(
            [card.description, *reading_lines(shots.asked, shots.shot, say), *_roster_lines(shots, say)]
        ),
        rows=[buttons] if buttons else [],
        footer=say("revealed") if revealed else "",
    )


def _buttons(shots: Shots, entry_id: int, say: Words, *, secret: bool) -> list[Button]:
    """Those of Shoot, They shoot, Shoot again, Damage, Undo and Reveal that make sense after these shots."""
    change = shots.change
    over = change is not None and beaten(change.group, standing(change.group, change.down).values())
    target_down = shots.shot.target in _dropped(shots)
    names = ShotButtons() if secret else _button_names(shots)
    buttons = []
    if change and _takes_casualties(change) and not over:
        if names.shoot:
            buttons.append(shoot_button(names.shoot, say))
        if names.they_shoot:
            buttons.append(they_shoot_button(names.they_shoot, say))
    # A volley that was repeated would have the fallen shoot too, while They shoot counts those who stand.
    counts_heads = bool(buttons and names.they_shoot) and _is_volley_by_enemies(shots)
    if not (over or target_down or counts_heads):
        style: Style = "secondary" if buttons else "primary"
        buttons.append(Button(say("button.again"), ids.ShootAgain(entry_id, secret), style=style, emoji="🏹"))
    if change and names.damage and any(member.hp for member in change.group):
        buttons.append(damage_button(names.damage, say))
    if names.undo:
        buttons.append(undo_button(names.undo, entry_id, say))
    if secret:
        buttons.append(reveal_button(entry_id, say))
    return buttons


def _is_volley_by_enemies(shots: Shots) -> bool:
    asked = shots.asked
    return shots.shooters.enemies and asked is not None and asked.by is not None and asked.shots > 1


def _button_names(shots: Shots) -> ShotButtons:
    """The rosters that the buttons stand for. A secret shot of an earlier release, now revealed, names only one."""
    if shots.buttons:
        return shots.buttons
    name = shots.change.name if shots.change else ""
    return ShotButtons(shoot=name, damage=name)


def _dropped(shots: Shots) -> list[Fighter]:
    """The fighters of a roster whom these shots brought down."""
    wounds = shots.change.wounds if shots.change else ()
    return [wound.fighter for wound in wounds if wound.after.down]


def _takes_casualties(change: RosterChange) -> bool:
    """Whether anyone in the roster has hit points or is down."""
    return any(change.down) or any(member.hp for member in change.group)


def _roster_lines(shots: Shots, say: Words) -> list[str]:
    """What became of the roster, or why nothing did."""
    change = shots.change
    checks = [result.check for result in shots.results if result.check]
    checks_on_hp = [check for check in checks if check.fighter.member.hp]
    if change is None:
        return [say("casualties.unsaved")] if any(check.damage for check in checks_on_hp) else []
    if not _takes_casualties(change):
        return []
    lines = [say("casualties.secret")] if change.deed == "spared" else []
    if shots.asked and len(shots.results) < shots.asked.shots:
        lines.append(say("casualties.held", count=str(shots.asked.shots - len(shots.results))))
    verdicts = {check.verdict for check in checks_on_hp}
    if change.deed == "shot" and "unknown" in verdicts:
        lines.append(say("casualties.no_ac"))
    elif change.deed == "shot" and "hit" in verdicts and not shots.shot.damage:
        lines.append(say("casualties.no_damage"))
    elif change.deed == "shot" and _hit_someone_unsaved(checks_on_hp, change):
        lines.append(say("casualties.unsaved"))
    if losses := aftermath(change, say):
        lines.append(losses)
    return lines


def _hit_someone_unsaved(checks: list[Check], change: RosterChange) -> bool:
    """Whether any of these hit a fighter who was only typed beside the rosters, and so took no wound."""
    wounded = {wound.fighter for wound in change.wounds}
    return any(check.verdict == "hit" and check.fighter not in wounded for check in checks)


def _shot_by(shots: Shots, who: str, say: Words) -> str:
    """Who shot, for whom, and at what: rosters that take casualties by name, and any other group in full."""
    change = shots.change
    if change and _takes_casualties(change) and _button_names(shots).damage:
        group = plain(change.name)
    else:
        group = group_line(_public_group(shots), say)
    if shooters := shooters_name(shots.shooters, say):
        return say("shot-for", who=plain(who), by=shooters, group=group)
    return say("loosed-by" if shots.results[0].course == "loosed" else "shot-by", who=plain(who), group=group)


def _public_group(shots: Shots) -> Group:
    """The group that was shot at. Its hit points are echoed only if all of it was typed."""
    return without_hp(shots.shot.group) if shots.change else shots.shot.group


def _fallen(shots: Shots, say: Words) -> str:
    """An ending for the first line, if anyone has dropped."""
    down = len(_dropped(shots))
    key = "casualties.dropped" if len(shots.results) == 1 else "casualties.count"
    return f" · {say(key, count=str(down))}" if down else ""


def usual_acs(system: System) -> list[DescendingAC]:
    """The ACs to try where one is missing, from no armour to plate and shield."""
    return [DescendingAC(system.unarmoured - armour) for armour in _USUAL_ARMOURS]


def setup_lines(shot: Shot, say: Words) -> list[str]:
    """All that a shot was given, for a card that shows no single roll."""
    extras = [write_ac(shot.ac, say)] if shot.ac is not None else []
    if edge := write_edge(shot, say):
        extras.insert(0, edge)
    if target := shot.target:
        name = fighter_name(target, say) if target.number else plain(target.member.name)
        extras.append(say("setup.target", name=name))
    if shot.vs_armor:
        extras.append(f"{signed(shot.vs_armor)} {say('term.vs_armor')}")
    if shot.damage:
        extras.append(say("setup.damage", dice=write_dice(shot.damage, say)))
    if shot.shooter_ac is not None:
        extras.append(say("setup.shooter_ac", ac=ac_figure(shot.shooter_ac, say)))
    if shot.smoke:
        extras.append(say("setup.smoke"))
    if shot.fumbles:
        extras.append(say("setup.fumbles"))
    aim = say("setup.aim", terms=write_aim(shot, say))
    return [
        " · ".join([aim, *extras]),
        f"{say('step.band')}: {write_band(shot, say)}",
        *shortcut_lines(shot, say),
    ]


def reading_lines(asked: Aim | None, shot: Shot, say: Words) -> list[str]:
    """How a figure was read, where the shooter may have meant it otherwise."""
    if asked is None:
        return []
    lines = [say("spare-weapon")] if asked.weapon and not shot.reaches else []
    if asked.bonus != shot.bonus:
        lines.append(say("read-as.thac0", thac0=str(asked.bonus), bonus=signed(shot.bonus)))
    elif may_be_thac0(shot.bonus, shot.game):
        lines.append(say("read-as.bonus", bonus=signed(shot.bonus)))
    acs = [shot.ac, *(member.ac for member in shot.group)]
    if shot.game.shot_ac_ascends and any(ac is not None and ac > _WORST_USUAL_AC for ac in acs):
        lines.append(say("doubt.ac_may_descend"))
    return lines


def shortcut_lines(shot: Shot, say: Words) -> list[str]:
    """Whether the hopeless-range shortcut was taken, where that needs saying."""
    facts = {"penalty": str(shot.range_penalty), "feet": str(shot.feet), "level": number(shot.fighter_level)}
    if shot.takes_shortcut:
        return [say("shortcut.used" if shot.hopeless else "shortcut.forced", **facts)]
    return [say("shortcut.available")] if shot.hopeless and shot.shortcut == "auto" else []


def _single_card(shots: Shots, who: str, say: Words) -> Card:
    """The card of one shot: its verdict, each step of its working, and the ruler."""
    shot = shots.shot
    (result,) = shots.results
    check = result.check
    content = verdict(shot, result, say) + _fallen(shots, say)

    lines = [_shot_by(shots, who, say)]
    steps = working(shot, result, say, most_dice=_DICE_ON_A_CARD, brief=True)
    if result.course != "loosed":
        lines += shortcut_lines(shot, say)
        steps.insert(0, (say("step.band"), write_band(replace(shot, target=result.target), say)))
    elif shot.ac is not None and not takers_of_ac(shot):
        lines.append(say("spare-ac"))
    if shots.spare_die:
        lines.append(say("spare-die", die=str(shots.spare_die)))
    lines += [f"**{heading}** · {line}" for heading, line in steps]

    files = [picture("shot", say("alt.shot", verdict=unmarked(content)), lambda: ruler(shot, result, say))]
    if check and check.damage and count_dice(check.damage) > _DICE_ON_A_CARD:
        files.append(text_file("dice.txt", lambda: working_line(shot, result, say)))

    title = ""
    colour = int.from_bytes(OUTCOME_COLOURS[outcome(result)])
    if check and check.fighter.member.on_our_side:
        title = say(f"friendly-fire.{check.verdict}")
        colour = _FRIENDLY_FIRE_COLOUR
    return Card(content, title=title, description="\n".join(lines), colour=colour, files=files)


def _volley_card(shots: Shots, who: str, say: Words) -> Card:
    """The card of a volley: its tally, who was hit, a chart, and a file with every die."""
    shot = shots.shot
    counts = tally(shots.results)
    struck = tolls(shots.results)
    unknown = counts["unknown"] + counts["stray_unknown"]
    our_tolls = [toll for fighter, toll in struck.items() if fighter.member.on_our_side]
    on_allies = sum(toll.hits for toll in our_tolls)
    at_risk = sum(len(toll.maybe) for toll in our_tolls)

    so_many_shots = say("volley.shots", count=len(shots.results))
    parts = [so_many_shots, say("volley.hits", count=counts["hit"] + counts["stray_hit"])]
    checks = [result.check for result in shots.results if result.check]
    if criticals := sum(bool(check.critical and check.critical.stands) for check in checks):
        parts.append(say("volley.criticals", count=str(criticals)))
    if shot.damage:
        parts.append(say("volley.damage", damage=str(sum(toll.damage for toll in struck.values()))))
    if unknown:
        parts.append(say("volley.unknown", count=unknown))
    title = ""
    if on_allies:
        title = say("friendly-fire.hit")
        parts.append(say("volley.allies", count=on_allies))
    elif at_risk:
        title = say("friendly-fire.unknown")
        parts.append(say("volley.at_risk", count=at_risk))
    content = "🏹 " + " · ".join(parts) + _fallen(shots, say)

    bars = [
        (say(f"outcome.{name}"), OUTCOME_COLOURS[name], counts[name])
        for name in get_args(ShotOutcome)
        if counts[name]
    ]
    summary = [f"{name}: **{count}**" for name, _, count in bars]
    victims = _victim_lines(struck, shot, say)
    room = _ROOM_FOR_POSSIBLE_VICTIMS if unknown > _MANY_UNKNOWN else _ROOM_FOR_VICTIMS

    def every_die() -> str:
        rolls = [f"{nth}. {working_line(shot, result, say)}" for nth, result in enumerate(shots.results, 1)]
        head = [content, group_line(_public_group(shots), say, room=None), *setup_lines(shot, say)]
        return "\n".join([*head, "", *victims, "", *rolls, ""])

    return Card(
        content,
        title=title,
        description="\n".join([_shot_by(shots, who, say), *setup_lines(shot, say), say("dice-in-file")]),
        fields=[
            (say("volley.outcomes"), "\n".join(summary)),
            *_hits_by_ac(struck, say),
            *fields_of(say("volley.victims"), fitted(victims, room, say, "more-in-file")),
        ],
        colour=_FRIENDLY_FIRE_COLOUR if on_allies else int.from_bytes(drawing.GOLD),
        files=[
            picture("volley", unmarked("; ".join(summary)), lambda: bar_chart(so_many_shots, bars)),
            text_file("volley.txt", every_die),
        ],
    )


def _victim_lines(struck: dict[Fighter, Toll], shot: Shot, say: Words) -> list[str]:
    """A line for each fighter who was struck: the shooter's side first, and then the worst hurt."""

    def order(fighter: Fighter) -> tuple[bool, int, int, int]:
        toll = struck[fighter]
        return not fighter.member.on_our_side, -toll.damage, -toll.hits, fighter.number

    return [_toll_line(fighter, struck[fighter], shot, say) for fighter in sorted(struck, key=order)]


def _hits_by_ac(struck: dict[Fighter, Toll], say: Words) -> list[tuple[str, str]]:
    """How many of the shots that await an AC would hit the enemy, for the usual armours."""
    maybe = [ac for fighter, toll in struck.items() if not fighter.member.on_our_side for ac in toll.maybe]
    counts = [f"{write_ac(ac, say)}: **{sum(best <= ac for best in maybe)}**" for ac in usual_acs(say.system)]
    return [(say("volley.by_ac"), " · ".join(counts))] if len(maybe) > 1 else []


def _toll_line(fighter: Fighter, toll: Toll, shot: Shot, say: Words) -> str:
    """One fighter's hits and damage, and the best AC that each of their possible hits would beat."""
    parts = [say("volley.hits", count=toll.hits)] if toll.hits else []
    if toll.hits and shot.damage:
        parts.append(say("volley.damage", damage=str(toll.damage)))
    if toll.maybe:
        times_by_ac = sorted(Counter(toll.maybe).items())
        acs = [ac_figure(ac, say) + (f" ×{times}" if times > 1 else "") for ac, times in times_by_ac]
        parts.append(say("volley.maybe", count=len(toll.maybe), acs=", ".join(acs)))
    warning = "⚠️ " if fighter.member.on_our_side else ""
    return f"{warning}**{fighter_name(fighter, say)}**: {', '.join(parts)}"
