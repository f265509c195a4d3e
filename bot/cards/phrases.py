"""The words for each of a fire's events, with its dice."""

from collections.abc import Sequence

from bot.cards.blasts import blast_line, seared_entry, shot_working
from bot.cards.card import some
from bot.cards.roll import write_roll
from bot.parsing.storeys import storey_called
from bot.wording import Words, room_title
from bot.wording.places import on_storey_name, spelled_out
from bot.wording.text import number, plain, signed
from rules.fire import JUMP_DC, OUTSIDE, Building, Character, Item, Sheet, Wind, is_edge, on_storey, storey_of
from rules.fire import events as ev
from rules.smoke import lost_in_smoke

_DICE_ON_A_CARD = 30


def place_name(place: str, say: Words) -> str:
    """A square or an edge with its storey in words, or the outside; safe to put in Markdown."""
    if place == OUTSIDE:
        return say("place.outside")
    return plain(spelled_out(place, say)) if is_edge(place) else spelled_out(place, say)


def place_names(places: Sequence[str], most: int | None, say: Words) -> str:
    """A list of places, cut to `most` entries."""
    return some([place_name(place, say) for place in places], most, say)


def room_name(room: str, at: str, say: Words) -> str:
    """A room's title and storey, or for a nameless one, the square it is `at`."""
    title = plain(room_title(room, say))
    return with_storey(title, at, say) if title else say("room-at", at=place_name(at, say))


def whereabouts(at: str, building: Building, say: Words) -> str:
    """Where someone is: their room if it has a name, or else their square."""
    room = building.room_of.get(at)
    return room_name(room.name, at, say) if room and room.name not in ("", "room") else place_name(at, say)


def where_is(character: Character, building: Building, say: Words) -> str:
    """Their whereabouts. A hidden one's number may change, so their square is given to know them by."""
    where = whereabouts(character.at, building, say)
    in_a_room = where != place_name(character.at, say)
    return f"{where}, {on_storey(character.at, 0)}" if character.hidden and in_a_room else where


def with_storey(title: str, at: str, say: Words) -> str:
    """A room's title, and the storey that it is `at` unless that is the ground, or the title says it."""
    storey = storey_of(at)
    said = 0, *map(storey_called, (title, *title.split()))
    return title if storey in said else f"{title} ({on_storey_name(storey, say)})"


def write_sheet(sheet: Sheet, say: Words, most_items: int | None = 6) -> str:
    """A sheet's figures and gear on one line."""
    figures = {
        "hp": str(sheet.hp),
        "ac": str(sheet.ac),
        "reflex": signed(sheet.reflex),
        "fortitude": signed(sheet.fortitude),
    }
    parts = [say("sheet", **figures), say(f"armor.{sheet.armor}")]
    parts += [
        say(f"sheet.{name}", value=str(value))
        for name in ("resistance", "survival")
        if (value := getattr(sheet, name))
    ]
    if sheet.gear:
        parts.append(some([write_item(item, say) for item in sheet.gear], most_items, say))
    return " · ".join(parts)


def write_item(item: Item, say: Words) -> str:
    """A piece of gear, and how it has fared."""
    state = "fireproof" if not item.flammable else "alight" if item.alight else "whole" if item.hp else "gone"
    return say(f"item.{state}", name=plain(item.name), hp=str(item.hp))


def write_wind(wind: Wind | None, say: Words) -> str:
    """Its strength and where it blows from, as they can be typed."""
    return " ".join(say(f"wind.{part}") for part in ((wind.strength, wind.source) if wind else ("none",)))


