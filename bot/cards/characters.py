"""Each character's state, for the round card."""

from itertools import groupby

from bot.cards.card import some
from bot.cards.phrases import place_name, write_item
from bot.pictures.tokens import token_labels
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire import Character, Hazard, Scene, Square, hazards_ahead, smoke_of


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
        if saves := [_hazard(hazard, say) for hazard in hazards_ahead(scene, character, smoke)]:
            parts.append(say("cast.next", saves=", ".join(saves)))
    if damaged := [item for item in character.gear if item not in character.sheet.gear]:
        parts.append(some([write_item(item, say) for item in damaged], 3, say))
    return f"**{plain(character.name)}**{token} · " + " · ".join(parts)


def _hazard(hazard: Hazard, say: Words) -> str:
    return say(f"next-save.{hazard.kind}", dc=str(hazard.dc), rounds=hazard.rounds)
