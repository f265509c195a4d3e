"""Whose turn it is: when a round plays itself, and who is called to the table."""

from typing import Literal

from msgspec import Struct

from bot.games.fire.access import FireAccess
from bot.views import FireView
from rules.fire.model.character import Character
from rules.fire.model.scene import State


class Summons(Struct, frozen=True):
    """Users to ping, and why: a new `round` for the players; for the GM, all are `ready`, or play is `stuck`."""

    reason: Literal["round", "ready", "stuck"]
    user_ids: tuple[int, ...]


def plays_itself(access: FireAccess, who: int, after: State) -> bool:
    """Whether an action sets off the next round: at `pace:auto`, the user's own character was the last awaited."""
    was_awaited = any(character.id == who and character.waiting for character in access.own_characters)
    in_play = after.lit and not after.over
    return after.pace == "auto" and was_awaited and in_play and not _waiting(after)


def summons_after(before: FireView, fire: FireView, user_id: int, present: set[int]) -> Summons | None:
    """Who is to be pinged after this user's step, if anyone.

    Only players who are `present`, having done something at this fire themselves, are. A file can name anyone.
    """
    state = fire.scene.state
    if state.pace == "live" or state.over or not state.lit:
        return None
    is_new_round = fire.round_version != before.round_version
    if waiting := _waiting(state):
        players = dict.fromkeys(fire.players[character.id] for character in waiting)
        called = tuple(player for player in players if player is not None and player in present)
        return Summons("round", called) if is_new_round and called else None
    if fire.gm_id is None or fire.gm_id == user_id:
        return None
    if is_new_round:  # and yet nobody can act in it
        return Summons("stuck", (fire.gm_id,))
    return Summons("ready", (fire.gm_id,)) if _waiting(before.scene.state) else None


def _waiting(state: State) -> list[Character]:
    return [character for character in state.characters if character.waiting]
