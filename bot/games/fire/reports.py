"""What is worked out about a fire without changing it: forecasts, recaps and exports."""

from bot.cards.recap import RecapPictures
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.services import Services
from bot.maps.plan import Plan
from bot.parsing.text import within
from bot.store.records import Fire
from bot.wording import Language
from bot.worker import jobs
from rules.fire import MOST_ROUNDS, Forecast, Summary
from rules.refusal import Refusal

_BYTES_READ_ON_THE_SPOT = 20_000


async def foresee(services: Services, caller: Caller, access: FireAccess, rounds: int) -> Forecast:
    """For the GM alone."""
    access.require_gm()
    within(rounds, "rounds", 1, MOST_ROUNDS)
    if access.scene.state.out or not access.scene.state.lit:
        raise Refusal("nothing-burns")
    caller.waiting.set()
    return await services.worker.run_when_free(
        access.user_id, jobs.foresee, access.scene, rounds, services.new_seed()
    )


async def draw_recap(
    services: Services, caller: Caller, fire: Fire, language: Language
) -> RecapPictures | None:
    """None for a fire of no rounds. It is refused while the worker's queue is full."""
    if not fire.scene.state.round:
        return None
    opening, steps = await services.store.fires.opening(fire), await services.store.journal.steps_of(fire.id)
    caller.waiting.set()
    return await services.worker.run_when_free(
        caller.origin.user_id, jobs.recap, fire.scene, opening, steps, fire.art, language, caller.upload_limit
    )


async def missed_by(services: Services, caller: Caller, access: FireAccess) -> Summary | None:
    """What has happened since the caller last acted. None if they have no character, or nothing has."""
    steps = (
        await services.store.journal.steps_missed(access.fire.id, access.user_id)
        if access.own_characters
        else None
    )
    if not steps:
        return None
    if sum(map(len, steps)) <= _BYTES_READ_ON_THE_SPOT:
        return jobs.summed_up(steps)
    caller.waiting.set()
    return await services.worker.run(jobs.summed_up, steps)


def plan_to_export(access: FireAccess) -> Plan:
    """For the GM alone."""
    access.require_gm()
    fire = access.fire
    players = {it.id: user for it in fire.scene.state.characters if (user := fire.players.get(it.id))}
    return Plan(fire.scene, art=fire.art, name=fire.name, summary=fire.summary, players=players)
