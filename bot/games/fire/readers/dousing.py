"""`/fire douse` and `/character extinguish`."""

from msgspec.structs import replace

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.readers.common import character_among, storey_stood_on
from bot.games.fire.requests import Order
from bot.parsing.dice import read_dice
from bot.parsing.measures import MOST_GALLONS, read_gallons
from bot.parsing.names import entries_of
from bot.parsing.places import read_aim
from bot.parsing.text import read_d20, read_whole
from rules.fire.actions.cooling import CoolMetal
from rules.fire.actions.dousing import Douse, StopBucketLine, has_bucket_line
from rules.fire.actions.extinguishing import GetIntoWater, PutOutFriend, RollOnTheGround
from rules.fire.model.scene import GALLONS_PER_BUCKET, Agent
from rules.refusal import Refusal


def read_douse(
    access: FireAccess, *, by: Who, agent: Agent, amount: str | None, at: str | None, repeat: bool | None
) -> Order:
    """Read a throw at the flames, or at someone alight or in hot metal.

    `repeat` false, as against not given, stops a bucket line.
    """
    scene = access.scene
    thrower = access.character_or_gm(by)
    if repeat is False and has_bucket_line(scene, thrower):
        return Order(StopBucketLine(), thrower)
    throw = _read_amount(agent, amount)

    # A name means the person, and never the square that they are in.
    entries = entries_of(at, scene) if at else []
    if friend := character_among(entries, scene):
        if repeat or len(entries) > 1:
            raise Refusal("not-on-people", name=friend.name)
        can_be_put_out = friend.alight and friend.id != thrower
        if agent == "water" and friend.has_hot_metal and not can_be_put_out:
            return Order(CoolMetal(friend.id, throw.count), thrower)
        return Order(PutOutFriend(friend.id, agent, throw.count), thrower)
    aim = read_aim(at, scene, storey_stood_on(access, thrower)) if at else None
    return Order(replace(throw, at=aim, repeat=bool(repeat)), thrower)


def read_extinguish(access: FireAccess, *, who: Who, how: str, roll: int | None) -> Order:
    """Read how a character puts themself out: by water, or on the ground, perhaps with a d20 from the table."""
    character = access.character(who)
    die = read_d20(roll, "roll")
    if how == "roll":
        return Order(RollOnTheGround(die), character.id)
    if die:
        raise Refusal("water-needs-no-roll")
    return Order(GetIntoWater(), character.id)


def _read_amount(agent: Agent, amount: str | None) -> Douse:
    """Read how much is thrown: gallons of water, a count of blankets, dice of cold, and for quench nothing."""
    match agent:
        case "water":
            return Douse(agent, count=read_gallons(amount) if amount else GALLONS_PER_BUCKET)
        case "blanket":
            return Douse(agent, count=read_whole(amount or "1", "amount", 1, MOST_GALLONS))
        case "cold":
            if not amount:
                raise Refusal("cold-needs-amount")
            return Douse(agent, cold=read_dice(amount))
        case "quench":
            if amount:
                raise Refusal("quench-needs-none")
            return Douse(agent)
