"""A channel's log, as files."""

from msgspec import Struct
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.fire.loading import access_to
from bot.games.services import Services
from bot.parsing.text import within
from bot.store.records import Entry
from bot.store.retention import DAY
from bot.worker.jobs import log_for_reader
from rules.fire import roof_of
from rules.refusal import Refusal

SPANS = ("fire", "day", "week", "all")
_MOST_ROOFS = 5


class LogPage(Struct, frozen=True):
    """`files` are each an ending and its content."""

    entries: int
    pages: int
    files: list[tuple[str, bytes]]


async def write_log(
    services: Services, caller: Caller, channel_id: int, span: str | None, page: int, *, as_data: bool
) -> LogPage:
    """Page 1 is the newest."""
    known = await _fires_known(services, caller, channel_id)
    entries, pages = await _page(services, caller, channel_id, known, span, within(page, "page", 1, 9999))
    if not entries:
        raise Refusal("log-page", page=page, pages=pages) if pages else Refusal("log-empty")
    entries = entries if as_data else await _with_roofs(services, channel_id, entries)
    files = await services.report(
        caller, log_for_reader, entries, known, as_data, caller.language, caller.upload_limit
    )
    return LogPage(len(entries), pages, files)


async def _with_roofs(services: Services, channel_id: int, entries: list[Entry]) -> list[Entry]:
    """Each fire must be loaded for it, so only the latest few have their roof named; the rest, its floor."""
    roofs: dict[int | None, int | None] = {}
    for fire_id in list(dict.fromkeys(it.fire_id for it in reversed(entries) if it.fire_id))[:_MOST_ROOFS]:
        if fire := await services.store.fires.by_id(fire_id, channel_id):
            roofs[fire_id] = roof_of(fire.scene.building)
    return [replace(it, roof=roofs.get(it.fire_id)) for it in entries]


async def _fires_known(services: Services, caller: Caller, channel_id: int) -> set[int]:
    """Those whose secrets the caller may read."""
    known = await services.store.journal.fires_open_to(channel_id, caller.origin.user_id)
    fire = await services.store.fires.live_in(channel_id)
    return known | {fire.id} if fire and (await access_to(services, caller, fire)).knows_secrets else known


async def _page(
    services: Services, caller: Caller, channel_id: int, known: set[int], span: str | None, page: int
) -> tuple[list[Entry], int]:
    """With no span: from the start of the latest fire, or the last day if that goes further back."""
    journal, user_id = services.store.journal, caller.origin.user_id
    if span == "all":
        return await journal.page(channel_id, user_id, page, known=known)
    since = caller.origin.made_at - (7 if span == "week" else 1) * DAY
    start = await journal.latest_start(channel_id) if span in (None, "fire") else None
    if span == "fire" and start is None:
        raise Refusal("log-empty")
    if start and (span == "fire" or start[1] < since):
        return await journal.page(channel_id, user_id, page, known=known, first_entry=start[0])
    return await journal.page(channel_id, user_id, page, known=known, since=since)
