"""Blows, and foes' orders."""

from bot.cards.events.rolls import attack_result, d20_in_brief, d20_in_full, with_critical
from bot.cards.events.wording import Limits, Phrase, ShortPhrase
from bot.cards.roll import write_critical, write_roll
from bot.wording import Words
from bot.wording.armour import ac_to_meet
from bot.wording.text import plain
from rules.fire.model import events as ev


class Swung(Phrase[ev.Swung]):
    def in_full(self, event: ev.Swung, say: Words, limits: Limits) -> str:
        swing = self._told(event, d20_in_full(event.die, event.bonus, say), say)
        if event.critical:
            swing += f", {write_critical(event.critical, event.bonus, say)}"
        return f"{swing}, {write_roll(event.damage, say, limits.dice)}" if event.damage else swing

    def in_brief(self, event: ev.Swung, say: Words) -> str:
        swing = self._told(event, d20_in_brief(event.die, event.bonus, say), say)
        return with_critical(swing, event.critical, say)

    def begins_line(self, event: ev.Swung) -> bool:
        return True

    def _told(self, event: ev.Swung, roll: str, say: Words) -> str:
        """Such as `strikes at Bandit 1: 15 vs AC 12, a hit`."""
        return say(
            "swung",
            whom=plain(event.whom),
            roll=roll,
            ac=ac_to_meet(event.ac, say),
            result=attack_result(event.smoke_die, say, hit=bool(event.damage)),
        )


class Ordered(ShortPhrase[ev.Ordered]):
    def in_full(self, event: ev.Ordered, say: Words, limits: Limits) -> str:
        return say("ordered.lost_heart") if event.lost_heart else say(f"ordered.{event.orders}")
