"""Deleting a user's data, or a server's."""

from bot.custom_ids import Forget
from bot.games.caller import Caller
from bot.games.services import Services
from rules.refusal import Refusal

# After this a slip of the thumb on an old message deletes nothing.
_ASKING_SECONDS = 10 * 60


async def forget(services: Services, caller: Caller, answer: Forget) -> None:
    """Delete the user's data or the server's, as they answered the question that `/forget` asked."""
    if caller.origin.made_at - answer.asked_at > _ASKING_SECONDS:
        raise Refusal("ask-again")
    if answer.whose == "me":
        await services.store.retention.user(caller.origin.user_id, caller.origin.made_at)
    elif caller.manages_server:
        await services.store.retention.server(caller.origin.home_id)
    else:
        raise Refusal("not-manager")
