"""A caller at a fire: what they may do there, and for which characters."""

import discord
from msgspec import Struct

from bot.interactions.context import Context
from bot.parsing.names import read_character
from bot.store.records import Fire
from bot.wording import Words, words
from rules.dice import Dice, seeded
from rules.fire import Character, Scene
from rules.refusal import Refusal


class Pressed(Struct, frozen=True):
    """The fire and the moment that a button was posted for."""

    fire_id: int
    version: int


class Stale(Refusal):
    """A button for a moment that has passed. The answer shows where the fire now stands."""

    def __init__(self, reason: str, fire: Fire) -> None:
        super().__init__(reason)
        self.fire = fire


class Seat(Struct, frozen=True):
    context: Context
    fire: Fire
    is_gm: bool
    say: Words  # the language of the fire's public cards

    @property
    def scene(self) -> Scene:
        return self.fire.scene

    @property
    def dice(self) -> Dice:
        """The same for whatever is done at this step, so that undoing an action is no way to roll again."""
        return seeded(self.fire.seed, "step", self.fire.depth)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("not-gm")

    def require_this_round(self, pressed: Pressed | None) -> None:
        if pressed and pressed.version < self.fire.round_version:
            raise Stale("old-round", self.fire)

    async def own_characters(self) -> list[Character]:
        cast = self.scene.state.characters
        players = await self.context.store.fires.players(self.fire) if cast else {}
        return [character for character in cast if players.get(character.id) == self.context.user_id]

    async def character(self, which: str | int | None) -> Character:
        """By name or id, if the caller may act for them; with neither, the caller's only one."""
        own = await self.own_characters()
        if which is None:
            living = [character for character in own if character.alive] or own
            if len(living) > 1 or (not living and self.is_gm and self.scene.state.characters):
                names = ", ".join(character.name for character in living or self.scene.state.characters)
                raise Refusal("which-character", names=names)
            if not living:
                raise Refusal("no-character")
            return living[0]
        character = read_character(which, self.scene) if isinstance(which, str) else self.by_id(which)
        if character not in own and not self.is_gm:
            raise Refusal("not-yours", name=character.name)
        return character

    async def helper(self, which: str | int | None) -> Character | None:
        """Who douses or opens a door. The GM needs no character for it."""
        if which is None and self.is_gm:
            plays = self.fire.gm_id != self.context.user_id and len(await self.own_characters()) == 1
            if not plays:
                return None
        return await self.character(which)

    def by_id(self, who: int) -> Character:
        for character in self.scene.state.characters:
            if character.id == who:
                return character
        raise Refusal("character-left")


async def seat_at(context: Context, channel_id: int | None = None, pressed: Pressed | None = None) -> Seat:
    fire = await context.store.fires.live_in(channel_id or context.channel_id)
    if pressed and (fire is None or fire.id != pressed.fire_id):
        raise Refusal("fire-ended")
    if fire is None:
        raise Refusal("no-fire")
    return await seat_of(context, fire)


async def seat_of(context: Context, fire: Fire) -> Seat:
    settings, user = await context.settings(), context.interaction.user
    has_role = isinstance(user, discord.Member) and settings.gm_role and user.get_role(settings.gm_role)
    is_gm = fire.gm_id == context.user_id or context.manages_server or bool(has_role)
    return Seat(context, fire, is_gm, words(settings.language or fire.language))
