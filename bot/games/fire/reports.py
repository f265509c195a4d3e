"""What is worked out about a fire without changing it: forecasts, recaps and exports."""

from bot.cards.recap import RecapPictures
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.fire.views import as_ended, as_players_see
from bot.games.services import Services
from bot.maps.plan import Plan
from bot.parsing.text import within
from bot.store.records import Fire
from bot.wording import Language
from bot.worker import jobs
from rules.fire import MOST_ROUNDS, Forecast, Summary
from rules.refusal import Refusal


async def foresee(services: Services, caller: Caller, access: FireAccess, rounds: int) -> Forecast:
    """For the GM alone."""
    access.require_gm()
    within(rounds, "rounds", 1, MOST_ROUNDS)
    if access.scene.state.out or not access.scene.state.lit:
        raise Refusal("nothing-burns")
    return await services.report(caller, jobs.foresee, access.scene, rounds, services.new_seed())


async def draw_recap(
    services: Services, caller: Caller, fire: Fire, language: Language
) -> RecapPictures | None:
    """None for a fire of no rounds. It is refused while the worker's queue is full."""
    if not fire.scene.state.round:
        return None
    opening, steps = await services.store.fires.opening(fire), await services.store.journal.steps_of(fire.id)
    ended = await services.store.journal.has_ended(fire.id)
    earlier = await services.store.fires.earlier_buildings(fire)
    return await services.report(
        caller,
        jobs.recap,
        fire.scene,
        opening,
        steps,
        fire.art,
        language,
        caller.upload_limit,
        ended,
        earlier,
    )


async def fire_to_recap(services: Services, access: FireAccess) -> Fire:
    """A recap is public, whoever asks for it."""
    ended = await services.store.journal.has_ended(access.fire.id)
    return as_ended(access.whole) if ended else as_players_see(access.whole)


async def missed_by(services: Services, caller: Caller, access: FireAccess) -> Summary | None:
    """What has happened since the caller last acted. None if they have no character, or nothing has."""
    steps = (
        await services.store.journal.steps_missed(access.fire.id, access.user_id)
        if access.own_characters
        else None
    )
    return await services.work_out(caller, jobs.summed_up, steps) if steps else None


def plan_to_export(access: FireAccess) -> Plan:
    """For the GM alone."""
    access.require_gm()
    fire = access.whole
    players = {it.id: user for it in fire.scene.state.characters if (user := fire.players.get(it.id))}
    return Plan(fire.scene, art=fire.art, name=fire.name, summary=fire.summary, players=players)
