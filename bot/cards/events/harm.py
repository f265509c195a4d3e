"""What the fire does to a character: attacks, saves, damage and conditions."""

from bot.cards.events.rolls import attack_result, d20_in_brief, d20_in_full, pass_mark, write_faces
from bot.cards.events.wording import (
    ON_A_CARD,
    Limits,
    Phrase,
    ShortPhrase,
)
from bot.cards.phrases import place_name
from bot.wording import Words
from bot.wording.armour import ac_to_meet
from bot.wording.text import number, plain
from rules.fire.model import events as ev
from rules.fire.model.character import DEATH_SAVE_DC

# No attack or save comes before damage from these.
_UNANNOUNCED_CAUSES = ("hot_air", "hot_metal", "gm")


class Attacked(Phrase[ev.Attacked]):
    def in_full(self, event: ev.Attacked, say: Words, limits: Limits) -> str:
        provoked_at_a_square = event.by == "provoked" and event.at
        return say(
            "attack.provoked_at" if provoked_at_a_square else f"attack.{event.by}",
            at=place_name(event.at, say),
            roll=d20_in_full(event.die, event.bonus, say),
            ac=ac_to_meet(event.ac, say),
            result=attack_result(event.smoke_die, say, hit=event.hit),
        )

    def in_brief(self, event: ev.Attacked, say: Words) -> str:
        return ""

    def begins_line(self, event: ev.Attacked) -> bool:
        return event.by != "beam"  # a beam's attack follows the roll that brought it down


class StoodInFire(Phrase[ev.StoodInFire]):
    def in_full(self, event: ev.StoodInFire, say: Words, limits: Limits) -> str:
        return say("event.stood_in_fire")

    def in_brief(self, event: ev.StoodInFire, say: Words) -> str:
        return ""

    def begins_line(self, event: ev.StoodInFire) -> bool:
        return True


class BeamRolled(Phrase[ev.BeamRolled]):
    def in_full(self, event: ev.BeamRolled, say: Words, limits: Limits) -> str:
        return say(
            "event.beam_rolled_fell" if event.fell else "event.beam_rolled", die=str(event.percent_die)
        )

    def in_brief(self, event: ev.BeamRolled, say: Words) -> str:
        return ""

    def begins_line(self, event: ev.BeamRolled) -> bool:
        return True


class Saved(Phrase[ev.Saved]):
    def in_full(self, event: ev.Saved, say: Words, limits: Limits) -> str:
        bonus, dc = self._as_rolled(event, say)
        roll = d20_in_full(event.die, bonus, say)
        if event.by_hand:
            roll += f" {say('by-hand')}"
        save = say(f"save.{event.against}", item=plain(event.item))
        return say("event.saved", save=save, roll=roll, dc=number(dc), mark=pass_mark(event.passed))

    def in_brief(self, event: ev.Saved, say: Words) -> str:
        if event.against not in ("rolling", "helped"):  # those two are what someone chose to do
            return ""
        bonus, dc = self._as_rolled(event, say)
        return say(
            "brief.saved",
            save=say(f"brief-save.{event.against}"),
            roll=d20_in_brief(event.die, bonus, say),
            dc=number(dc),
            mark=pass_mark(event.passed),
        )

    def begins_line(self, event: ev.Saved) -> bool:
        return event.against != "gear"

    def _as_rolled(self, event: ev.Saved, say: Words) -> tuple[int, int]:
        """The bonus and what must be met. Where a save is a target, the bare die is set against that."""
        return (0, event.dc - event.bonus) if say.system.save_base else (event.bonus, event.dc)


class Hurt(Phrase[ev.Hurt]):
    def in_full(self, event: ev.Hurt, say: Words, limits: Limits) -> str:
        key = "event.hurt" if event.lethal else "event.hurt_nonlethal"
        harm = say(key, damage=str(event.damage), cause=say(f"cause.{event.cause}"))
        working = self._working(event, say)
        only_repeats_the_damage = working.isdigit()
        return f"{harm} ({working})" if working and not only_repeats_the_damage else harm

    def in_brief(self, event: ev.Hurt, say: Words) -> str:
        return ""  # a character's wounds are told together, as a total

    def begins_line(self, event: ev.Hurt) -> bool:
        # Severe heat is lethal only to the unconscious, who get no save.
        lethal_heat = event.cause == "severe_heat" and event.lethal
        return lethal_heat or event.cause in _UNANNOUNCED_CAUSES

    def _working(self, event: ev.Hurt, say: Words) -> str:
        """Such as `2d6: 3+5 ÷ 2 − resistance 2`."""
        working = ""
        if event.dice:
            # With no sides, it is the total of a roll that was made once, for everyone in a blast.
            working = write_faces(event.dice, event.sides, say) if event.sides else str(sum(event.dice))
            if event.halved:
                working += " ÷ 2"
        if event.resisted:
            working += f" − {say('resisted', value=str(event.resisted))}"
        return working


class Bled(Phrase[ev.Bled]):
    def in_full(self, event: ev.Bled, say: Words, limits: Limits) -> str:
        return say("event.bled_stop" if event.stop else "event.bled", die=str(event.percent_die))

    def in_brief(self, event: ev.Bled, say: Words) -> str:
        return ""  # the wound, or being stable, says it

    def begins_line(self, event: ev.Bled) -> bool:
        return True


class DeathSaved(ShortPhrase[ev.DeathSaved]):
    def in_full(self, event: ev.DeathSaved, say: Words, limits: Limits) -> str:
        save = say(
            "death-save", roll=d20_in_full(event.die, 0, say), mark=pass_mark(event.die >= DEATH_SAVE_DC)
        )
        if not (event.made or event.failed):
            return save
        return f"{save} ({say('death-save.so_far', made=str(event.made), failed=str(event.failed))})"

    def begins_line(self, event: ev.DeathSaved) -> bool:
        return True

    def is_news(self, event: ev.DeathSaved) -> bool:
        return True


class Healed(ShortPhrase[ev.Healed]):
    def in_full(self, event: ev.Healed, say: Words, limits: Limits) -> str:
        return say("event.healed", amount=event.amount)

    def is_news(self, event: ev.Healed) -> bool:
        return True


class Became(Phrase[ev.Became]):
    def in_full(self, event: ev.Became, say: Words, limits: Limits) -> str:
        return say(f"became.{event.condition}")

    def in_brief(self, event: ev.Became, say: Words) -> str:
        """Without bold or emoji, since the character's line shows the condition already."""
        return self.in_full(event, say, ON_A_CARD).replace("**", "").rstrip(" 🔥💀")


class ItemBurned(Phrase[ev.ItemBurned]):
    def in_full(self, event: ev.ItemBurned, say: Words, limits: Limits) -> str:
        key = "event.item_burned" if event.hp else "event.item_burned_gone"
        return say(key, item=plain(event.item), damage=str(event.damage))

    def in_brief(self, event: ev.ItemBurned, say: Words) -> str:
        """Only an item that is destroyed is worth the room."""
        return "" if event.hp else self.in_full(event, say, ON_A_CARD)

    def is_news(self, event: ev.ItemBurned) -> bool:
        return not event.hp
