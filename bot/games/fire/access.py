"""A user at a fire: what they may do there, and for which characters."""

from msgspec import Struct

from bot.parsing.names import read_character
from bot.store.records import Fire
from bot.wording import Language
from rules.fire import Character, Scene
from rules.refusal import Refusal

# A character by name as typed, or by id; None is the user's own.
Who = str | int | None


class Stale(Refusal):
    """A button for a moment that has passed. The answer shows where the fire now stands."""

    def __init__(self, reason: str, fire: Fire) -> None:
        super().__init__(reason)
        self.fire = fire


class FireAccess(Struct, frozen=True):
    """`fire` is as this user may see it, and `stored` is kept beside it if that is not all.

    `language` is that of the fire's public cards.
    """

    fire: Fire
    user_id: int
    is_gm: bool
    language: Language
    stored: Fire | None = None

    @property
    def whole(self) -> Fire:
        """The fire with all its secrets, to be played or exported but never shown."""
        return self.stored or self.fire

    @property
    def knows_secrets(self) -> bool:
        """Someone who could run the fire, but is playing in another's, is spared them."""
        return self.is_gm and not self._as_player

    @property
    def _as_player(self) -> list[Character]:
        """The user's characters in another's fire. Bringing in bystanders is no playing."""
        return [it for it in self.own_characters if not it.bystander and self.fire.gm_id != self.user_id]

    @property
    def scene(self) -> Scene:
        """The fire's scene."""
        return self.fire.scene

    @property
    def own_characters(self) -> list[Character]:
        """Those that the user brought in."""
        return [it for it in self.scene.state.characters if self.fire.players.get(it.id) == self.user_id]

    @property
    def unplayed(self) -> list[Character]:
        """Players' characters whose player is not known here. The GM acts for them until someone takes them."""
        everyone = self.scene.state.characters
        return [it for it in everyone if not it.bystander and self.fire.players.get(it.id) is None]

    def require_gm(self) -> None:
        """Refuse anyone else."""
        if not self.is_gm:
            raise self.left_to_the_gm()

    def left_to_the_gm(self) -> Refusal:
        """The refusal that says whom to ask."""
        return Refusal("not-the-gm", gm=self.fire.gm_name) if self.fire.gm_name else Refusal("not-gm")

    def require_round_of(self, version: int) -> None:
        """Refuse a button that was posted in an earlier round."""
        if version < self.fire.round_version:
            raise Stale("old-round", self.fire)

    def character(self, who: Who) -> Character:
        """One that the user may act for."""
        own, everyone = self.own_characters, self.scene.state.characters
        if who is None:
            living = [character for character in own if character.alive] or own
            if len(living) > 1 or (not living and self.is_gm and everyone):
                raise Refusal("which-character", names=", ".join(it.name for it in living or everyone))
            if not living:
                raise Refusal("no-character")
            return living[0]
        character = self.anyone(who)
        if character not in own and not self.is_gm:
            raise Refusal("not-yours", name=character.name)
        return character

    def character_or_gm(self, who: Who) -> Character | None:
        """Who douses or opens a door. The GM needs no character for it, and asks for none with 0."""
        if who == 0:
            self.require_gm()
            return None
        if who is None and self.is_gm:
            return self._as_player[0] if len(self._as_player) == 1 else None
        return self.character(who)

    def actors_for(self, verb: str) -> list[Character | None]:
        """Whom the user may mean by a button on the card; at least one. None is the GM's own hand."""
        own, everyone = self.own_characters, self.scene.state.characters
        as_gm = self.knows_secrets
        theirs = everyone if as_gm else own
        living = [character for character in theirs if character.alive] or list(theirs[:1])
        if verb == "douse" and as_gm:
            return [None, *living]
        if not living:
            raise Refusal("no-character")
        if verb == "done":
            return [it for it in own if it.waiting] or [it for it in living if it.waiting] or [living[0]]
        if verb == "extinguish":
            return [character for character in living if character.alight] or [living[0]]
        return [*living]

    def anyone(self, who: str | int) -> Character:
        """Any character in the fire."""
        if isinstance(who, str):
            return read_character(who, self.scene)
        for character in self.scene.state.characters:
            if character.id == who:
                return character
        raise Refusal("character-left")
