"""/groupshot, /stray, /odds and /roll, with Shoot again and Reveal."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.metric import with_metric
from bot.cards.odds import odds_card
from bot.cards.roll import roll_card
from bot.cards.shot import shots_card
from bot.cogs.shot_options import suggest_group, suggest_shooter, suggest_target
from bot.games import shooting
from bot.games.aiming import shot_for_odds
from bot.games.revealing import revealing
from bot.games.rolling import roll_dice
from bot.games.shooting import MOST_SHOTS
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.interactions.reply import Manner
from bot.interactions.routes import Routes
from bot.parsing.measures import metres_in
from bot.parsing.text import within
from bot.store.records import Aim, Rolled, Shots
from rules.systems import Bow

routes = Routes()

_ADVANTAGE: dict[str | None, int] = {"advantage": 1, "disadvantage": -1}
_BOWS = choices("bow", get_args(Bow))
_EDGES = choices("edge", ("advantage", "disadvantage"))


def _private_if_secret(_: discord.Interaction, options: Mapping[str, Any]) -> Manner:
    return "private" if options.get("secret") else "public"


class Shooting(commands.Cog):
    @app_commands.command()
    @app_commands.choices(weapon=_BOWS, advantage=_EDGES)
    @app_commands.autocomplete(group=suggest_group, target=suggest_target, by=suggest_shooter)
    @guarded(_private_if_secret)
    async def groupshot(
        self,
        context: Context,
        group: str,
        distance: str | None = None,
        bonus: int | None = None,
        ac: str | None = None,
        target: str | None = None,
        magic: int | None = None,
        vs_armor: int = 0,
        damage: str | None = None,
        shots: int = 1,
        roll: int | None = None,
        stray_roll: int | None = None,
        shortcut: bool | None = None,
        smoke: bool = False,
        secret: bool = False,
        level: int | None = None,
        fumbles: bool | None = None,
        shooter_ac: str | None = None,
        by: str | None = None,
        weapon: str | None = None,
        advantage: str | None = None,
    ) -> None:
        aim = Aim(
            group=group,
            distance=distance,
            bonus=bonus or 0,
            ac=ac,
            target=target,
            magic=magic or 0,
            vs_armor=vs_armor,
            damage=damage,
            shortcut=shortcut,
            smoke=smoke,
            level=level,
            fumbles=fumbles,
            shooter_ac=shooter_ac,
            shots=shots,
            by=by,
            weapon=cast(Bow | None, weapon),
            advantage=_ADVANTAGE.get(advantage, 0),
        )
        figures = {
            "bonus": bonus,
            "distance": distance,
            "damage": damage,
            "magic": magic,
            "level": level,
            "shooter_ac": shooter_ac,
            "by": by,
            "weapon": weapon,
        }
        # The figures that were given are remembered for the Shoot form. No target is a choice too: any enemy.
        given = ("target", *(name for name, value in figures.items() if value is not None))
        taken = await shooting.take_shots(
            context.services,
            context.caller,
            aim,
            secret=secret,
            roll=roll,
            stray_roll=stray_roll,
            given=given,
        )
        await _show(context, taken)

    @app_commands.command()
    @app_commands.autocomplete(group=suggest_group)
    @guarded(_private_if_secret)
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
        aim = Aim(group=group, ac=ac, magic=magic, vs_armor=vs_armor, damage=damage, smoke=smoke)
        checked = await shooting.check_stray(context.services, context.caller, aim, secret=secret, roll=roll)
        await _show(context, checked)

    @app_commands.command()
    @app_commands.choices(weapon=_BOWS, advantage=_EDGES)
    @app_commands.autocomplete(group=suggest_group, target=suggest_target, by=suggest_shooter)
    @guarded(_private_if_secret)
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
        level: int | None = None,
        fumbles: bool | None = None,
        shooter_ac: str | None = None,
        by: str | None = None,
        weapon: str | None = None,
        advantage: str | None = None,
    ) -> None:
        aim = Aim(
            group=group,
            distance=distance,
            bonus=bonus,
            ac=ac,
            target=target,
            magic=magic,
            vs_armor=vs_armor,
            damage=damage,
            shortcut=shortcut,
            smoke=smoke,
            level=level,
            fumbles=fumbles,
            shooter_ac=shooter_ac,
            shots=shots,
            by=by,
            weapon=cast(Bow | None, weapon),
            advantage=_ADVANTAGE.get(advantage, 0),
        )
        shot, stance = await shot_for_odds(context.services, context.caller, aim)
        say = await context.reply_words()
        count = within(shots, "shots", 1, MOST_SHOTS)
        card = odds_card(
            shot, count, say, shooters=stance.shooters, is_saved=bool(stance.lineup.homes), asked=aim
        )
        await context.reply.send(with_metric(card, metres_in(distance), say))

    @app_commands.command()
    @guarded(_private_if_secret)
    async def roll(self, context: Context, dice: str, label: str | None = None, secret: bool = False) -> None:
        rolled = await roll_dice(context.services, context.caller, dice, label, secret=secret)
        await _show(context, rolled)


@routes.on(ids.ShootAgain, lambda button: "private" if button.secret else "public")
async def _shoot_again(context: Context, button: ids.ShootAgain) -> None:
    taken = await shooting.shoot_again(
        context.services, context.caller, button.entry_id, secret=button.secret
    )
    await _show(context, taken)


@routes.on(ids.Reveal)
async def _reveal(context: Context, button: ids.Reveal) -> None:
    async with revealing(context.services, context.caller, button.entry_id) as (who, record):
        await _show(context, record, revealed=(who, button.entry_id))


async def _show(context: Context, record: Shots | Rolled, revealed: tuple[str, int] | None = None) -> None:
    """Answer with the card of a shot or a roll. A `revealed` one brings its roller's name and its entry's id."""
    who, entry_id = revealed or (context.caller.origin.user_name, context.interaction.id)
    say = await context.reply_words()
    secret = context.reply.private
    if isinstance(record, Shots):
        card = shots_card(record, who, entry_id, say, secret=secret, revealed=bool(revealed))
        card = with_metric(card, metres_in(record.asked.distance if record.asked else None), say)
    else:
        card = roll_card(record, who, entry_id, say, secret=secret, revealed=bool(revealed))
    await context.reply.send(card)
