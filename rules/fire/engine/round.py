"""The order of a round."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.dice import Dice
from rules.fire.actions.dousing import work_bucket_lines
from rules.fire.engine.air import breathe
from rules.fire.engine.attacks import Target, check_targets, make_attacks
from rules.fire.engine.collapse import collapse
from rules.fire.engine.harm import burn_on, fire_hits
from rules.fire.engine.spread import Sums, burn_objects, settle
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

MOST_ROUNDS = 600

Halt = Literal["out", "ceiling", "dropped", "alight"]


def play_round(scene: Scene, dice: Dice, targets: Sequence[Target] = ()) -> Outcome:
    """One round."""
    return play_rounds(scene, lambda _: dice, 1, targets)[0]


def play_rounds(
    scene: Scene,
    dice_for: Callable[[int], Dice],
    rounds: int,
    targets: Sequence[Target] = (),
    *,
    nonstop: bool = False,
) -> tuple[Outcome, Halt | None]:
    """Play rounds, each with the dice for its number. Also gives the reason for stopping early, if it did."""
    if not scene.state.lit:
        raise Refusal("not-lit")
    if scene.state.over:
        raise Refusal("fire-is-out")
    play = WorkingState(scene, dice_for(scene.state.round))
    if targets:
        check_targets(play, targets)
    for left in reversed(range(rounds)):
        told, standing = len(play.events), _standing(play)
        play.dice = dice_for(play.round + 1)
        advance(play, targets)
        halt = _halt(play, play.events[told:], standing)
        if left and halt and (halt == "out" or not nonstop):
            return play.outcome(), halt
    return play.outcome(), None


def advance(play: WorkingState, targets: Sequence[Target] = ()) -> None:
    play.round += 1
    sums: Sums = {}
    acting = set(play.burning)  # a square that catches now acts from the next round
    burn_objects(play, sums)
    make_attacks(play, sums, targets)
    settle(play, sums)
    _endure(play, acting.intersection(play.burning))
    collapse(play)
    work_bucket_lines(play)
    play.take_stock()


def _endure(play: WorkingState, flames: set[Square]) -> None:
    """Each character in turn: standing in fire, already alight, smoke, heat."""
    for who in play.living():
        character = play.characters[who]
        if character.at in flames:
            play.tell(ev.StoodInFire(play.round, character.name, character.at))
            fire_hits(play, who)
        burn_on(play, who)
        if play.characters[who].alive:
            near_flames = character.turn.met_smoke or character.at in play.smoke(flames)
            indoors = character.turn.went_indoors or character.at in play.building.room_of
            breathe(play, who, near_flames=near_flames, in_building=indoors and bool(flames))
        play.update(who, turn=Turn())


def _standing(play: WorkingState) -> list[int]:
    return [character.id for character in play.characters.values() if character.conscious]


def _halt(play: WorkingState, events: list[ev.Event], standing: list[int]) -> Halt | None:
    """Whether this round calls for the players."""
    nothing_left = not play.burns and not any(character.alight for character in play.characters.values())
    if nothing_left or any(isinstance(event, ev.WentOut) for event in events):
        return "out"
    if any(isinstance(event, ev.CeilingRolled) and event.fell for event in events):
        return "ceiling"
    if _standing(play) != standing:
        return "dropped"
    caught = any(isinstance(event, ev.Became) and event.condition == "alight" for event in events)
    return "alight" if caught else None
