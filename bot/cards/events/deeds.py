"""What people do to the fire and the building: dousing, doors and blows."""

from itertools import groupby

from bot.cards.events.rolls import less_hardness
from bot.cards.events.wording import CONSEQUENCE, Deed, Joint, Limits, Phrase
from bot.cards.phrases import name_or_gm, place_name, place_names, write_dousing
from bot.cards.roll import write_roll
from bot.wording import Words
from bot.wording.dice import write_dice
from bot.wording.text import number
from rules.fire.model import events as ev

_COLD_MULTIPLIER = " × 1½"


class Doused(Deed[ev.Doused]):
    def in_full(self, event: ev.Doused, say: Words, limits: Limits) -> str:
        line = say(
            "event.doused",
            who=name_or_gm(event.who, say),
            what=write_dousing(event.agent, event.count, say),
            at=place_name(event.at, say),
        )
        if event.roll is None:
            return line
        working = write_roll(event.roll, say, limits.dice)
        if event.agent == "cold":
            working += f"{_COLD_MULTIPLIER} = **{event.damage}**"
        return f"{line} — {working}"

    def in_brief(self, event: ev.Doused, say: Words) -> str:
        thrown = say(f"brief-doused.{event.agent}", what=write_dousing(event.agent, event.count, say))
        if event.roll is None:
            return thrown
        dice = write_dice(event.roll.expression, say)
        if event.agent == "cold":
            dice += _COLD_MULTIPLIER
        return f"{thrown}: {dice} = {event.damage}"

    def is_news(self, event: ev.Doused) -> bool:
        return True


class PutOut(Deed[ev.PutOut]):
    def in_full(self, event: ev.PutOut, say: Words, limits: Limits) -> str:
        return say("event.put_out", list=place_names(event.squares, limits.places, say))

    def in_brief(self, event: ev.PutOut, say: Words) -> str:
        return say("brief.put_out", squares=place_names(event.squares, most=3, say=say))

    def joint(self, event: ev.PutOut) -> Joint:
        return CONSEQUENCE


class ObjectPutOut(Deed[ev.ObjectPutOut]):
    def in_full(self, event: ev.ObjectPutOut, say: Words, limits: Limits) -> str:
        return say("event.object_put_out", object=say(f"object.{event.object}"), at=place_name(event.at, say))

    def in_brief(self, event: ev.ObjectPutOut, say: Words) -> str:
        return say("brief.object_put_out", object=say(f"object.{event.object}"))

    def joint(self, event: ev.ObjectPutOut) -> Joint:
        return CONSEQUENCE


class DoorMoved(Deed[ev.DoorMoved]):
    def in_full(self, event: ev.DoorMoved, say: Words, limits: Limits) -> str:
        return say(
            "event.door_moved_open" if event.opened else "event.door_moved_shut",
            who=name_or_gm(event.who, say),
            barrier=say(f"barrier.{event.barrier}"),
            at=place_name(event.at, say),
        )

    def in_brief(self, event: ev.DoorMoved, say: Words) -> str:
        return say("brief.opens" if event.opened else "brief.shuts", barrier=say(f"barrier.{event.barrier}"))


def with_doors_counted(phrases: list[str], say: Words) -> list[str]:
    """Replace each run of the brief phrase `opens the door` by one such as `opens 3 doors`."""
    opens_the_door = say("brief.opens", barrier=say("barrier.door"))
    counted = []
    for phrase, same in groupby(phrases):
        run = list(same)
        if phrase == opens_the_door and len(run) > 1:
            counted.append(say("brief.opens_doors", count=len(run)))
        else:
            counted += run
    return counted


class Struck(Phrase[ev.Struck]):
    def in_full(self, event: ev.Struck, say: Words, limits: Limits) -> str:
        return say(
            "struck.holds" if event.hp else "struck.breaks",
            barrier=say(f"struck-barrier.{event.barrier}"),
            at=place_name(event.at, say),
            working=write_roll(event.roll, say, limits.dice) + less_hardness(event.hardness, say),
            damage=str(event.damage),
            hp=str(event.hp),
        )

    def in_brief(self, event: ev.Struck, say: Words) -> str:
        dice = write_dice(event.roll.expression, say)
        return say(
            "brief-struck.holds" if event.hp else "brief-struck.breaks",
            barrier=say(f"struck-barrier.{event.barrier}"),
            working=f"{dice} = {number(event.roll.total)} − {event.hardness}",
            hp=str(event.hp),
        )

    def begins_line(self, event: ev.Struck) -> bool:
        return True

    def is_news(self, event: ev.Struck) -> bool:
        return True
