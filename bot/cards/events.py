"""A fire's events as lines, for cards and the log alike."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import length, some
from bot.cards.phrases import list_entry, personal_phrase, world_line
from bot.wording import Words
from bot.wording.text import plain
from rules.fire import events as ev

_LONGEST_LINE = 700
_LISTED_ON_A_CARD = 12


def in_order(events: Sequence[ev.Event], say: Words, *, brief: bool = False) -> list[str]:
    """Everything, as it happened. `brief` cuts long lists short, for a card."""
    runs = groupby(events, key=lambda event: _shared_line(event) or id(event))
    return [line for _, run in runs for line in _lines(list(run), say, brief=brief)]


def _shared_line(event: ev.Event) -> object:
    """A key that is equal for events which share a line, and None for one that stands alone."""
    if isinstance(event, ev.Personal):
        return ("who", event.who)
    return type(event) if isinstance(event, ev.Caught | ev.BurntOut | ev.ObjectCaught | ev.Seared) else None


def _lines(run: list[ev.Event], say: Words, *, brief: bool) -> list[str]:
    first, most = run[0], _LISTED_ON_A_CARD if brief else None
    if isinstance(first, ev.Measured):
        return []
    if isinstance(first, ev.Personal):
        name = f"**{plain(first.who) or say('the-gm')}**: "
        lines: list[str] = []
        for event in run:
            phrase = personal_phrase(event, say, brief)
            if lines and not _begins_anew(event) and length(lines[-1] + phrase) < _LONGEST_LINE:
                lines[-1] += "; " + phrase
            else:
                lines.append(("↳ " if brief and lines else name) + phrase)
        return lines
    if _shared_line(first):
        entries = some([list_entry(it, say) for it in run], most, say)
        return [say(f"event.{first.__struct_config__.tag}", count=len(run), list=entries)]
    return [world_line(first, say, most)]


def _begins_anew(event: ev.Event) -> bool:
    """Each hazard gets a line of its own, with all that follows from it."""
    match event:
        case ev.Attacked():
            return event.by != "beam"
        case ev.Saved():
            return event.against != "gear"
        case ev.Hurt():
            unprovoked = event.cause == "severe_heat" and event.lethal
            return unprovoked or event.cause in ("hot_air", "hot_metal", "gm")
    return isinstance(event, ev.StoodInFire | ev.BeamRolled | ev.Moved | ev.Fell | ev.Struck | ev.ShotAt)
