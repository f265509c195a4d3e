"""Whether an export, which anyone may have edited, is a scene that the rules could have produced."""

from collections.abc import Iterator

from bot.parsing.dice import check_dice
from bot.parsing.measures import MOST_GALLONS
from bot.parsing.sheet import FIGURES
from bot.parsing.text import LONGEST_NAME, folded, tidy
from rules.fire import (
    DAMAGE_PER_SQUARE,
    HIT_DIE,
    MOST_CHARACTERS,
    MOST_ITEMS,
    MOST_OBJECTS_IN_A_SQUARE,
    OUTSIDE,
    Building,
    Character,
    Scene,
    Summary,
    edges_of,
    sides_of,
)
from rules.refusal import Refusal

_LARGEST_FIGURE = 10**8
_LONGEST_TEXT = 80
_MAY_BE_NEGATIVE = ("hp", "reflex", "fortitude", "modifier", "terms")


def check_values(value: object, part: str) -> None:
    """No figure is absurd, and no text is long or holds anything invisible."""
    if isinstance(value, dict):
        for key, inner in value.items():
            check_values(key, part)
            check_values(inner, f"{part}.{key}")
    elif isinstance(value, list | tuple):
        for inner in value:
            check_values(inner, part)
    elif isinstance(value, str):
        _require(len(value) <= _LONGEST_TEXT and tidy(value) == value, part)
    elif isinstance(value, int):
        least = -_LARGEST_FIGURE if part.endswith(_MAY_BE_NEGATIVE) else 0
        _require(least <= value <= _LARGEST_FIGURE, part)


def check_scene(scene: Scene) -> None:
    for part, sound in _findings(scene):
        _require(sound, part)


def check_summary(story: Summary, building: Building) -> None:
    squares = [story.origin, *(ceiling.at for ceiling in story.ceilings)]
    _require(all(square in building.tiles for square in squares if square), "story")


def _require(sound: bool, part: str) -> None:
    if not sound:
        raise Refusal("export-unsound", part=part)


def _findings(scene: Scene) -> Iterator[tuple[str, bool]]:
    """Lazily, since each check relies on those before it."""
    building, state = scene.building, scene.state
    tiles, barriers = building.tiles, building.barriers
    for edge in barriers:
        yield f"barriers.{edge}", any(side in tiles and edge in edges_of(side) for side in sides_of(edge))
    things = [thing for square in state.objects.values() for thing in square]
    figures = [part.figures for part in tiles.values()] + [part.figures for part in barriers.values()]
    yield "figures", all(fuel.hp > 0 for fuel in figures + [thing.fuel for thing in things] if fuel)
    yield "state.gone", all(place in tiles or place in barriers for place in state.gone)
    yield "state.open", all(edge in barriers and barriers[edge].kind != "wall" for edge in state.open)
    yield "state.fallen", state.fallen <= tiles.keys()
    yield "state.rounds_burned", all(square in tiles for square in state.rounds_burned)
    yield "state.damage", all((at in tiles or at in barriers) and scene.hp(at) > 0 for at in state.damage)
    for square, die in state.burning.items():
        yield f"state.burning.{square}", square in tiles and scene.hp(square) > 0 and 1 <= die <= HIT_DIE
    yield "state.hp", min(1, state.max_hp) <= state.hp <= state.max_hp
    yield "state.beaten_back", state.beaten_back < DAMAGE_PER_SQUARE
    for square, stand in state.objects.items():
        yield f"state.objects.{square}", square in tiles and len(stand) <= MOST_OBJECTS_IN_A_SQUARE
    yield "state.objects", all(thing.hp > 0 for thing in things)
    yield "state.lit", state.lit or not (state.burning or state.burning_objects)
    cast = state.characters
    ids, names = {character.id for character in cast}, {folded(character.name) for character in cast}
    yield "state.characters", len(cast) == len(ids) == len(names) <= MOST_CHARACTERS
    for character in cast:
        yield f"state.characters.{character.name}", _sound_character(character, scene)
    for line in state.bucket_lines:
        aimed = line.at is None or line.at in tiles
        yield "state.bucket_lines", aimed and line.by in (None, *ids) and 1 <= line.count <= MOST_GALLONS
        yield "state.bucket_lines", (line.agent == "cold") == (line.cold is not None)
        if line.cold:
            check_dice(line.cold, "state.bucket_lines")


def _sound_character(character: Character, scene: Scene) -> bool:
    tile, sheet = scene.building.tiles.get(character.at), character.sheet
    placed = character.at == OUTSIDE or (tile and (not tile.solid or character.at in scene.state.gone))
    names = [character.name, *(item.name for item in character.gear + sheet.gear)]
    return bool(
        placed
        and character.id > 0
        and character.hp <= sheet.hp
        and character.heat_damage <= character.nonlethal
        and max(len(character.gear), len(sheet.gear)) <= MOST_ITEMS
        and all(0 < len(name) <= LONGEST_NAME for name in names)
        and all(least <= getattr(sheet, figure) <= most for figure, (least, most) in FIGURES.items())
    )
