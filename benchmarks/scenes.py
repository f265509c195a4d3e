"""The pace of the inn and the street, and how a rescue at the inn ends: `python -m benchmarks.scenes`."""

from collections.abc import Callable
from statistics import mean, quantiles

from benchmarks.rescuers import play_rescue
from bot.maps.builtin import SceneName, builtin
from rules import light, play_round, seeded
from rules.fire.model.building import Building
from rules.fire.model.grid import Square, storey_of

SEEDS = 200

Mark = Callable[[Building, Square], bool]


def on(storey: int) -> Mark:
    """Any square of a storey."""
    return lambda _, square: storey_of(square) == storey


def second_house(building: Building, square: Square) -> bool:
    """A room or a roof of the street that is not the bakery's."""
    room = building.room_of.get(building.below(square) or square)
    return room is not None and room.name != "bakery"


def first_round(name: SceneName, mark: Mark, seed: int, rounds: int) -> int | None:
    """The round in which such a square first burns, if it does within so many."""
    plan, dice = builtin(name), seeded(seed)
    scene, _ = light(plan.scene, plan.lit, dice)
    while scene.state.round < rounds and not scene.state.over:
        scene, _ = play_round(scene, dice)
        if any(mark(scene.building, square) for square in scene.state.burning):
            return scene.state.round
    return None


def main() -> None:
    """Print the tables of docs/maps.md."""
    cases: list[tuple[SceneName, str, Mark, int]] = [
        ("inn", "the ground floor", on(0), 30),
        ("inn", "upstairs", on(1), 30),
        ("inn", "the thatch", on(2), 30),
        ("street", "a second house", second_house, 100),
    ]
    for name, place, mark, rounds in cases:
        found = [first for seed in range(SEEDS) if (first := first_round(name, mark, seed, rounds))]
        early, *_, middle, _, _, _, late = map(round, quantiles(found, n=10))
        print(f"| `{name}` | {place} | {len(found)} by round {rounds} | {middle} | {early} to {late} |")
    for party, searching, delay in (
        ("searches at once", True, 0),
        ("waits 8 rounds", True, 8),
        ("stays away", False, 0),
    ):
        runs = [play_rescue("inn", seed, searching=searching, delay=delay) for seed in range(SEEDS)]
        saved, won = mean(len(people.safe) for people, _ in runs), sum(people.won for people, _ in runs)
        print(f"| {party} | {saved:.1f} | {won} | {mean(len(heroes.dead) for _, heroes in runs):.1f} |")


if __name__ == "__main__":
    main()
