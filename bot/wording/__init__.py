"""Every sentence the bot says, in each of its languages, from the Fluent files in `bot/locales`."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale
from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import FluentInt
from fluent.syntax.ast import Resource

from rules.fire.model.building import is_numbered
from rules.systems import SUM_OF_BOTH_ACS, SYSTEMS, SystemName

LOCALES = files("bot") / "locales"
Language = str  # the name of a folder there
_FOLDERS = {entry.name for entry in LOCALES.iterdir() if entry.is_dir() and entry.name[0].isalpha()}
LANGUAGES: tuple[Language, ...] = ("en", *sorted(_FOLDERS - {"en"}))

_PHRASES_KEPT = 2000
_WORDS_OF_A_SYSTEM = ("game", "flames_save", "smoke_save", "aid_check", "jump_check")
# Fluent rejects a fact of over 1,000 characters, and a log has longer lists.
_LONG_FACT = 400
# What holds the place of a long fact called `names`: `\0names\0`.
_PLACEHOLDER = re.compile("\0([^\0]*)\0")


class Words:
    """One language, in one system's terms. Call it with a message's key, or `key.attribute`, and the message's facts.

    `words("en")("count-squares", count=3)` is "3 squares". A message that it lacks is said in English.
    Any message may use what `systems.ftl` lists, such as the system's names for its saves.
    """

    roof: int | None = None  # the storey that is called the roof; see `bot.wording.places.words_for`

    def __init__(self, language: Language, system: SystemName = "articles") -> None:
        self.language = language
        self.system = SYSTEMS[system]
        self.locale = Locale.parse(language, sep="-")
        self._bundle = FluentBundle([language], functions={"AC": self._as_typed}, use_isolating=False)
        for resource in _resources(language):
            self._bundle.add_resource(resource)
        self._system_facts: dict[str, str] = {
            "shot_ac": "ascending" if self.system.shot_ac_ascends else "descending",
            "sheet_ac": "ascending" if self.system.sheet_ac_ascends else "descending",
            "saves": "target" if self.system.save_base else "bonus",
            "aid_dc": str(self.system.first_aid_dc),
        }
        for word in _WORDS_OF_A_SYSTEM:
            self._system_facts[word] = self._format(f"{system_key(system)}.{word}")
        # Most of a card's phrases were on the card before it.
        self._phrase = lru_cache(_PHRASES_KEPT, typed=True)(self._format)

    def __call__(self, key: str, /, **facts: str | int | float) -> str:
        long_facts = {
            name: fact for name, fact in facts.items() if isinstance(fact, str) and len(fact) > _LONG_FACT
        }
        if not long_facts:
            return self._phrase(key, **facts)
        placeholders = {name: f"\0{name}\0" for name in long_facts}
        phrase = self._phrase(key, **(facts | placeholders))
        return _PLACEHOLDER.sub(lambda placeholder: long_facts[placeholder[1]], phrase)

    def has(self, key: str) -> bool:
        """Whether there is a message of this key."""
        name, _, attribute = key.partition(".")
        if not self._bundle.has_message(name):
            return False
        message = self._bundle.get_message(name)
        return attribute in message.attributes if attribute else message.value is not None

    def _format(self, key: str, /, **facts: str | int | float) -> str:
        """Have Fluent put the facts into the message. Raises LookupError if either is missing."""
        if self.language != "en" and not self.has(key):
            return words("en", self.system.name)(key, **facts)
        name, _, attribute = key.partition(".")
        message = self._bundle.get_message(name)
        pattern = message.attributes[attribute] if attribute else message.value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, self._system_facts | facts)
        if errors:  # Fluent would rather show a broken sentence than raise
            raise LookupError(f"{self.language} message {key}: {errors}")
        return str(text)

    def _as_typed(self, descending: int) -> FluentInt:
        """Fluent's `AC(6)`: that AC in an example of shooting, as the table would type it."""
        return FluentInt(SUM_OF_BOTH_ACS - descending if self.system.shot_ac_ascends else descending)


def words(language: Language, system: SystemName = "articles") -> Words:
    """A language's messages, loaded once. A stored language whose folder has gone gives English."""
    return _words(language if language in LANGUAGES else "en", system)


_words = cache(Words)


def in_system(say: Words, system: SystemName) -> Words:
    """The same language, in the terms of that system."""
    return say if say.system.name == system else words(say.language, system)


@cache
def _resources(language: Language) -> list[Resource]:
    """A language's files, which all the systems share."""
    return [
        FluentResource(file.read_text(encoding="utf-8"))
        for file in (LOCALES / language).iterdir()
        if file.name.endswith(".ftl") and not file.name.startswith(".")  # not what macOS leaves about
    ]


def system_key(system: SystemName) -> str:
    """The key of the message that names a system, and whose attributes are its words."""
    return f"system-{system.replace('.', '')}"


def language_of(locale: str) -> Language:
    """The bot's language for one of Discord's locales: for `pt-BR` it is `pt-BR`, or else `pt`, or else English."""
    without_region = locale.partition("-")[0]
    return next((language for language in (locale, without_region) if language in LANGUAGES), "en")


def language_name(language: Language) -> str:
    """What a language's speakers call it, with a capital."""
    name = Locale.parse(language, sep="-").display_name or language
    return name[0].upper() + name[1:]


def room_title(name: str, say: Words) -> str:
    """What to call a room. Those of the built-in scenes are translated; those of a GM's map keep their names."""
    if is_numbered(name):
        return say("numbered-room", number=name)
    return say(f"room.{name}") if name and say.has(f"room.{name}") else name
