"""Who may see a private roster's hit points, and change it otherwise than by damage."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.games.caller import Caller
from bot.games.rosters.lineup import untold_healths
from bot.games.services import Services
from bot.store.records import SavedRoster
from rules.refusal import Refusal
from rules.shooting.casualties import Roster


class Rights(Struct, frozen=True):
    """What one user may do with private rosters: anything with their own, and as a GM with anyone's."""

    user_id: int
    is_gm: bool

    def cover(self, saved: SavedRoster) -> bool:
        """Whether the user may see all of a roster, and do anything to it."""
        return not saved.private or self.is_gm or saved.owner_id == self.user_id

    def require(self, rosters: Iterable[SavedRoster]) -> None:
        """Refuse unless they cover all of these."""
        for saved in rosters:
            if not self.cover(saved):
                raise Refusal("roster-private", text=saved.name)

    def as_seen(self, saved: SavedRoster) -> SavedRoster:
        """As much of a roster as the user may be shown in private."""
        if self.cover(saved):
            return saved
        group = tuple(member.untold() for member in saved.roster.group)
        health = tuple(map(untold_healths, saved.roster.health))
        return replace(saved, roster=Roster(group, health), history=None)


async def rights_of(services: Services, caller: Caller) -> Rights:
    """The caller's rights. Those of a GM go to the GM role, and to whoever manages the server."""
    settings = await services.settings_for(caller)
    return Rights(caller.origin.user_id, is_gm=caller.is_a_gm(settings))
