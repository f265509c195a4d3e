"""Changing a server's settings."""

from collections.abc import Mapping

from bot.games.caller import Caller
from bot.games.services import Services
from bot.store.settings import Settings
from rules.refusal import Refusal


async def change_settings(services: Services, caller: Caller, changes: Mapping[str, object]) -> Settings:
    """Change the server's settings, and return them all. With no `changes`, anyone may ask."""
    if changes:
        if caller.in_server and not caller.manages_server:
            raise Refusal("not-manager")
        await services.store.settings.change(caller.origin.home_id, changes)
    return await services.store.settings.of(caller.origin.home_id)
