"""Playing a tick."""

from collections.abc import Sequence

from msgspec import Struct

from bot.store.formats import EVENTS
from bot.store.records import Round
from rules.dice import seeded
from rules.fire.actions.actor import USUAL_ARCHERY, Archery
from rules.fire.model import events as ev
from rules.fire.model.events import Event, Summary
from rules.fire.model.scene import Scene, State
from rules.fire.model.summary import summary_after
from rules.fire.model.targets import Target
from rules.fire.rounds import play_rounds

WORK_OF_A_TICK = 1_500_000  # in the units of `rules.budget`; it also bounds the size of one entry of the log
_MOST_EVENTS_ON_A_CARD = 800


class Ticked(Struct, frozen=True):
    """What the store needs of a tick. Its `events` are packed."""

    state: State
    summary: Summary
    events: bytes
    round: Round


def play_tick(
    scene: Scene,
    summary: Summary,
    seed: str,
    *,
    rounds: int,
    targets: Sequence[Target] = (),
    nonstop: bool = False,
    watchful: bool = False,
    archery: Archery = USUAL_ARCHERY,
) -> Ticked:
    """Play rounds. Their dice come from the seed and the round's number, so an undo does not change them."""
    (after, events), halt = play_rounds(
        scene,
        lambda round: seeded(seed, "round", round),
        rounds,
        targets,
        nonstop=nonstop,
        watchful=watchful,
        most_work=WORK_OF_A_TICK,
        archery=archery,
    )
    played = after.state.round - scene.state.round
    round = Round(
        events=_for_a_card([event for event in events if event.round == after.state.round]),
        played=played,
        asked=rounds,
        halt=halt,
        stretch=summary_after(Summary(), events) if played > 1 else None,
    )
    return Ticked(after.state, summary_after(summary, events), EVENTS.pack(events), round)


def _for_a_card(events: list[Event]) -> tuple[Event, ...]:
    """A round's events. Of too many, the damage to things is left out, and then the earliest."""
    if len(events) > _MOST_EVENTS_ON_A_CARD:
        events = [event for event in events if not isinstance(event, ev.ObjectDamaged | ev.Scorched)]
    return tuple(events[-_MOST_EVENTS_ON_A_CARD:])
