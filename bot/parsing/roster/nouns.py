"""The grammar of names: counts in words, plurals and cases."""

import re

from bot.parsing.text import folded
from bot.wording.vocabulary import any_of, pairs

_COUNTS: list[tuple[re.Pattern[str], int]] = [(re.compile(it), count) for it, count in pairs("counts.words")]
_VAGUE = re.compile(any_of("counts.vague"))
_COUNTED = re.compile(rf"..{any_of('endings.counted')}$|^men$")
_CASE = re.compile(any_of("endings.cases"))
_PLURALS, _STEMS = pairs("endings.plural"), pairs("endings.stems")
_LONGEST_ENDING = 3


def count_of(word: str) -> int:
    """What a word such as `six` or `twenty-five` counts, or else 0."""
    parts = [
        next((count for spelling, count in _COUNTS if spelling.fullmatch(part)), 0)
        for part in re.split("[ -]", folded(word))
    ]
    match parts:
        case [count]:
            return count
        case [tens, units] if tens >= 20 and tens % 10 == 0 and 0 < units < 10:
            return tens + units
    return 0


def means_many(word: str) -> bool:
    """Whether the word stands for more than one, as `six` and `several` do."""
    return count_of(word) > 1 or bool(_VAGUE.fullmatch(folded(word)))


def looks_counted(word: str) -> bool:
    """Whether the word ends as it would after a count."""
    return bool(_COUNTED.search(folded(word)))


def same_noun(one: str, other: str, *, plural: bool) -> bool:
    """Whether two names differ only in grammatical case and, if `plural`, in number."""
    ones, others = (re.split("[ -]", folded(name)) for name in (one, other))
    return len(ones) == len(others) and all(
        _stems(a, plural) & _stems(b, plural) for a, b in zip(ones, others, strict=True)
    )


def _stems(word: str, plural: bool) -> set[str]:
    stems = {
        word[:-n] for n in range(1, _LONGEST_ENDING + 1) if len(word) > n + 1 and _CASE.fullmatch(word[-n:])
    }
    for ending, others in _STEMS + (_PLURALS if plural else []):
        if word.endswith(ending):
            stems.update(word.removesuffix(ending) + other for other in others)
    return stems | {word}
