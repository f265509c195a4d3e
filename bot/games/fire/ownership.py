"""Who may end or replace a fire that is not theirs, and whose an export's characters are."""

from math import ceil

from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.services import Services
from bot.maps.plan import Plan
from bot.store.retention import DAY
from rules.refusal import Refusal

# Replacing a fire is final, so its GM has this long to undo whatever put it out.
_KEPT_SECONDS = 30 * 60
_ABANDONED_SECONDS = 7 * DAY


async def require_may_end(services: Services, caller: Caller, access: FireAccess) -> None:
    """Refuse a caller who may not end the fire. Its GM may, and anyone once it has no GM or has been idle a week."""
    if access.fire.gm_id is not None and await _idle_seconds(services, caller, access) < _ABANDONED_SECONDS:
        access.require_gm()


async def require_may_replace(services: Services, caller: Caller, access: FireAccess) -> None:
    """Refuse a caller who may not yet start a fire in place of this one, which has gone out by itself."""
    if access.is_gm or access.fire.gm_id is None:
        return
    left = _KEPT_SECONDS - await _idle_seconds(services, caller, access)
    if left > 0:
        raise Refusal("fire-just-out", name=access.fire.name, minutes=ceil(left / 60))


async def players_of(services: Services, caller: Caller, plan: Plan) -> dict[int, int | None]:
    """The user who plays each of an export's characters, or None if that is not known here.

    Anyone can edit a file, so it is believed about another user only if they have that character in this home.
    """
    origin = caller.origin
    players: dict[int, int | None] = {}
    for character in plan.scene.state.characters:
        user_id = plan.players.get(character.id)
        if user_id is not None and user_id != origin.user_id:
            their_sheet = await services.store.sheets.named(user_id, origin.home_id, character.name)
            user_id = user_id if their_sheet else None
        players[character.id] = user_id
    return players


async def _idle_seconds(services: Services, caller: Caller, access: FireAccess) -> int:
    return caller.origin.made_at - await services.store.fires.played_at(access.fire.id)
