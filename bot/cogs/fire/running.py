"""What the GM does with a running fire, by command or by button."""

from msgspec.structs import replace

from bot.cards.card import Card, File
from bot.cards.events import in_order
from bot.cards.fire import News
from bot.cards.forecast import forecast_card
from bot.cards.recap import recap_card
from bot.cogs.fire.seat import Pressed, Seat, Stale, seat_at, seat_of
from bot.cogs.fire.steps import at_the_fire, change, publish, recap_of
from bot.maps.export import write_export
from bot.maps.plan import Plan
from bot.parsing.targets import read_targets
from bot.store.records import Fire, Step, unpack_events
from bot.talk.call import Call
from bot.talk.routes import Routes
from bot.wording.text import plain
from bot.work import jobs
from rules.fire.blaze import ROUNDS_PER_MINUTE
from rules.refusal import Refusal

routes = Routes()

# About a hundredth of a second, counting a round of one burning square as 1.
_WORK_DONE_ON_THE_SPOT = 1000


async def tick(
    call: Call,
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
            ticked = await call.patiently(call.house.worker.run(jobs.tick, *job))
        step = Step("tick", replace(fire.scene, state=ticked.state), ticked.story, ticked.events)
        fire, played = await call.store.fires.commit(fire, step, call.stamp), ticked.state.round - state.round
        opening = [seat.say("ticked-by", who=plain(call.user_name), count=played)]
        if ticked.halt:
            opening.append(seat.say(f"halt.{ticked.halt}", played=str(played), asked=str(rounds)))
        return fire, News(opening, ticked.last_round, ticked.summary if played > 1 else None, played)

    await change(call, work, channel_id=channel_id, pressed=pressed)


async def undo(call: Call, *, channel_id: int | None = None, pressed: Pressed | None = None) -> None:
    async def work(seat: Seat) -> tuple[Fire, News]:
        seat.require_gm()
        if pressed and pressed.version != seat.fire.version:
            raise Stale("old-undo", seat.fire)
        fire, kind, events = await call.store.fires.undo(seat.fire, call.stamp)
        rounds = seat.scene.state.round - fire.scene.state.round
        what = in_order(unpack_events(events), seat.say, brief=True)[:1] if kind == "action" else []
        opening = seat.say(f"undone-by.{kind}", who=plain(call.user_name), count=rounds)
        return fire, News([opening, *(f"~~{line}~~" for line in what)])

    await change(call, work, channel_id=channel_id, pressed=pressed)


async def hand_over(call: Call, user_id: int, name: str) -> None:
    async def work(seat: Seat) -> None:
        seat.require_gm()
        await call.store.fires.hand_over(seat.fire, user_id, call.stamp)

    seat, _ = await at_the_fire(call, work)
    await call.send(
        Card(seat.say("handed-over", who=plain(call.user_name), gm=plain(name), fire=plain(seat.fire.name)))
    )


async def end(call: Call, channel_id: int) -> None:
    async def work(seat: Seat) -> None:
        seat.require_gm()
        await call.store.fires.end(seat.fire, call.stamp)

    seat, _ = await at_the_fire(call, work, channel_id)
    fire = seat.fire
    # A fire that went out by itself has had its pictures.
    over = fire.scene.state.over
    await publish(
        call, fire, recap_card(fire, None, seat.say) if over else await recap_of(call, fire, seat.say)
    )


async def forecast(call: Call, rounds: int, channel_id: int) -> None:
    seat = await seat_at(call, channel_id)
    seat.require_gm()
    if seat.scene.state.out or not seat.scene.state.lit:
        raise Refusal("nothing-burns")
    runs = call.house.worker.run_when_free(
        call.user_id, jobs.foresee, seat.scene, rounds, call.house.new_seed()
    )
    await call.send(forecast_card(seat.fire, await call.patiently(runs), call.reader))


async def export(call: Call, channel_id: int) -> None:
    seat = await seat_at(call, channel_id)
    seat.require_gm()
    fire, present = seat.fire, {character.id for character in seat.scene.state.characters}
    players = {
        who: user for who, user in (await call.store.fires.players(fire)).items() if user and who in present
    }
    plan = Plan(fire.scene, art=fire.art, name=fire.name, story=fire.story, players=players)
    file = File(f"fire-round-{fire.scene.state.round}.json", lambda: write_export(plan))
    await call.send(
        Card(call.reader("exported", name=plain(fire.name), round=str(fire.scene.state.round)), files=[file])
    )


@routes.on("next")
async def next_round(call: Call, fire_id: str, version: str) -> None:
    await tick(call, 1, pressed=Pressed(int(fire_id), int(version)))


@routes.on("minute")
async def next_minute(call: Call, fire_id: str, version: str) -> None:
    await tick(call, ROUNDS_PER_MINUTE, pressed=Pressed(int(fire_id), int(version)))


@routes.on("undo")
async def undo_button(call: Call, fire_id: str, version: str) -> None:
    await undo(call, pressed=Pressed(int(fire_id), int(version)))


@routes.on("recap")
async def recap_button(call: Call, fire_id: str) -> None:
    fire = await call.store.fires.by_id(int(fire_id), call.channel_id)
    if fire is None:
        raise Refusal("fire-ended")
    await call.send(await recap_of(call, fire, (await seat_of(call, fire)).say, or_refuse=True))
