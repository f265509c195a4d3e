"""A whole blast or volley on one line: what was cast or shot, and a tally of what it did."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.events import ON_A_CARD, of_kind, wording_of
from bot.wording import Words
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent

_BESIDE_A_TALLY = replace(ON_A_CARD, dice=15)


def blast_line(events: Sequence[OpenEvent], say: Words) -> str:
    """Sum up an action's blast or volley. Empty for any other action."""
    opening = next((event for event in events if isinstance(event, ev.Blasted | ev.Loosed)), None)
    if opening is None:
        return ""
    parts = [wording_of(opening).in_full(opening, say, _BESIDE_A_TALLY)]
    if chilled := of_kind(ev.Chilled, events):
        parts.append(say("blast-did.chilled", damage=str(chilled[0].damage)))
    parts += [say(f"blast-did.{what}", count=count) for what, count in _tally(events).items() if count]

    if any(landed.lies and landed.object == "spill" for landed in of_kind(ev.Landed, events)):
        oil_burns = any(caught.object == "spill" for caught in of_kind(ev.ObjectCaught, events))
        parts.append(say("blast-did.oil_burns" if oil_burns else "blast-did.oil_lies"))
    elif of_kind(ev.Seared, events) and not of_kind(ev.Caught, events):
        parts.append(say("blast-did.scorched"))
    # Plain arrows do nothing to a building, so the shooter probably meant to hit the people in it.
    if isinstance(opening, ev.Loosed) and opening.feet is None and not opening.flaming:
        parts.append(say("blast-did.building"))
    if of_kind(ev.WentOut, events):
        parts.append(say("event.went_out"))
    return " · ".join(parts)


def _tally(events: Sequence[OpenEvent]) -> dict[str, int]:
    """Count what happened, under the keys of the message `blast-did`."""
    shots = of_kind(ev.ShotAt, events)
    landings = of_kind(ev.Landed, events)
    # What was itself thrown or shot is not counted again among the objects that it set alight.
    missiles = {(landed.at, landed.object) for landed in landings}
    return {
        "hits": sum(shot.hit and shot.course == "on_target" for shot in shots),
        "strays": sum(shot.hit and shot.course != "on_target" for shot in shots),
        "misses": sum(not shot.hit for shot in shots),
        "arrows": sum(landed.lies and landed.object == "arrow" for landed in landings),
        "lost": sum(not landed.lies for landed in landings),
        "caught": len(of_kind(ev.Caught, events)),
        "broken": len(of_kind(ev.GaveWay, events)),
        "objects": sum(
            (caught.at, caught.object) not in missiles for caught in of_kind(ev.ObjectCaught, events)
        ),
        "put_out": sum(len(put_out.squares) for put_out in of_kind(ev.PutOut, events)),
        "objects_out": len(of_kind(ev.ObjectPutOut, events)),
    }
