"""Starting a fire: from a scene, a plain room, a file or a pasted map."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.fire.loading import access_to
from bot.games.fire.ownership import players_of, require_may_replace
from bot.games.fire.saving import saved_plan
from bot.games.services import Services
from bot.maps.builtin import SceneName, builtin, has_foes, peopled
from bot.maps.indoors import with_indoors_as_typed
from bot.maps.picture import art_box_of, read_art_file, with_art
from bot.maps.plan import Plan, refloored
from bot.maps.reading import read_map_file
from bot.maps.text import read_text
from bot.parsing.measures import read_size
from bot.parsing.places import read_squares
from bot.parsing.text import LONGEST_TITLE, read_name
from bot.store.database import Conflict
from bot.store.formats import EVENTS
from bot.store.records import Note, Round, StoredFire
from bot.store.settings import Settings
from bot.views import FireView, view_of
from bot.wording import Words, system_key, words
from bot.wording.text import clipped
from rules.dice import seeded
from rules.fire.actions.lighting import kindle
from rules.fire.model import events as ev
from rules.fire.model.building import plain_room
from rules.fire.model.events import Event, Summary
from rules.fire.model.grid import Square, rectangle, square_at
from rules.fire.model.materials import Material
from rules.fire.model.rooms import with_numbers
from rules.fire.model.scene import Collapse, Scene, State, begun_in
from rules.fire.model.summary import summary_after
from rules.refusal import Refusal

Source = Literal["squares", "object", "none"]
Download = Callable[[], Awaitable[bytes]]
_SQUARES_LIT_IN_A_ROOM = 4


class Setup(Struct, frozen=True, kw_only=True):
    """The options of `/fire start` that apply to any building."""

    channel_id: int
    parent_id: int | None = None  # of the channel, if it is a thread
    material: Material | None = None
    source: Source | None = None
    collapse: Collapse | None = None
    at: str | None = None
    name: str | None = None
    people: bool = False
    art: Download | None = None  # a picture to lay under the ground floor


class PlainRoom(Struct, frozen=True):
    """One room of a `size` as typed, such as `12x10`."""

    size: str


class MapFile(Struct, frozen=True, kw_only=True):
    """An attached map. `floor` picks one of a house's, and `indoors` corrects the guess at which squares are."""

    title: str
    download: Download
    floor: int | None = None
    indoors: str | None = None
    size: tuple[int, int] | None = None  # a picture's squares


class PastedMap(Struct, frozen=True):
    """A text map from the form."""

    text: str


class Saved(Struct, frozen=True):
    """One of the caller's saved scenes, by its name as typed."""

    name: str


Site = SceneName | Saved | PlainRoom | MapFile | PastedMap


class Started(Struct, frozen=True):
    """The new fire as the players see it, and those notes of its map's reader that are for the GM alone."""

    fire: FireView
    secrets: tuple[Note, ...]


async def require_free_channel(services: Services, caller: Caller, channel_id: int) -> StoredFire | None:
    """Refuse a channel where the caller may not start a fire. Gives the one that has gone out there, if any."""
    await services.make_room_for_fire(caller, channel_id)
    fire = await services.store.fires.live_in(channel_id)
    if fire is None:
        return None
    if not fire.scene.state.over:
        raise Refusal("fire-running", name=fire.name, round=fire.scene.state.round)
    await require_may_replace(services, caller, await access_to(services, caller, fire))
    return fire


async def start(services: Services, caller: Caller, site: Site, setup: Setup) -> Started:
    """Start and store a fire, with the caller as its GM.

    It takes the channel's system, unless it has been played already, or was saved and the channel has the default.
    """
    origin = caller.origin
    seed = services.new_seed()
    settings = await services.settings_for(caller)
    language = caller.table_language(settings)
    plan = await _plan_of(services, caller, site, setup, words(language), seed)
    if setup.art:
        plan = await _with_uploaded_art(services, caller, plan, setup.art)
    name = _name_of(site, plan, setup, words(language))

    opening = replace(plan.scene.state, collapse=setup.collapse or plan.scene.state.collapse)
    system = settings.system_in(setup.channel_id, setup.parent_id)
    keeps_its_system = opening.round > 0 or (isinstance(site, Saved) and system == Settings().system)
    if not keeps_its_system:
        opening = begun_in(opening, system)
    building = plan.scene.building
    own_map = isinstance(site, MapFile | PastedMap) and not plan.lit_guessed
    if isinstance(site, MapFile | PastedMap) and not plan.summary:
        building = await services.work_out(caller, with_numbers, building, opening.secret)
    unlit = Scene(building, opening)
    state, events = await services.work_out(caller, _light, unlit, plan.lit, setup, seed, own_map=own_map)
    if plan.summary:
        events = (ev.Resumed(state.round, plan.summary), *events)

    players = await players_of(services, caller, plan)
    notes = [note for note in plan.notes if not note.secret]
    if isinstance(site, Saved) and plan.scene.state.system != opening.system:
        notes.append(Note("other-system", {"system": words(language)(system_key(plan.scene.state.system))}))
    if any(players[character.id] is None and character.role == "player" for character in state.characters):
        notes.append(Note("unplayed"))
    fire = StoredFire(
        id=origin.interaction_id,
        channel_id=setup.channel_id,
        gm_id=origin.user_id,
        gm_name=origin.user_name,
        name=name,
        language=language,
        seed=seed,
        scene=replace(unlit, state=state),
        summary=summary_after(Summary(), events),
        art=plan.art,
        players=players,
        round=Round(events, notes=tuple(notes)),
    )
    gone_out = await require_free_channel(services, caller, setup.channel_id)
    try:
        fire = await services.store.fires.start(
            fire, opening, EVENTS.pack(events), origin, replacing=gone_out, courier=caller.courier
        )
    except Conflict:
        await require_free_channel(services, caller, setup.channel_id)  # says whose fire got in first
        raise
    if isinstance(site, Saved):
        await services.store.scenes.note_use(origin.user_id, plan.name, origin.made_at)
    return Started(view_of(fire, "players"), secrets=tuple(note for note in plan.notes if note.secret))


