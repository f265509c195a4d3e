"""A user at a fire: what they may do there, and for which characters."""

from collections.abc import Iterable

from msgspec import Struct

from bot.parsing.names import read_character
from bot.store.records import StoredFire
from bot.views import FireView, view_of
from bot.wording import Language
from rules.fire.actions.actor import USUAL_ARCHERY, Actor, Archery
from rules.fire.actions.offer import Verb
from rules.fire.model.character import NOBODY, Character
from rules.fire.queries.views import SeenScene
from rules.refusal import Refusal

# A character by name as typed, or by id; None is the user's own.
Who = str | int | None


class Stale(Refusal):
    """A button for a moment that has passed. The answer shows where the fire now stands."""

    def __init__(self, reason: str, fire: FireView) -> None:
        super().__init__(reason)
        self.fire = fire


class FireAccess(Struct, frozen=True, kw_only=True):
    """`fire` is what this user may see. `stored` has all its secrets, to be played or exported but never shown.

    `language` is that of the fire's public cards.
    """

    fire: FireView
    stored: StoredFire
    user_id: int
    is_gm: bool
    knows_secrets: bool
    language: Language
    archery: Archery

    @property
    def scene(self) -> SeenScene:
        """The scene as the user sees it."""
        return self.fire.scene

    @property
    def own_characters(self) -> list[Character]:
        """Those that the user brought in."""
        return self._played_by(self.user_id)

    @property
    def unplayed(self) -> list[Character]:
        """Players' characters whose player is not known here. The GM acts for them until someone takes them."""
        return [character for character in self._played_by(None) if character.role == "player"]

    def actor(self, character: int) -> Actor:
        """The user as the rules know them, acting for this character. They may carry any but another player's."""
        companions = self._played_by(self.user_id, self.fire.gm_id, None)
        return Actor(
            character=character,
            is_gm=self.is_gm,
            knows_secrets=self.knows_secrets,
            companions=frozenset(companion.id for companion in companions),
            archery=self.archery,
        )

    def require_gm(self) -> None:
        """Refuse anyone but the GM."""
        if not self.is_gm:
            raise self.left_to_the_gm()

    def left_to_the_gm(self) -> Refusal:
        """The refusal that says whom to ask."""
        return Refusal("not-the-gm", gm=self.fire.gm_name) if self.fire.gm_name else Refusal("not-gm")

    def require_round_of(self, version: int) -> None:
        """Refuse a button that was posted in an earlier round."""
        if version < self.fire.round_version:
            raise Stale("old-round", self.fire)

    def anyone(self, who: str | int) -> Character:
        """Find any character whom the user knows of, by name or by id."""
        return read_character(who, self.scene) if isinstance(who, str) else self.scene.character(who)

    def character(self, who: Who) -> Character:
        """Find a character to act for. Refuses someone else's, unless the user is the GM."""
        if who is None:
            return self._only_character()
        character = self.anyone(who)
        if character not in self.own_characters and not self.is_gm:
            raise Refusal("not-yours", name=character.name)
        return character

    def character_or_gm(self, who: Who) -> int:
        """The id of whoever does something that needs no character, such as dousing. NOBODY is the GM's own hand."""
        if who == NOBODY:
            self.require_gm()
            return NOBODY
        if who is None and self.is_gm:
            playing = played_as_a_guest(self.stored, self.user_id)
            return playing[0].id if len(playing) == 1 else NOBODY
        return self.character(who).id

    def actors_for(self, verb: Verb) -> list[int]:
        """The ids of those whom the user may mean by a button on the card; at least one."""
        own = self.own_characters
        candidates = self.scene.state.characters if self.knows_secrets else own
        living = [character for character in candidates if character.alive] or list(candidates[:1])
        if verb == "douse" and self.knows_secrets:
            return [NOBODY, *(character.id for character in living)]
        if not living:
            raise Refusal("no-character")
        meant = living
        if verb == "done":
            meant = still_waiting(own) or still_waiting(living) or living[:1]
        elif verb == "attack":
            meant = [character for character in living if _may_fight(character)] or living[:1]
        elif verb == "extinguish":
            meant = [character for character in living if character.alight] or living[:1]
        return [character.id for character in meant]

    def _only_character(self) -> Character:
        """The user's one living character. With several, or as a GM with none, they are asked which they mean."""
        own = self.own_characters
        candidates = [character for character in own if character.alive] or own
        if len(candidates) == 1:
            return candidates[0]
        if not candidates and self.is_gm:
            candidates = list(self.scene.state.characters)
        if not candidates:
            raise Refusal("no-character")
        raise Refusal("which-character", names=tuple(character.name for character in candidates))

    def _played_by(self, *user_ids: int | None) -> list[Character]:
        players = self.fire.players
        return [character for character in self.scene.state.characters if players[character.id] in user_ids]


def access_of(
    fire: StoredFire, user_id: int, *, is_gm: bool, language: Language, archery: Archery = USUAL_ARCHERY
) -> FireAccess:
    """What a user may see and do at a fire. One who could run it, but is playing in it, is spared its secrets."""
    knows_secrets = is_gm and not played_as_a_guest(fire, user_id)
    return FireAccess(
        fire=view_of(fire, "gm" if knows_secrets else "players"),
        stored=fire,
        user_id=user_id,
        is_gm=is_gm,
        knows_secrets=knows_secrets,
        language=language,
        archery=archery,
    )


def played_as_a_guest(fire: StoredFire, user_id: int) -> list[Character]:
    """A user's characters in someone else's fire. Bringing in bystanders or foes is no playing."""
    if fire.gm_id == user_id:
        return []
    everyone = fire.scene.state.characters
    return [
        character
        for character in everyone
        if fire.players.get(character.id) == user_id and character.role == "player"
    ]


def still_waiting(characters: Iterable[Character]) -> list[Character]:
    """Those of these characters for whom the round waits."""
    return [character for character in characters if character.waiting]


def _may_fight(character: Character) -> bool:
    """Whether someone is worth listing under Attack. A bystander is, only if the GM has armed them."""
    is_a_fighter = character.role != "bystander" or character.sheet.is_armed
    return is_a_fighter and not character.helpless and not character.has_fled
