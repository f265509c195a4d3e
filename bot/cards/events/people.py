"""Who comes, goes and is found, how they help each other, and remarks on their turns."""

from bot.cards.events.rolls import die_with_bonus, pass_mark
from bot.cards.events.wording import CONSEQUENCE, ON_A_CARD, Joint, Limits, Phrase, ShortPhrase
from bot.cards.phrases import place_name, write_dousing, write_sheet
from bot.cards.roll import write_roll
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire.model import events as ev

# The remarks that the GM may want to rule on, or that someone must act on.
_FOR_THE_TABLE = (
    "second_action",
    "out_of_reach",
    "long_move",
    "line_out_of_reach",
    "line_dry",
    "called_back",
)


class Joined(Phrase[ev.Joined]):
    def in_full(self, event: ev.Joined, say: Words, limits: Limits) -> str:
        sheet = write_sheet(event.sheet, say, limits.gear)
        return say(
            "joined-as-foe" if event.orders else "event.joined", at=place_name(event.at, say), sheet=sheet
        )

    def in_brief(self, event: ev.Joined, say: Words) -> str:
        return say("brief.joined")


class Revised(Phrase[ev.Revised]):
    def in_full(self, event: ev.Revised, say: Words, limits: Limits) -> str:
        if event.only_placed:
            return say("event.placed", at=place_name(event.at, say))
        sheet = write_sheet(event.sheet, say, limits.gear)
        return say("event.revised", at=place_name(event.at, say), sheet=sheet)

    def in_brief(self, event: ev.Revised, say: Words) -> str:
        return say("brief.placed" if event.only_placed else "brief.revised")


class Left(ShortPhrase[ev.Left]):
    def in_full(self, event: ev.Left, say: Words, limits: Limits) -> str:
        return say("event.left")


class Found(ShortPhrase[ev.Found]):
    def in_full(self, event: ev.Found, say: Words, limits: Limits) -> str:
        key = "event.found_by" if event.by else "event.found"
        return say(key, by=plain(event.by), at=place_name(event.character.at, say))


class Renamed(Phrase[ev.Renamed]):
    def in_full(self, event: ev.Renamed, say: Words, limits: Limits) -> str:
        return say("event.renamed_swapping" if event.swapped_id else "event.renamed", name=plain(event.to))

    def in_brief(self, event: ev.Renamed, say: Words) -> str:
        """Their old name, since the character's line begins with the new one."""
        return say("brief.renamed", name=plain(event.who))


class Helped(Phrase[ev.Helped]):
    def in_full(self, event: ev.Helped, say: Words, limits: Limits) -> str:
        return say("event.helped", whom=plain(event.whom), what=write_dousing(event.agent, event.count, say))

    def in_brief(self, event: ev.Helped, say: Words) -> str:
        return say("brief.helps", whom=plain(event.whom))

    def is_news(self, event: ev.Helped) -> bool:
        return True


class Roused(Phrase[ev.Roused]):
    def in_full(self, event: ev.Roused, say: Words, limits: Limits) -> str:
        return say("event.roused", whom=plain(event.whom))

    def in_brief(self, event: ev.Roused, say: Words) -> str:
        return say("brief.wakes", whom=plain(event.whom))

    def is_news(self, event: ev.Roused) -> bool:
        return True


class Searched(ShortPhrase[ev.Searched]):
    def in_full(self, event: ev.Searched, say: Words, limits: Limits) -> str:
        return say("event.searched", count=event.found)

    def is_news(self, event: ev.Searched) -> bool:
        return not event.found  # or else the finds tell of it


class Tended(Phrase[ev.Tended]):
    def in_full(self, event: ev.Tended, say: Words, limits: Limits) -> str:
        whom = plain(event.whom)
        if event.roll:
            return say("event.tended_healing", whom=whom, working=write_roll(event.roll, say, limits.dice))
        # A skill check knows no natural 1 or 20, so its total is always shown.
        roll = die_with_bonus(event.die or 0, event.bonus)
        return say(
            "event.tended",
            whom=whom,
            roll=roll,
            dc=str(say.system.first_aid_dc),
            mark=pass_mark(event.passed),
        )

    def in_brief(self, event: ev.Tended, say: Words) -> str:
        if event.roll:
            return say("brief.heals", whom=plain(event.whom))
        total = number((event.die or 0) + event.bonus)
        return say("brief.first_aid", whom=plain(event.whom), roll=total, mark=pass_mark(event.passed))

    def is_news(self, event: ev.Tended) -> bool:
        return True


class Drenched(ShortPhrase[ev.Drenched]):
    def in_full(self, event: ev.Drenched, say: Words, limits: Limits) -> str:
        key = "event.drenched_self" if event.whom_id == event.who_id else "event.drenched"
        return say(key, whom=plain(event.whom))

    def is_news(self, event: ev.Drenched) -> bool:
        return True


class Finished(Phrase[ev.Finished]):
    def in_full(self, event: ev.Finished, say: Words, limits: Limits) -> str:
        return say("event.finished")

    def in_brief(self, event: ev.Finished, say: Words) -> str:
        return ""  # the mark before their name says it


class Noted(Phrase[ev.Noted]):
    def in_full(self, event: ev.Noted, say: Words, limits: Limits) -> str:
        return say(f"remark.{event.remark}")

    def in_brief(self, event: ev.Noted, say: Words) -> str:
        return "" if event.remark == "stumbled" else self.in_full(event, say, ON_A_CARD)

    def joint(self, event: ev.Noted) -> Joint:
        return CONSEQUENCE

    def is_news(self, event: ev.Noted) -> bool:
        return event.remark in _FOR_THE_TABLE
