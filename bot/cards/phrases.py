"""The words for places, people and things, which a fire's cards and events share."""

from collections.abc import Mapping, Sequence

from bot.cards.card import some
from bot.parsing.sheet import as_typed
from bot.parsing.storeys import storey_called
from bot.wording import Words, room_title
from bot.wording.armour import ac_to_meet
from bot.wording.dice import write_dice
from bot.wording.places import on_storey_name, spelled_out
from bot.wording.text import CUSTOM_EMOJI, clipped, number, plain, signed
from rules.fire.model.building import Building
from rules.fire.model.character import Character, Item, Sheet
from rules.fire.model.events import Cause, Fortunes
from rules.fire.model.grid import OUTSIDE, is_edge, on_storey, storey_of
from rules.fire.model.scene import Agent
from rules.fire.model.wind import Wind
from rules.names import name_parts

_LONGEST_SHORT_NAME = 16
_ROOM_FOR_A_NUMBER = 3


def place_name(place: str, say: Words) -> str:
    """A square or an edge with its storey in words, or the outside; safe to put in Markdown."""
    if place == OUTSIDE:
        return say("place.outside")
    name = spelled_out(place, say)
    return plain(name) if is_edge(place) else name  # an edge has a `|` in it


def place_names(places: Sequence[str], most: int | None, say: Words) -> str:
    """A list of places, cut to `most` entries."""
    return some([place_name(place, say) for place in places], most, say)


def room_name(room: str, at: str, say: Words) -> str:
    """A room's title and storey, or for a nameless one, the square it is `at`."""
    title = plain(room_title(room, say))
    return with_storey(title, at, say) if title else say("room-at", at=place_name(at, say))


def whereabouts(at: str, building: Building, say: Words) -> str:
    """Where someone is: their room or patch of ground if it has a name, or else their square."""
    name = building.name_at(at)
    return room_name(name, at, say) if name else place_name(at, say)


def short_name(name: str) -> str:
    """A name for a line that must not wrap. One that is cut keeps its number, and a custom emoji is never cut."""
    if len(name) <= _LONGEST_SHORT_NAME or CUSTOM_EMOJI.search(name):
        return name
    stem, number = name_parts(name)
    return (
        f"{clipped(stem, _LONGEST_SHORT_NAME - _ROOM_FOR_A_NUMBER)} {number}"
        if number
        else clipped(name, _LONGEST_SHORT_NAME)
    )


def short_whereabouts(at: str, building: Building, say: Words) -> str:
    """Where someone is, for a line that must not wrap: a room has no storey, and a long name is cut."""
    name = building.name_at(at)
    return plain(clipped(room_title(name, say), _LONGEST_SHORT_NAME)) if name else place_name(at, say)


def where_is(character: Character, building: Building, say: Words) -> str:
    """A character's whereabouts. A hidden one's number may change, so their square is added to know them by."""
    where = whereabouts(character.at, building, say)
    in_a_room = where != place_name(character.at, say)
    if character.hidden and in_a_room:
        return f"{where}, {on_storey(character.at, 0)}"  # the room has given the storey
    return where


def with_storey(title: str, at: str, say: Words) -> str:
    """A room's title, and the storey that it is `at` unless that is the ground, or the title says it."""
    storey = storey_of(at)
    storeys_in_title = [storey_called(words) for words in (title, *title.split())]
    if storey == 0 or storey in storeys_in_title:
        return title
    return f"{title} ({on_storey_name(storey, say)})"


def name_or_gm(name: str, say: Words) -> str:
    """A character's name, safe to put in Markdown. With no name, it is the GM who acts."""
    return plain(name) or say("the-gm")


def write_sheet(sheet: Sheet, say: Words, most_items: int | None) -> str:
    """A sheet's figures and gear on one line."""
    write_save = number if say.system.save_base else signed
    figures = say(
        "sheet",
        hp=str(sheet.hp),
        ac=ac_to_meet(sheet.ac, say),
        reflex=write_save(as_typed("reflex", sheet.reflex, say.system)),
        fortitude=write_save(as_typed("fortitude", sheet.fortitude, say.system)),
    )
    parts = [figures, say(f"armor.{sheet.armor}")]
    for kind, weapon in ("attack", sheet.attack), ("bow", sheet.bow):
        if weapon:
            damage = plain(write_dice(weapon.damage, say))
            parts.append(
                say(
                    f"weapon.{kind}",
                    bonus=signed(weapon.bonus),
                    damage=damage,
                    kind=say(f"bow.{weapon.kind}"),
                )
            )
    if sheet.resistance:
        parts.append(say("sheet.resistance", value=str(sheet.resistance)))
    if sheet.survival:
        parts.append(say("sheet.survival", value=str(sheet.survival)))
    if sheet.gear:
        parts.append(some([write_item(item, say) for item in sheet.gear], most_items, say))
    return " · ".join(parts)


def write_item(item: Item, say: Words) -> str:
    """A piece of gear, and how it has fared."""
    if not item.flammable:
        key = "item.fireproof"
    elif item.alight:
        key = "item.alight"
    elif item.hp:
        key = "item.whole"
    else:
        key = "item.gone"
    return say(key, name=plain(item.name), hp=str(item.hp))


def write_dousing(agent: Agent, count: int, say: Words) -> str:
    """Such as `3 gal of water` or `a blanket`."""
    return say(f"dousing.{agent}", count=count)


def write_wind(wind: Wind | None, say: Words) -> str:
    """The wind's strength and where it blows from, as they can be typed."""
    if wind is None:
        return say("wind.none")
    return f"{say(f'wind.{wind.strength}')} {say(f'wind.{wind.source}')}"


def harm_in_all(person: Fortunes, say: Words) -> str:
    """Someone's wounds as totals that add up: `12 damage (fire 9, a beam 3), 4 nonlethal (smoke)`. Empty if none."""
    totals = ("damage-total", person.harm), ("nonlethal-total", person.nonlethal)
    return ", ".join(_with_causes(key, by_cause, say) for key, by_cause in totals if by_cause)


def _with_causes(total_key: str, by_cause: Mapping[Cause, int], say: Words) -> str:
    """A total with its causes, the worst first."""
    causes = sorted(by_cause, key=lambda cause: (-by_cause[cause], cause))
    if len(causes) == 1:
        detail = say(f"cause.{causes[0]}")
    else:
        detail = ", ".join(f"{say(f'cause.{cause}')} {by_cause[cause]}" for cause in causes)
    return f"{say(total_key, count=sum(by_cause.values()))} ({detail})"
