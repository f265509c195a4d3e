"""Spells, flasks and arrows."""

from bot.cards.events.rolls import NATURALS, attack_result, die_with_bonus, natural, with_critical
from bot.cards.events.wording import Limits, Line, Listed, Phrase
from bot.cards.roll import write_critical, write_roll
from bot.wording import Words
from bot.wording.armour import ac_to_meet
from bot.wording.places import spelled_out
from bot.wording.text import number, plain, plus, signed
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE
from rules.shooting.shot import ON_TARGET, stray_band
from rules.smoke import lost_in_smoke


class Blasted(Line[ev.Blasted]):
    def in_full(self, event: ev.Blasted, say: Words, limits: Limits) -> str:
        blast = say("blasted", what=say(f"blast.{event.kind}"), at=_target(event.at, say))
        parts = [f"💥 {_byline(event.by)}{blast}"]
        if event.fuse_die:
            parts.append(say("blasted.lights" if event.lit else "blasted.fails", die=str(event.fuse_die)))
        if event.bludgeoning:
            parts.append(f"{say('cause.hail')} {write_roll(event.bludgeoning, say, limits.dice)}")
        if event.roll:
            parts.append(write_roll(event.roll, say, limits.dice))
        return " · ".join(parts)


class Seared(Listed[ev.Seared]):
    def in_full(self, event: ev.Seared, say: Words, limits: Limits) -> str:
        working = write_roll(event.roll, say).replace("**", "")
        if event.halved:
            working += " ÷ 2"
        working += plus(-event.hardness)
        return say("seared-entry", at=_target(event.at, say), working=working, hp=str(event.hp))

    def line(self, items: str, count: int, say: Words) -> str:
        return say("event.seared", list=items, count=count)


class Chilled(Line[ev.Chilled]):
    def in_full(self, event: ev.Chilled, say: Words, limits: Limits) -> str:
        return say("chilled", at=_target(event.at, say), damage=str(event.damage))


class Loosed(Line[ev.Loosed]):
    def in_full(self, event: ev.Loosed, say: Words, limits: Limits) -> str:
        target = plain(event.whom) or _target(event.at, say)
        if event.feet is None:
            target = say("loosed.round", at=target)
        volley = say("loosed.flaming" if event.flaming else "loosed", count=event.shots, at=target)
        line = f"🏹 {_byline(event.by)}{volley}"
        if event.feet is None:
            return line
        aim = say("loosed.aim", feet=str(event.feet), bonus=signed(event.bonus))
        return f"{line} ({aim})"


class Landed(Line[ev.Landed]):
    def in_full(self, event: ev.Landed, say: Words, limits: Limits) -> str:
        key = "landed.lies" if event.lies else "landed.lost"
        return say(key, object=say(f"object.{event.object}"), at=_target(event.at, say))


class ShotAt(Phrase[ev.ShotAt]):
    def in_full(self, event: ev.ShotAt, say: Words, limits: Limits) -> str:
        steps = []
        if event.die is not None:
            steps.append(self._aimed_roll(event, event.die, say))
        steps.append(say(f"arrow-course.{event.course}"))
        if event.check_die is not None:
            steps.append(self._against_armour(event, event.check_die, say))
        if event.smoke_die is not None:
            steps.append(attack_result(event.smoke_die, say, hit=event.hit))
        if event.critical:
            steps.append(write_critical(event.critical, event.aim, say))
        if event.damage:
            steps.append(write_roll(event.damage, say, limits.dice))
        return "🏹 " + ", ".join(steps)

    def in_brief(self, event: ev.ShotAt, say: Words) -> str:
        if event.check_die is None:
            return ""  # a clean miss, which the volley's own line counts
        arrow = say("arrow.own" if event.course == "on_target" else "arrow.stray")
        if lost_in_smoke(event.smoke_die):
            return say("arrow.smoke", arrow=arrow, die=str(event.smoke_die))
        told = f"{arrow}: {self._against_armour(event, event.check_die, say)}"
        return with_critical(told, event.critical, say)

    def begins_line(self, event: ev.ShotAt) -> bool:
        return True

    def _aimed_roll(self, event: ev.ShotAt, die: int, say: Words) -> str:
        """The aimed roll and, if it was off target, the totals on which an arrow strays."""
        aimed = say("arrow.aimed", roll=die_with_bonus(die, event.aim))
        if event.other_die:
            aimed += f" ({say('edge.dropped', edge=say('edge.long_range'), die=str(event.other_die))})"
        band = stray_band(event.neighbours)
        if not band or event.course == "on_target":
            return aimed
        strays_on = say("arrow.band", low=number(band.start), high=str(ON_TARGET - 1))
        return f"{aimed} ({strays_on})"

    def _against_armour(self, event: ev.ShotAt, die: int, say: Words) -> str:
        """Such as `14 + descending AC 7 = 21, a hit`."""
        pierced = event.hit or event.smoke_die  # smoke is rolled only for an arrow that would hit
        mark = say("arrow.hits" if pierced else "arrow.stopped")
        if die in NATURALS:
            return f"{natural(die, say)}, {mark}"
        roll = die + event.aim if event.course == "on_target" else die
        ac = event.ac or 0
        facts = {"roll": number(roll), "ac": number(ac), "total": number(roll + ac), "mark": mark}
        if event.ascending_ac is None:
            return say("arrow.armour", **facts)
        return say("arrow.converted", ascending=ac_to_meet(event.ascending_ac, say), **facts)


def _byline(name: str) -> str:
    """The name of whoever cast or shot, to open a line. The GM's lines have none."""
    return f"**{plain(name)}**: " if name else ""


def _target(place: str, say: Words) -> str:
    """A place as something to aim at, where the outside is `those outside`."""
    return say("loosed.outside") if place == OUTSIDE else plain(spelled_out(place, say))
