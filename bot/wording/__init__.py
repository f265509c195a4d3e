"""Every sentence the bot says, in each of its languages, from the Fluent files in `bot/locales`."""

from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale
from fluent.runtime import FluentBundle, FluentResource

LOCALES = files("bot") / "locales"
Language = str  # the name of a folder there
_FOLDERS = [it.name for it in LOCALES.iterdir() if it.is_dir() and it.name[0].isalpha()]
LANGUAGES: tuple[Language, ...] = ("en", *sorted(set(_FOLDERS) - {"en"}))
_LONG_FACT = 400
_PHRASES_KEPT = 1000


class Words:
    """One language. Call it with a message's key, or `key.attribute`, and the message's facts.

    A message that it lacks is said in English.
    """

    roof: int | None = None  # the storey that is called the roof; see `bot.wording.places.about`

    def __init__(self, language: Language) -> None:
        self.language, self.locale = language, Locale.parse(language, sep="-")
        self._bundle = FluentBundle([language], use_isolating=False)
        self._fixed: dict[str, str] = {}
        # Most of a card's phrases were on the card before it.
        self._recent = lru_cache(_PHRASES_KEPT, typed=True)(lambda key, /, **facts: self._format(key, facts))
        for file in (LOCALES / language).iterdir():
            if file.name.endswith(".ftl") and not file.name.startswith("."):  # not what macOS leaves about
                self._bundle.add_resource(FluentResource(file.read_text(encoding="utf-8")))

    def __call__(self, key: str, /, **facts: str | int | float) -> str:
        if facts:
            short = all(not isinstance(fact, str) or len(fact) <= _LONG_FACT for fact in facts.values())
            return self._recent(key, **facts) if short else self._format(key, facts)
        if key not in self._fixed:
            self._fixed[key] = self._format(key, facts)
        return self._fixed[key]

    def has(self, key: str) -> bool:
        """Whether there is a message of this key."""
        name, _, attribute = key.partition(".")
        if not self._bundle.has_message(name):
            return False
        message = self._bundle.get_message(name)
        return attribute in message.attributes if attribute else message.value is not None

    def _format(self, key: str, facts: dict[str, str | int | float]) -> str:
        if self.language != "en" and not self.has(key):
            return words("en")(key, **facts)
        name, _, attribute = key.partition(".")
        message = self._bundle.get_message(name)
        pattern = message.attributes[attribute] if attribute else message.value
        assert pattern is not None
        # Fluent rejects a fact of over 1,000 characters, and a log has longer lists. They go in afterwards.
        long = {
            name: fact for name, fact in facts.items() if isinstance(fact, str) and len(fact) > _LONG_FACT
        }
        text, errors = self._bundle.format_pattern(pattern, facts | {name: f"\0{name}\0" for name in long})
        if errors:  # Fluent would rather show a broken sentence than raise
            raise LookupError(f"{self.language} message {key}: {errors}")
        return (
            "".join(long[part] if n % 2 else part for n, part in enumerate(str(text).split("\0")))
            if long
            else str(text)
        )


@cache
def words(language: Language) -> Words:
    """A language's messages, loaded once. A stored language whose folder has gone gives English."""
    return Words(language if language in LANGUAGES else "en")


def language_of(locale: str) -> Language:
    """The bot's language for one of Discord's locales."""
    return next((it for it in (locale, locale.partition("-")[0]) if it in LANGUAGES), "en")


def language_name(language: Language) -> str:
    """What its speakers call it."""
    name = Locale.parse(language, sep="-").display_name or language
    return name[0].upper() + name[1:]


def room_title(name: str, say: Words) -> str:
    """Rooms of the built-in scenes are translated; those of a GM's map keep their names."""
    return say(f"room.{name}") if name and say.has(f"room.{name}") else name
