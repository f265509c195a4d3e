"""The grammar of names: counts in words, plurals and cases."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs, spelling

# `six`, with what it counts.
_COUNTS: list[tuple[re.Pattern[str], int]] = [
    (re.compile(word), count) for word, count in pairs("counts.words")
]
_VAGUE_COUNT = spelling("counts.vague")  # `several`
_COUNTED = re.compile(rf"..{any_of('endings.counted')}$|^men$")  # `orcs`, `bowmen`, `орков`
_MANY = re.compile(rf"..{any_of('endings.many')}$")  # `orcs`, `орки`
_CASE_ENDING = spelling("endings.cases")  # the `у` of `орку`
# Endings, each with what may stand in its place: `ves` for the `f` of `wolf`.
_PLURAL_ENDINGS = pairs("endings.plural")
_STEM_ENDINGS = pairs("endings.stems")
_LONGEST_ENDING = 3
_SHORTEST_STEM = 2


def count_of(text: str) -> int:
    """What words such as `six` or `twenty-five` count, or else 0."""
    match [_count_of_word(word) for word in _words_of(text)]:
        case [count]:
            return count
        case [tens, units] if tens >= 20 and tens % 10 == 0 and 0 < units < 10:
            return tens + units
    return 0


def means_many(word: str) -> bool:
    """Whether the word stands for more than one, as `six` and `several` do."""
    return count_of(word) > 1 or bool(_VAGUE_COUNT.fullmatch(folded(word)))


def looks_counted(word: str) -> bool:
    """Whether the word ends as it would after a count."""
    return bool(_COUNTED.search(folded(word)))


def looks_plural(word: str) -> bool:
    """Whether the word, with no count before it, ends as a name for several does."""
    return bool(_MANY.search(folded(word)))


def same_noun(one: str, other: str, *, plural: bool) -> bool:
    """Whether two names differ only in grammatical case and, if `plural`, in number."""
    words = _words_of(one)
    other_words = _words_of(other)
    return len(words) == len(other_words) and all(
        _possible_stems(word, plural=plural) & _possible_stems(other_word, plural=plural)
        for word, other_word in zip(words, other_words, strict=True)
    )


def _words_of(text: str) -> list[str]:
    """Fold a text, and split it at spaces and hyphens."""
    return re.split("[ -]", folded(text))


def _count_of_word(word: str) -> int:
    return next((count for pattern, count in _COUNTS if pattern.fullmatch(word)), 0)


def _possible_stems(word: str, *, plural: bool) -> set[str]:
    """The word itself, and whatever it would be without an ending that it seems to have."""
    stems = {word}
    for length in range(1, _LONGEST_ENDING + 1):
        stem, ending = word[:-length], word[-length:]
        if len(stem) >= _SHORTEST_STEM and _CASE_ENDING.fullmatch(ending):
            stems.add(stem)
    endings = _STEM_ENDINGS + _PLURAL_ENDINGS if plural else _STEM_ENDINGS
    for ending, replacements in endings:
        if word.endswith(ending):
            stems.update(word.removesuffix(ending) + replacement for replacement in replacements)
    return stems
