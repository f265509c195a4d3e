"""The changes that can be asked of a running fire, and what is told of one once it is committed."""

from msgspec import Struct

from bot.games.fire.requests import Request
from bot.views import FireView
from bot.wording import Language
from rules.fire.model.events import OpenEvent
from rules.fire.queries.views import SeenScene


class Tick(Struct, frozen=True, kw_only=True):
    """Play rounds. A `watchful` tick also stops when smoke, flames or a bad wound reach a player's character."""

    rounds: int = 1
    targets: str | None = None
    nonstop: bool = False
    watchful: bool = False


class Undo(Struct, frozen=True):
    """Take back the latest tick or action."""


class HandOver(Struct, frozen=True):
    """Make another user the GM."""

    user_id: int
    name: str


class End(Struct, frozen=True):
    """End the fire for good."""


Change = Request | Tick | Undo | HandOver | End


class ForTheGM(Struct, frozen=True):
    """The part of an action that the players are not told, with the scene as the GM sees it."""

    scene: SeenScene
    events: tuple[OpenEvent, ...]


class Played(Struct, frozen=True, kw_only=True):
    """What was committed. All but `secrets` and `casualties`, which only a GM is given, is as the players see it."""

    before: FireView
    after_action: FireView  # differs from `fire` only if the round then played itself
    fire: FireView
    language: Language
    events: tuple[OpenEvent, ...] = ()  # of the action that was made or taken back
    secrets: ForTheGM | None = None
    only_secrets: bool = False  # so the players need not know that there was an action
    names_hidden: bool = False  # so the command itself must not be shown
    casualties: SeenScene | None = None  # with only the hidden whom a tick dropped or killed

    @property
    def new_round(self) -> bool:
        """Whether the fire is in another round than it was."""
        return self.fire.round_version != self.before.round_version
