"""Whether an export, which anyone may have edited, keeps to the rules and to the bot's limits."""

from bot.parsing.dice import check_dice
from bot.parsing.measures import MOST_GALLONS
from bot.parsing.sheet import FIGURES
from bot.parsing.text import tidy
from rules.fire import Character, Scene, Summary, unsound_part
from rules.names import LONGEST_NAME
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


def check_scene(scene: Scene, summary: Summary) -> None:
    """The rules could have produced the scene, and all that is in it could have been typed."""
    if part := unsound_part(scene, summary):
        raise Refusal("export-unsound", part=part)
    for character in scene.state.characters:
        _require(_within_limits(character), f"state.characters.{character.name}")
    for line in scene.state.bucket_lines:
        _require(line.count <= MOST_GALLONS, "state.bucket_lines")
        if line.cold:
            check_dice(line.cold, "state.bucket_lines")


def _require(sound: bool, part: str) -> None:
    if not sound:
        raise Refusal("export-unsound", part=part)


def _within_limits(character: Character) -> bool:
    sheet = character.sheet
    names = [character.name, *(item.name for item in character.gear + sheet.gear)]
    return all(0 < len(name) <= LONGEST_NAME for name in names) and all(
        least <= getattr(sheet, figure) <= most for figure, (least, most) in FIGURES.items()
    )
