"""The one place where a stored fire becomes what someone may see of it."""

from collections.abc import Callable, Container, Iterable
from itertools import count

from msgspec.structs import replace

from bot.store.records import Fire, Round
from rules.dice import seeded
from rules.fire import Event, Scene, all_events, revealed, seen_events, seen_scene, wholly_unseen
from rules.fire import events as ev

FIRST_SECRET_ID, _SECRET_IDS = 1_000_000, 9_000_000


def as_players_see(fire: Fire) -> Fire:
    """All that is public, or shown to anyone but the GM, is made from this. Its summary never held a secret."""
    if not fire.scene.state.has_secrets and not _tells_secrets(fire.round):
        return fire
    actions = tuple(events for events in fire.round.actions if not wholly_unseen(events))
    round = _retold(replace(fire.round, actions=actions), seen_events)
    depth = fire.depth if fire.scene.state.round or actions else 0  # or there would be an Undo for nothing
    return replace(fire, scene=seen_scene(fire.scene), round=round, depth=depth)


def as_gm_sees(fire: Fire) -> Fire:
    """The hidden are still marked so, and their events are told like any others."""
    return replace(fire, round=_retold(fire.round, all_events)) if _tells_secrets(fire.round) else fire


def as_ended(fire: Fire) -> Fire:
    """What everyone sees after `/fire end`."""
    return replace(as_gm_sees(fire), scene=revealed(fire.scene))


def hidden_casualties(before: Scene, after: Scene) -> Scene | None:
    """The later scene with only those of the hidden who have dropped or died meanwhile; None if none has."""
    was = {it.id: (it.conscious, it.alive) for it in before.state.characters}
    worse = tuple(it for it in after.state.characters if it.hidden and (it.conscious, it.alive) < was[it.id])
    return replace(after, state=replace(after.state, characters=worse)) if worse else None


def with_secret_ids(scene: Scene, seed: str, given: Container[int]) -> Scene:
    """Hidden newcomers get ids at random, lest a gap in the others' count them. `given` are those used before."""
    everyone = list(scene.state.characters)
    newcomers = [
        n for n, it in enumerate(everyone) if it.hidden and it.id not in given and it.id < FIRST_SECRET_ID
    ]
    if not newcomers:
        return scene
    dice = seeded(seed, "ids")
    lots = (FIRST_SECRET_ID + dice.draw(_SECRET_IDS) for _ in count())
    free = (who for who in lots if who not in given and all(it.id != who for it in everyone))
    for place in newcomers:
        everyone[place] = replace(everyone[place], id=next(free))
    return replace(scene, state=replace(scene.state, characters=tuple(everyone)))


def _tells_secrets(round: Round) -> bool:
    return any(ev.Unseen in map(type, events) for events in (round.events, *round.actions))


def _retold(round: Round, told: Callable[[Iterable[Event]], tuple[Event, ...]]) -> Round:
    return replace(round, events=told(round.events), actions=tuple(map(told, round.actions)))
