"""/fire."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Attachment, Card
from bot.cards.fire import status_card
from bot.cards.scenes import saved_card, shelf_card
from bot.cogs.channel_option import (
    ChannelOption,
    channel_to_read,
    channel_to_write,
    parent_of,
    public_if_here,
)
from bot.cogs.fire.forecasting import show_forecast
from bot.cogs.fire.playing import act, end, is_here, tick, undo
from bot.cogs.fire.starting import start_and_show
from bot.cogs.fire.suggestions import (
    suggest_character,
    suggest_door,
    suggest_place,
    suggest_saved_scene,
    suggest_wind,
)
from bot.games.fire.changes import HandOver, Tick
from bot.games.fire.loading import open_fire, open_latest_fire
from bot.games.fire.readers.blasting import read_blast, read_volley
from bot.games.fire.readers.dousing import read_douse
from bot.games.fire.readers.editing import CHANGES, read_edit, read_options
from bot.games.fire.readers.marking import read_mark
from bot.games.fire.readers.moving import read_swing
from bot.games.fire.reports import missed_by, plan_to_export
from bot.games.fire.requests import request
from bot.games.fire.saving import remove_scene, save_scene
from bot.games.fire.starting import Setup, Source
from bot.games.fire.steps import play
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.maps.builtin import SceneName
from bot.maps.export import write_export
from bot.parsing.measures import litres_in, metres_in
from bot.parsing.text import tidy
from bot.wording import words
from bot.wording.text import plain
from rules.fire.model.blasts import BLASTS
from rules.fire.model.materials import Material
from rules.fire.model.scene import Agent, Collapse, Pace, WaterSupply
from rules.refusal import Refusal


def _form_if_custom(interaction: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    """How `/fire start` answers: with a form for a map that is to be pasted, and otherwise with the card."""
    return "form" if options.get("scene") == "custom" else public_if_here(interaction, options)


@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class FireCommands(commands.GroupCog, group_name="fire"):
    @app_commands.command()
    @app_commands.choices(
        scene=choices("scene", (*get_args(SceneName), "custom")),
        material=choices("material", ("straw", "oil", "dry", "plank", "timber", "stone")),
        source=choices("source", get_args(Source)),
        collapse=choices("collapse-mode", get_args(Collapse)),
    )
    @app_commands.autocomplete(saved=suggest_saved_scene)
    @guarded(_form_if_custom)
    async def start(
        self,
        context: Context,
        scene: str | None = None,
        saved: str | None = None,
        map: discord.Attachment | None = None,
        floor: int | None = None,
        size: str | None = None,
        material: str | None = None,
        at: str | None = None,
        source: str | None = None,
        collapse: str | None = None,
        name: str | None = None,
        indoors: str | None = None,
        art: discord.Attachment | None = None,
        people: bool = False,
        channel: ChannelOption = None,
    ) -> None:
        channel_id = await channel_to_write(context, channel)
        setup = Setup(
            channel_id=channel_id,
            parent_id=parent_of(context, channel_id, channel),
            material=cast(Material | None, material),
            source=cast(Source | None, source),
            collapse=cast(Collapse | None, collapse),
            at=at,
            name=name,
            people=people,
        )
        await start_and_show(
            context,
            setup,
            scene=scene,
            saved=saved,
            file=map,
            floor=floor,
            size=size,
            indoors=indoors,
            art=art,
        )

    @app_commands.command()
    @guarded(public_if_here)
    async def tick(
        self,
        context: Context,
        rounds: int = 1,
        targets: str | None = None,
        nonstop: bool = False,
        channel: ChannelOption = None,
    ) -> None:
        change = Tick(rounds=rounds, targets=targets, nonstop=nonstop)
        await tick(context, change, await channel_to_write(context, channel))

    @app_commands.command()
    @guarded("private")
    async def status(self, context: Context, whole: bool = False, channel: ChannelOption = None) -> None:
        access = await open_fire(context.services, context.caller, await channel_to_read(context, channel))
        missed = await missed_by(context.services, context.caller, access)
        card = await context.services.build(
            context.caller, lambda: status_card(access.fire, context.user_words, whole=whole, missed=missed)
        )
        if not is_here(context, access.fire.channel_id):  # its buttons would act on this channel
            card = replace(card, rows=())
        await context.reply.send(card)

    @app_commands.command()
    @app_commands.rename(agent="with")
    @app_commands.choices(agent=choices("agent", get_args(Agent)))
    @app_commands.autocomplete(at=suggest_place, by=suggest_character)
    @guarded()
    async def douse(
        self,
        context: Context,
        agent: str,
        amount: str | None = None,
        at: str | None = None,
        by: str | None = None,
        repeat: bool | None = None,
    ) -> None:
        throw = request(read_douse, by=by, agent=cast(Agent, agent), amount=amount, at=at, repeat=repeat)
        await act(context, throw, metric=litres_in(amount))

    @app_commands.command()
    @app_commands.rename(kind="with")
    @app_commands.choices(kind=choices("blast", BLASTS))
    @app_commands.autocomplete(at=suggest_place, by=suggest_character)
    @guarded()
    async def blast(
        self,
        context: Context,
        kind: str,
        at: str,
        damage: str | None = None,
        dc: int | None = None,
        radius: str | None = None,
        by: str | None = None,
    ) -> None:
        blast = request(read_blast, by=by, kind=kind, at=at, damage=damage, dc=dc, radius=radius)
        await act(context, blast, metric=metres_in(radius))

    @app_commands.command()
    @app_commands.autocomplete(at=suggest_place, by=suggest_character)
    @guarded()
    async def shoot(
        self,
        context: Context,
        at: str,
        by: str | None = None,
        distance: str | None = None,
        bonus: int | None = None,
        damage: str | None = None,
        shots: int = 1,
        flaming: bool = False,
    ) -> None:
        volley = request(
            read_volley,
            by=by,
            at=at,
            distance=distance,
            bonus=bonus,
            damage=damage,
            shots=shots,
            flaming=flaming,
        )
        await act(context, volley, metric=metres_in(distance))

    @app_commands.command()
    @app_commands.autocomplete(at=suggest_door, by=suggest_character)
    @guarded()
    async def door(self, context: Context, at: str, by: str | None = None) -> None:
        await act(context, request(read_swing, by=by, at=at))

    @app_commands.command()
    @app_commands.choices(to=choices("edit-to", CHANGES))
    @app_commands.autocomplete(at=suggest_place)
    @guarded(public_if_here)
    async def edit(
        self,
        context: Context,
        at: str,
        to: str,
        hp: int | None = None,
        hardness: int | None = None,
        flammable: bool | None = None,
        channel: ChannelOption = None,
    ) -> None:
        edit = request(read_edit, at=at, to=to, hp=hp, hardness=hardness, flammable=flammable)
        await act(context, edit, await channel_to_write(context, channel))

    @app_commands.command()
    @app_commands.choices(ceiling=choices("material", ("plank", "timber", "stone")))
    @app_commands.autocomplete(at=suggest_place)
    @guarded(public_if_here)
    async def room(
        self,
        context: Context,
        at: str,
        name: str | None = None,
        roof: bool | None = None,
        ceiling: str | None = None,
        entrance: bool | None = None,
        channel: ChannelOption = None,
    ) -> None:
        mark = request(
            read_mark, at=at, name=name, roof=roof, ceiling=cast(Material | None, ceiling), entrance=entrance
        )
        await act(context, mark, await channel_to_write(context, channel))

    @app_commands.command(name="set")
    @app_commands.choices(pace=choices("pace", get_args(Pace)), water=choices("water", get_args(WaterSupply)))
    @app_commands.autocomplete(wind=suggest_wind)
    @guarded(public_if_here)
    async def set_options(
        self,
        context: Context,
        pace: str | None = None,
        strict: bool | None = None,
        wind: str | None = None,
        bleeding: bool | None = None,
        water: str | None = None,
        channel: ChannelOption = None,
    ) -> None:
        options = request(
            read_options,
            pace=cast(Pace | None, pace),
            strict=strict,
            wind=wind,
            bleeding=bleeding,
            water=cast(WaterSupply | None, water),
        )
        await act(context, options, await channel_to_write(context, channel))

    @app_commands.command()
    @guarded(public_if_here)
    async def undo(self, context: Context, channel: ChannelOption = None) -> None:
        await undo(context, await channel_to_write(context, channel))

    @app_commands.command()
    @guarded("private")
    async def forecast(
        self,
        context: Context,
        rounds: int | None = None,
        party: int | None = None,
        channel: ChannelOption = None,
    ) -> None:
        await show_forecast(context, await channel_to_read(context, channel), rounds, party)

    @app_commands.command()
    @guarded("private")
    async def export(self, context: Context, channel: ChannelOption = None) -> None:
        channel_id = await channel_to_read(context, channel)
        access = await open_latest_fire(context.services, context.caller, channel_id)
        plan = plan_to_export(access)
        round = str(access.scene.state.round)
        file = Attachment(f"fire-round-{round}.json", lambda: write_export(plan))
        await context.reply.send(
            Card(context.user_words("exported", name=plain(plan.name), round=round), files=[file])
        )

    @app_commands.command()
    @app_commands.rename(replacing="replace")
    @guarded("private")
    async def save(
        self,
        context: Context,
        name: str | None = None,
        intro: str | None = None,
        replacing: bool = False,
        channel: ChannelOption = None,
    ) -> None:
        access = await open_latest_fire(
            context.services, context.caller, await channel_to_read(context, channel)
        )
        saved = await save_scene(context.services, context.caller, access, name, intro, replacing=replacing)
        await context.reply.send(saved_card(saved, context.user_words))

    @app_commands.command()
    @app_commands.autocomplete(remove=suggest_saved_scene)
    @guarded("private")
    async def saved(self, context: Context, remove: str | None = None) -> None:
        removed = await remove_scene(context.services, context.caller, remove) if remove else None
        shelf = await context.services.store.scenes.of(context.caller.origin.user_id)
        await context.reply.send(shelf_card(shelf, context.user_words, removed=removed))

    @app_commands.command()
    @guarded()
    async def gm(self, context: Context, member: discord.User) -> None:
        if member.bot:
            raise Refusal("gm-is-a-bot", name=member.display_name)
        new_gm = tidy(member.display_name)
        played = await play(context.services, context.caller, HandOver(member.id, new_gm))
        say = words(played.language)
        who = context.caller.origin.user_name
        await context.reply.send(
            Card(say("handed-over", who=plain(who), gm=plain(new_gm), fire=plain(played.fire.name)))
        )

    @app_commands.command()
    @guarded(public_if_here)
    async def end(self, context: Context, channel: ChannelOption = None) -> None:
        await end(context, await channel_to_write(context, channel))
