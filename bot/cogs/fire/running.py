"""What the GM does with a running fire, by command or by button."""

from msgspec.structs import replace

from bot.cards.card import Card, File
from bot.cards.events import in_order
from bot.cards.fire import News
from bot.cards.forecast import forecast_card
from bot.cards.recap import recap_card
from bot.cogs.fire.seat import Pressed, Seat, Stale, seat_at, seat_of
from bot.cogs.fire.steps import at_the_fire, change, publish, recap_of
from bot.interactions.context import Context
from bot.interactions.routes import Routes
from bot.maps.export import write_export
from bot.maps.plan import Plan
from bot.parsing.targets import read_targets
from bot.store.records import Fire, Step, unpack_events
from bot.wording.text import plain
from bot.worker import jobs
from rules.fire import ROUNDS_PER_MINUTE
from rules.refusal import Refusal

routes = Routes()

# About a hundredth of a second, counting a round of one burning square as 1.
_WORK_DONE_ON_THE_SPOT = 1000


async def tick(
    context: Context,
    rounds: int,
    targets: str | None = None,
    *,
    nonstop: bool = False,
    channel_id: int | None = None,
    pressed: Pressed | None = None,
) -> None:
    async def work(seat: Seat) -> tuple[Fire, News]:
        seat.require_gm()
        seat.require_this_round(pressed)
        fire, state = seat.fire, seat.scene.state
        aimed = read_targets(targets, seat.scene) if targets else []
        job = fire.scene, fire.story, fire.seed, rounds, aimed, nonstop
        if rounds * (30 + len(state.burning) + 15 * len(state.characters)) <= _WORK_DONE_ON_THE_SPOT:
            ticked = jobs.tick(*job)
        else:
            ticked = await context.patiently(context.services.worker.run(jobs.tick, *job))
        step = Step("tick", replace(fire.scene, state=ticked.state), ticked.story, ticked.events)
        fire, played = (
            await context.store.fires.commit(fire, step, context.origin),
            ticked.state.round - state.round,
        )
        opening = [seat.say("ticked-by", who=plain(context.user_name), count=played)]
        if ticked.halt:
            opening.append(seat.say(f"halt.{ticked.halt}", played=str(played), asked=str(rounds)))
        return fire, News(opening, ticked.last_round, ticked.summary if played > 1 else None, played)

    await change(context, work, channel_id=channel_id, pressed=pressed)


async def undo(context: Context, *, channel_id: int | None = None, pressed: Pressed | None = None) -> None:
    async def work(seat: Seat) -> tuple[Fire, News]:
        seat.require_gm()
        if pressed and pressed.version != seat.fire.version:
            raise Stale("old-undo", seat.fire)
        fire, kind, events = await context.store.fires.undo(seat.fire, context.origin)
        rounds = seat.scene.state.round - fire.scene.state.round
        what = in_order(unpack_events(events), seat.say, brief=True)[:1] if kind == "action" else []
        opening = seat.say(f"undone-by.{kind}", who=plain(context.user_name), count=rounds)
        return fire, News([opening, *(f"~~{line}~~" for line in what)])

    await change(context, work, channel_id=channel_id, pressed=pressed)


async def hand_over(context: Context, user_id: int, name: str) -> None:
    async def work(seat: Seat) -> None:
        seat.require_gm()
        await context.store.fires.hand_over(seat.fire, user_id, context.origin)

    seat, _ = await at_the_fire(context, work)
    await context.send(
        Card(
            seat.say("handed-over", who=plain(context.user_name), gm=plain(name), fire=plain(seat.fire.name))
        )
    )


async def end(context: Context, channel_id: int) -> None:
    async def work(seat: Seat) -> None:
        seat.require_gm()
        await context.store.fires.end(seat.fire, context.origin)

    seat, _ = await at_the_fire(context, work, channel_id)
    fire = seat.fire
    # A fire that went out by itself has had its pictures.
    over = fire.scene.state.over
    await publish(
        context, fire, recap_card(fire, None, seat.say) if over else await recap_of(context, fire, seat.say)
    )


async def forecast(context: Context, rounds: int, channel_id: int) -> None:
    seat = await seat_at(context, channel_id)
    seat.require_gm()
    if seat.scene.state.out or not seat.scene.state.lit:
        raise Refusal("nothing-burns")
    runs = context.services.worker.run_when_free(
        context.user_id, jobs.foresee, seat.scene, rounds, context.services.new_seed()
    )
    await context.send(forecast_card(seat.fire, await context.patiently(runs), context.user_words))


async def export(context: Context, channel_id: int) -> None:
    seat = await seat_at(context, channel_id)
    seat.require_gm()
    fire, present = seat.fire, {character.id for character in seat.scene.state.characters}
    players = {
        who: user
        for who, user in (await context.store.fires.players(fire)).items()
        if user and who in present
    }
    plan = Plan(fire.scene, art=fire.art, name=fire.name, story=fire.story, players=players)
    file = File(f"fire-round-{fire.scene.state.round}.json", lambda: write_export(plan))
    await context.send(
        Card(
            context.user_words("exported", name=plain(fire.name), round=str(fire.scene.state.round)),
            files=[file],
        )
    )


@routes.on("next")
async def next_round(context: Context, fire_id: str, version: str) -> None:
    await tick(context, 1, pressed=Pressed(int(fire_id), int(version)))


@routes.on("minute")
async def next_minute(context: Context, fire_id: str, version: str) -> None:
    await tick(context, ROUNDS_PER_MINUTE, pressed=Pressed(int(fire_id), int(version)))


@routes.on("undo")
async def undo_button(context: Context, fire_id: str, version: str) -> None:
    await undo(context, pressed=Pressed(int(fire_id), int(version)))


@routes.on("recap")
async def recap_button(context: Context, fire_id: str) -> None:
    fire = await context.store.fires.by_id(int(fire_id), context.channel_id)
    if fire is None:
        raise Refusal("fire-ended")
    await context.send(await recap_of(context, fire, (await seat_of(context, fire)).say, or_refuse=True))
