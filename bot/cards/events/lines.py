"""Events in full, laid out in lines."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from bot.cards.card import LONGEST_LINE, length, some
from bot.cards.events.wording import NO_LIMITS, Limits, Listed, Phrase, Wording, wording_of
from bot.cards.phrases import name_or_gm
from bot.wording import Words
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent


def in_order(events: Sequence[OpenEvent], say: Words, limits: Limits = NO_LIMITS) -> list[str]:
    """Tell the events in full, as they happened. A card passes `ON_A_CARD`, to cut long lists short."""
    lines = []
    for _, run in groupby(events, key=_run_key):
        lines += _lines_of_run(list(run), say, limits)
    return lines


def _run_key(event: OpenEvent) -> Hashable:
    """A key that is the same for one character's phrases under one name, and for any other events of one kind."""
    return (event.who_id, event.who) if isinstance(event, ev.Personal) else type(event)


def _lines_of_run(run: list[OpenEvent], say: Words, limits: Limits) -> list[str]:
    """Lay out neighbouring events that have the same `_run_key`."""
    first = run[0]
    if isinstance(first, ev.Personal):
        return _lines_of_character(first.who, run, say, limits)
    wording: Wording[OpenEvent] = wording_of(first)
    told = [wording.in_full(event, say, limits) for event in run]
    if isinstance(wording, Listed):
        return [wording.line(some(told, limits.places, say), len(run), say)]
    return [line for line in told if line]


def _lines_of_character(who: str, run: list[OpenEvent], say: Words, limits: Limits) -> list[str]:
    """Join one character's phrases after their name. On a card, their later lines have an arrow instead."""
    name = f"**{name_or_gm(who, say)}**: "
    later_opening = name if limits == NO_LIMITS else "↳ "
    lines: list[str] = []
    for event in run:
        wording = wording_of(event)
        assert isinstance(wording, Phrase)
        phrase = wording.in_full(event, say, limits)
        if not lines:
            lines.append(name + phrase)
        elif wording.begins_line(event) or length(lines[-1] + phrase) >= LONGEST_LINE:
            lines.append(later_opening + phrase)
        else:
            lines[-1] += "; " + phrase
    return lines
