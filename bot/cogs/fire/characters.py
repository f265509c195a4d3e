"""/character."""

from typing import get_args

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Button, Card, length
from bot.cards.refusal import refusal_card
from bot.cogs.fire.playing import act
from bot.cogs.fire.suggestions import suggest_barrier, suggest_character, suggest_place
from bot.games.fire.breaking_out import Break, Jump
from bot.games.fire.characters import Done, Join, Leave, Revise
from bot.games.fire.dousing import Extinguish
from bot.games.fire.joining import sheet_for
from bot.games.fire.loading import open_fire
from bot.games.fire.moving import Move
from bot.games.fire.people import AddPeople
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import Explained, guarded
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import read_name
from rules.fire import Armor
from rules.refusal import Refusal


@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class CharacterCommands(commands.GroupCog, group_name="character"):
    @app_commands.command()
    @app_commands.choices(armor=choices("armor", get_args(Armor)))
    @app_commands.autocomplete(at=suggest_place)
    @guarded(lambda _, options: "private" if options.get("hidden") else "public")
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
        count: int = 1,
        asleep: bool = False,
        hidden: bool = False,
        flees: bool = False,
    ) -> None:
        figures = SheetOptions(hp, ac, reflex, fortitude, armor, resistance, survival, gear)
        sheet = await sheet_for(context.services, context.caller, read_name(name), figures)
        if count != 1 or asleep or hidden or flees:
            await act(context, AddPeople(read_name(name), sheet, at, count, asleep, hidden, flees))
        else:
            await act(context, Join(read_name(name), sheet, at, bystander=None))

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
        try:
            await act(context, Move(name, to, carry, open_doors))
        except Refusal as refusal:
            if refusal.reason != "door-shut":
                raise
            raise Explained(refusal, await _offer_to_open(context, refusal, Move(name, to, carry))) from None

    @app_commands.command(name="break")
    @app_commands.autocomplete(at=suggest_barrier, name=suggest_character)
    @guarded()
    async def strike(
        self, context: Context, at: str, damage: str | None = None, name: str | None = None
    ) -> None:
        await act(context, Break(name, at, damage))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character, carry=suggest_character, at=suggest_place)
    @guarded()
    async def jump(
        self,
        context: Context,
        name: str | None = None,
        check: int = 0,
        carry: str | None = None,
        at: str | None = None,
    ) -> None:
        await act(context, Jump(name, check, carry, at))

    @app_commands.command()
    @app_commands.choices(how=choices("how", ("roll", "water")))
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def extinguish(
        self, context: Context, how: str = "roll", name: str | None = None, roll: int | None = None
    ) -> None:
        await act(context, Extinguish(name, how, roll))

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
        alight: bool | None = None,
    ) -> None:
        figures = SheetOptions(hp, ac, reflex, fortitude, armor, resistance, survival, gear)
        await act(context, Revise(name, figures, damage, heal, hot_metal, at, alight))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def leave(self, context: Context, name: str | None = None) -> None:
        await act(context, Leave(name))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def done(self, context: Context, name: str | None = None) -> None:
        await act(context, Done(name))


async def _offer_to_open(context: Context, refusal: Refusal, move: Move) -> Card:
    """The refusal, with a button that makes the same move through the doors, if the route fits in its id."""
    access, say = await open_fire(context.services, context.caller), context.user_words
    carry = access.anyone(move.carry).id if move.carry else None
    again = ids.OpenDoorsButton(
        access.fire.id, access.fire.version, move.actor(access).id, carry, str(move.to)
    )
    rows = [[Button(say("button.through"), again, "primary")]] if length(str(again)) <= ids.LONGEST else []
    return replace(refusal_card(refusal, say), rows=rows)
