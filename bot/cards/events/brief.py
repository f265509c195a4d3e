"""What befell a character, or what they did, in the few words that a round's card has room for."""

from collections.abc import Sequence

from bot.cards.card import without_middle
from bot.cards.events.deeds import with_doors_counted
from bot.cards.events.moving import with_one_walk
from bot.cards.events.wording import NEW_PHRASE, wording_of
from bot.wording import Words
from rules.fire.model.events import OpenEvent


def in_brief(events: Sequence[OpenEvent], say: Words) -> str:
    """Tell one character's events on one line. Each hazard or deed has a phrase, with all that follows from it."""
    phrases: list[str] = []
    for event in with_one_walk(events):
        wording = wording_of(event)
        words = wording.in_brief(event, say)
        if not words:
            continue
        joint = wording.joint(event)
        if phrases and joint != NEW_PHRASE:
            phrases[-1] += joint + words
        else:
            phrases.append(words)
    phrases = with_doors_counted(phrases, say)
    return NEW_PHRASE.join(without_middle(phrases, most=6, first=2, last=3))
