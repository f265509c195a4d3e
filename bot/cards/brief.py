"""What befell a character, or what they did, in the few words that a round's card has room for."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.cards.blasts import shot_in_brief
from bot.cards.phrases import personal_phrase, place_name, place_names
from bot.parsing.dice import write_dice
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire import JUMP_DC, Event
from rules.fire import events as ev
from rules.smoke import lost_in_smoke

_MOST_PHRASES = 6


def by_character(events: Sequence[Event]) -> dict[str, list[Event]]:
    """Each character's events. Squares put out go with whoever threw the water; the rest are under no name."""
    grouped: dict[str, list[Event]] = {}
    thrower = ""
    for event in events:
        if isinstance(event, ev.Doused):
            thrower = event.who
        who = thrower if isinstance(event, ev.PutOut | ev.ObjectPutOut) else getattr(event, "who", "")
        grouped.setdefault(who, []).append(event)
    return grouped


def in_brief(events: Sequence[Event], say: Words) -> str:
    """One character's events as one line. Each hazard or deed has its phrase, with all that follows from it."""
    phrases: list[str] = []
    for event in _with_one_move(events):
        if not (words := _words(event, say)):
            continue
        if phrases and _follows(event):
            phrases[-1] += (
                " " if isinstance(event, ev.Hurt) and event.cause in ("fire", "beam") else ", "
            ) + words
        else:
            phrases.append(words)
    phrases = _with_doors_counted(phrases, say)
    if len(phrases) > _MOST_PHRASES:
        phrases[2:-3] = ["…"]
    return "; ".join(phrases)


def _with_one_move(events: Sequence[Event]) -> list[Event]:
    """A round's walks are told as one, in the place of the first."""
    walks = [event for event in events if isinstance(event, ev.Moved) and not event.carried_by]
    whole = replace(walks[0], feet=sum(walk.feet for walk in walks)) if walks else None
    return [
        whole if whole and event is walks[0] else event
        for event in events
        if not any(event is it for it in walks[1:])
    ]


def _with_doors_counted(phrases: list[str], say: Words) -> list[str]:
    """Doors opened one after another are one phrase."""
    opens, told = say("brief.opens", barrier=say("barrier.door")), list[str]()
    for phrase, run in groupby(phrases):
        count = len(list(run))
        told += [say("brief.opens_doors", count=count)] if phrase == opens and count > 1 else [phrase] * count
    return told


def _follows(event: Event) -> bool:
    if isinstance(event, ev.Hurt):
        return event.cause not in ("hot_air", "hot_metal", "gm")
    return isinstance(event, ev.Became | ev.ItemBurned | ev.PutOut | ev.ObjectPutOut | ev.Noted)


def _words(event: Event, say: Words) -> str:
    """Nothing, for what is left to the Dice button."""
    match event:
        case ev.Attacked():
            result = "smoke" if lost_in_smoke(event.smoke_die) else "hit" if event.hit else "miss"
            by = say(f"brief-attacker.{event.by}", at=place_name(event.at, say) or "—")
            return say(
                f"brief-attack.{result}",
                by=by,
                roll=_total(event, say),
                ac=str(event.ac),
                smoke=str(event.smoke_die),
            )
        case ev.Saved() if event.against != "gear" and say.has(f"brief-save.{event.against}"):
            save, mark = say(f"brief-save.{event.against}"), "✓" if event.passed else "✗"
            return say("brief.saved", save=save, roll=_total(event, say), dc=str(event.dc), mark=mark)
        case ev.Hurt() if say.has(f"brief-hurt.{event.cause}"):
            hurt = say(f"brief-hurt.{event.cause}", damage=str(event.damage))
            return hurt if event.lethal else say("brief.nonlethal", hurt=hurt)
        case ev.Became():
            return personal_phrase(event, say, True).replace("**", "").rstrip(" 🔥💀")
        case ev.Moved():
            return say(
                "brief.carried" if event.carried_by else "brief.moved",
                feet=str(event.feet),
                by=plain(event.carried_by),
            )
        case ev.Fell():
            return _fell(event, say)
        case ev.Struck():
            working = (
                f"{write_dice(event.roll.expression, say)} = {number(event.roll.total)} − {event.hardness}"
            )
            barrier, key = say(f"struck-barrier.{event.barrier}"), "holds" if event.hp else "breaks"
            return say(f"brief-struck.{key}", barrier=barrier, working=working, hp=str(event.hp))
        case ev.ShotAt():
            return shot_in_brief(event, say)
        case ev.Doused():
            return _doused(event, say)
        case ev.PutOut():
            return say("brief.put_out", squares=place_names(event.squares, 3, say))
        case ev.ObjectPutOut():
            return say("brief.object_put_out", object=say(f"object.{event.object}"))
        case ev.DoorMoved():
            return say(
                "brief.opens" if event.opened else "brief.shuts", barrier=say(f"barrier.{event.barrier}")
            )
        case ev.StoodInFire() | ev.Joined() | ev.Revised():
            return say(f"brief.{event.__struct_config__.tag}")
        case ev.Saved(against="gear") | ev.BeamRolled() | ev.Finished() | ev.Noted(remark="stumbled"):
            return ""
        case ev.ItemBurned() if event.hp:
            return ""
    return personal_phrase(event, say, True) if isinstance(event, ev.Personal) else ""


def _total(roll: ev.Attacked | ev.Saved, say: Words) -> str:
    return say("natural-short", die=str(roll.die)) if roll.die in (1, 20) else number(roll.die + roll.bonus)


def _fell(event: ev.Fell, say: Words) -> str:
    how = "fell" if event.check is None else "jumped"
    fall = say(f"fall.{how}_water" if event.water else f"fall.{how}", feet=str(event.feet))
    if event.die is None:
        return fall
    roll, mark = number(event.die + (event.check or 0)), "✓" if event.passed else "✗"
    return f"{fall}, {say('fall.check', roll=roll, dc=str(JUMP_DC), mark=mark)}"


def _doused(event: ev.Doused, say: Words) -> str:
    thrown = say(f"brief-doused.{event.agent}", what=say(f"dousing.{event.agent}", count=event.count))
    if event.roll is None:
        return thrown
    dice = write_dice(event.roll.expression, say) + " × 1½" * (event.agent == "cold")
    return f"{thrown}: {dice} = {event.damage}"
