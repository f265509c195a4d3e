"""Who may see a logged shot or roll, and making a secret one public."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.games.caller import Caller
from bot.games.services import Services
from bot.store.formats import record_format
from bot.store.records import Entry, Rolled, Shots
from rules.refusal import Refusal


async def visible_entry(services: Services, caller: Caller, entry_id: int) -> Entry:
    """An entry of this channel's log. Another user's secret is refused just as a missing entry is."""
    entry = await services.store.journal.entry(entry_id, caller.origin.channel_id)
    if entry is None or (entry.secret and entry.user_id != caller.origin.user_id):
        raise Refusal("roll-forgotten")
    return entry


@asynccontextmanager
async def revealing(
    services: Services, caller: Caller, entry_id: int
) -> AsyncIterator[tuple[str, Shots | Rolled]]:
    """Make the caller's secret roll public, unless the block fails. Gives the roller's name, and the roll."""
    entry = await visible_entry(services, caller, entry_id)
    if not await services.store.journal.reveal(entry_id):
        raise Refusal("already-revealed")
    try:
        yield entry.user_name, record_format(entry.kind).unpack(entry.record)
    except Exception:
        await services.store.journal.conceal(entry_id)
        raise
