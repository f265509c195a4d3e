"""What a word stands for in a scene: a character, a room, a kind of place, a kind of thing."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from bot.parsing.squares import edges_in, squares_in
from bot.parsing.storeys import split_storey, storey_called
from bot.parsing.text import folded, listed, stops_of, tidy
from bot.wording import LANGUAGES, room_title, words
from bot.wording.vocabulary import any_of
from rules.fire import (
    Building,
    Character,
    PlaceWord,
    Scene,
    Square,
    floor_of,
    name_key,
    once_per_building,
    storey_of,
)
from rules.refusal import Refusal

T = TypeVar("T")

_PLACES: tuple[PlaceWord, ...] = ("outside", "inside", "smoke", "near", "fire", "water")
PLACE_WORDS = {word: any_of(f"places.{word}") for word in _PLACES}
_THINGS = {it: any_of(f"things.{it}") for it in ("door", "wall", "window", "furniture", "lamp", "object")}
_PREPOSITION = re.compile(f"^(?:{any_of('names.prepositions')} )?(?:{any_of('names.articles')} )?")
_CASE_ENDING = re.compile(rf"{any_of('names.endings')}\b")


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
    characters = scene.state.characters
    index = _character_names(tuple(it.name for it in characters)).loosely(text)
    return None if index is None else characters[index]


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


def room_called(text: str, scene: Scene, storey: int = 0) -> list[Square]:
    """In either language. A room that the GM has walled in two is still one place, and so is a whole storey.

    Of rooms that share a name, those on the storey that the text names are meant, or else any on `storey`.
    """
    building, rooms = scene.building, _rooms_of(scene.building)
    meant, named = rooms.titled(text), None
    if not meant and (whole := storey_called(text, building)) in building.storeys:
        return floor_of(building, whole or 0)
    if not (meant := meant or rooms.names.loosely(text)):
        room, named = split_storey(text, building)
        meant = None if named is None else rooms.titled(room) or rooms.names.loosely(room)
    squares = rooms.squares[meant] if meant else []
    if len(building.storeys) == 1 and not named:
        return list(squares)
    there = [square for square in squares if storey_of(square) == (storey if named is None else named)]
    return there if there or named is not None else list(squares)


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
    stops = stops_of(text)
    return len(stops) > 1 and all(_is_one_place(stop, scene) for stop in stops)


def _is_one_place(text: str, scene: Scene) -> bool:
    if word_called(text) or thing_called(text) or _rooms_of(scene.building).titled(text):
        return True
    try:
        route = folded(text).replace("-", " ")
        return bool(squares_in(route, scene.building) or edges_in(text, scene.building))
    except Refusal:
        return False


class _Names(Generic[T]):
    """Names filed by their stems, so that a look-up costs the same however many there are."""

    def __init__(self, names: Iterable[tuple[T, str]]) -> None:
        self._whole: dict[str, set[T]] = {}
        self._by_word: dict[str, set[T]] = {}
        for meant, name in names:
            stem = _CASE_ENDING.sub("", name)
            self._whole.setdefault(stem, set()).add(meant)
            for word in filter(str.isalpha, stem.split()):
                self._by_word.setdefault(word, set()).add(meant)

    def loosely(self, text: str) -> T | None:
        """`к Борису`, `в кухню`, or `Tom` for Old Tom, if only one name fits. `Dan` is never Daniel."""
        typed = _CASE_ENDING.sub("", _PREPOSITION.sub("", folded(text)))
        fits = self._whole.get(typed) or self._by_word.get(typed, set())
        return next(iter(fits)) if len(fits) == 1 else None


class _Rooms:
    """A building's named rooms, by their titles in every language."""

    def __init__(self, building: Building) -> None:
        self.squares: dict[str, list[Square]] = {}
        for room in building.rooms:
            if room.name:
                self.squares.setdefault(room.name, []).extend(room.squares)
        titles = [(name, folded(room_title(name, words(it)))) for name in self.squares for it in LANGUAGES]
        self.names = _Names(titles)
        self._by_title = {title: name for name, title in reversed(titles)}

    def titled(self, text: str) -> str | None:
        typed = folded(text)
        return self._by_title.get(typed) or self._by_title.get(_PREPOSITION.sub("", typed))


_rooms_of = once_per_building(_Rooms)


@lru_cache(maxsize=16)  # each entry of a list asks again
def _character_names(names: tuple[str, ...]) -> _Names[int]:
    return _Names(enumerate(map(folded, names)))


def _spelled(text: str, spellings: Mapping[T, str]) -> T | None:
    typed = folded(text), _PREPOSITION.sub("", folded(text))
    return next(
        (meant for meant, forms in spellings.items() if any(re.fullmatch(forms, it) for it in typed)), None
    )
