"""What a word stands for in a scene: a character, a room, a kind of place, a kind of thing."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.parsing.squares import edges_in, squares_in
from bot.parsing.text import folded, listed, tidy
from bot.wording import LANGUAGES, room_title, words
from rules.fire import Character, PlaceWord, Scene, Square, name_key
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
    """The kind of place that the text means, such as "outside", in either language."""
    return _spelled(text, PLACE_WORDS)


def thing_called(text: str) -> str | None:
    """The kind of barrier or object that the text means, such as "door", in either language."""
    return _spelled(text, _THINGS)


def character_called(text: str, scene: Scene) -> Character | None:
    """The character meant where a place could be meant too. The place wins if both have the name."""
    character = _named(text, scene)
    if character:
        return None if _is_place(text, scene) else character
    if word_called(text) or thing_called(text) or room_called(text, scene):
        return None
    return _loosely(text, [(character, folded(character.name)) for character in scene.state.characters])


def check_character_name(name: str, scene: Scene) -> None:
    """Refuse a name that would be read as a place in this scene, such as `C4`, `kitchen` or `outside`."""
    if _is_place(name, scene):
        raise Refusal("name-is-place", name=name)


def entries_of(text: str, scene: Scene) -> list[str]:
    """A list's entries, unless the whole text is a name with a comma in it."""
    return [text] if character_called(text, scene) else listed(text) or [text]


def read_character(text: str, scene: Scene) -> Character:
    """The character meant where only a character can be, even one with the name of a place."""
    if character := _named(text, scene) or character_called(text, scene):
        return character
    names = ", ".join(character.name for character in scene.state.characters)
    raise Refusal("character-unknown", text=text, names=names or "—")


def room_called(text: str, scene: Scene) -> list[Square]:
    """In either language. A room that the GM has walled in two is still one place."""
    meant = _room_titled(text, scene) or _loosely(text, _room_titles(scene))
    return [square for room in scene.building.rooms if room.name == meant for square in room.squares]


def _named(text: str, scene: Scene) -> Character | None:
    """The character with this very name; or the only one who has it but for the kind of dash."""
    characters, key, typed = scene.state.characters, name_key(tidy(text)), folded(text)
    found = [it for it in characters if name_key(it.name) == key] or [
        it for it in characters if folded(it.name) == typed
    ]
    return found[0] if len(found) == 1 else None


def _is_place(text: str, scene: Scene) -> bool:
    """Whether it spells out a place, or a list or route of them. A square off the map, like `R2`, is none."""
    if _is_one_place(text, scene):
        return True
    stops = listed(re.sub(r"->|→|>", ",", text))
    return len(stops) > 1 and all(_is_one_place(stop, scene) for stop in stops)


def _is_one_place(text: str, scene: Scene) -> bool:
    if word_called(text) or thing_called(text) or _room_titled(text, scene):
        return True
    try:
        route = folded(text).replace("-", " ")
        return bool(squares_in(route, scene.building) or edges_in(text, scene.building))
    except Refusal:
        return False


def _room_titles(scene: Scene) -> list[tuple[str, str]]:
    return [
        (room.name, folded(room_title(room.name, words(language))))
        for room in scene.building.rooms
        if room.name
        for language in LANGUAGES
    ]


def _room_titled(text: str, scene: Scene) -> str | None:
    typed = folded(text), _PREPOSITION.sub("", folded(text))
    return next((room for room, title in _room_titles(scene) if title in typed), None)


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
