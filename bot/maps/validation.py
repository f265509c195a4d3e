"""Whether an export, which anyone may have edited, keeps to the rules and to the bot's limits.

Each limit here must admit all that play can produce, or an export that nobody touched would be called edited.
"""

from functools import lru_cache

from bot.parsing.dice import check_dice
from bot.parsing.measures import MOST_GALLONS
from bot.parsing.sheet import FIGURES
from bot.parsing.text import tidy
from bot.parsing.weapon import check_weapon
from rules.fire.model.character import Character
from rules.fire.model.events import Summary
from rules.fire.model.grid import MOST_SQUARES
from rules.fire.model.scene import MOST_OBJECTS, MOST_OBJECTS_IN_A_SQUARE, Scene
from rules.fire.model.validation import unsound_part
from rules.names import LONGEST_NAME, name_parts
from rules.refusal import Refusal

_LONGEST_TEXT = 80
_MOST_DIGITS_AFTER_A_NAME = 3

# Play sets no limit to these, but each takes a command or a round of its own, so no table comes near.
_MOST_PEOPLE_IN_A_STORY = 5000
_MOST_CHANGES_OF_SIZE = 5000
_MOST_BUCKET_LINES = 1000
_MOST_FALLEN_CEILINGS = 2 * MOST_SQUARES
_MOST_OBJECTS_ON_SEVERAL_STOREYS = MOST_OBJECTS + 5000  # flasks and arrows land even on a full map

_LARGEST_COUNT = 10**8
_LARGEST_TOTAL = 10**18  # a single roll can come to a trillion, and totals add many up
_COUNT = range(_LARGEST_COUNT + 1)
_SIGNED_COUNT = range(-_LARGEST_COUNT, _LARGEST_COUNT + 1)
_TOTAL = range(_LARGEST_TOTAL + 1)
_SIGNED_TOTAL = range(-_LARGEST_TOTAL, _LARGEST_TOTAL + 1)

# What the numbers in a field may be, wherever it stands and however deep in it they lie. Any other is a `_COUNT`.
_RANGE_OF_FIELD = {
    "figures": _COUNT,  # listed so that a material's `hp` does not pass for a character's
    "reflex": _SIGNED_COUNT,
    "fortitude": _SIGNED_COUNT,
    "journey": _SIGNED_COUNT,  # a cellar's number, or a bonus
    "hp": _SIGNED_TOTAL,
    "cold": _SIGNED_TOTAL,  # dice, which `check_scene` holds to their own limits
    "attack": _SIGNED_TOTAL,
    "bow": _SIGNED_TOTAL,
    "harm": _TOTAL,
    "nonlethal": _TOTAL,
    "gallons": _TOTAL,
    "caught": _TOTAL,
    "burnt_out": _TOTAL,
    "put_out": _TOTAL,
    "gave_way": _TOTAL,
    "holes": _TOTAL,
}


def check_values(value: object, part: str, allowed: range | None = None) -> None:
    """Refuse an absurd number, or a text that is long or holds anything invisible, anywhere in plain JSON data.

    `part` is the path to the value, such as `state.characters`, which the refusal quotes. `allowed` is the range
    that an enclosing field has set for its numbers. Keys may be texts or ids.
    """
    if isinstance(value, dict):
        for key, inner in value.items():
            check_values(key, part)
            check_values(inner, f"{part}.{key}", allowed or _RANGE_OF_FIELD.get(key))
    elif isinstance(value, list | tuple):
        for inner in value:
            check_values(inner, part, allowed)
    elif isinstance(value, str):
        _require(len(value) <= _LONGEST_TEXT and _is_tidy(value), part)
    elif isinstance(value, int):
        _require(value in (allowed or _COUNT), part)


@lru_cache(maxsize=256)  # a large export repeats a few field names hundreds of thousands of times
def _is_tidy(text: str) -> bool:
    return tidy(text) == text


def check_counts(scene: Scene, summary: Summary) -> None:
    """Refuse more of anything than play makes, where the size of the map does not limit it already."""
    building = scene.building
    # The first release had one storey, and limited only the objects in each square.
    one_storey = len(building.storeys) == 1
    most_objects = (
        MOST_OBJECTS_IN_A_SQUARE * len(building.tiles) if one_storey else _MOST_OBJECTS_ON_SEVERAL_STOREYS
    )
    for what, count, limit in (
        ("people", len(summary.people.keys() | summary.unseen.keys()), _MOST_PEOPLE_IN_A_STORY),
        ("sizes", len(summary.sizes), _MOST_CHANGES_OF_SIZE),
        ("ceilings", len(summary.ceilings), _MOST_FALLEN_CEILINGS),
        ("lines", len(scene.state.bucket_lines), _MOST_BUCKET_LINES),
        ("objects", sum(map(len, scene.state.objects.values())), most_objects),
    ):
        if count > limit:
            raise Refusal("export-too-many", what=what, count=count, limit=limit)


def check_scene(scene: Scene, summary: Summary) -> None:
    """Refuse a scene that the rules could not have produced, or that holds what nobody could have typed."""
    if part := unsound_part(scene, summary):
        raise Refusal("export-unsound", part=part)
    for character in scene.state.characters:
        _require(_within_limits(character), f"state.characters.{character.name}")
        for weapon in filter(None, [character.sheet.attack, character.sheet.bow]):
            check_weapon(weapon, f"state.characters.{character.name}")
    for line in scene.state.bucket_lines:
        _require(line.count <= MOST_GALLONS, "state.bucket_lines")
        if line.cold:
            check_dice(line.cold, "state.bucket_lines")


def _require(sound: bool, part: str) -> None:
    if not sound:
        raise Refusal("export-unsound", part=part)


def _within_limits(character: Character) -> bool:
    """Whether the character's name, gear and figures are such as `/character join` takes."""
    sheet = character.sheet
    return (
        _could_be_named(character.name)
        and all(_could_be_typed(item.name) for item in character.gear + sheet.gear)
        and all(least <= getattr(sheet, figure) <= most for figure, (least, most) in FIGURES.items())
    )


def _could_be_named(name: str) -> bool:
    """Whether a name was typed, or typed and then numbered, as a hidden one's is when a newcomer takes it."""
    stem, number = name_parts(name)
    return _could_be_typed(name) or (_could_be_typed(stem) and len(number) <= _MOST_DIGITS_AFTER_A_NAME)


def _could_be_typed(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME
