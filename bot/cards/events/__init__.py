"""A fire's events in words, for cards and the log alike.

Each kind of event has one entry, a subclass of `Wording`, in the file of its family. To add a kind, write its entry
there, and its sentences in each language. `tests/bot/cards/test_events.py` fails until both are done.
"""

# Importing a family registers its entries.
from bot.cards.events import blasts, building, deeds, fights, flames, harm, moving, people, settings  # noqa: F401
from bot.cards.events.brief import in_brief, phrases_of
from bot.cards.events.grouping import by_character, name_in, of_kind
from bot.cards.events.lines import in_order
from bot.cards.events.wording import ON_A_CARD, Limits, wording_of

__all__ = [
    "ON_A_CARD",
    "Limits",
    "by_character",
    "in_brief",
    "in_order",
    "name_in",
    "of_kind",
    "phrases_of",
    "wording_of",
]
