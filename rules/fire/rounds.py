"""Playing rounds, and stopping a long tick when the players are needed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from rules.budget import Budget
from rules.dice.source import Dice
from rules.fire.actions.actor import USUAL_ARCHERY, Archery
from rules.fire.engine.attacks import check_targets
from rules.fire.engine.round import advance
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.foes import play_foes
from rules.fire.model import events as ev
from rules.fire.model.events import Event
from rules.fire.model.scene import Scene, needs_rounds
from rules.fire.model.targets import Target
from rules.refusal import Refusal

MOST_ROUNDS = 600

Halt = Literal["out", "ceiling", "dropped", "alight", "attacked", "flames", "smoke", "wounded", "budget"]


def play_round(scene: Scene, dice: Dice, targets: Sequence[Target] = ()) -> Outcome:
    """Play one round of `scene` with `dice`, and give the new scene and the round's events.

    Each fire's attacks are dealt in turn round the `targets` in its reach. With none, it chooses for itself.
    Any foes act before it.

    Refuses a scene with no fight that was never lit (`not-lit`) or is over (`fire-is-out`), more targets than attacks
    (`too-many-targets`), and a target that is malformed (`not-a-target`), off the map or not beside the flames
    (`target-out-of-reach`), or not worth attacking (`target-dead`, `already-burning`, `target-cannot-burn`).
    """
    outcome, _ = play_rounds(scene, lambda _: dice, 1, targets)
    return outcome


def play_rounds(
    scene: Scene,
    dice_for: Callable[[int], Dice],
    rounds: int,
    targets: Sequence[Target] = (),
    *,
    nonstop: bool = False,
    watchful: bool = False,
    most_work: int | None = None,
    archery: Archery = USUAL_ARCHERY,
) -> tuple[Outcome, Halt | None]:
    """Play rounds, each with the dice for its number. Also gives the reason for stopping early, if it did.

    The hidden roll the dice for the negative of that number.
    A `watchful` run also stops when smoke or flames reach a player's character, or one falls to half hit points.
    A `nonstop` one stops only when the fire goes out.
    Any run stops after the round in which it has done `most_work`, in the units of `rules.budget`.
    """
    if not scene.state.in_play:
        raise Refusal("fire-is-out" if scene.state.lit else "not-lit")
    unused_dice = dice_for(scene.state.round)  # each round brings its own
    work = WorkingState(scene, unused_dice, unused_dice)
    if targets:
        check_targets(work, targets)
    dangers = _dangers(work) if watchful else set()
    foes_turn = partial(play_foes, work, archery)
    work_done = 0
    for number in range(1, rounds + 1):
        first_event = len(work.events)
        conscious_before = _conscious(work)
        work.dice = dice_for(work.round + 1)
        if work.secrets.hidden:
            work.secret_dice = dice_for(-(work.round + 1))
        with Budget() as counted:
            advance(work, targets, foes_turn)
        if number == rounds:
            break
        halt = _halt_after(work, work.events[first_event:], conscious_before)
        if watchful:
            dangers_before = dangers
            dangers = _dangers(work)
            # The alphabet happens to put the gravest first: flames, smoke, wounded.
            halt = halt or min((kind for kind, _ in dangers - dangers_before), default=None)
        if halt == "out" or (halt and not nonstop):
            return work.outcome(), halt
        work_done += counted.spent
        if most_work is not None and work_done >= most_work:
            return work.outcome(), "budget"
    return work.outcome(), None


def _conscious(work: WorkingState) -> set[int]:
    return {character.id for character in work.known() if character.conscious}


def _dangers(work: WorkingState) -> set[tuple[Halt, int]]:
    """What now threatens each player's character, as pairs of the danger and their id."""
    dangers: set[tuple[Halt, int]] = set()
    for character in work.known():
        if character.alive and character.role == "player":
            if work.fires.can_strike(character.at):
                dangers.add(("flames", character.id))
            if character.at in work.smoke():
                dangers.add(("smoke", character.id))
            if 2 * character.hp <= character.sheet.hp:
                dangers.add(("wounded", character.id))
    return dangers


def _halt_after(work: WorkingState, events: list[Event], conscious_before: set[int]) -> Halt | None:
    """Why the round with these events calls for the players; None if it does not."""
    kinds = set(map(type, events))
    nothing_burns = not work.burns and not any(
        needs_rounds(character, work.bleeding) for character in work.known()
    )
    if nothing_burns or ev.WentOut in kinds:
        return "out"
    if ev.Fell in kinds or any(isinstance(event, ev.CeilingRolled) and event.fell for event in events):
        return "ceiling"
    if conscious_before - _conscious(work):
        return "dropped"
    if any(isinstance(event, ev.Became) and event.condition == "alight" for event in events):
        return "alight"
    if ev.Swung in kinds or ev.ShotAt in kinds:
        return "attacked"
    return None
