"""Whose turn it is: when a round plays itself, and who is called to the table."""

from bot.games.fire.access import FireAccess
from bot.store.records import PingKind, PostKind, Step, StoredFire
from bot.views import FireView
from rules.fire.model.character import Character
from rules.fire.model.scene import State


def plays_itself(access: FireAccess, who: int, after: State) -> bool:
    """Whether an action sets off the next round: at `pace:auto`, the user's own character was the last awaited."""
    was_awaited = any(character.id == who and character.waiting for character in access.own_characters)
    in_play = after.lit and not after.over
    return after.pace == "auto" and was_awaited and in_play and not _waiting(after)


def ping_after(before: StoredFire, step: Step, user_id: int) -> PingKind | None:
    """Why anyone is to be pinged after this user's step; None if nobody is."""
    state = step.scene.state
    if state.pace == "live" or state.over or not state.lit:
        return None
    is_new_round = step.kind == "tick"
    if _waiting(state):
        return "round" if is_new_round else None
    if before.gm_id == user_id:
        return None
    if is_new_round:  # and yet nobody can act in it
        return "stuck"
    return "ready" if _waiting(before.scene.state) else None


def users_to_ping(fire: FireView, kind: PostKind, present: set[int]) -> list[int]:
    """Whom a ping calls, as the fire stands when it is sent. Nobody, if it is no longer needed.

    Only players who are `present`, having done something at this fire themselves, are called. A file can name anyone.
    """
    waiting = _waiting(fire.scene.state)
    if kind == "round":
        players = dict.fromkeys(fire.players[character.id] for character in waiting)
        return [player for player in players if player is not None and player in present]
    return [] if waiting or fire.gm_id is None else [fire.gm_id]


def _waiting(state: State) -> list[Character]:
    return [character for character in state.characters if character.waiting]
