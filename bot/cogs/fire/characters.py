"""/character."""

from typing import get_args

from discord import app_commands
from discord.ext import commands

import rules.fire
from bot.cards.fire import News
from bot.cogs.fire import actions
from bot.cogs.fire.seat import Seat
from bot.cogs.fire.steps import act, change, commit_action
from bot.cogs.fire.suggestions import suggest_character, suggest_place
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.parsing.names import read_character
from bot.parsing.places import read_place, read_way
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import read_d20, within
from bot.store.records import Fire
from rules.fire import Armor, Outcome, spot_in
from rules.refusal import Refusal

_MOST_DAMAGE = 9999


@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class CharacterCommands(commands.GroupCog, group_name="character"):
    @app_commands.command()
    @app_commands.choices(armor=choices("armor", get_args(Armor)))
    @app_commands.autocomplete(at=suggest_place)
    @guarded()
    async def join(
        self,
        context: Context,
        name: str,
        at: str | None = None,
        hp: int | None = None,
        ac: int | None = None,
        reflex: int | None = None,
        fortitude: int | None = None,
        armor: str | None = None,
        resistance: int | None = None,
        survival: int | None = None,
        gear: str | None = None,
    ) -> None:
        figures = SheetOptions(hp, ac, reflex, fortitude, armor, resistance, survival, gear)
        await actions.join(context, name, at, figures)

    @app_commands.command()
    @app_commands.autocomplete(to=suggest_place, name=suggest_character, carry=suggest_character)
    @guarded()
    async def move(
        self,
        context: Context,
        to: str,
        name: str | None = None,
        carry: str | None = None,
        open_doors: bool = False,
    ) -> None:
        async def action(seat: Seat) -> Outcome:
            mover, carried = await seat.character(name), read_character(carry, seat.scene) if carry else None
            return await actions.move(seat, mover, read_way(to, seat.scene), carried, open_doors=open_doors)

        await act(context, action)

    @app_commands.command()
    @app_commands.choices(how=choices("how", ("roll", "water")))
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def extinguish(
        self, context: Context, how: str = "roll", name: str | None = None, roll: int | None = None
    ) -> None:
        async def action(seat: Seat) -> Outcome:
            return actions.extinguish(seat, await seat.character(name), how, read_d20(roll, "roll"))

        await act(context, action)

    @app_commands.command()
    @app_commands.choices(armor=choices("armor", get_args(Armor)))
    @app_commands.autocomplete(name=suggest_character, at=suggest_place)
    @guarded()
    async def edit(
        self,
        context: Context,
        name: str | None = None,
        damage: int | None = None,
        heal: int | None = None,
        hp: int | None = None,
        ac: int | None = None,
        reflex: int | None = None,
        fortitude: int | None = None,
        armor: str | None = None,
        resistance: int | None = None,
        survival: int | None = None,
        gear: str | None = None,
        hot_metal: bool | None = None,
        at: str | None = None,
    ) -> None:
        figures = SheetOptions(hp, ac, reflex, fortitude, armor, resistance, survival, gear)
        if figures == SheetOptions() and (damage, heal, hot_metal, at) == (None,) * 4:
            raise Refusal("nothing-to-change")
        hurt, healed = (
            within(damage or 0, "damage", 0, _MOST_DAMAGE),
            within(heal or 0, "heal", 0, _MOST_DAMAGE),
        )

        async def work(seat: Seat) -> tuple[Fire, News]:
            character = await seat.character(name)
            if at and not seat.is_gm:
                raise Refusal("gm-places")
            sheet, square = (
                figures.over(character.sheet),
                spot_in(seat.scene, read_place(at, seat.scene)) if at else None,
            )
            outcome = rules.fire.revise(
                seat.scene,
                character.id,
                sheet,
                seat.dice,
                at=square,
                touching_metal=hot_metal,
                damage=hurt,
                heal=healed,
            )
            return await commit_action(seat, outcome, sheet_of=character.id)

        await change(context, work)

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def leave(self, context: Context, name: str | None = None) -> None:
        async def action(seat: Seat) -> Outcome:
            return rules.fire.leave(seat.scene, (await seat.character(name)).id, seat.dice)

        await act(context, action)
