"""Playing as many games of a rehearsal as fit in one short turn at the worker."""

import time

from rules.budget import Budget, OverBudget
from rules.dice import seeded
from rules.fire.actions.actor import Archery
from rules.fire.model.scene import Scene
from rules.fire.rehearsal.game import Ending, check_at_stake, play_game
from rules.fire.rehearsal.staging import Stage, staged
from rules.refusal import Refusal

WORK_OF_A_GAME = 1_500_000  # in the units of `rules.budget`


def set_stage(scene: Scene, party: int) -> Stage:
    """Make a scene ready for a party of this size. Refuses one that leaves them nothing to do."""
    check_at_stake(scene)
    return staged(scene, party)


def play_games(
    stage: Stage, archery: Archery, seed: str, numbers: range, seconds: float
) -> tuple[list[Ending], float]:
    """Play the games with these `numbers`, at least one, while the next would probably end within so many `seconds`.

    Gives their endings, and the seconds that they took.
    Refuses if a game is too much work. To leave it out would make the scene look like its shorter games.
    """
    endings = []
    started = time.perf_counter()
    elapsed = 0.0
    for number in numbers:
        try:
            with Budget(WORK_OF_A_GAME):
                endings.append(play_game(stage, seeded(seed, number), archery=archery))
        except OverBudget:
            raise Refusal("rehearsal-too-big") from None
        elapsed = time.perf_counter() - started
        if elapsed + elapsed / len(endings) > seconds:
            break
    return endings, elapsed
