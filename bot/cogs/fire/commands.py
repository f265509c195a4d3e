"""/fire."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.fire import status_card
from bot.cogs.channel_option import ChannelOption, channel_to_read, channel_to_write, public_if_here
from bot.cogs.fire import actions, editing, running, starting
from bot.cogs.fire.seat import Seat, seat_at
from bot.cogs.fire.steps import act
from bot.cogs.fire.suggestions import suggest_character, suggest_door, suggest_place
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import Manner, guarded
from bot.maps.builtin import SceneName
from bot.parsing.places import read_door
from bot.parsing.text import tidy, within
from rules.fire import MOST_ROUNDS, ROUNDS_PER_MINUTE, Agent, Collapse, Material, Outcome, swing_door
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
        source=choices("source", get_args(starting.Source)),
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
        channel: ChannelOption = None,
    ) -> None:
        chosen = (
            cast(Material | None, material),
            cast(starting.Source | None, source),
            cast(Collapse | None, collapse),
        )
        setup = starting.Setup(await channel_to_write(context, channel), *chosen, at, name)
        await starting.start(context, setup, scene, map, floor, size)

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
        count, channel_id = within(rounds, "rounds", 1, MOST_ROUNDS), await channel_to_write(context, channel)
        await running.tick(context, count, targets, nonstop=nonstop, channel_id=channel_id)

    @app_commands.command()
    @guarded("private")
    async def status(self, context: Context, whole: bool = False, channel: ChannelOption = None) -> None:
        fire = (await seat_at(context, await channel_to_read(context, channel))).fire
        card = status_card(fire, context.user_words, whole=whole)
        await context.send(card if fire.channel_id == context.channel_id else replace(card, rows=()))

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
        async def action(seat: Seat) -> Outcome:
            return actions.douse(seat, await seat.helper(by), cast(Agent, agent), amount, at, repeat)

        await act(context, action)

    @app_commands.command()
    @app_commands.autocomplete(at=suggest_door, by=suggest_character)
    @guarded()
    async def door(self, context: Context, at: str, by: str | None = None) -> None:
        async def action(seat: Seat) -> Outcome:
            who = await seat.helper(by)
            edge = read_door(at, seat.scene, who.at if who else None)
            return swing_door(seat.scene, edge, seat.dice, who=who.id if who else None, by_gm=seat.is_gm)

        await act(context, action)

    @app_commands.command()
    @app_commands.choices(to=choices("edit-to", editing.CHANGES))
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
        async def action(seat: Seat) -> Outcome:
            seat.require_gm()
            return editing.edit(seat.scene, at, to, editing.figures_of(hp, hardness, flammable), seat.dice)

        await act(context, action, channel_id=await channel_to_write(context, channel))

    @app_commands.command()
    @guarded(public_if_here)
    async def undo(self, context: Context, channel: ChannelOption = None) -> None:
        await running.undo(context, channel_id=await channel_to_write(context, channel))

    @app_commands.command()
    @guarded("private")
    async def forecast(
        self, context: Context, rounds: int = ROUNDS_PER_MINUTE, channel: ChannelOption = None
    ) -> None:
        await running.forecast(
            context, within(rounds, "rounds", 1, MOST_ROUNDS), await channel_to_read(context, channel)
        )

    @app_commands.command()
    @guarded("private")
    async def export(self, context: Context, channel: ChannelOption = None) -> None:
        await running.export(context, await channel_to_read(context, channel))

    @app_commands.command()
    @guarded()
    async def gm(self, context: Context, member: discord.User) -> None:
        if member.bot:
            raise Refusal("gm-is-a-bot", name=member.display_name)
        await running.hand_over(context, member.id, tidy(member.display_name))

    @app_commands.command()
    @guarded(public_if_here)
    async def end(self, context: Context, channel: ChannelOption = None) -> None:
        await running.end(context, await channel_to_write(context, channel))
