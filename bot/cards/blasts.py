"""The words for spells, flasks and arrows."""

from collections.abc import Sequence

from bot.cards.roll import write_roll
from bot.wording import Words
from bot.wording.places import spelled_out
from bot.wording.text import number, plain, plus, signed
from rules.fire import OUTSIDE
from rules.fire import events as ev
from rules.shooting.shot import ON_TARGET, stray_band
from rules.smoke import lost_in_smoke

_DICE_ON_A_CARD = 15


def step_line(events: Sequence[ev.Event], say: Words) -> str:
    """A blast or a volley, and all that it did to the building, on one line. Nothing for any other step."""
    opening = next((it for it in events if isinstance(it, ev.Blasted | ev.Loosed)), None)
    if opening is None:
        return ""
    shots = [it for it in events if isinstance(it, ev.ShotAt)]
    landed = [it for it in events if isinstance(it, ev.Landed)]
    lying = {(it.at, it.object) for it in landed}
    counts = {
        "hits": sum(it.hit and it.course == "on_target" for it in shots),
        "strays": sum(it.hit and it.course != "on_target" for it in shots),
        "misses": sum(not it.hit for it in shots),
        "arrows": sum(it.lies and it.object == "arrow" for it in landed),
        "lost": sum(not it.lies for it in landed),
        "caught": sum(isinstance(it, ev.Caught) for it in events),
        "broken": sum(isinstance(it, ev.GaveWay) for it in events),
        "objects": sum(isinstance(it, ev.ObjectCaught) and (it.at, it.object) not in lying for it in events),
        "put_out": sum(len(it.squares) for it in events if isinstance(it, ev.PutOut)),
        "objects_out": sum(isinstance(it, ev.ObjectPutOut) for it in events),
    }
    parts = [say("blast-did.chilled", damage=str(it.damage)) for it in events if isinstance(it, ev.Chilled)][
        :1
    ]
    parts += [say(f"blast-did.{what}", count=count) for what, count in counts.items() if count]
    if any(it.lies and it.object == "spill" for it in landed):
        alight = any(isinstance(it, ev.ObjectCaught) and it.object == "spill" for it in events)
        parts.append(say("blast-did.oil_burns" if alight else "blast-did.oil_lies"))
    elif any(isinstance(it, ev.Seared) for it in events) and not counts["caught"]:
        parts.append(say("blast-did.scorched"))
    if isinstance(opening, ev.Loosed) and opening.feet is None and not opening.flaming:
        parts.append(say("blast-did.building"))
    if any(isinstance(it, ev.WentOut) for it in events):
        parts.append(say("event.went_out"))
    return " · ".join([blast_line(opening, say, _DICE_ON_A_CARD), *parts])


def blast_line(event: ev.Blasted | ev.Loosed | ev.Landed | ev.Chilled, say: Words, most: int | None) -> str:
    """One event, with no more than `most` dice of a roll."""
    at = _place(event.at, say)
    if isinstance(event, ev.Landed):
        return say(
            "landed.lies" if event.lies else "landed.lost", object=say(f"object.{event.object}"), at=at
        )
    if isinstance(event, ev.Chilled):
        return say("chilled", at=at, damage=str(event.damage))
    by = f"**{plain(event.by)}**: " if event.by else ""
    if isinstance(event, ev.Loosed):
        at = say("loosed.round", at=at) if event.feet is None else at
        line = f"🏹 {by}" + say("loosed.flaming" if event.flaming else "loosed", count=event.shots, at=at)
        aim = "" if event.feet is None else say("loosed.aim", feet=str(event.feet), bonus=signed(event.bonus))
        return f"{line} ({aim})" if aim else line
    parts = [f"💥 {by}" + say("blasted", what=say(f"blast.{event.kind}"), at=at)]
    if event.fuse_die:
        parts.append(say("blasted.lights" if event.lit else "blasted.fails", die=str(event.fuse_die)))
    if event.bludgeoning:
        parts.append(f"{say('cause.hail')} {write_roll(event.bludgeoning, say, most)}")
    if event.roll:
        parts.append(write_roll(event.roll, say, most))
    return " · ".join(parts)


def seared_entry(event: ev.Seared, say: Words) -> str:
    """One square's or barrier's own roll, as an entry in a list."""
    working = write_roll(event.roll, say).replace("**", "") + " ÷ 2" * event.halved + plus(-event.hardness)
    return say("seared-entry", at=_place(event.at, say), working=working, hp=str(event.hp))


def shot_working(event: ev.ShotAt, say: Words, most: int | None) -> str:
    """Every die of one arrow, after the name of whoever it came to."""
    steps = []
    if event.die is not None:
        band = stray_band(event.neighbours)
        line = say("arrow.aimed", roll=_d20(event.die, event.aim))
        span = say("arrow.band", low=number(band.start), high=str(ON_TARGET - 1))
        steps.append(f"{line} ({span})" if band and event.course != "on_target" else line)
    steps.append(say(f"arrow-course.{event.course}"))
    if event.check_die is not None:
        steps.append(_against_armour(event, say))
    if event.smoke_die is not None:
        key = "smoke" if lost_in_smoke(event.smoke_die) else "hit_in_smoke"
        steps.append(say(f"attack-result.{key}", die=str(event.smoke_die)))
    if event.damage:
        steps.append(write_roll(event.damage, say, most))
    return "🏹 " + ", ".join(steps)


def shot_in_brief(event: ev.ShotAt, say: Words) -> str:
    """For a character's line. The step's own line counts the clean misses."""
    if event.check_die is None:
        return ""
    arrow = say("arrow.own" if event.course == "on_target" else "arrow.stray")
    if lost_in_smoke(event.smoke_die):
        return say("arrow.smoke", arrow=arrow, die=str(event.smoke_die))
    return f"{arrow}: {_against_armour(event, say)}"


def _against_armour(event: ev.ShotAt, say: Words) -> str:
    die, ac = event.check_die or 0, event.ac or 0
    mark = say("arrow.hits" if event.hit or event.smoke_die else "arrow.stopped")
    if die in (1, 20):
        return f"{say('natural-short', die=str(die))}, {mark}"
    total = die + (event.aim if event.course == "on_target" else 0)
    facts = {"roll": number(total), "ac": number(ac), "total": number(total + ac), "mark": mark}
    if event.ascending_ac is None:
        return say("arrow.armour", **facts)
    return say("arrow.converted", ascending=number(event.ascending_ac), **facts)


def _d20(die: int, bonus: int) -> str:
    return f"{die}{signed(bonus)}={number(die + bonus)}" if bonus else str(die)


def _place(place: str, say: Words) -> str:
    return say("loosed.outside") if place == OUTSIDE else plain(spelled_out(place, say))
