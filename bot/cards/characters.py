"""Each character's line: whose turn it is, where they are, and how they fare."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.brief import by_character, in_brief
from bot.cards.card import some
from bot.cards.people import all_out_line, bystander_line
from bot.cards.phrases import place_name, where_is, write_item
from bot.pictures.tokens import token_labels
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire import Character, Event, Scene, Square, carrier_of, hazards_ahead, smoke_of

# A party keeps its order from card to card. A crowd is sorted, as not all of it may fit.
_A_PARTY = 8
_A_GMS_PARTY = 4
_MARKS = {"unconscious": "😵 ", "dying": "🩸 ", "dead": "💀 "}


def round_lines(scene: Scene, say: Words, befell: Sequence[Event], did: Sequence[Event]) -> list[str]:
    """For a round's card, where bystanders share one line. A lone one, or a party that the GM plays, does not."""
    everyone = scene.state.characters
    crowd = [it for it in everyone if it.bystander and not it.hidden]
    players = [it for it in everyone if not it.bystander]
    gms_party = not players and len(crowd) <= _A_GMS_PARTY and not any(it.asleep or it.flees for it in crowd)
    if len(crowd) < 2 or gms_party:
        lines = character_lines(scene, say, befell, did)
    else:
        lines = [*character_lines(scene, say, befell, did, players), bystander_line(scene, crowd, say)]
    return lines + all_out_line(scene, say)


def character_lines(
    scene: Scene,
    say: Words,
    befell: Sequence[Event] = (),
    did: Sequence[Event] = (),
    only: Sequence[Character] | None = None,
) -> list[str]:
    """What they `did` ends their line, and what `befell` them at the tick goes below it."""
    everyone = scene.state.characters if only is None else only
    smoke, suffered, deeds = smoke_of(scene) if everyone else set(), by_character(befell), by_character(did)
    dead = [it for it in everyone if not it.alive and it.name not in suffered]
    shown = [character for character in everyone if character not in dead or len(dead) < 3]
    if len(shown) > _A_PARTY:
        shown.sort(
            key=lambda it: (
                not it.alive,
                not it.alight,
                it.conscious,
                it.at not in smoke,
                it.hp - it.nonlethal,
            )
        )
    lines = []
    for character in shown:
        line = _line(character, scene, smoke, in_brief(deeds.get(character.name, ()), say), say)
        dice = in_brief(suffered.get(character.name, ()), say)
        lines.append(f"{line}\n↳ {dice}" if dice else line)
    if len(dead) >= 3:
        lines.append(say("cast.dead", count=len(dead), names=some([plain(it.name) for it in dead], 6, say)))
    return lines


def line_of(character: Character, scene: Scene, say: Words, did: Sequence[Event] = ()) -> str:
    """One character's line, ending with what they did."""
    return _line(character, scene, smoke_of(scene), in_brief(did, say), say)


def characters_in_brief(scene: Scene, say: Words) -> str:
    """Everyone at a glance, for when their lines do not all fit."""
    everyone = scene.state.characters
    healths = sorted(character.health for character in everyone)
    parts = [f"{say(f'health.{health}')}: {len(list(same))}" for health, same in groupby(healths)]
    if alight := sum(character.alight for character in everyone):
        parts.append(f"{say('cast.alight')}: {alight}")
    if waiting := sum(character.waiting for character in everyone):
        parts.append(f"⏳ {waiting}")
    return " · ".join(parts)


def unfound_note(scene: Scene, say: Words) -> list[str]:
    """For the GM, if any of the hidden bears a number that a find may change."""
    numbered = any(it.hidden and it.name[-1].isdigit() for it in scene.state.characters)
    return [say("cast.unfound")] * numbered


def hazard_lines(scene: Scene, say: Words) -> list[str]:
    """Each character's clocks and damaged gear, which the round's card leaves out."""
    smoke, lines = smoke_of(scene), []
    for character in scene.state.characters:
        hazards = hazards_ahead(scene, character, smoke)
        parts = [say(f"next-save.{it.kind}", dc=str(it.dc), rounds=it.rounds) for it in hazards]
        parts += [write_item(item, say) for item in character.gear if item not in character.sheet.gear]
        if parts:
            lines.append(
                f"**{plain(character.name)}** ({place_name(character.at, say)}): {some(parts, 9, say)}"
            )
    return lines


def _line(character: Character, scene: Scene, smoke: set[Square], did: str, say: Words) -> str:
    label = token_labels(scene.state.characters)[character.id]
    token = f" ({say('cast.token', label=label)})" if label.isdigit() else ""
    parts = [
        f"{_mark(character)}**{plain(character.name)}**{token}",
        where_is(character, scene.building, say),
        say("cast.hp", hp=number(character.hp), most=str(character.sheet.hp)),
    ]
    if character.hidden:
        parts.append(say("cast.hidden"))
    if character.nonlethal and character.hp >= 0:
        parts.append(say("cast.nonlethal", damage=str(character.nonlethal)))
    if character.health != "well":
        parts.append(f"**{say(f'health.{character.health}')}**")
    if character.alive:
        flags = ("alight", "choking", "heatstroke", "asleep") if character.conscious else ("alight",)
        parts += [say(f"cast.{flag}") for flag in flags if getattr(character, flag)]
        parts += _warnings(character, scene, smoke, say)
    if not did and (carrier := carrier_of(character, scene.state.characters)):
        parts.append(say("cast.carried", by=plain(carrier.name)))
    return " · ".join([*parts, did] if did else parts)


def _mark(character: Character) -> str:
    if character.bystander and character.alive:
        return ""
    turn = "💤 " if character.asleep else "⏳ " if character.waiting else "✅ "
    return _MARKS.get(character.health, turn)


def _warnings(character: Character, scene: Scene, smoke: set[Square], say: Words) -> list[str]:
    """Only what the next round will really bring, and that the line does not say already."""
    coming = [it.kind for it in hazards_ahead(scene, character, smoke) if it.rounds == 1]
    if character.at in scene.state.burning:
        return [say("cast.in_fire")]
    return [
        say(f"cast.{kind}")
        for kind in coming
        if say.has(f"cast.{kind}") and not (kind == "smoke" and character.choking and character.conscious)
    ]
