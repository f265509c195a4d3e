"""The letters on each character's token, which they keep for the whole fire."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from msgspec.structs import replace

from rules.fire.model.character import Character
from rules.names import name_parts

LONGEST_TOKEN = 3
# A word in the alphabets that the pictures' font has: Latin with its common accents, Greek and Cyrillic.
_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ňŊ-žΑ-Ρα-ωΣ-ΩЀ-џ]+")


def token_labels(characters: Sequence[Character]) -> dict[int, str]:
    """What each character's token says, by their id.

    That is a name's first two letters, or `G3` for `Guest 3`. Whoever came later gives way: after Mira, who is `Mi`,
    Miller Odo is `MO`. The hidden come last, so nobody gives way to them.
    """
    labels = {character.id: character.token for character in characters if character.token}
    for character in characters:
        if not character.token:
            taken = {label.casefold() for label in labels.values()}
            free = (label for label in _labels_for(character.name) if label.casefold() not in taken)
            labels[character.id] = next(free)
    return labels


def without(characters: Sequence[Character], who: int) -> list[Character]:
    """The characters after one has left. If another would inherit that one's letters, all who are known keep theirs."""
    before = token_labels(characters)
    staying = [character for character in characters if character.id != who]
    after = token_labels(staying)
    if all(character.hidden or after[character.id] == before[character.id] for character in staying):
        return staying
    return [
        character if character.hidden else replace(character, token=before[character.id])
        for character in staying
    ]


def _labels_for(name: str) -> Iterator[str]:
    """The labels that a name could have, the best first. The last few hundred suit any name."""
    stem, number = name_parts(name)
    if words := _WORD.findall(stem):
        initial = words[0][0].upper()[0]
        rest = "".join(words)[1:].lower()
        if 0 < len(number) < LONGEST_TOKEN:
            yield initial + number
            if len(number) == 1:
                yield from (initial + letter + number for letter in rest)
        yield initial + rest[:1]
        yield from (initial + word[0].upper()[0] for word in words[1:])
        yield from (initial + letter for letter in rest)
    yield from map("".join, product("XYZW", ascii_uppercase))
