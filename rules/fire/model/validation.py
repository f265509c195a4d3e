"""What holds of every scene that the rules produce, for checking one that came from elsewhere."""

from collections.abc import Iterator

from rules.fire.model.character import MOST_CHARACTERS, MOST_ITEMS, Character, name_key
from rules.fire.model.grid import MOST_STOREYS, OUTSIDE, edges_of, sides_of
from rules.fire.model.scene import DAMAGE_PER_SQUARE, MOST_OBJECTS_IN_A_SQUARE, Scene, fires_of
from rules.fire.model.size import HIT_DIE
from rules.fire.model.summary import Summary

# A part of the scene, and whether it is sound.
_Findings = Iterator[tuple[str, bool]]


def unsound_part(scene: Scene, summary: Summary) -> str | None:
    """The first part that play could not have produced, such as `state.burning.C4`; None if all is sound."""
    # Lazily, since each check relies on those before it.
    checks = _building(scene), _fire(scene), _characters(scene), _summary(summary, scene)
    return next((part for findings in checks for part, sound in findings if not sound), None)


def _building(scene: Scene) -> _Findings:
    tiles, barriers = scene.building.tiles, scene.building.barriers
    yield "storeys", scene.building.storeys[-1] - scene.building.storeys[0] < MOST_STOREYS
    for edge in barriers:
        yield f"barriers.{edge}", any(side in tiles and edge in edges_of(side) for side in sides_of(edge))
    fuels = [part.figures for part in tiles.values()] + [part.figures for part in barriers.values()]
    fuels += [thing.fuel for things in scene.state.objects.values() for thing in things]
    yield "figures", all(fuel.hp > 0 for fuel in fuels if fuel)


def _fire(scene: Scene) -> _Findings:
    state, tiles, barriers = scene.state, scene.building.tiles, scene.building.barriers
    yield "state.gone", all(place in tiles or place in barriers for place in state.gone)
    yield "state.open", all(edge in barriers and barriers[edge].kind != "wall" for edge in state.open)
    yield "state.battered", all(place in tiles or place in barriers for place in state.battered)
    yield "state.secret", all(area and area <= tiles.keys() for area in state.secret)
    yield "state.secret", sum(map(len, state.secret)) <= len(tiles)
    yield "state.fallen", state.fallen <= tiles.keys()
    yield "state.rounds_burned", all(square in tiles for square in state.rounds_burned)
    yield "state.damage", all((at in tiles or at in barriers) and scene.hp(at) > 0 for at in state.damage)
    for square, die in state.burning.items():
        yield f"state.burning.{square}", square in tiles and scene.hp(square) > 0 and 1 <= die <= HIT_DIE
    claimed = [square for fire in state.lesser_fires for square in fire.squares]
    yield "state.lesser_fires", len(claimed) == len(state.burning.keys() & claimed)
    most = len(state.burning) - len(claimed)
    yield "state.lesser_fires", all(0 < len(fire.squares) <= most for fire in state.lesser_fires)
    yield "state.hp", bool(state.burning) or state.hp == 0
    for fire in fires_of(scene):
        yield "state.hp", 1 <= fire.hp <= fire.max_hp
        yield "state.since", 0 <= fire.since <= state.round
    beaten_back = [state.beaten_back, *(fire.beaten_back for fire in state.lesser_fires)]
    yield "state.beaten_back", all(0 <= damage < DAMAGE_PER_SQUARE for damage in beaten_back)
    for square, things in state.objects.items():
        yield f"state.objects.{square}", square in tiles and len(things) <= MOST_OBJECTS_IN_A_SQUARE
        yield "state.objects", all(thing.hp > 0 for thing in things)
    yield "state.lit", state.lit or not (state.burning or state.burning_objects)


def _characters(scene: Scene) -> _Findings:
    characters = scene.state.characters  # those known and those hidden each have their limit
    ids, names = {it.id for it in characters}, {name_key(it.name) for it in characters}
    yield "state.characters", len(characters) == len(ids) == len(names) <= 2 * MOST_CHARACTERS
    yield "state.unknown", not scene.state.unknown
    for character in characters:
        yield f"state.characters.{character.name}", _sound_character(character, scene)
    for line in scene.state.bucket_lines:
        aimed = line.at is None or line.at in scene.building.tiles
        yield "state.bucket_lines", aimed and line.by in (None, *ids) and line.count >= 1
        yield "state.bucket_lines", (line.agent == "cold") == (line.cold is not None)


def _sound_character(character: Character, scene: Scene) -> bool:
    tile, sheet = scene.building.tiles.get(character.at), character.sheet
    placed = character.at == OUTSIDE or (tile and (not tile.solid or character.at in scene.state.gone))
    return bool(
        placed
        and character.id > 0
        and character.carried_by != character.id
        and (character.bystander or not character.hidden)
        and character.hp <= sheet.hp
        and character.heat_damage <= character.nonlethal
        and max(len(character.gear), len(sheet.gear)) <= MOST_ITEMS
    )


def _summary(summary: Summary, scene: Scene) -> _Findings:
    squares = [summary.origin, *(ceiling.at for ceiling in summary.ceilings)]
    yield "story", all(square in scene.building.tiles for square in squares if square)
    yield "story", summary.peak_apart <= summary.peak