def world_line(event: ev.Event, say: Words, most: int | None) -> str:
    """The line for an event that is no one character's. Lists are cut to `most` entries."""
    key = f"event.{event.__struct_config__.tag}"
    match event:
        case ev.Lit():
            squares = [_with_hit_die(*pair, say) for pair in zip(event.squares, event.hit_dice, strict=True)]
            return say(key, list=some(squares, most, say))
        case ev.Scorched():
            halved = f" → ½: {'+'.join(map(str, event.shares))}" if event.shares != event.dice else ""
            hardness = f" − {say('hardness', value=str(event.hardness))}" if event.hardness else ""
            working = _dice(event.dice, 6, say) + halved + hardness
            return say(
                key, at=place_name(event.at, say), working=working, damage=str(event.damage), hp=str(event.hp)
            )
        case ev.GaveWay():
            key += "_beside" if event.beside else ""
            return say(
                key,
                barrier=say(f"barrier.{event.barrier}"),
                at=place_name(event.at, say),
                beside=place_name(event.beside, say),
            )
        case ev.PutOut():
            return say(key, list=place_names(event.squares, most, say))
        case ev.ObjectDamaged():
            thing, left = say(f"object.{event.object}"), say("object-left", hp=event.hp)
            key += "_hit" if event.hit else ""
            return say(
                key,
                object=thing,
                at=place_name(event.at, say),
                die=str(event.die),
                damage=str(event.damage),
                left=left,
            )
        case ev.ObjectPutOut():
            return say(key, object=say(f"object.{event.object}"), at=place_name(event.at, say))
        case ev.Resized():
            return say(key + ("_up" if event.grew else "_down"), size=say(f"size.{event.size}"))
        case ev.CeilingRolled():
            room = room_name(event.room, event.at, say)
            return say(key + ("_fell" if event.fell else ""), room=room, die=str(event.percent_die))
        case ev.Doused():
            return _doused(event, say, most)
        case ev.DoorMoved():
            who, barrier = plain(event.who) or say("the-gm"), say(f"barrier.{event.barrier}")
            return say(
                key + ("_open" if event.opened else "_shut"),
                who=who,
                barrier=barrier,
                at=place_name(event.at, say),
            )
        case ev.BrokeOut() | ev.Uncovered():
            return say(key, at=place_name(event.at, say))
        case ev.Blasted() | ev.Loosed() | ev.Landed() | ev.Chilled():
            return blast_line(event, say, most and _DICE_ON_A_CARD)
        case ev.OilBurned():
            return say("oil-burns" if event.left else "oil-burns.away", at=place_name(event.at, say))
        case ev.Holed():
            key += "_embers" if event.embers else ""
            return say(
                key, list=place_names(event.squares, most, say), embers=place_names(event.embers, most, say)
            )
        case ev.Spark():
            key += "" if event.glows else "_dies" if event.at else "_lost"
            return say(key, start=place_name(event.start, say), at=place_name(event.at, say))
        case ev.WindSet():
            return say(key + ("" if event.wind else "_none"), wind=write_wind(event.wind, say))
        case ev.OptionSet():
            return say(f"option-set.{event.option}_{event.value}")
        case ev.Edited():
            places = place_names(event.places, most, say)
            line, figures = say(key, list=places, to=say(f"edit-to.{event.to}")), _own_figures(event, say)
            return f"{line} ({', '.join(figures)})" if figures else line
    return say(key)


def personal_phrase(event: ev.Event, say: Words, brief: bool) -> str:
    """What happened to a character, without their name. `brief` shortens routes and gear."""
    key = f"event.{event.__struct_config__.tag}"
    match event:
        case ev.Attacked():
            result = (
                "smoke"
                if lost_in_smoke(event.smoke_die)
                else "hit_in_smoke"
                if event.smoke_die
                else "hit"
                if event.hit
                else "miss"
            )
            ending = say(f"attack-result.{result}", die=str(event.smoke_die))
            key, roll = f"attack.{event.by}" + ("_at" if event.at else ""), _d20(event.die, event.bonus, say)
            return say(key, at=place_name(event.at, say), roll=roll, ac=str(event.ac), result=ending)
        case ev.Saved():
            roll = _d20(event.die, event.bonus, say) + (f" {say('by-hand')}" if event.by_hand else "")
            what = say(f"save.{event.against}", item=plain(event.item))
            return say(key, save=what, roll=roll, dc=str(event.dc), mark="✓" if event.passed else "✗")
        case ev.Hurt():
            working = _dice(event.dice, event.sides, say) + " ÷ 2" * event.halved if event.dice else ""
            working += f" − {say('resisted', value=str(event.resisted))}" if event.resisted else ""
            harm = say(
                key if event.lethal else f"{key}_nonlethal",
                damage=str(event.damage),
                cause=say(f"cause.{event.cause}"),
            )
            return f"{harm} ({working})" if working and not working.isdigit() else harm
        case ev.ShotAt():
            return shot_working(event, say, _DICE_ON_A_CARD if brief else None)
        case ev.BeamRolled():
            return say(key + ("_fell" if event.fell else ""), die=str(event.percent_die))
        case ev.Fell():
            return _fell(event, say)
        case ev.Healed():
            return say(key, amount=event.amount)
        case ev.Became():
            return say(f"became.{event.condition}")
        case ev.ItemBurned():
            return say(key + ("" if event.hp else "_gone"), item=plain(event.item), damage=str(event.damage))
        case ev.Moved():
            route = [
                say("outwards") if step and square == OUTSIDE else place_name(square, say)
                for step, square in enumerate(event.route)
            ]
            route = [*route[:3], "…", *route[-2:]] if brief and len(route) > 7 else route
            key += "_carried" if event.carried_by else ""
            return say(key, route=" → ".join(route), feet=str(event.feet), by=plain(event.carried_by))
        case ev.Struck():
            facts = {"barrier": say(f"struck-barrier.{event.barrier}"), "at": place_name(event.at, say)}
            working = write_roll(event.roll, say, _DICE_ON_A_CARD if brief else None)
            working += f" − {say('hardness', value=str(event.hardness))}"
            key = "struck.holds" if event.hp else "struck.breaks"
            return say(key, working=working, damage=str(event.damage), hp=str(event.hp), **facts)
        case ev.Joined() | ev.Revised():
            return say(
                key, at=place_name(event.at, say), sheet=write_sheet(event.sheet, say, 5 if brief else None)
            )
        case ev.Helped():
            return say(key, whom=plain(event.whom), what=say(f"dousing.{event.agent}", count=event.count))
        case ev.Found():
            return say(
                key + "_by" * bool(event.by), by=plain(event.by), at=place_name(event.character.at, say)
            )
        case ev.Renamed():
            return say(key, name=plain(event.to))
        case ev.Roused():
            return say(key, whom=plain(event.whom))
        case ev.Noted():
            return say(f"remark.{event.remark}")
    return say(key)


