"""What is worked out about a fire without changing it: forecasts, recaps and exports."""

from collections.abc import Callable
from functools import partial

from bot.cards.recap import RecapPictures
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.services import Services
from bot.maps.plan import Plan
from bot.parsing.text import within
from bot.store.records import StoredFire
from bot.views import FireView, view_of
from bot.wording import Language
from bot.worker.jobs.forecasting import make_forecast
from bot.worker.jobs.recapping import History, draw_chart, draw_pictures, sum_up
from rules.fire.model.scene import Scene
from rules.fire.queries.forecast import Forecast
from rules.fire.queries.views import SeenSummary, Viewer
from rules.fire.rounds import MOST_ROUNDS
from rules.refusal import Refusal

_MOST_PARTS_FILMED = 80_000  # the film of a fuller scene would take the bot past 512 MB


async def foresee(services: Services, caller: Caller, access: FireAccess, rounds: int) -> Forecast:
    """Forecast so many rounds, for the GM alone."""
    access.require_gm()
    within(rounds, "rounds", 1, MOST_ROUNDS)
    if access.scene.state.out or not access.scene.state.lit:
        raise Refusal("nothing-burns")
    return await services.report(caller, make_forecast, access.scene, rounds, services.new_seed())


async def recap_viewer(services: Services, fire_id: int) -> Viewer:
    """Whose view a recap takes. It is public, whoever asks for it, so it shows secrets only after `/fire end`."""
    return "after_the_end" if await services.store.journal.has_ended(fire_id) else "players"


async def recap_job(
    services: Services, fire: StoredFire, viewer: Viewer, language: Language, most_bytes: int
) -> Callable[[], RecapPictures]:
    """Load all that is needed for a fire's film and chart, and give the job that draws them, for the worker."""
    store = services.store
    steps = await store.journal.steps_of(fire.id)
    if _parts_of(fire.scene) > _MOST_PARTS_FILMED:
        return partial(draw_chart, steps, fire.scene.state.characters, language)
    history = History(
        opening=await store.fires.opening(fire),
        steps=steps,
        earlier_buildings=await store.fires.earlier_buildings(fire),
        end=fire.scene,
    )
    return partial(draw_pictures, history, viewer, fire.art, language, most_bytes)


def _parts_of(scene: Scene) -> int:
    """Count a scene's squares, barriers and objects."""
    objects = sum(map(len, scene.state.objects.values()))
    return len(scene.building.tiles) + len(scene.building.barriers) + objects


async def missed_by(services: Services, caller: Caller, access: FireAccess) -> SeenSummary | None:
    """What has happened in plain sight since the caller last acted. None if they have no character, or nothing has."""
    if not access.own_characters:
        return None
    steps = await services.store.journal.steps_missed(access.fire.id, access.user_id)
    if not steps:
        return None
    return await services.work_out(caller, sum_up, steps, access.stored.scene.state.characters)


async def round_before(services: Services, access: FireAccess) -> FireView:
    """The fire as it stood before its latest tick, as the user may see it. Refuses if that is no longer kept."""
    earlier = await services.store.fires.before_last_tick(access.stored)
    if earlier is None:
        raise Refusal("round-not-kept")
    return view_of(earlier, "gm" if access.knows_secrets else "players")


def plan_to_export(access: FireAccess) -> Plan:
    """The whole fire as a plan to be written to a file, for the GM alone."""
    access.require_gm()
    fire = access.stored
    users = {character.id: fire.players.get(character.id) for character in fire.scene.state.characters}
    players = {who: user_id for who, user_id in users.items() if user_id}
    return Plan(fire.scene, art=fire.art, name=fire.name, summary=fire.summary, players=players)
