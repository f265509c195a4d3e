"""What the GM changes: the map, the wind and the table's options."""

from bot.cards.events.wording import Limits, Line
from bot.cards.phrases import place_name, place_names, room_name, write_wind
from bot.wording import Words, room_title
from bot.wording.text import plain
from rules.fire.model import events as ev


class Edited(Line[ev.Edited]):
    def in_full(self, event: ev.Edited, say: Words, limits: Limits) -> str:
        places = place_names(event.places, limits.places, say)
        line = say("event.edited", list=places, to=say(f"edit-to.{event.to}"))
        figures = []
        if event.hp is not None:
            figures.append(say("own-figure.hp", value=str(event.hp)))
        if event.hardness is not None:
            figures.append(say("own-figure.hardness", value=str(event.hardness)))
        if event.flammable is not None:
            figures.append(say("own-figure.flammable" if event.flammable else "own-figure.not_flammable"))
        return f"{line} ({', '.join(figures)})" if figures else line


class Marked(Line[ev.Marked]):
    def in_full(self, event: ev.Marked, say: Words, limits: Limits) -> str:
        changes = []
        if event.room:
            changes.append(say("marked.name", name=plain(room_title(event.room, say))))
        if event.ceiling:
            changes.append(say("marked.ceiling", material=say(f"material.{event.ceiling}")))
        elif event.roof is not None:
            changes.append(say("marked.roof" if event.roof else "marked.no_roof"))
        if event.entrance is not None:
            changes.append(say("marked.entrance" if event.entrance else "marked.no_entrance"))
        if event.old_room:
            place = room_name(event.old_room, event.places[0], say)
        else:
            place = place_names(event.places, limits.places, say)
        return say("marked", place=place, changes=", ".join(changes))


class DeadEnd(Line[ev.DeadEnd]):
    def in_full(self, event: ev.DeadEnd, say: Words, limits: Limits) -> str:
        return say("dead-end", at=place_name(event.at, say), behind=place_name(event.behind, say))


class WindSet(Line[ev.WindSet]):
    def in_full(self, event: ev.WindSet, say: Words, limits: Limits) -> str:
        if event.wind is None:
            return say("event.wind_set_none")
        return say("event.wind_set", wind=write_wind(event.wind, say))


class OptionSet(Line[ev.OptionSet]):
    def in_full(self, event: ev.OptionSet, say: Words, limits: Limits) -> str:
        return say(f"option-set.{event.option}_{event.value}")


class Resumed(Line[ev.Resumed]):
    def in_full(self, event: ev.Resumed, say: Words, limits: Limits) -> str:
        return say("event.resumed")
