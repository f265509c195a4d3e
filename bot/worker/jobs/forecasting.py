"""Playing as many futures as there is time for."""

import time
from collections.abc import Iterator

from rules.budget import Budget, OverBudget
from rules.dice import seeded
from rules.fire.model.scene import Scene
from rules.fire.queries.forecast import Forecast, Future, forecast, one_future
from rules.refusal import Refusal

FORECAST_RUNS = 1000
FORECAST_SECONDS = 1.2
WORK_OF_A_RUN = 2_000_000  # in the units of `rules.budget`


def make_forecast(scene: Scene, rounds: int, seed: str) -> Forecast:
    """Forecast so many rounds. A vast fire or a long look gets fewer runs, and is refused if even one is too much."""
    return forecast(_futures(scene, rounds, seed), rounds)


def _futures(scene: Scene, rounds: int, seed: str) -> Iterator[Future]:
    """One run after another, until the next would probably end too late."""
    dice = seeded(seed)
    started = time.monotonic()
    for run in range(1, FORECAST_RUNS + 1):
        try:
            with Budget(WORK_OF_A_RUN):
                future = one_future(scene, rounds, dice)
        except OverBudget:
            if run == 1:
                raise Refusal("forecast-too-far", rounds=rounds) from None
            return
        yield future
        elapsed = time.monotonic() - started
        if elapsed + elapsed / run > FORECAST_SECONDS:
            return
