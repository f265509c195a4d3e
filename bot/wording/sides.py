"""The words for a shot by the enemies, whose "allies" are no friends of the table."""

from functools import cache

from bot.wording import Language, Words, words
from rules.systems import SystemName


class _TheirWords(Words):
    """A language in which a message named `their-…` is said in place of the usual one, wherever there is such."""

    def __init__(self, usual: Words) -> None:
        vars(self).update(vars(usual))  # loading the language again would take a while

    def __call__(self, key: str, /, **facts: str | int | float) -> str:
        theirs = f"their-{key}"
        return super().__call__(theirs if self.has(theirs) else key, **facts)


def words_of_side(say: Words, *, enemies: bool) -> Words:
    """The words for a shot, which differ if it is by the `enemies`."""
    return _their_words(say.language, say.system.name) if enemies else say


@cache
def _their_words(language: Language, system: SystemName) -> Words:
    return _TheirWords(words(language, system))
