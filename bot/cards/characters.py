"""Each character's state, for the round card."""

from itertools import groupby

from bot.cards.card import some
from bot.cards.phrases import place_name, write_item
from bot.pictures.tokens import token_labels
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire import (
    EXTREME_SAVE_EVERY,
    HOT_AIR_EVERY,
    SAVE_DC,
    SEVERE_SAVE_EVERY,
    Character,
    Scene,
    Square,
    metal_will_burn,
    smoke_of,
)


def character_lines(scene: Scene, say: Words) -> list[str]:
    """Those in the most danger first. If many have died, they share the last line."""
    cast = scene.state.characters
    smoke, labels = smoke_of(scene) if cast else set(), token_labels(cast)
    dead = [character for character in cast if not character.alive]
    shown = [character for character in cast if character.alive or len(dead) < 3]
    shown.sort(
        key=lambda it: (not it.alive, not it.alight, it.conscious, it.at not in smoke, it.hp - it.nonlethal)
    )
    lines = [_line(character, labels[character.id], scene, smoke, say) for character in shown]
    if len(dead) >= 3:
        lines.append(say("cast.dead", count=len(dead), names=some([plain(it.name) for it in dead], 6, say)))
    return lines


def characters_in_brief(scene: Scene, say: Words) -> str:
    """Everyone at a glance, for when their lines do not all fit."""
    cast = scene.state.characters
    healths = sorted(character.health for character in cast)
    parts = [f"{say(f'health.{health}')}: {len(list(same))}" for health, same in groupby(healths)]
    if alight := sum(character.alight for character in cast):
        parts.append(f"{say('cast.alight')}: {alight}")
    return " · ".join(parts)


def _line(character: Character, label: str, scene: Scene, smoke: set[Square], say: Words) -> str:
    token = f" ({say('cast.token', label=label)})" if label.isdigit() else ""
    parts = [
        place_name(character.at, say),
        say("cast.hp", hp=number(character.hp), most=str(character.sheet.hp)),
    ]
    if character.nonlethal:
        parts.append(say("cast.nonlethal", damage=str(character.nonlethal)))
    if character.health != "well":
        parts.append(f"**{say(f'health.{character.health}')}**")
    if character.alive:
        parts += [
            say(f"cast.{flag}") for flag in ("alight", "choking", "heatstroke") if getattr(character, flag)
        ]
        if character.at in scene.state.burning:
            parts.append(say("cast.in_fire"))
        if character.at in smoke:
            parts.append(say("cast.concealed"))
        if saves := _next_saves(character, scene, smoke, say):
            parts.append(say("cast.next", saves=", ".join(saves)))
    if damaged := [item for item in character.gear if item not in character.sheet.gear]:
        parts.append(some([write_item(item, say) for item in damaged], 3, say))
    return f"**{plain(character.name)}**{token} · " + " · ".join(parts)


def _next_saves(character: Character, scene: Scene, smoke: set[Square], say: Words) -> list[str]:
    saves = [say("next-save.burning", dc=str(SAVE_DC))] if character.alight else []
    near_flames = character.at in smoke or character.turn.met_smoke
    if near_flames or character.smoke.saves:
        saves.append(
            say("next-save.smoke" if near_flames else "next-save.smoke_again", dc=str(character.smoke.dc))
        )
    if metal_will_burn(character, near_flames):
        saves.append(say("next-save.metal"))
    if near_flames:
        breathed = character.extreme_heat.rounds
        saves.append(say("next-save.hot_air", rounds=HOT_AIR_EVERY - breathed % HOT_AIR_EVERY))
    clock, every = (
        (character.extreme_heat, EXTREME_SAVE_EVERY)
        if near_flames
        else (character.severe_heat, SEVERE_SAVE_EVERY)
    )
    if near_flames or (
        scene.state.burning and character.at in scene.building.room_of and character.conscious
    ):
        saves.append(say("next-save.heat", dc=str(clock.dc), rounds=every - clock.rounds % every))
    return saves
