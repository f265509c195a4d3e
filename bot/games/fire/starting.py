"""Starting a fire: from a scene, a plain room, a file or a pasted map."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.fire.loading import access_to
from bot.games.fire.ownership import players_of, require_may_replace
from bot.games.fire.views import as_players_see, with_secret_ids
from bot.games.services import Services
from bot.maps.builtin import SceneName, builtin, peopled
from bot.maps.plan import Plan, refloored
from bot.maps.reading import read_map_file
from bot.maps.text import read_text
from bot.maps.uvtt import with_indoors
from bot.parsing.measures import read_size
from bot.parsing.places import read_squares
from bot.parsing.text import read_name
from bot.store.database import Conflict
from bot.store.formats import EVENTS
from bot.store.records import Fire, Note, Round
from bot.wording import Language, words
from bot.wording.text import clipped
from rules.dice import seeded
from rules.fire import (
    Collapse,
    Material,
    Scene,
    Square,
    State,
    Summary,
    continued,
    kindle,
    plain_room,
    rectangle,
    square_at,
)
from rules.fire import events as ev
from rules.refusal import Refusal

Source = Literal["squares", "object", "none"]
LONGEST_TITLE = 80


class Setup(Struct, frozen=True):
    """The options of `/fire start` that apply to any building."""

    channel_id: int
    material: Material | None = None
    source: Source | None = None
    collapse: Collapse | None = None
    at: str | None = None
    name: str | None = None
    people: bool = False


class PlainRoom(Struct, frozen=True):
    size: str


class MapFile(Struct, frozen=True):
    title: str
    download: Callable[[], Awaitable[bytes]]
    floor: int | None = None
    indoors: str | None = None


class PastedMap(Struct, frozen=True):
    text: str


class Started(Struct, frozen=True):
    """`secrets` are the notes of the map's reader that are for the GM alone."""

    fire: Fire
    secrets: tuple[Note, ...]


async def require_free_channel(services: Services, caller: Caller, channel_id: int) -> Fire | None:
    """Returns the fire that has gone out there by itself, if any."""
    fire = await services.store.fires.live_in(channel_id)
    if fire and not fire.scene.state.over:
        raise Refusal("fire-running", name=fire.name, round=fire.scene.state.round)
    if fire:
        await require_may_replace(services, caller, await access_to(services, caller, fire))
    return fire


async def start(
    services: Services, caller: Caller, building: SceneName | PlainRoom | MapFile | PastedMap, setup: Setup
) -> Started:
    """The caller becomes its GM."""
    origin, seed = caller.origin, services.new_seed()
    language = caller.table_language(await services.settings_for(caller))
    own_map = isinstance(building, MapFile | PastedMap)
    plan = await _plan_of(services, caller, building, setup, language)
    if setup.people:
        plan = replace(plan, scene=with_secret_ids(plan.scene, seed, ()))
    usual_name = words(language)(
        f"scene.{building if isinstance(building, str) else 'map' if own_map else 'room'}"
    )
    name = (
        read_name(setup.name, LONGEST_TITLE)
        if setup.name
        else clipped(plan.name, LONGEST_TITLE) or usual_name
    )
    opening = replace(plan.scene.state, collapse=setup.collapse or plan.scene.state.collapse)
    unlit = Scene(plan.scene.building, opening)
    state, events = await services.work_out(caller, _light, unlit, plan.lit, setup, seed, own_map=own_map)
    scene = replace(unlit, state=state)
    if plan.summary:
        events = (ev.Resumed(scene.state.round, plan.summary), *events)
    players, notes = await players_of(services, caller, plan), [it for it in plan.notes if not it.secret]
    if any(players[it.id] is None and not it.bystander for it in scene.state.characters):
        notes.append(Note("unplayed"))
    fire = Fire(
        origin.interaction_id,
        setup.channel_id,
        origin.user_id,
        name,
        language,
        seed,
        scene,
        continued(Summary(), events),
        plan.art,
        players=players,
        round=Round(events, notes=tuple(notes)),
        gm_name=origin.user_name,
    )
    spent = await require_free_channel(services, caller, setup.channel_id)
    try:
        fire = await services.store.fires.start(fire, opening, EVENTS.pack(events), origin, replacing=spent)
    except Conflict:
        await require_free_channel(services, caller, setup.channel_id)
        raise
    return Started(as_players_see(fire), tuple(note for note in plan.notes if note.secret))


async def _plan_of(
    services: Services,
    caller: Caller,
    building: SceneName | PlainRoom | MapFile | PastedMap,
    setup: Setup,
    language: Language,
) -> Plan:
    material = setup.material
    match building:
        case PlainRoom():
            return _room(building.size, material or "dry")
        case MapFile():
            caller.waiting.set()
            plan = await _read_upload(services, caller.origin.home_id, building)
            plan = replace(plan, name=plan.name or building.title)
            if building.indoors:
                plan = await services.work_out(caller, _corrected, plan, building.indoors)
        case PastedMap():
            plan = read_text(building.text)
        case _:
            plan = peopled(building, words(language)) if setup.people else builtin(building)
    if material and plan.summary:
        raise Refusal("export-material")
    return refloored(plan, material) if material else plan


async def _read_upload(services: Services, home_id: int, upload: MapFile) -> Plan:
    """It goes to the worker as a file, since a job's arguments are copied, and kept until the next job."""
    async with services.uploads.taken(home_id):
        with TemporaryDirectory(prefix="strayfire-") as folder:
            path = Path(folder, "map")
            await asyncio.to_thread(path.write_bytes, await upload.download())
            return await services.worker.report(home_id, read_map_file, path, upload.floor)


def _corrected(plan: Plan, indoors: str) -> Plan:
    return with_indoors(plan, read_squares(indoors, plan.scene))


def _room(size: str, material: Material) -> Plan:
    width, height = read_size(size)
    middle = rectangle(
        square_at((width - 1) // 2, (height - 1) // 2),
        square_at(min(width - 1, (width + 1) // 2), min(height - 1, (height + 1) // 2)),
    )
    return Plan(Scene(plain_room(width, height, material)), tuple(middle))


def _light(
    scene: Scene, lit: Sequence[Square], setup: Setup, seed: str, *, own_map: bool
) -> tuple[State, tuple[ev.Event, ...]]:
    """What a GM's own map marks as burning always burns; a built-in choice gives way to `at` and `source`."""
    if setup.source == "none":
        if setup.at:
            raise Refusal("unlit-needs-no-place")
        lit = lit if own_map else []
    lamp = setup.source == "object"
    chosen = read_squares(setup.at, scene, of_a_room=1 if lamp else 4) if setup.at else []
    if own_map:
        squares, lamps = ([*lit], chosen) if lamp else ([*lit, *chosen], [])
    else:
        squares, lamps = ([], chosen or [lit[0]]) if lamp else (chosen or [*lit], [])
    if lamp and not lamps:
        raise Refusal("lamp-needs-place")
    scene, events = kindle(scene, squares, lamps, seeded(seed, "start"))
    return scene.state, events
