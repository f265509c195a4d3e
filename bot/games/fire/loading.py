"""Finding the fire that a command or a button is about."""

from bot.custom_ids import Moment
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess, access_of
from bot.games.services import Services
from bot.store.records import StoredFire
from rules.fire.actions.actor import Archery
from rules.refusal import Refusal

# Another channel's fire, the one that a button was posted for, or else the fire of the caller's channel.
Where = int | Moment | None


def channel_of(caller: Caller, where: Where) -> int:
    """The channel in which to look."""
    return where if isinstance(where, int) else caller.origin.channel_id


async def open_fire(services: Services, caller: Caller, where: Where = None) -> FireAccess:
    """The fire that is being played there. A vast one waits for its turn."""
    await services.make_room_for_fire(caller, channel_of(caller, where))
    return await load_fire(services, caller, where)


async def load_fire(services: Services, caller: Caller, where: Where) -> FireAccess:
    """The same as `open_fire`, for a caller who has made room for it already."""
    fire = await services.store.fires.live_in(channel_of(caller, where))
    if isinstance(where, Moment) and (fire is None or fire.id != where.fire_id):
        raise Refusal("fire-ended")
    if fire is None:
        last = await services.store.fires.latest_in(channel_of(caller, where))
        if last is None:
            raise Refusal("no-fire")
        _, name = last
        raise Refusal("no-fire-now", name=name)
    return await access_to(services, caller, fire)


async def open_latest_fire(services: Services, caller: Caller, channel_id: int) -> FireAccess:
    """The fire that is being played in a channel, or else the last that was."""
    latest = await services.store.fires.latest_in(channel_id)
    if latest is None:
        raise Refusal("no-fire")
    fire_id, _ = latest
    return await open_any_fire(services, caller, fire_id, channel_id)


async def open_any_fire(services: Services, caller: Caller, fire_id: int, where: Where = None) -> FireAccess:
    """A fire of that channel, ended or not."""
    await services.make_room_for_fire(caller, channel_of(caller, where), fire_id)
    fire = await services.store.fires.by_id(fire_id, channel_of(caller, where))
    if fire is None:
        raise Refusal("fire-ended")
    return await access_to(services, caller, fire)


async def access_to(services: Services, caller: Caller, fire: StoredFire) -> FireAccess:
    """What the caller may see and do at that fire. Its GM's rights go also to managers, and to the GM role."""
    settings = await services.settings_for(caller)
    user_id = caller.origin.user_id
    is_gm = fire.gm_id == user_id or caller.is_a_gm(settings)
    archery = Archery(settings.shortcut, settings.fumbles, settings.round_groups)
    return access_of(fire, user_id, is_gm=is_gm, language=settings.language or fire.language, archery=archery)
