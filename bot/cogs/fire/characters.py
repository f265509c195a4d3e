"""/character."""

from typing import cast, get_args

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Button, Card, length
from bot.cards.refusal import refusal_card
from bot.cogs.fire.joining import question
from bot.cogs.fire.playing import act
from bot.cogs.fire.suggestions import suggest_barrier, suggest_character, suggest_place, suggest_target
from bot.games.fire.joining import sheet_for
from bot.games.fire.loading import open_fire
from bot.games.fire.readers.breaking_out import read_break, read_jump
from bot.games.fire.readers.characters import (
    read_done,
    read_drop,
    read_help,
    read_leave,
    read_revision,
    read_search,
)
from bot.games.fire.readers.dousing import read_extinguish
from bot.games.fire.readers.fighting import read_attack, read_orders
from bot.games.fire.readers.joining import read_gms_people, read_join
from bot.games.fire.readers.moving import read_move
from bot.games.fire.requests import request
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import Explained, guarded
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import read_name
from rules.fire.model.character import Armor, Orders
from rules.refusal import Refusal
from rules.systems import System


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
        foe: bool = False,
        attack: str | None = None,
        bow: str | None = None,
    ) -> None:
        figures = SheetOptions(
            hp=hp,
            ac=ac,
            reflex=reflex,
            fortitude=fortitude,
            armor=armor,
            resistance=resistance,
            survival=survival,
            gear=gear,
            attack=attack,
            bow=bow,
        )
        name = read_name(name)
        system = await _system_of_the_fire(context)
        sheet = await sheet_for(context.services, context.caller, name, figures, system)
        if count != 1 or asleep or hidden or flees or foe:
            joining = request(
                read_gms_people,
                name=name,
                sheet=sheet,
                at=at,
                count=count,
                asleep=asleep,
                hidden=hidden,
                flees=flees,
                foe=foe,
            )
        else:
            joining = request(read_join, name=name, sheet=sheet, at=at, bystander_if_gms=True)
        await act(context, joining)
        await question(context, figures, system)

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
            await act(context, request(read_move, who=name, to=to, carry=carry, open_doors=open_doors))
        except Refusal as refusal:
            if refusal.reason != "door-shut":
                raise
            card = await _offer_to_open(context, refusal, name=name, to=to, carry=carry)
            raise Explained(refusal, card) from None

    @app_commands.command()
    @app_commands.autocomplete(target=suggest_target, name=suggest_character)
    @guarded()
    async def attack(
        self,
        context: Context,
        target: str,
        bonus: int | None = None,
        damage: str | None = None,
        name: str | None = None,
    ) -> None:
        try:
            await act(context, request(read_attack, who=name, target=target, bonus=bonus, damage=damage))
        except Refusal as refusal:
            if refusal.reason != "unarmed":
                raise
            raise Explained(refusal, await _offer_to_arm(context, refusal, name)) from None

    @app_commands.command(name="break")
    @app_commands.autocomplete(at=suggest_barrier, name=suggest_character)
    @guarded()
    async def strike(
        self, context: Context, at: str, damage: str | None = None, name: str | None = None
    ) -> None:
        await act(context, request(read_break, who=name, at=at, damage=damage))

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
        await act(context, request(read_jump, who=name, check=check, carry=carry, at=at))

    @app_commands.command()
    @app_commands.choices(how=choices("how", ("roll", "water")))
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def extinguish(
        self, context: Context, how: str = "roll", name: str | None = None, roll: int | None = None
    ) -> None:
        await act(context, request(read_extinguish, who=name, how=how, roll=roll))

    @app_commands.command()
    @app_commands.choices(armor=choices("armor", get_args(Armor)), orders=choices("orders", get_args(Orders)))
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
        attack: str | None = None,
        bow: str | None = None,
        orders: str | None = None,
    ) -> None:
        figures = SheetOptions(
            hp=hp,
            ac=ac,
            reflex=reflex,
            fortitude=fortitude,
            armor=armor,
            resistance=resistance,
            survival=survival,
            gear=gear,
            attack=attack,
            bow=bow,
        )
        if orders:
            others = damage, heal, hot_metal, at, alight
            if figures != SheetOptions() or any(option is not None for option in others):
                raise Refusal("orders-alone")
            await act(context, request(read_orders, who=name, orders=cast(Orders, orders)))
            return
        revision = request(
            read_revision,
            who=name,
            figures=figures,
            damage=damage,
            heal=heal,
            hot_metal=hot_metal,
            at=at,
            alight=alight,
        )
        await act(context, revision)
        if figures != SheetOptions():
            await question(context, figures, await _system_of_the_fire(context))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def leave(self, context: Context, name: str | None = None) -> None:
        await act(context, request(read_leave, who=name))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def search(self, context: Context, name: str | None = None) -> None:
        await act(context, request(read_search, who=name))

    @app_commands.command()
    @app_commands.autocomplete(who=suggest_character, name=suggest_character)
    @guarded()
    async def help(
        self,
        context: Context,
        who: str,
        check: int | None = None,
        heal: str | None = None,
        name: str | None = None,
    ) -> None:
        await act(context, request(read_help, who=name, patient=who, check=check, heal=heal))

    @app_commands.command()
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def drop(self, context: Context, name: str | None = None) -> None:
        await act(context, request(read_drop, who=name))

    @app_commands.command()
    @app_commands.choices(until=choices("until", ("next_round", "danger")))
    @app_commands.autocomplete(name=suggest_character)
    @guarded()
    async def done(self, context: Context, name: str | None = None, until: str | None = None) -> None:
        await act(context, request(read_done, who=name, until_danger=until == "danger"))


async def _system_of_the_fire(context: Context) -> System:
    return (await open_fire(context.services, context.caller)).scene.state.game


async def _offer_to_open(
    context: Context, refusal: Refusal, *, name: str | None, to: str, carry: str | None
) -> Card:
    """The refusal, with a button that makes the same move through the doors, if the route fits in its id."""
    say = context.user_words
    card = refusal_card(refusal, say)
    access = await open_fire(context.services, context.caller)
    move_again = ids.OpenDoorsButton(
        access.fire.id,
        access.fire.version,
        who=access.character(name).id,
        carry=access.anyone(carry).id if carry else None,
        to=to,
    )
    if length(str(move_again)) > ids.LONGEST:
        return card
    return replace(card, rows=[[Button(say("button.through"), move_again, "primary")]])


async def _offer_to_arm(context: Context, refusal: Refusal, name: str | None) -> Card:
    """The refusal, with a button that asks for the character's weapons."""
    say = context.user_words
    access = await open_fire(context.services, context.caller)
    arm = ids.WeaponsButton(access.fire.id, access.fire.version, access.character(name).id)
    return replace(refusal_card(refusal, say), rows=[[Button(say("weapons.button"), arm, "primary")]])
