"""The grammar of names: counts in words, plurals and cases."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs, spelling

_COUNTS: list[tuple[str, int]] = pairs("counts.words")  # `six`, with what it counts
_COUNT_WORD = re.compile("|".join(f"({word})" for word, _ in _COUNTS))
_VAGUE_COUNT = spelling("counts.vague")  # `several`
_COUNTED = re.compile(rf"..{any_of('endings.counted')}$|^men$")  # `orcs`, `bowmen`, `орков`
_MANY = re.compile(rf"..{any_of('endings.many')}$")  # `orcs`, `орки`
_CASE_ENDING = spelling("endings.cases")  # the `у` of `орку`
_PLURAL_ENDINGS = pairs("endings.plural")  # each with what may stand in its place: `ves` for `f`
_STEM_ENDINGS = pairs("endings.stems")
_LONGEST_ENDING = 3
_SHORTEST_STEM = 2
_WORDS_SEARCHED_FOR_A_PLURAL = 8


def count_of(text: str) -> int:
    """What words such as `six` or `twenty-five` count, or else 0."""
    match [_count_of_word(word) for word in _words_of(text)]:
        case [count]:
            return count
        case [tens, units] if tens >= 20 and tens % 10 == 0 and 0 < units < 10:
            return tens + units
    return 0


def count_in_words(text: str) -> tuple[str, int] | None:
    """Find the one or two words at the start that are a count, as in `twenty five orcs`, and what they count."""
    words = text.split(" ", maxsplit=_WORDS_SEARCHED_FOR_A_PLURAL)
    for length in (2, 1):
        count_words, name = " ".join(words[:length]), words[length:]
        count = count_of(count_words)
        # "One Eye" and "Two Face" are no counts.
        if count and name and (name[0].islower() or (count > 1 and any(map(looks_counted, name)))):
            return count_words, count
    return None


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
    found = _COUNT_WORD.fullmatch(word)
    return _COUNTS[found.lastindex - 1][1] if found and found.lastindex else 0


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
