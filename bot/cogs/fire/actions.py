"""What characters do, whether typed or picked from a menu: who may, and then the rule."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

import rules.fire
from bot.cards.fire import News
from bot.cogs.fire.seat import Pressed, Seat
from bot.cogs.fire.steps import change, commit_action
from bot.interactions.context import Context
from bot.parsing.dice import read_dice
from bot.parsing.measures import MOST_GALLONS, read_gallons
from bot.parsing.names import character_called, word_called
from bot.parsing.places import read_aim, read_place
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import read_name, read_whole
from bot.store.records import Fire
from rules.fire import (
    GALLONS_PER_BUCKET,
    Agent,
    Character,
    Choices,
    Dousing,
    Outcome,
    Sheet,
    spot_in,
    squares_called,
)
from rules.refusal import Refusal

MOST_A_PLAYER_THROWS = 10
_SQUARES_SEARCHED_ON_THE_SPOT = 2500


async def join(
    context: Context, typed_name: str, at: str | None, figures: SheetOptions, pressed: Pressed | None = None
) -> None:
    name = read_name(typed_name)
    if word_called(name):
        raise Refusal("name-is-place", name=name)
    _, remembered = (await context.store.keeping.sheets(context.origin)).get(
        rules.fire.name_key(name), (name, Sheet())
    )
    sheet = figures.over(remembered)

    async def work(seat: Seat) -> tuple[Fire, News]:
        scene = seat.scene
        place = (
            read_place(at, scene)
            if at
            else squares_called(scene, "inside") or squares_called(scene, "outside")
        )
        who = max(await context.store.fires.players(seat.fire), default=0) + 1
        outcome = rules.fire.join(scene, who, name, sheet, spot_in(scene, place), seat.dice)
        return await commit_action(seat, outcome, sheet_of=who, opening=[seat.say("hint.joined")])

    await change(context, work, pressed=pressed)


async def move(
    seat: Seat, mover: Character, way: Sequence[Choices], carried: Character | None, *, open_doors: bool
) -> Outcome:
    if carried and carried.can_act and not seat.is_gm:
        # A bystander can be dragged out by anyone; another player's character walks by their own will.
        player = (await seat.context.store.fires.players(seat.fire)).get(carried.id)
        if player not in (None, seat.context.user_id, seat.fire.gm_id):
            raise Refusal("can-walk", name=carried.name)
    carry = carried.id if carried else None
    moving = partial(
        rules.fire.move,
        seat.scene,
        mover.id,
        way,
        seat.dice,
        carry=carry,
        open_doors=open_doors,
        by_gm=seat.is_gm,
    )
    if len(seat.scene.building.tiles) * len(way) <= _SQUARES_SEARCHED_ON_THE_SPOT:
        return moving()
    scene, events = await seat.context.patiently(seat.context.services.worker.run(moving))
    return replace(seat.scene, state=scene.state), events


def extinguish(seat: Seat, character: Character, how: str, roll: int | None = None) -> Outcome:
    if how == "roll":
        return rules.fire.roll_on_the_ground(seat.scene, character.id, seat.dice, roll=roll, by_gm=seat.is_gm)
    if roll:
        raise Refusal("water-needs-no-roll")
    return rules.fire.jump_into_water(seat.scene, character.id, seat.dice, by_gm=seat.is_gm)


def douse(
    seat: Seat,
    by: Character | None,
    agent: Agent,
    amount: str | None = None,
    at: str | None = None,
    repeat: bool | None = None,
) -> Outcome:
    """`repeat` false, as against not given, stops a bucket line that is running."""
    who = by.id if by else None
    if repeat is False and any(line.by == who for line in seat.scene.state.bucket_lines):
        return rules.fire.stop_bucket_line(seat.scene, who, seat.dice)
    friend = character_called(at, seat.scene) if at and agent in ("water", "blanket") and not repeat else None
    if friend and friend.alight:
        return rules.fire.beat_out(seat.scene, friend.id, seat.dice, helper=who, by_gm=seat.is_gm)
    order = replace(_dousing(agent, amount), by=who, at=read_aim(at, seat.scene) if at else None)
    if not seat.is_gm and (agent == "quench" or order.count > MOST_A_PLAYER_THROWS):
        raise Refusal("gm-douses", limit=MOST_A_PLAYER_THROWS)
    return rules.fire.douse(seat.scene, order, seat.dice, repeat=bool(repeat), by_gm=seat.is_gm)


def _dousing(agent: Agent, amount: str | None) -> Dousing:
    if agent == "water":
        return Dousing(agent, read_gallons(amount) if amount else GALLONS_PER_BUCKET)
    if agent == "blanket":
        return Dousing(agent, read_whole(amount or "1", "amount", 1, MOST_GALLONS))
    if (agent == "cold") != bool(amount):
        raise Refusal("cold-needs-amount" if agent == "cold" else "quench-needs-none")
    return Dousing(agent, cold=read_dice(amount) if amount else None)
