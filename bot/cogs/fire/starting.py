"""Starting a fire: from a scene, a plain room, a file or a pasted map."""

from pathlib import PurePath
from typing import Literal, cast

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.cards.card import Card, route
from bot.cards.fire import News, note_lines, round_card
from bot.cards.refusal import returned_with
from bot.cogs.fire.steps import publish
from bot.interactions.context import Context
from bot.interactions.routes import Routes, filled_in, form, text_field
from bot.maps.builtin import SceneName, builtin
from bot.maps.plan import Plan, refloored
from bot.maps.reading import check_file_size, read_map
from bot.maps.text import read_text
from bot.parsing.measures import read_size
from bot.parsing.places import read_squares
from bot.parsing.text import read_name, tidy
from bot.store.database import Conflict
from bot.store.records import Fire, pack
from bot.wording import words
from bot.wording.text import clipped, plain
from rules.dice import Dice, seeded
from rules.fire import (
    Collapse,
    Material,
    Outcome,
    Scene,
    Summary,
    WorkingState,
    continued,
    light,
    place_objects,
    plain_room,
    rectangle,
    square_at,
)
from rules.fire import events as ev
from rules.refusal import Refusal

routes = Routes()

Source = Literal["squares", "object"]
LONGEST_TITLE = 80
_DEFAULT_SIZE = "12x10"


class Setup(Struct, frozen=True):
    """The options of `/fire start` that apply to any building."""

    channel_id: int
    material: Material | None = None
    source: Source | None = None
    collapse: Collapse | None = None
    at: str | None = None
    name: str | None = None


async def start(
    context: Context,
    setup: Setup,
    scene: str | None,
    file: discord.Attachment | None,
    floor: int | None,
    size: str | None,
) -> None:
    if sum(option is not None for option in (scene, file, size)) > 1:
        raise Refusal("one-building")
    if floor is not None and file is None:
        raise Refusal("floor-needs-map")
    await _require_room_for_a_fire(context, setup.channel_id)
    if scene == "custom":
        await context.show_form(_paste_form(context, setup))
    elif file:
        check_file_size(file.size)
        data = await context.patiently(_download(file))
        plan = await context.services.worker.run(read_map, data, floor)
        await _begin(context, setup, plan, "map", title=tidy(PurePath(file.filename).stem.replace("_", " ")))
    elif size or (setup.material and not scene):
        await _begin(context, replace(setup, material=None), _room(size, setup.material), "room")
    else:
        name = cast(SceneName, scene or "tavern")
        await _begin(context, setup, builtin(name), name)


@routes.on("paste", lambda arguments: "private" if arguments[0] else "public")
async def pasted(context: Context, elsewhere: str, material: str, source: str, collapse: str) -> None:
    given = filled_in(context)
    setup = Setup(
        int(elsewhere or context.channel_id),
        cast(Material, material) or None,
        cast(Source, source) or None,
        cast(Collapse, collapse) or None,
        given.get("at") or None,
        given.get("name") or None,
    )
    try:
        await _begin(context, setup, read_text(given["map"]), "map")
    except Refusal as refusal:
        if await context.store.journal.has(context.interaction.id):
            raise
        await context.send(returned_with(refusal, "map.txt", given["map"], context.user_words), private=True)


def _paste_form(context: Context, setup: Setup) -> discord.ui.Modal:
    say, elsewhere = context.user_words, "" if setup.channel_id == context.channel_id else setup.channel_id
    name = read_name(setup.name, LONGEST_TITLE) if setup.name else ""
    return form(
        say("paste.title"),
        route("paste", elsewhere, setup.material or "", setup.source or "", setup.collapse or ""),
        text_field("map", say("paste.map"), hint=say("paste.legend"), longest=4000, required=True, tall=True),
        text_field("at", say("paste.at"), value=clipped(setup.at or "", 4000), hint="C4", longest=4000),
        text_field("name", say("paste.name"), value=name, longest=LONGEST_TITLE),
    )


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("download-failed") from None


def _room(size: str | None, material: Material | None) -> Plan:
    width, height = read_size(size or _DEFAULT_SIZE)
    middle = rectangle(
        square_at((width - 1) // 2, (height - 1) // 2),
        square_at(min(width - 1, (width + 1) // 2), min(height - 1, (height + 1) // 2)),
    )
    return Plan(Scene(plain_room(width, height, material or "dry")), tuple(middle))


async def _require_room_for_a_fire(context: Context, channel_id: int) -> Fire | None:
    """Returns the fire that has gone out there by itself, if any."""
    fire = await context.store.fires.live_in(channel_id)
    if fire and not fire.scene.state.over:
        raise Refusal("fire-running", name=fire.name, round=fire.scene.state.round)
    return fire


async def _begin(context: Context, setup: Setup, plan: Plan, kind: str, title: str = "") -> None:
    say, seed = words(await context.table_language()), context.services.new_seed()
    name = (
        read_name(setup.name, LONGEST_TITLE)
        if setup.name
        else clipped(plan.name or title, LONGEST_TITLE) or say(f"scene.{kind}")
    )
    if setup.material and plan.story:
        raise Refusal("export-material")
    plan = refloored(plan, setup.material) if setup.material else plan
    unlit = replace(
        plan.scene, state=replace(plan.scene.state, collapse=setup.collapse or plan.scene.state.collapse)
    )
    scene, events = _kindle(unlit, plan, setup, seeded(seed, "start"), own_map=kind == "map")
    if plan.story:
        events = (ev.Resumed(scene.state.round, plan.story), *events)
    story = continued(plan.story or Summary(), events)
    fire = Fire(
        context.interaction.id,
        setup.channel_id,
        context.user_id,
        name,
        say.language,
        seed,
        scene,
        story,
        plan.art,
    )
    spent = await _require_room_for_a_fire(context, setup.channel_id)
    try:
        fire = await context.store.fires.start(
            fire, unlit.state, pack(events), context.origin, plan.players, replacing=spent
        )
    except Conflict:
        await _require_room_for_a_fire(context, setup.channel_id)
        raise
    notes = note_lines([note for note in plan.notes if not note.secret], say)
    await publish(
        context,
        fire,
        round_card(fire, News([say("started-by", who=plain(context.user_name)), *notes], events), say),
    )
    if secrets := note_lines([note for note in plan.notes if note.secret], context.user_words):
        await context.send(Card("\n".join(secrets)), private=True)


def _kindle(scene: Scene, plan: Plan, setup: Setup, dice: Dice, *, own_map: bool) -> Outcome:
    """What a GM's own map marks as burning always burns; a built-in choice gives way to `at` and `source`."""
    lamp = setup.source == "object"
    chosen = read_squares(setup.at, scene, of_a_room=1 if lamp else 4) if setup.at else []
    if own_map:
        squares, lamps = ([*plan.lit], chosen) if lamp else ([*plan.lit, *chosen], [])
    else:
        squares, lamps = ([], chosen or [plan.lit[0]]) if lamp else (chosen or [*plan.lit], [])
    if lamp and not lamps:
        raise Refusal("lamp-needs-place")
    scene, events = light(scene, squares, dice) if squares else WorkingState(scene, dice).finish()
    if not lamps:
        return scene, events
    scene, more = place_objects(scene, lamps, "lamp", dice, alight=True)
    return scene, events + more
