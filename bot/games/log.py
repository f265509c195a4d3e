"""A channel's log, as files."""

from functools import partial
from itertools import islice

from msgspec import Struct

from bot.games.caller import Caller
from bot.games.fire.loading import access_to
from bot.games.services import Services
from bot.parsing.text import within
from bot.store.records import Entry
from bot.store.retention import DAY
from bot.worker.jobs.log_files import LogFile, write_page
from rules.fire.queries.places import roof_of
from rules.refusal import Refusal

SPANS = ("fire", "day", "week", "all")
_MOST_PAGES = 9999
_MOST_ROOFS = 5  # each fire must be loaded to find its roof, so older ones have theirs called a floor


class LogPage(Struct, frozen=True):
    """The `files` of one page, which has so many `entries` and is one of so many `pages`."""

    entries: int
    pages: int
    files: list[LogFile]


async def write_log(
    services: Services, caller: Caller, channel_id: int, span: str | None, page: int, *, as_data: bool
) -> LogPage:
    """Write one page of a channel's log, as JSON or in words. Page 1 is the newest."""
    within(page, "page", 1, _MOST_PAGES)
    open_fires = await _fires_open_to(services, caller, channel_id)
    entries, pages = await _page(services, caller, channel_id, open_fires, span, page)
    if not entries:
        raise Refusal("log-page", page=page, pages=pages) if pages else Refusal("log-empty")
    files = await services.report(
        caller,
        write_page,
        entries,
        open_fires=open_fires,
        roofs={} if as_data else await _roofs(services, caller, channel_id, entries),
        as_data=as_data,
        language=caller.language,
        system=await services.system_for(caller),
        most_bytes=caller.upload_limit,
    )
    return LogPage(len(entries), pages, files)


async def _roofs(
    services: Services, caller: Caller, channel_id: int, entries: list[Entry]
) -> dict[int, int | None]:
    """Which storey is the roof, in each of the latest few fires among these entries."""
    latest_first = dict.fromkeys(entry.fire_id for entry in reversed(entries) if entry.fire_id)
    roofs = {}
    for fire_id in islice(latest_first, _MOST_ROOFS):
        await services.make_room_for_fire(caller, channel_id, fire_id)
        if fire := await services.store.fires.by_id(fire_id, channel_id):
            roofs[fire_id] = roof_of(fire.scene.building)
    return roofs


async def _fires_open_to(services: Services, caller: Caller, channel_id: int) -> set[int]:
    """The ids of the channel's fires whose secrets the caller may read."""
    fire_ids = await services.store.journal.fires_open_to(channel_id, caller.origin.user_id)
    await services.make_room_for_fire(caller, channel_id)
    fire = await services.store.fires.live_in(channel_id)
    if fire and (await access_to(services, caller, fire)).knows_secrets:
        fire_ids.add(fire.id)
    return fire_ids


async def _page(
    services: Services, caller: Caller, channel_id: int, open_fires: set[int], span: str | None, page: int
) -> tuple[list[Entry], int]:
    """Load a page of a span, and count its pages. No span is the latest fire, or the last day if that is longer."""
    journal = services.store.journal
    load = partial(journal.page, channel_id, caller.origin.user_id, page, known=open_fires)
    if span == "all":
        return await load()
    since = caller.origin.made_at - (7 if span == "week" else 1) * DAY
    start = await journal.latest_start(channel_id) if span in (None, "fire") else None
    if start is None:
        if span == "fire":
            raise Refusal("log-empty")
        return await load(since=since)
    first_entry, started_at = start
    if span == "fire" or started_at < since:
        return await load(first_entry=first_entry)
    return await load(since=since)
