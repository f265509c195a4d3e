"""A character's line in full, for `/fire status`, a panel and an action's answer. `party.py` has the short ones."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import some
from bot.cards.events import in_brief
from bot.cards.phrases import place_name, where_is, write_item
from bot.wording import Words
from bot.wording.text import number, plain, signed
from rules.fire.model.character import Character, carrier_of, held_by
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import Square
from rules.fire.model.tokens import token_labels
from rules.fire.queries.outlook import hazards_ahead
from rules.fire.queries.places import smoke_of
from rules.fire.queries.views import SeenScene
from rules.names import name_parts

# A party keeps its order from card to card. A crowd is sorted, as not all of it may fit.
LARGEST_UNSORTED_PARTY = 8  # that keeps its order from card to card; of more, not all may fit
_FEWEST_DEAD_TO_SHARE_A_LINE = 3
_HEALTH_MARKS = {"unconscious": "😵 ", "dying": "🩸 ", "dead": "💀 "}


def character_lines(scene: SeenScene, say: Words) -> list[str]:
    """A line for each character. Many dead share one."""
    characters = scene.state.characters
    smoke = smoke_of(scene)
    dead = [character for character in characters if not character.alive]
    listed_dead = dead if len(dead) >= _FEWEST_DEAD_TO_SHARE_A_LINE else []
    shown = [character for character in characters if character not in listed_dead]
    if len(shown) > LARGEST_UNSORTED_PARTY:
        shown.sort(key=lambda character: (character.role != "player", worst_off_first(character, smoke)))
    lines = [_line(character, scene, say, smoke=smoke, did=()) for character in shown]
    if listed_dead:
        names = [plain(character.name) for character in listed_dead]
        lines.append(say("cast.dead", count=len(names), names=some(names, most=6, say=say)))
    return lines


def line_of(character: Character, scene: SeenScene, say: Words, did: Sequence[OpenEvent] = ()) -> str:
    """One character's line, ending with what they did."""
    return _line(character, scene, say, smoke=smoke_of(scene), did=did)


def characters_in_brief(scene: SeenScene, say: Words) -> str:
    """Count everyone by how they fare, for when their lines do not all fit."""
    everyone = scene.state.characters
    healths = Counter(character.health for character in everyone)
    parts = [f"{say(f'health.{health}')}: {count}" for health, count in sorted(healths.items())]
    if alight := sum(character.alight for character in everyone):
        parts.append(f"{say('cast.alight')}: {alight}")
    if waiting := sum(character.waiting for character in everyone):
        parts.append(f"⏳ {waiting}")
    return " · ".join(parts)


def unfound_note(scene: SeenScene, say: Words) -> list[str]:
    """A line to warn the GM that a find may renumber the hidden, if any has a name such as `Guest 2`."""
    numbered = any(character.hidden and character.name[-1].isdigit() for character in scene.state.characters)
    return [say("cast.unfound")] if numbered else []


def hazard_lines(scene: SeenScene, say: Words) -> list[str]:
    """Each character's clocks and damaged gear, which the round's card leaves out."""
    smoke = smoke_of(scene)
    lines = []
    for character in scene.state.characters:
        parts = [
            say(f"next-save.{hazard.kind}", how_hard=_how_hard(hazard.dc, say), rounds=hazard.rounds)
            for hazard in hazards_ahead(scene, character, smoke)
        ]
        damaged_gear = [item for item in character.gear if item not in character.sheet.gear]
        parts += [write_item(item, say) for item in damaged_gear]
        if parts:
            where = place_name(character.at, say)
            lines.append(f"**{plain(character.name)}** ({where}): {some(parts, most=9, say=say)}")
    return lines


def worst_off_first(character: Character, smoke: set[Square]) -> tuple[int, ...]:
    """A sort key: the alight, the unconscious, those in smoke, and then by hit points. The dead come last."""
    return (
        not character.alive,
        not character.alight,
        character.conscious,
        character.at not in smoke,
        character.hp - character.nonlethal,
    )


