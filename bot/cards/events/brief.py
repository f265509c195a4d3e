"""What a character did and suffered, in a few words. Attacks and saves are left to the Dice button."""

from collections.abc import Sequence

from bot.cards.card import without_middle
from bot.cards.events.deeds import with_doors_counted
from bot.cards.events.moving import with_one_walk
from bot.cards.events.wording import CONSEQUENCE, NEW_PHRASE, wording_of
from bot.cards.phrases import harm_in_all
from bot.wording import Words
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent
from rules.fire.model.summary import wounds_in

_AFTERMATH = ev.Became | ev.ItemBurned


def in_brief(events: Sequence[OpenEvent], say: Words) -> str:
    """Tell one character's events on one line: their deeds, then their wounds in all, and what came of those."""
    deeds = phrases_of([event for event in events if not isinstance(event, _AFTERMATH)], say)
    aftermath = [wording_of(event).in_brief(event, say) for event in events if isinstance(event, _AFTERMATH)]
    harm = CONSEQUENCE.join(filter(None, [harm_in_all(wounds_in(events), say), *dict.fromkeys(aftermath)]))
    return NEW_PHRASE.join(filter(None, [*without_middle(deeds, most=6, first=2, last=3), harm]))


def phrases_of(events: Sequence[OpenEvent], say: Words) -> list[str]:
    """A phrase for each of a character's deeds, with all that follows from it."""
    phrases: list[str] = []
    for event in with_one_walk(_without_echoes(events)):
        wording = wording_of(event)
        words = wording.in_brief(event, say)
        if not words:
            continue
        joint = wording.joint(event)
        if phrases and joint != NEW_PHRASE:
            phrases[-1] += joint + words
        else:
            phrases.append(words)
    return with_doors_counted(phrases, say)


def _without_echoes(events: Sequence[OpenEvent]) -> list[OpenEvent]:
    """Leave out that a walk left no time for its deed, if it is told already that the walk fell short."""
    remarks = [event for event in events if isinstance(event, ev.Noted)]
    fell_short = any(noted.remark == "fell_short" for noted in remarks)
    echoes = [noted for noted in remarks if fell_short and noted.remark == "could_not_act"]
    return [event for event in events if event not in echoes]
