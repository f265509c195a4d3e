"""The fire itself: how it starts, spreads, grows and goes out."""

from bot.cards.card import some
from bot.cards.events.rolls import less_hardness, write_faces
from bot.cards.events.wording import Limits, Line, Listed
from bot.cards.phrases import place_name
from bot.wording import Words
from rules.fire.model import events as ev


class Lit(Line[ev.Lit]):
    def in_full(self, event: ev.Lit, say: Words, limits: Limits) -> str:
        squares = [
            _with_hit_die(square, die, say) for square, die in zip(event.squares, event.hit_dice, strict=True)
        ]
        return say("event.lit", list=some(squares, limits.places, say))


class Scorched(Line[ev.Scorched]):
    def in_full(self, event: ev.Scorched, say: Words, limits: Limits) -> str:
        working = write_faces(event.dice, sides=6, say=say)
        if event.shares != event.dice:
            working += f" → ½: {'+'.join(map(str, event.shares))}"
        if event.hardness:
            working += less_hardness(event.hardness, say)
        at = place_name(event.at, say)
        return say("event.scorched", at=at, working=working, damage=str(event.damage), hp=str(event.hp))


class Caught(Listed[ev.Caught]):
    def in_full(self, event: ev.Caught, say: Words, limits: Limits) -> str:
        return _with_hit_die(event.at, event.hit_die, say)

    def line(self, items: str, count: int, say: Words) -> str:
        return say("event.caught", list=items, count=count)


class BurntOut(Listed[ev.BurntOut]):
    def in_full(self, event: ev.BurntOut, say: Words, limits: Limits) -> str:
        return place_name(event.at, say)

    def line(self, items: str, count: int, say: Words) -> str:
        return say("event.burnt_out", list=items, count=count)


class Spark(Line[ev.Spark]):
    def in_full(self, event: ev.Spark, say: Words, limits: Limits) -> str:
        if event.glows:
            key = "event.spark"
        elif event.at:
            key = "event.spark_dies"
        else:
            key = "event.spark_lost"
        return say(key, start=place_name(event.start, say), at=place_name(event.at, say))


class BrokeOut(Line[ev.BrokeOut]):
    def in_full(self, event: ev.BrokeOut, say: Words, limits: Limits) -> str:
        return say("event.broke_out", at=place_name(event.at, say))


class Merged(Line[ev.Merged]):
    def in_full(self, event: ev.Merged, say: Words, limits: Limits) -> str:
        return say("event.merged")


class Resized(Line[ev.Resized]):
    def in_full(self, event: ev.Resized, say: Words, limits: Limits) -> str:
        key = "event.resized_up" if event.grew else "event.resized_down"
        return say(key, size=say(f"size.{event.size}"))


class WentOut(Line[ev.WentOut]):
    def in_full(self, event: ev.WentOut, say: Words, limits: Limits) -> str:
        return say("event.went_out")


class Measured(Line[ev.Measured]):
    """Has no line: its figures are in the heading of each round."""

    def in_full(self, event: ev.Measured, say: Words, limits: Limits) -> str:
        return ""


def _with_hit_die(square: str, die: int, say: Words) -> str:
    """Such as `C4 (d10: 7)`."""
    return f"{place_name(square, say)} ({say('die-letter')}10: {die})"