def _line(
    character: Character, scene: SeenScene, say: Words, *, smoke: set[Square], did: Sequence[OpenEvent]
) -> str:
    """Such as `⏳ **Boris** · kitchen · 7/10 hp · choking · moves 10 ft`."""
    parts = [
        with_token(f"{mark_of(character)}**{plain(character.name)}**", character, scene),
        where_is(character, scene.building, say),
        say("cast.hp", hp=number(character.hp), most=str(character.sheet.hp)),
        *_conditions(character, say),
    ]
    if character.alive:
        parts += _warnings(character, scene, smoke, say)
    if scene.state.water == "carried" and character.role == "player" and character.conscious:
        parts.append(say("cast.full_bucket" if character.full_bucket else "cast.empty_bucket"))
    if deeds := in_brief(did, say):
        parts.append(deeds)
    elif carrier := carrier_of(character, scene.state.characters):
        parts.append(say("cast.carried", by=plain(carrier.name)))
    if load := held_by(character, scene.state.characters):
        parts.append(say("brief.carries", names=plain(load.name)))
    return " · ".join(parts)


def with_token(name: str, character: Character, scene: SeenScene) -> str:
    """A character's name as it is written, and their token's letters unless the name plainly gives them."""
    label = token_labels(scene.state.characters)[character.id]
    _, number = name_parts(character.name)
    is_plain = label.casefold() in (character.name[:2].casefold(), character.name[0].casefold() + number)
    return name if is_plain else f"{name} ({label})"


def mark_of(character: Character) -> str:
    """The emoji before a name, with its space: that they are a foe, are down, or are waited for."""
    if character.role != "player" and character.alive:
        return "⚔️ " if character.role == "foe" else ""
    if character.health in _HEALTH_MARKS:
        return _HEALTH_MARKS[character.health]
    if character.asleep:
        return "💤 "
    return "⏳ " if character.waiting else "✅ "


def _how_hard(dc: int | None, say: Words) -> str:
    """What follows the name of a save: its DC or, where saves are targets, any penalty to the roll."""
    base = say.system.save_base
    if dc is None or dc == base:
        return ""
    return f" {signed(base - dc)}" if base else say("at-dc", dc=str(dc))


def _conditions(character: Character, say: Words) -> list[str]:
    """All that is out of the ordinary about a character, besides their hit points."""
    conditions = []
    if character.hidden:
        conditions.append(say("cast.hidden"))
    if character.nonlethal and character.health not in ("dying", "dead"):
        conditions.append(say("cast.nonlethal", damage=str(character.nonlethal)))
    if character.alive and character.stable:
        conditions.append(say("plight.stable"))
    elif character.health != "well":
        conditions.append(f"**{say(f'health.{character.health}')}**")
    if character.bleeds and (character.saves_made or character.saves_failed):
        conditions.append(
            say("death-save.so_far", made=str(character.saves_made), failed=str(character.saves_failed))
        )
    if character.alive and character.alight:
        conditions.append(say("cast.alight"))
    if character.conscious:
        if character.choking:
            conditions.append(say("cast.choking"))
        if character.heatstroke:
            conditions.append(say("cast.heatstroke"))
        if character.asleep:
            conditions.append(say("cast.asleep"))
        if character.orders not in (None, "attack"):
            conditions.append(say("foe-is.fled" if character.has_fled else f"foe-is.{character.orders}"))
        if character.standing_by:
            conditions.append(say("plight.standing_by"))
    return conditions


def _warnings(character: Character, scene: SeenScene, smoke: set[Square], say: Words) -> list[str]:
    """Warn of what the next round will really bring, unless the line says it already."""
    if character.at in scene.state.burning:
        return [say("cast.in_fire")]
    coming = [hazard.kind for hazard in hazards_ahead(scene, character, smoke) if hazard.rounds == 1]
    if character.choking and character.conscious:
        coming = [kind for kind in coming if kind != "smoke"]
    return [say(f"cast.{kind}") for kind in coming if say.has(f"cast.{kind}")]
