"""What the fire does to the building, and to the objects in it."""

from bot.cards.events.wording import Limits, Line, Listed
from bot.cards.phrases import place_name, place_names, room_name
from bot.wording import Words
from rules.fire.model import events as ev


class GaveWay(Line[ev.GaveWay]):
    def in_full(self, event: ev.GaveWay, say: Words, limits: Limits) -> str:
        return say(
            "event.gave_way_beside" if event.beside else "event.gave_way",
            barrier=say(f"barrier.{event.barrier}"),
            at=place_name(event.at, say),
            beside=place_name(event.beside, say),
        )


class Holed(Line[ev.Holed]):
    def in_full(self, event: ev.Holed, say: Words, limits: Limits) -> str:
        return say(
            "event.holed_embers" if event.embers else "event.holed",
            list=place_names(event.squares, limits.places, say),
            embers=place_names(event.embers, limits.places, say),
        )


class CeilingRolled(Line[ev.CeilingRolled]):
    def in_full(self, event: ev.CeilingRolled, say: Words, limits: Limits) -> str:
        key = "event.ceiling_rolled_fell" if event.fell else "event.ceiling_rolled"
        return say(key, room=room_name(event.room, event.at, say), die=str(event.percent_die))


class Uncovered(Line[ev.Uncovered]):
    def in_full(self, event: ev.Uncovered, say: Words, limits: Limits) -> str:
        return say("event.uncovered", at=place_name(event.at, say))


class ObjectDamaged(Line[ev.ObjectDamaged]):
    def in_full(self, event: ev.ObjectDamaged, say: Words, limits: Limits) -> str:
        return say(
            "event.object_damaged_hit" if event.hit else "event.object_damaged",
            object=say(f"object.{event.object}"),
            at=place_name(event.at, say),
            die=str(event.die),
            damage=str(event.damage),
            left=say("object-left", hp=event.hp),
        )


class ObjectCaught(Listed[ev.ObjectCaught]):
    def in_full(self, event: ev.ObjectCaught, say: Words, limits: Limits) -> str:
        return f"{say(f'object.{event.object}')} {place_name(event.at, say)}"

    def line(self, items: str, count: int, say: Words) -> str:
        return say("event.object_caught", list=items, count=count)


class OilBurned(Line[ev.OilBurned]):
    def in_full(self, event: ev.OilBurned, say: Words, limits: Limits) -> str:
        return say("oil-burns" if event.left else "oil-burns.away", at=place_name(event.at, say))
