"""/fire."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Attachment, Card
from bot.cards.fire import status_card
from bot.cards.forecast import forecast_card
from bot.cards.recap import recap_card
from bot.cogs.channel_option import ChannelOption, channel_to_read, channel_to_write, public_if_here
from bot.cogs.fire.playing import act, card_of, publish, recap_of, tick, undo
from bot.cogs.fire.starting import start_and_show
from bot.cogs.fire.suggestions import suggest_character, suggest_door, suggest_place, suggest_wind
from bot.games.fire.blasting import Cast, Shoot, under_settings
from bot.games.fire.dousing import Douse
from bot.games.fire.editing import CHANGES, Edit, SetOptions
from bot.games.fire.loading import open_fire
from bot.games.fire.moving import SwingDoor
from bot.games.fire.reports import foresee, missed_by, plan_to_export
from bot.games.fire.starting import Setup, Source
from bot.games.fire.steps import End, HandOver, Tick, play
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.maps.builtin import SceneName
from bot.maps.export import write_export
from bot.parsing.text import tidy
from bot.wording import words
from bot.wording.text import plain
from rules.fire import BLASTS, ROUNDS_PER_MINUTE, Agent, Collapse, Material, Pace
from rules.refusal import Refusal


def _form_if_custom(interaction: discord.Interaction, options: Mapping[str, Any]) -> Manner:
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
    @guarded(_form_if_custom)
    async def start(
        self,
        context: Context,
        scene: str | None = None,
        map: discord.Attachment | None = None,
        floor: int | None = None,
        size: str | None = None,
        material: str | None = None,
        at: str | None = None,
        source: str | None = None,
        collapse: str | None = None,
        name: str | None = None,
        indoors: str | None = None,
        people: bool = False,
        channel: ChannelOption = None,
    ) -> None:
        chosen = (
            cast(Material | None, material),
            cast(Source | None, source),
            cast(Collapse | None, collapse),
        )
        setup = Setup(await channel_to_write(context, channel), *chosen, at, name, people)
        await start_and_show(context, setup, scene, map, floor, size, indoors)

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
        await tick(context, Tick(rounds, targets, nonstop), await channel_to_write(context, channel))

    @app_commands.command()
    @guarded("private")
    async def status(self, context: Context, whole: bool = False, channel: ChannelOption = None) -> None:
        access = await open_fire(context.services, context.caller, await channel_to_read(context, channel))
        fire, missed = access.fire, await missed_by(context.services, context.caller, access)
        card = status_card(fire, context.user_words, whole=whole, missed=missed)
        await context.reply.send(
            card if fire.channel_id == context.caller.origin.channel_id else replace(card, rows=())
        )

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
        await act(context, Douse(by, cast(Agent, agent), amount, at, repeat))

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
        await act(context, Cast(by, at, kind, damage, dc, radius))

    @app_commands.command()
    @app_commands.autocomplete(at=suggest_place, by=suggest_character)
    @guarded()
    async def shoot(
        self,
        context: Context,
        at: str,
        by: str | None = None,
        distance: str | None = None,
        bonus: int = 0,
        damage: str | None = None,
        shots: int = 1,
        flaming: bool = False,
    ) -> None:
        shot = Shoot(by, at, distance, bonus, damage, shots, flaming)
        await act(context, await under_settings(context.services, context.caller, shot))

    @app_commands.command()
    @app_commands.autocomplete(at=suggest_door, by=suggest_character)
    @guarded()
    async def door(self, context: Context, at: str, by: str | None = None) -> None:
        await act(context, SwingDoor(by, at))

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
        await act(context, Edit(at, to, hp, hardness, flammable), await channel_to_write(context, channel))

    @app_commands.command(name="set")
    @app_commands.choices(pace=choices("pace", get_args(Pace)))
    @app_commands.autocomplete(wind=suggest_wind)
    @guarded(public_if_here)
    async def set_options(
        self,
        context: Context,
        pace: str | None = None,
        strict: bool | None = None,
        wind: str | None = None,
        channel: ChannelOption = None,
    ) -> None:
        await act(
            context,
            SetOptions(cast(Pace | None, pace), strict, wind),
            await channel_to_write(context, channel),
        )

    @app_commands.command()
    @guarded(public_if_here)
    async def undo(self, context: Context, channel: ChannelOption = None) -> None:
        await undo(context, await channel_to_write(context, channel))

    @app_commands.command()
    @guarded("private")
    async def forecast(
        self, context: Context, rounds: int = ROUNDS_PER_MINUTE, channel: ChannelOption = None
    ) -> None:
        access = await open_fire(context.services, context.caller, await channel_to_read(context, channel))
        seen = await foresee(context.services, context.caller, access, rounds)
        await context.reply.send(forecast_card(access.fire, seen, context.user_words))

    @app_commands.command()
    @guarded("private")
    async def export(self, context: Context, channel: ChannelOption = None) -> None:
        access = await open_fire(context.services, context.caller, await channel_to_read(context, channel))
        plan, round = plan_to_export(access), str(access.scene.state.round)
        file = Attachment(f"fire-round-{round}.json", lambda: write_export(plan))
        await context.reply.send(
            Card(context.user_words("exported", name=plain(plan.name), round=round), files=[file])
        )

    @app_commands.command()
    @guarded()
    async def gm(self, context: Context, member: discord.User) -> None:
        if member.bot:
            raise Refusal("gm-is-a-bot", name=member.display_name)
        played = await play(context.services, context.caller, HandOver(member.id, tidy(member.display_name)))
        names = {
            "who": context.caller.origin.user_name,
            "gm": tidy(member.display_name),
            "fire": played.fire.name,
        }
        await context.reply.send(
            Card(words(played.language)("handed-over", **{key: plain(name) for key, name in names.items()}))
        )

    @app_commands.command()
    @guarded(public_if_here)
    async def end(self, context: Context, channel: ChannelOption = None) -> None:
        played = await play(context.services, context.caller, End(), await channel_to_write(context, channel))
        fire, language = played.fire, played.language
        if fire.scene.state.over:  # it has had its pictures
            await publish(context, fire, recap_card(fire, None, words(language)))
        else:
            await publish(context, fire, await recap_of(context, fire, language))
        await card_of(context, fire, language).close(fire)
