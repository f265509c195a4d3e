"""Fighting the fire, and putting out someone who is alight."""

from msgspec.structs import replace

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.action import Action
from bot.games.fire.characters import CharacterAction
from bot.parsing.dice import read_dice
from bot.parsing.measures import MOST_GALLONS, Metric, litres_in, read_gallons
from bot.parsing.names import character_called, entries_of
from bot.parsing.places import read_aim
from bot.parsing.text import read_d20, read_whole
from rules.dice import Dice, highest_total
from rules.fire import (
    GALLONS_PER_BUCKET,
    Agent,
    Character,
    Dousing,
    Outcome,
    beat_out,
    douse,
    jump_into_water,
    roll_on_the_ground,
    stop_bucket_line,
    storey_of,
    walk_and_douse,
    walk_and_help,
)
from rules.refusal import Refusal

MOST_A_PLAYER_THROWS = 10
_MOST_A_PLAYER_CHILLS = 60  # the best that those ten gallons can roll


class Douse(Action, frozen=True):
    """`at` is a place as typed, or someone's id. `repeat` false, as against not given, stops a bucket line.

    With `walk`, a character first goes into reach of the nearest flames, or of whoever is named.
    """

    who: Who
    agent: Agent
    amount: str | None = None
    at: str | int | None = None
    repeat: bool | None = None
    walk: bool = False

    def actor(self, access: FireAccess) -> Character | None:
        return access.character_or_gm(self.who)

    def metric(self) -> Metric | None:
        return litres_in(self.amount)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, actor = access.scene, self.actor(access)
        by = actor.id if actor else None
        if self.repeat is False and any(line.by == by for line in scene.state.bucket_lines):
            return stop_bucket_line(scene, by, dice)
        order, by_gm, repeat = replace(self._dousing(), by=by), access.is_gm, bool(self.repeat)
        if not by_gm and (self.agent == "quench" or order.count > MOST_A_PLAYER_THROWS):
            raise Refusal("gm-douses", limit=MOST_A_PLAYER_THROWS)
        if not by_gm and order.cold and highest_total(order.cold) > _MOST_A_PLAYER_CHILLS:
            raise Refusal("gm-chills", limit=_MOST_A_PLAYER_CHILLS)
        if friend := self._friend(access):
            agent, count = order.agent, order.count
            if self.walk and by is not None:
                return walk_and_help(scene, friend.id, dice, helper=by, agent=agent, count=count, by_gm=by_gm)
            return beat_out(scene, friend.id, dice, helper=by, agent=agent, count=count, by_gm=by_gm)
        if self.walk and by is not None:
            return walk_and_douse(scene, order, dice, repeat=repeat, by_gm=by_gm)
        aim = read_aim(str(self.at), scene, storey_of(actor.at) if actor else 0) if self.at else None
        return douse(scene, replace(order, at=aim), dice, repeat=repeat, by_gm=by_gm)

    def _friend(self, access: FireAccess) -> Character | None:
        """Whoever `at` names. A name never stands for the square that they are in."""
        if isinstance(self.at, int):
            return access.anyone(self.at)
        entries = entries_of(self.at, access.scene) if self.at else []
        friend = next((it for entry in entries if (it := character_called(entry, access.scene))), None)
        if friend and (self.repeat or len(entries) > 1):
            raise Refusal("not-on-people", name=friend.name)
        return friend

    def _dousing(self) -> Dousing:
        agent, amount = self.agent, self.amount
        if agent == "water":
            return Dousing(agent, read_gallons(amount) if amount else GALLONS_PER_BUCKET)
        if agent == "blanket":
            return Dousing(agent, read_whole(amount or "1", "amount", 1, MOST_GALLONS))
        if (agent == "cold") != bool(amount):
            raise Refusal("cold-needs-amount" if agent == "cold" else "quench-needs-none")
        return Dousing(agent, cold=read_dice(amount) if amount else None)


class StopBucketLine(Action, frozen=True):
    who: Who

    def actor(self, access: FireAccess) -> Character | None:
        return access.character_or_gm(self.who)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        actor = self.actor(access)
        return stop_bucket_line(access.scene, actor.id if actor else None, dice)


class Extinguish(CharacterAction, frozen=True):
    """`how` is `roll` or `water`, and `roll` a d20 from the table."""

    how: str
    roll: int | None = None

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        who, roll = self.actor(access).id, read_d20(self.roll, "roll")
        if self.how == "roll":
            return roll_on_the_ground(access.scene, who, dice, roll=roll, by_gm=access.is_gm)
        if roll:
            raise Refusal("water-needs-no-roll")
        return jump_into_water(access.scene, who, dice, by_gm=access.is_gm)