def list_entry(event: ev.Event, say: Words) -> str:
    """An event as one entry in a list of squares or objects that caught or burnt out."""
    match event:
        case ev.Caught():
            return _with_hit_die(event.at, event.hit_die, say)
        case ev.Seared():
            return seared_entry(event, say)
        case ev.ObjectCaught():
            return f"{say(f'object.{event.object}')} {place_name(event.at, say)}"
    assert isinstance(event, ev.BurntOut)
    return place_name(event.at, say)


def _doused(event: ev.Doused, say: Words, most: int | None) -> str:
    what = say(f"dousing.{event.agent}", count=event.count)
    line = say("event.doused", who=plain(event.who) or say("the-gm"), what=what, at=place_name(event.at, say))
    if event.roll is None:
        return line
    working = write_roll(event.roll, say, most and _DICE_ON_A_CARD)
    return f"{line} — {working}" + (f" × 1½ = **{event.damage}**" if event.agent == "cold" else "")


def _fell(event: ev.Fell, say: Words) -> str:
    key = "event.fell" if event.check is None else "event.fell_jump"
    fall = say(key, feet=str(event.feet), at=place_name(event.at, say))
    if event.die is None:
        return say("event.fell_water", fall=fall) if event.water else fall
    # A skill check knows no natural 1 or 20, so its total is always shown.
    roll = (
        f"{event.die}{signed(event.check)}={number(event.die + event.check)}"
        if event.check
        else str(event.die)
    )
    return say("event.fell_check", fall=fall, roll=roll, dc=str(JUMP_DC), mark="✓" if event.passed else "✗")


def _own_figures(event: ev.Edited, say: Words) -> list[str]:
    numbers = {"hp": event.hp, "hardness": event.hardness}
    figures = [say(f"own-figure.{name}", value=str(it)) for name, it in numbers.items() if it is not None]
    if event.flammable is not None:
        figures.append(say("own-figure.flammable" if event.flammable else "own-figure.not_flammable"))
    return figures


def _with_hit_die(square: str, die: int, say: Words) -> str:
    return f"{place_name(square, say)} ({say('die-letter')}10: {die})"


def _dice(faces: Sequence[int], sides: int, say: Words) -> str:
    if not sides:  # rolled once, for everyone in a blast
        return str(sum(faces))
    return f"{len(faces)}{say('die-letter')}{sides}: {'+'.join(map(str, faces))}"


def _d20(die: int, bonus: int, say: Words) -> str:
    if die in (1, 20):  # it decides, whatever the total
        return say("natural-short", die=str(die))
    return f"{die}{signed(bonus)}={number(die + bonus)}" if bonus else str(die)
