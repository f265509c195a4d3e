"""/groupshot, /stray, /odds and /roll, with Shoot again and Reveal."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card
from bot.cards.odds import odds_card
from bot.cards.roll import roll_card
from bot.cards.shot import shots_card
from bot.cogs.shot_options import MOST_SHOTS, shot_of, suggest_group, suggest_target
from bot.interactions.context import Context
from bot.interactions.guard import Manner, guarded
from bot.interactions.routes import Routes
from bot.parsing.dice import read_dice
from bot.parsing.text import read_d20, read_name, within
from bot.store.records import Entry, Rolled, Shots, pack, unpack
from bot.worker.jobs import great_volley
from rules.refusal import Refusal
from rules.shooting.shot import Shot, loose, shoot
from rules.shooting.volley import volley

routes = Routes()

_LONGEST_LABEL = 100
_DICE_ROLLED_ON_THE_SPOT = 5000


def _unless_secret(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "private" if options.get("secret") else "public"


class Shooting(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(group=suggest_group, target=suggest_target)
    @guarded(_unless_secret)
    async def groupshot(
        self,
        context: Context,
        group: str,
        distance: str | None = None,
        bonus: int = 0,
        ac: str | None = None,
        target: str | None = None,
        magic: int = 0,
        vs_armor: int = 0,
        damage: str | None = None,
        shots: int = 1,
        roll: int | None = None,
        stray_roll: int | None = None,
        shortcut: bool | None = None,
        smoke: bool = False,
        secret: bool = False,
    ) -> None:
        shot = await shot_of(
            context,
            group,
            distance=distance,
            ac=ac,
            target=target,
            damage=damage,
            shortcut=shortcut,
            bonus=bonus,
            magic=magic,
            vs_armor=vs_armor,
            smoke=smoke,
        )
        count = within(shots, "shots", 1, MOST_SHOTS)
        await _post(
            context,
            await _shots(context, shot, count, read_d20(roll, "roll"), read_d20(stray_roll, "stray_roll")),
        )

    @app_commands.command()
    @app_commands.autocomplete(group=suggest_group)
    @guarded(_unless_secret)
    async def stray(
        self,
        context: Context,
        group: str,
        ac: str | None = None,
        magic: int = 0,
        vs_armor: int = 0,
        damage: str | None = None,
        roll: int | None = None,
        smoke: bool = False,
        secret: bool = False,
    ) -> None:
        shot = await shot_of(
            context, group, ac=ac, magic=magic, vs_armor=vs_armor, damage=damage, smoke=smoke
        )
        await _post(context, Shots(shot, (loose(shot, context.services.dice, roll=read_d20(roll, "roll")),)))

    @app_commands.command()
    @app_commands.autocomplete(group=suggest_group, target=suggest_target)
    @guarded(_unless_secret)
    async def odds(
        self,
        context: Context,
        group: str,
        distance: str | None = None,
        bonus: int = 0,
        ac: str | None = None,
        target: str | None = None,
        magic: int = 0,
        vs_armor: int = 0,
        damage: str | None = None,
        shots: int = 1,
        shortcut: bool | None = None,
        smoke: bool = False,
        secret: bool = False,
    ) -> None:
        shot = await shot_of(
            context,
            group,
            distance=distance,
            ac=ac,
            target=target,
            damage=damage,
            shortcut=shortcut,
            bonus=bonus,
            magic=magic,
            vs_armor=vs_armor,
            smoke=smoke,
        )
        await context.send(odds_card(shot, within(shots, "shots", 1, MOST_SHOTS), await context.say()))

    @app_commands.command()
    @guarded(_unless_secret)
    async def roll(self, context: Context, dice: str, label: str | None = None, secret: bool = False) -> None:
        expression = read_dice(dice)
        if not expression.terms:  # `20` might be meant as d20
            raise Refusal("dice", text=dice)
        await _post(
            context,
            Rolled(expression.roll(context.services.dice), read_name(label, _LONGEST_LABEL) if label else ""),
        )


@routes.on("again", lambda arguments: "private" if arguments[1] == "1" else "public")
async def shoot_again(context: Context, entry_id: str, _secret: str) -> None:
    before = unpack((await _entry(context, entry_id)).record, Shots)
    shot = before.shot
    if before.results[0].course == "loosed":
        await _post(context, Shots(shot, (loose(shot, context.services.dice),)))
    else:
        await _post(context, await _shots(context, shot, len(before.results)))


@routes.on("reveal")
async def reveal(context: Context, entry_id: str) -> None:
    entry = await _entry(context, entry_id)
    if not await context.store.journal.reveal(int(entry_id)):
        raise Refusal("already-revealed")
    record = unpack(entry.record, Shots) if entry.kind == "shot" else unpack(entry.record, Rolled)
    await context.send(await _card(context, record, entry.user_name, int(entry_id), revealed=True))


async def _shots(
    context: Context, shot: Shot, count: int, roll: int | None = None, stray_roll: int | None = None
) -> Shots:
    if count == 1:
        result = shoot(shot, context.services.dice, roll=roll, stray_roll=stray_roll)
        strayed = result.check is not None and result.course != "on_target"
        spare = (stray_roll and roll) if result.course == "shortcut" else None if strayed else stray_roll
        return Shots(shot, (result,), spare)
    if roll or stray_roll:
        raise Refusal("volley-by-hand")
    damage_dice = sum(abs(dice) for dice, _ in shot.damage.terms) if shot.damage else 0
    if count * damage_dice > _DICE_ROLLED_ON_THE_SPOT:
        return await context.patiently(
            context.services.worker.run(great_volley, shot, count, context.services.new_seed())
        )
    return Shots(shot, volley(shot, count, context.services.dice))


async def _post(context: Context, record: Shots | Rolled) -> None:
    card = await _card(context, record, context.user_name, context.interaction.id)
    await context.store.journal.add(
        context.origin, "shot" if isinstance(record, Shots) else "roll", pack(record), secret=context.private
    )
    await context.send(card)


async def _card(
    context: Context, record: Shots | Rolled, who: str, entry_id: int, *, revealed: bool = False
) -> Card:
    say = await context.say()
    if isinstance(record, Shots):
        return shots_card(record, who, entry_id, say, secret=context.private, revealed=revealed)
    return roll_card(record, who, entry_id, say, secret=context.private, revealed=revealed)


async def _entry(context: Context, entry_id: str) -> Entry:
    entry = await context.store.journal.entry(int(entry_id), context.channel_id)
    if entry is None or (entry.secret and entry.user_id != context.user_id):
        raise Refusal("roll-forgotten")
    return entry
