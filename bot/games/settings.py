"""Changing a server's settings."""

from collections.abc import Mapping

from bot.games.caller import Caller
from bot.games.services import Services
from bot.store.settings import Settings
from rules.refusal import Refusal
from rules.systems import SystemName


async def set_system_here(services: Services, caller: Caller, system: SystemName | None) -> Settings:
    """Give the caller's channel and its threads a system of their own, or none. Returns all the settings."""
    if caller.in_server and not caller.is_a_gm(await services.settings_for(caller)):
        raise Refusal("not-a-servers-gm")
    await services.store.settings.set_channel_system(caller.origin.home_id, caller.origin.channel_id, system)
    return await services.store.settings.of(caller.origin.home_id)


async def change_settings(services: Services, caller: Caller, changes: Mapping[str, object]) -> Settings:
    """Change the server's settings, and return them all. With no `changes`, anyone may ask."""
    if changes:
        if caller.in_server and not caller.manages_server:
            raise Refusal("not-manager")
        await services.store.settings.change(caller.origin.home_id, changes)
    return await services.store.settings.of(caller.origin.home_id)
