"""What a word stands for in a scene: a character, a room, a kind of place, a kind of thing."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.parsing.text import folded, listed
from bot.wording import LANGUAGES, room_title, words
from rules.fire import Character, PlaceWord, Scene, Square
from rules.refusal import Refusal

T = TypeVar("T")

PLACE_WORDS: dict[PlaceWord, str] = {
    "outside": "outside|out|outdoors|снаружи|наружу|улица|на улиц[уе]",
    "inside": "inside|indoors|внутри|внутрь",
    "smoke": "smoke|(?:в )?дыму?",
    "near": "near|рядом|у огня|к огню",
    "fire": "fire|flames|(?:в )?(?:огонь|огне|пламя)",
    "water": "water|вода|в вод[уе]",
}
_THINGS = {
    "door": "door|дверь",
    "wall": "wall|стен[ау]",
    "window": "window|окно",
    "furniture": "furniture|мебель",
    "lamp": "lamp|ламп[ау]",
    "object": "objects?|предметы?",
}
_PREPOSITION = re.compile(r"^(?:(?:to|into|in|at|on|во?|на|ко?|у) )?(?:the )?")
_CASE_ENDING = re.compile(r"(?<=[а-я]{2})(?:ого|ому|[оеы]м|[оеиы]й|ая|ую|[аяуюеыиьй])\b")


def word_called(text: str) -> PlaceWord | None:
    return _spelled(text, PLACE_WORDS)


def thing_called(text: str) -> str | None:
    return _spelled(text, _THINGS)


def character_called(text: str, scene: Scene) -> Character | None:
    """By the exact name; or, unless the text is something else's name, loosely."""
    names = [(character, folded(character.name)) for character in scene.state.characters]
    exact = next((character for character, name in names if name == folded(text)), None)
    if exact or word_called(text) or thing_called(text) or room_called(text, scene):
        return exact
    return _loosely(text, names)


def entries_of(text: str, scene: Scene) -> list[str]:
    """A list's entries, unless the whole text is a name with a comma in it."""
    return [text] if character_called(text, scene) else listed(text) or [text]


def read_character(text: str, scene: Scene) -> Character:
    if character := character_called(text, scene):
        return character
    names = ", ".join(character.name for character in scene.state.characters)
    raise Refusal("character-unknown", text=text, names=names or "—")


def room_called(text: str, scene: Scene) -> list[Square]:
    """In either language. A room that the GM has walled in two is still one place."""
    rooms = [room for room in scene.building.rooms if room.name]
    names = [
        (room.name, folded(room_title(room.name, words(language))))
        for room in rooms
        for language in LANGUAGES
    ]
    exact = next((room for room, name in names if name == _PREPOSITION.sub("", folded(text))), None)
    meant = exact or _loosely(text, names)
    return [square for room in rooms if room.name == meant for square in room.squares]


def _loosely(text: str, names: Iterable[tuple[T, str]]) -> T | None:
    """`к Борису`, `в кухню`, or `Tom` for Old Tom, if only one name fits. `Dan` is never Daniel."""
    typed = _CASE_ENDING.sub("", _PREPOSITION.sub("", folded(text)))
    stems = [(meant, _CASE_ENDING.sub("", name)) for meant, name in names]
    fits = {meant for meant, stem in stems if stem == typed} or {
        meant for meant, stem in stems if typed.isalpha() and typed in stem.split()
    }
    return fits.pop() if len(fits) == 1 else None


def _spelled(text: str, spellings: Mapping[T, str]) -> T | None:
    typed = folded(text), _PREPOSITION.sub("", folded(text))
    return next(
        (meant for meant, forms in spellings.items() if any(re.fullmatch(forms, it) for it in typed)), None
    )
