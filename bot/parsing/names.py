"""What a word stands for in a scene: a character, a room, a kind of place, a kind of thing."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from bot.parsing.roster.nouns import same_noun
from bot.parsing.squares import edges_in, squares_in
from bot.parsing.storeys import split_storey, storey_called
from bot.parsing.text import folded, listed, read_name, stops_of, tidy
from bot.wording import LANGUAGES, room_title, words
from bot.wording.vocabulary import any_of
from rules.fire.model.building import PLAIN_ROOM, Building, is_numbered
from rules.fire.model.character import Character
from rules.fire.model.destinations import PlaceWord
from rules.fire.model.grid import Square, storey_of
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene
from rules.fire.queries.places import floor_of
from rules.names import bearers_of, name_key, name_parts
from rules.refusal import Refusal

T = TypeVar("T")

_PLACES: tuple[PlaceWord, ...] = ("outside", "inside", "smoke", "near", "fire", "water")
PLACE_WORDS = {word: any_of(f"places.{word}") for word in _PLACES}
_THINGS = ("door", "wall", "window", "furniture", "lamp", "object")
_THING_WORDS = {thing: any_of(f"things.{thing}") for thing in _THINGS}
# The `to the ` of `to the kitchen`.
_PREPOSITION = re.compile(f"^(?:{any_of('names.prepositions')} )?(?:{any_of('names.articles')} )?")
# The `ю` of `кухню`.
_CASE_ENDING = re.compile(rf"{any_of('names.endings')}\b")


def word_called(text: str) -> PlaceWord | None:
    """The kind of place that the text means, such as "outside", in any language."""
    return _meaning_among(PLACE_WORDS, text)


def thing_called(text: str) -> str | None:
    """The kind of barrier or object that the text means, such as "door", in any language."""
    return _meaning_among(_THING_WORDS, text)


def character_called(text: str, scene: Scene) -> Character | None:
    """Find the character meant where a place could be meant too. The place wins if both have the name."""
    if character := _with_the_very_name(text, scene):
        return None if _is_place(text, scene) else character
    if word_called(text) or thing_called(text) or room_called(text, scene):
        return None
    characters = scene.state.characters
    index = _character_names(tuple(character.name for character in characters)).loosely(text)
    return None if index is None else characters[index]


def read_character(text: str, scene: Scene) -> Character:
    """Find the character meant where only a character can be, even one with the name of a place."""
    if character := _with_the_very_name(text, scene) or character_called(text, scene):
        return character
    if members := _set_called(text, scene):
        raise Refusal("character-which", text=text, names=tuple(member.name for member in members))
    names = tuple(character.name for character in scene.state.characters)
    raise Refusal("character-unknown", text=text, names=names)


def read_set(text: str, scene: Scene) -> list[Character]:
    """Find all of a numbered set by its name without a number, such as `Bandit`; or else the one character meant."""
    return _set_called(text, scene) or [read_character(text, scene)]


def _set_called(text: str, scene: Scene) -> list[Character]:
    """Those whose names, without their numbers, are the text. Failing any, those of whom it is a plural or a case."""
    stems = [(other, name_parts(other.name)[0]) for other in scene.state.characters]
    key = name_key(tidy(text))
    exactly = [other for other, stem in stems if name_key(stem) == key]
    return exactly or [
        other for other, stem in stems if stem != other.name and same_noun(stem, text, plural=True)
    ]


def check_character_name(name: str, scene: Scene) -> None:
    """Refuse a name that would be read as a place in this scene, such as `C4`, `kitchen` or `outside`."""
    if _is_place(name, scene):
        raise Refusal("name-is-place", name=name)


def read_room_name(text: str, scene: Scene) -> str:
    """Read a name for a room. Refuses one that could not be typed back, as it would mean something else."""
    name = read_name(text)
    if stops_of(name) != [name]:
        raise Refusal("room-name-is-list", name=name)
    if word_called(name) or thing_called(name) or _is_squares(name, scene.building):
        raise Refusal("room-name-is-place", name=name)
    if _with_the_very_name(name, scene):
        raise Refusal("room-name-is-person", name=name)
    return name


def entries_of(text: str, scene: Scene) -> list[str]:
    """Split a list into its entries, unless the whole text is a name with a comma in it."""
    if character_called(text, scene):
        return [text]
    return listed(text) or [text]


def room_called(text: str, scene: Scene, storey: int = 0) -> list[Square]:
    """Find the squares of the room, or of the whole storey, that the text names in any language; else none.

    A room that the GM has walled in two is still one place. Of rooms that share a name, those on the storey that
    the text names are meant, or else any on `storey`.
    """
    building = scene.building
    rooms = _rooms_of(building)
    if not rooms.titled(text):
        whole_storey = storey_called(text, building)
        if whole_storey is not None and whole_storey in building.storeys:
            return floor_of(building, whole_storey)
    if squares := rooms.squares_called(text):
        return _on_storey(squares, storey) or list(squares)
    room, named_storey = split_storey(text, building)
    if named_storey is None:
        return []
    return _on_storey(rooms.squares_called(room), named_storey)


def _on_storey(squares: list[Square], storey: int) -> list[Square]:
    return [square for square in squares if storey_of(square) == storey]


def _with_the_very_name(text: str, scene: Scene) -> Character | None:
    """Find the character with this very name; or the only one who has it but for the kind of dash."""
    characters = scene.state.characters
    found = bearers_of(tidy(text), characters, lambda character: character.name)
    if not found:
        typed = folded(text)
        found = [character for character in characters if folded(character.name) == typed]
    return found[0] if len(found) == 1 else None


def _is_place(text: str, scene: Scene) -> bool:
    """Whether the text spells out a place, or a list or route of them. A square off the map, like `R2`, is none."""
    if _is_one_place(text, scene):
        return True
    stops = stops_of(text)
    return len(stops) > 1 and all(_is_one_place(stop, scene) for stop in stops)


def _is_one_place(text: str, scene: Scene) -> bool:
    if word_called(text) or thing_called(text) or _rooms_of(scene.building).titled(text):
        return True
    return _is_squares(text, scene.building)


def _is_squares(text: str, building: Building) -> bool:
    """Whether the text spells out squares or edges of this building."""
    route = folded(text).replace("-", " ")
    try:
        return bool(squares_in(route, building) or edges_in(text, building))
    except Refusal:
        return False


def _meaning_among(spellings: Mapping[T, str], text: str) -> T | None:
    """Find the meaning whose pattern fits the text, with or without a preposition in front."""
    typed = folded(text)
    bare = _PREPOSITION.sub("", typed)
    for meaning, pattern in spellings.items():
        if re.fullmatch(pattern, typed) or re.fullmatch(pattern, bare):
            return meaning
    return None


class _Names(Generic[T]):
    """Folded names, each with what it means. They are filed by their stems, so that a look-up need not search."""

    def __init__(self, names: Iterable[tuple[T, str]]) -> None:
        self._by_whole_name: dict[str, set[T]] = {}
        self._by_word: dict[str, set[T]] = {}
        for meaning, name in names:
            stem = _CASE_ENDING.sub("", name)
            self._by_whole_name.setdefault(stem, set()).add(meaning)
            for word in filter(str.isalpha, stem.split()):
                self._by_word.setdefault(word, set()).add(meaning)

    def loosely(self, text: str) -> T | None:
        """Look up `к Борису`, `в кухню`, or `Tom` for Old Tom, if only one name fits. `Dan` is never Daniel."""
        stem = _CASE_ENDING.sub("", _PREPOSITION.sub("", folded(text)))
        fits = self._by_whole_name.get(stem) or self._by_word.get(stem, set())
        return next(iter(fits)) if len(fits) == 1 else None


class _Rooms:
    """A building's named rooms and patches of ground, by their titles in every language."""

    def __init__(self, building: Building) -> None:
        self._squares: dict[str, list[Square]] = {}
        for place in building.named_places:
            self._squares.setdefault(place.name, []).extend(place.squares)
        # A plain room that has been walled in two still answers to its name.
        if self._squares and all(map(is_numbered, self._squares)):
            self._squares[PLAIN_ROOM] = [square for squares in self._squares.values() for square in squares]
        titles = [
            (name, folded(room_title(name, words(language))))
            for name in self._squares
            for language in LANGUAGES
        ]
        self._names = _Names(titles)
        self._by_title: dict[str, str] = {}
        for name, title in titles:
            self._by_title.setdefault(title, name)

    def titled(self, text: str) -> str | None:
        """The name of the room whose whole title is the text, perhaps after a preposition."""
        typed = folded(text)
        return self._by_title.get(typed) or self._by_title.get(_PREPOSITION.sub("", typed))

    def squares_called(self, text: str) -> list[Square]:
        """The squares of every room that has the name which the text means, by its title or loosely."""
        name = self.titled(text) or self._names.loosely(text)
        return self._squares[name] if name else []


_rooms_of = once_per_building(_Rooms)


@lru_cache(maxsize=16)  # each entry of a list asks again
def _character_names(names: tuple[str, ...]) -> _Names[int]:
    """File the names, each under its place among them."""
    return _Names(enumerate(map(folded, names)))
