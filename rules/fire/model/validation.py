"""What holds of every scene that the rules produce, for checking one that came from elsewhere."""

from collections.abc import Iterator
from itertools import chain

from rules.fire.model.character import (
    DEATH_SAVES,
    MOST_ITEMS,
    MOST_WITH_THE_HIDDEN,
    Character,
    at_zero_of,
    carrier_of,
)
from rules.fire.model.destinations import Journey, RoomOf, Spot, Storey
from rules.fire.model.events import Summary
from rules.fire.model.grid import MOST_STOREYS, OUTSIDE, Square
from rules.fire.model.scene import DAMAGE_PER_SQUARE, MOST_OBJECTS_IN_A_SQUARE, Scene, fires_of
from rules.fire.model.size import HIT_DIE
from rules.fire.model.tokens import LONGEST_TOKEN

# Each finding is a part of the scene, and whether it is sound.
_Findings = Iterator[tuple[str, bool]]


def unsound_part(scene: Scene, summary: Summary) -> str | None:
    """The first part that play could not have produced, such as `state.burning.C4`; None if all is sound."""
    # They are made one at a time, since each check relies on those before it.
    findings = chain(
        _building(scene),
        _places(scene),
        _fires(scene),
        _objects(scene),
        _characters(scene),
        _story(scene, summary),
    )
    return next((part for part, sound in findings if not sound), None)


def _building(scene: Scene) -> _Findings:
    """The storeys are few enough, each barrier is on an edge of the map, and whatever burns has hit points."""
    building = scene.building
    yield "storeys", building.storeys[-1] - building.storeys[0] < MOST_STOREYS
    for edge in building.barriers:
        yield f"barriers.{edge}", building.has_edge(edge)
    fuels = [tile.figures for tile in building.tiles.values()]
    fuels += [barrier.figures for barrier in building.barriers.values()]
    fuels += [thing.fuel for things in scene.state.objects.values() for thing in things]
    yield "figures", all(fuel.hp > 0 for fuel in fuels if fuel)


def _places(scene: Scene) -> _Findings:
    """Every place that the state speaks of is in the building."""
    state = scene.state
    squares = scene.building.tiles.keys()
    barriers = scene.building.barriers
    places = squares | barriers.keys()
    yield "state.gone", state.gone <= places
    yield "state.open", all(edge in barriers and barriers[edge].kind != "wall" for edge in state.open)
    yield "state.battered", state.battered.keys() <= places
    yield "state.secret", all(area and area <= squares for area in state.secret)
    yield "state.secret", sum(map(len, state.secret)) <= len(squares)
    yield "state.searched", state.searched <= squares
    yield "state.entrance", state.entrance in ("", OUTSIDE) or state.entrance in squares
    yield "state.fallen", state.fallen <= squares
    yield "state.rounds_burned", state.rounds_burned.keys() <= squares
    yield "state.damage", all(place in places and scene.hp(place) > 0 for place in state.damage)


def _fires(scene: Scene) -> _Findings:
    """Each burning square has fuel and belongs to one fire, and each fire's figures fit its squares."""
    state = scene.state
    for square, hit_die in state.burning.items():
        has_fuel = square in scene.building.tiles and scene.hp(square) > 0
        yield f"state.burning.{square}", has_fuel and 1 <= hit_die <= HIT_DIE
    claimed = [square for fire in state.lesser_fires for square in fire.squares]
    yield "state.lesser_fires", len(claimed) == len(state.burning.keys() & claimed)
    in_the_largest = len(state.burning) - len(claimed)
    yield "state.lesser_fires", all(0 < len(fire.squares) <= in_the_largest for fire in state.lesser_fires)
    yield "state.hp", bool(state.burning) or state.hp == 0
    for fire in fires_of(scene):
        yield "state.hp", 1 <= fire.hp <= fire.max_hp
        yield "state.since", 0 <= fire.since <= state.round
    beaten_back = [state.beaten_back, *(fire.beaten_back for fire in state.lesser_fires)]
    yield "state.beaten_back", all(0 <= damage < DAMAGE_PER_SQUARE for damage in beaten_back)


def _objects(scene: Scene) -> _Findings:
    """Objects stand on the map, not too many to a square, and nothing burns in a scene that was never lit."""
    state = scene.state
    for square, things in state.objects.items():
        yield (
            f"state.objects.{square}",
            square in scene.building.tiles and len(things) <= MOST_OBJECTS_IN_A_SQUARE,
        )
        yield "state.objects", all(thing.hp > 0 for thing in things)
    yield "state.lit", state.lit or not (state.burning or state.burning_objects)


def _characters(scene: Scene) -> _Findings:
    """Each character is sound and has an id and a name of their own, and each bucket line is somebody's."""
    characters = scene.state.characters
    ids = {character.id for character in characters}
    names = {character.name.casefold() for character in characters}
    yield "state.characters", len(characters) == len(ids) == len(names) <= MOST_WITH_THE_HIDDEN
    for character in characters:
        yield f"state.characters.{character.name}", _is_sound(character, scene)
    for line in scene.state.bucket_lines:
        aimed_at_the_map = line.at is None or line.at in scene.building.tiles
        yield "state.bucket_lines", aimed_at_the_map and line.by in (None, *ids) and line.count >= 1
        yield "state.bucket_lines", (line.agent == "cold") == (line.cold is not None)


def _is_sound(character: Character, scene: Scene) -> bool:
    return (
        _can_be_at(character.at, scene)
        and character.id > 0
        and len(character.token) <= LONGEST_TOKEN
        and (character.journey is None or _leads_somewhere(character.journey, scene))
        and (not character.carried_by or _is_held(character, scene))
        and not (character.bystander and character.orders)
        and not (character.hidden and character.role == "player")
        and character.hp <= character.sheet.hp
        and character.at_zero == at_zero_of(scene.state.game, character.orders)
        and character.saves_made < DEATH_SAVES
        and character.saves_failed <= DEATH_SAVES
        and character.heat_damage <= character.nonlethal
        and max(len(character.gear), len(character.sheet.gear)) <= MOST_ITEMS
    )


def _leads_somewhere(journey: Journey, scene: Scene) -> bool:
    """Whether a journey's square or storey, if it has one, is of this building."""
    match journey.to:
        case RoomOf(square) | Spot(square):
            return square in scene.building.tiles
        case Storey(number):
            return number in scene.building.storeys
    return True


def _can_be_at(at: Square, scene: Scene) -> bool:
    """Whether a place is outside, or a square where no thick wall stands."""
    tile = scene.building.tiles.get(at)
    return at == OUTSIDE or (tile is not None and (not tile.solid or at in scene.state.gone))


def _is_held(character: Character, scene: Scene) -> bool:
    """Whether their carrier is on their square, and is not being carried in turn."""
    carrier = carrier_of(character, scene.state.characters)
    return carrier is not None and carrier.at == character.at and not carrier.carried_by


def _story(scene: Scene, summary: Summary) -> _Findings:
    """The summary speaks only of squares of this building."""
    squares = [summary.origin, *(ceiling.at for ceiling in summary.ceilings)]
    yield "story", all(square in scene.building.tiles for square in squares if square)
    yield "story", summary.peak_apart <= summary.peak
