"""Walks, jumps and falls."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import without_middle
from bot.cards.events.rolls import die_with_bonus, pass_mark
from bot.cards.events.wording import Limits, Phrase
from bot.cards.phrases import place_name
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire.model import events as ev
from rules.fire.model.character import JUMP_DC
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import OUTSIDE


class Moved(Phrase[ev.Moved]):
    def in_full(self, event: ev.Moved, say: Words, limits: Limits) -> str:
        # Some languages have one word for being outside, and another for going there.
        route = [
            say("outwards") if square == OUTSIDE and step > 0 else place_name(square, say)
            for step, square in enumerate(event.route)
        ]
        return say(
            "event.moved_carried" if event.carried_by else "event.moved",
            route=" → ".join(without_middle(route, most=limits.route, first=3, last=2)),
            feet=str(event.feet),
            by=plain(event.carried_by),
        )

    def in_brief(self, event: ev.Moved, say: Words) -> str:
        if event.carried_by:
            return say("brief.carried", by=plain(event.carried_by))
        return say("brief.moved", feet=str(event.feet))

    def begins_line(self, event: ev.Moved) -> bool:
        return True


def with_one_walk(events: Sequence[OpenEvent]) -> list[OpenEvent]:
    """Merge one character's walks into the first, which gets all their feet. Being carried is no walk."""
    walks = [event for event in events if isinstance(event, ev.Moved) and not event.carried_by]
    merged: list[OpenEvent] = []
    for event in events:
        if event not in walks:
            merged.append(event)
        elif event is walks[0]:
            merged.append(replace(walks[0], feet=sum(walk.feet for walk in walks)))
    return merged


class Fell(Phrase[ev.Fell]):
    def in_full(self, event: ev.Fell, say: Words, limits: Limits) -> str:
        key = "event.fell" if event.check is None else "event.fell_jump"
        fall = say(key, feet=str(event.feet), at=place_name(event.at, say))
        if event.carried_by:
            fall += f", {say('brief.carried', by=plain(event.carried_by))}"
        if event.die is None:
            return say("event.fell_water", fall=fall) if event.water else fall
        # A skill check knows no natural 1 or 20, so its total is always shown.
        roll = die_with_bonus(event.die, event.check or 0)
        return say("event.fell_check", fall=fall, roll=roll, dc=str(JUMP_DC), mark=pass_mark(event.passed))

    def in_brief(self, event: ev.Fell, say: Words) -> str:
        key = "fall.fell" if event.check is None else "fall.jumped"
        fall = say(f"{key}_water" if event.water else key, feet=str(event.feet))
        if event.die is None:
            return fall
        total = number(event.die + (event.check or 0))
        check = say("fall.check", roll=total, dc=str(JUMP_DC), mark=pass_mark(event.passed))
        return f"{fall}, {check}"

    def begins_line(self, event: ev.Fell) -> bool:
        return True

    def is_news(self, event: ev.Fell) -> bool:
        return True