def _name_of(site: Site, plan: Plan, setup: Setup, say: Words) -> str:
    """The fire's name: the one given, or its map's own, or else what kind of place it is."""
    if setup.name:
        return read_name(setup.name, LONGEST_TITLE)
    if plan.name:
        return clipped(plan.name, LONGEST_TITLE)
    if isinstance(site, str):
        return say(f"scene.{site}")
    return say("scene.room" if isinstance(site, PlainRoom) else "scene.map")


async def _plan_of(
    services: Services, caller: Caller, site: Site, setup: Setup, say: Words, seed: str
) -> Plan:
    """Build or read the site, with floors of any material that was asked for."""
    match site:
        case PlainRoom():
            return _room(site.size, setup.material or "dry")
        case MapFile():
            plan = await _read_upload(services, caller, site)
            plan = replace(plan, name=plan.name or site.title)
            if site.indoors:
                plan = await services.work_out(caller, with_indoors_as_typed, plan, site.indoors)
        case Saved():
            plan = await saved_plan(services, caller, site.name)
        case PastedMap():
            plan = read_text(site.text)
        case _:
            plan = peopled(site, say, seed) if setup.people or has_foes(site) else builtin(site)
    if setup.material is None:
        return plan
    if plan.summary:
        raise Refusal("export-material")
    return refloored(plan, setup.material)


async def _read_upload(services: Services, caller: Caller, upload: MapFile) -> Plan:
    """Download a map and have the worker read it."""
    async with _on_disk(services, caller, upload.download) as path:
        return await services.worker.report(
            caller.origin.home_id, read_map_file, path, upload.floor, upload.title, upload.size
        )


async def _with_uploaded_art(services: Services, caller: Caller, plan: Plan, download: Download) -> Plan:
    """Download a picture and have the worker fit it to the plan."""
    box = art_box_of(plan)
    async with _on_disk(services, caller, download) as path:
        return with_art(plan, *await services.worker.report(caller.origin.home_id, read_art_file, path, box))


@asynccontextmanager
async def _on_disk(services: Services, caller: Caller, download: Download) -> AsyncIterator[Path]:
    """Download an upload in the heavy turn. It goes as a file, since a job's arguments are copied and kept."""
    await services.heavy_turn.take(caller, subject=caller.origin.interaction_id)
    with TemporaryDirectory(prefix="strayfire-") as folder:
        path = Path(folder, "upload")
        await asyncio.to_thread(path.write_bytes, await download())
        yield path


def _room(size: str, material: Material) -> Plan:
    """A plain room, to be lit on the two squares by two in its middle."""
    width, height = read_size(size)
    left = (width - 1) // 2
    top = (height - 1) // 2
    lit = rectangle(square_at(left, top), square_at(min(left + 1, width - 1), min(top + 1, height - 1)))
    return Plan(Scene(plain_room(width, height, material)), tuple(lit))


def _light(
    scene: Scene, marked: Sequence[Square], setup: Setup, seed: str, *, own_map: bool
) -> tuple[State, tuple[Event, ...]]:
    """Begin the fire, on squares or with a dropped lamp, as `source` and `at` say.

    What a GM's own map has `marked` as burning always burns.
    A built-in or saved scene's marks are only the default for `at`.
    """
    if setup.source == "none" and setup.at:
        raise Refusal("unlit-needs-no-place")
    with_lamp = setup.source == "object"
    if setup.at:
        chosen = read_squares(setup.at, scene, of_a_room=1 if with_lamp else _SQUARES_LIT_IN_A_ROOM)
    elif own_map or setup.source == "none":
        chosen = []
    else:
        chosen = list(marked[:1] if with_lamp else marked)
    if with_lamp and not chosen:
        raise Refusal("lamp-needs-place")
    always_lit = list(marked) if own_map else []
    dice = seeded(seed, "start")
    if with_lamp:
        scene, events = kindle(scene, squares=always_lit, lamps=chosen, dice=dice)
    else:
        scene, events = kindle(scene, squares=always_lit + chosen, lamps=[], dice=dice)
    return scene.state, events
