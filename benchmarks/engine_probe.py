"""Times one case on whichever engine is first on the path, today's or the last release's.

`benchmarks.engine` runs it as a script. For each line read, it prints the CPU seconds that one unit of that case took.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice

from msgspec.structs import replace

from bot.maps.builtin import builtin
from rules import Scene, light, plain_room, play_round, seeded
from rules.fire.model.character import Character, Sheet
from rules.fire.queries.forecast import one_future
from rules.fire.queries.places import spot_in, squares_called

try:
    from rules.fire.rounds import play_rounds
except ImportError:  # where the last release kept it
    from rules.fire import play_rounds

RUNS = 40
ROUNDS = 20
FIRES, WHOLE_FIRE = 5, 120
PARTY = {
    "near": Sheet(hp=30, ac=16, fortitude=4, armor="metal"),
    "smoke": Sheet(hp=20, ac=14, reflex=3),
    "inside": Sheet(hp=25, armor="heavy"),
    "outside": Sheet(hp=12),
}


@cache
def lit_scene(name: str, with_party: bool) -> Scene:
    """A built-in scene, lit. The party is put straight into its state, as releases differ in how one joins."""
    plan = builtin(name)
    scene, _ = light(plan.scene, plan.lit, seeded(name))
    for who, (place, sheet) in enumerate(PARTY.items() if with_party else (), 1):
        newcomer = Character(who, place, spot_in(scene, squares_called(scene, place)), sheet, sheet.hp)
        scene = replace(scene, state=replace(scene.state, characters=(*scene.state.characters, newcomer)))
    return scene


def vast_fire() -> Scene:
    building = plain_room(100, 100, "timber")
    return light(Scene(building), list(building.tiles), seeded("vast"))[0]


def forecast_runs(scene: Scene) -> int:
    dice = seeded("forecast")
    for _ in range(RUNS):
        one_future(scene, 30, dice)
    return RUNS


def long_tick(scene: Scene) -> int:
    (after, _), _ = play_rounds(scene, seeded, ROUNDS, nonstop=True)
    return after.state.round - scene.state.round


def single_rounds(scene: Scene) -> int:
    """Enough in a row to include those in which every square chars, and loses a hit point."""
    for round in range(ROUNDS):
        scene, _ = play_round(scene, seeded(round))
    return ROUNDS


def whole_fire(name: str, seeds: Iterator[int]) -> int:
    """Round by round, as a table plays it, until floors and ceilings are coming down.

    Each seed is used once, as a fire played again would find all its layouts in the cache.
    """
    rounds = 0
    for seed in islice(seeds, FIRES):
        scene = lit_scene(name, True)
        while scene.state.round < WHOLE_FIRE and not scene.state.over:
            scene, _ = play_round(scene, seeded(seed, scene.state.round))
        rounds += scene.state.round
    return rounds


def main() -> None:
    vast = vast_fire()
    cases: dict[str, Callable[[], int]] = {
        "forecast": partial(forecast_runs, lit_scene("tavern", False)),
        "party": partial(forecast_runs, lit_scene("tavern", True)),
        "tick": partial(long_tick, vast),
        "call": partial(single_rounds, vast),
        "tavern": partial(whole_fire, "tavern", count()),
        "inn": partial(whole_fire, "inn", count()),
        "inn forecast": lambda: forecast_runs(lit_scene("inn", True)),
    }
    for line in sys.stdin:
        started = time.process_time()
        units = cases[line.strip()]()
        print((time.process_time() - started) / units, flush=True)


if __name__ == "__main__":
    main()
