"""What several readers need."""

from bot.games.fire.access import FireAccess, Who
from bot.parsing.names import character_called
from bot.parsing.text import within
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import storey_of
from rules.fire.model.scene import Scene

_LARGEST_CHECK = 99


def storey_stood_on(access: FireAccess, who: int) -> int:
    """The storey that a bare square such as `C4` means: the character's own, or for the GM's hand the ground."""
    return 0 if who == NOBODY else storey_of(access.scene.character(who).at)


def id_of_load(access: FireAccess, carry: Who) -> int:
    """The id of whoever is named to be carried, or NOBODY."""
    return access.anyone(carry).id if carry else NOBODY


def character_among(entries: list[str], scene: Scene) -> Character | None:
    """The first character whom one of these entries names, if any does."""
    return next(filter(None, (character_called(entry, scene) for entry in entries)), None)


def read_check(bonus: int) -> int:
    """Read the bonus of a skill check."""
    return within(bonus, "check", -_LARGEST_CHECK, _LARGEST_CHECK)
