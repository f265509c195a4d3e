"""A fire's events as lines: which go together, and in what order. The round card and the log share them."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from bot.cards.card import length, some
from bot.cards.phrases import character_line, list_entry, world_line
from bot.wording import Words
from bot.wording.text import plain
from rules.fire import events as ev

_LONGEST_LINE = 700
_LISTED_ON_A_CARD = 12

# The higher, the sooner it is told.
_GRAVITY_OF_CONDITIONS = {
    "dead": 95,
    "dying": 90,
    "unconscious": 88,
    "alight": 85,
    "put_out": 66,
    "choking": 45,
}
_GRAVITY: dict[type, int] = {
    ev.Resumed: 99, ev.Edited: 99, ev.OptionSet: 99, ev.Helped: 98,
    ev.Lit: 98, ev.Doused: 98, ev.DoorMoved: 98, ev.WentOut: 97,
    ev.Hurt: 70, ev.Became: 65, ev.Resized: 60, ev.PutOut: 58, ev.GaveWay: 55, ev.Caught: 50,
    ev.ObjectPutOut: 48, ev.Attacked: 42, ev.ObjectCaught: 40, ev.BurntOut: 35, ev.Scorched: 15,
    ev.WindSet: 99, ev.Fell: 80, ev.BrokeOut: 64, ev.Merged: 62, ev.Holed: 57, ev.Spark: 38,
    ev.Found: 75, ev.Uncovered: 75,
    ev.Blasted: 98, ev.Loosed: 98, ev.OilBurned: 10,
    ev.CeilingRolled: 12, ev.ObjectDamaged: 10,
}  # fmt: skip
_OTHER_PERSONAL = 30


class Line(Struct, frozen=True):
    gravity: int
    text: str


def gravity(event: ev.Event) -> int:
    if isinstance(event, ev.CeilingRolled) and event.fell:
        return 96
    if isinstance(event, ev.Spark) and not event.glows:
        return 8
    if isinstance(event, ev.Became) and event.condition in _GRAVITY_OF_CONDITIONS:
        return _GRAVITY_OF_CONDITIONS[event.condition]
    return _GRAVITY.get(type(event), _OTHER_PERSONAL)


def gravest_first(events: Sequence[ev.Event], say: Words) -> list[str]:
    """For a card: each character's lines together, and long lists summed up."""
    alike: dict[object, list[ev.Event]] = {}
    for index, event in enumerate(events):
        alike.setdefault(_kinship(event) or index, []).append(event)
    lines = [line for kin in alike.values() for line in _lines(kin, say, brief=True)]
    return [line.text for line in sorted(lines, key=lambda line: -line.gravity)]


def in_order(events: Sequence[ev.Event], say: Words, *, brief: bool = False) -> list[str]:
    """For the log: everything, as it happened."""
    runs = groupby(events, key=lambda event: _kinship(event) or id(event))
    return [line.text for _, kin in runs for line in _lines(list(kin), say, brief=brief)]


def _kinship(event: ev.Event) -> object:
    """Events that share a line."""
    if isinstance(event, ev.Personal):
        return ("who", event.who)
    return type(event) if isinstance(event, ev.Caught | ev.BurntOut | ev.ObjectCaught | ev.Seared) else None


def _lines(kin: list[ev.Event], say: Words, *, brief: bool) -> list[Line]:
    first, weight, most = kin[0], max(map(gravity, kin)), _LISTED_ON_A_CARD if brief else None
    if isinstance(first, ev.Measured):
        return []
    if isinstance(first, ev.Personal):
        name = f"**{plain(first.who) or say('the-gm')}**: "
        texts: list[str] = []
        for event in kin:
            phrase = character_line(event, say, brief)
            if texts and not _begins_anew(event) and length(texts[-1] + phrase) < _LONGEST_LINE:
                texts[-1] += "; " + phrase
            else:
                texts.append(("↳ " if brief and texts else name) + phrase)
        return [Line(weight, text) for text in texts]
    if _kinship(first):
        tag = first.__struct_config__.tag
        return [
            Line(
                weight,
                say(
                    f"event.{tag}", count=len(kin), list=some([list_entry(it, say) for it in kin], most, say)
                ),
            )
        ]
    return [Line(weight, world_line(first, say, most))]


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
