"""The pace of the inn and the street, and how the rescue and the raid end: `python -m benchmarks.scenes`."""

from collections.abc import Callable
from statistics import mean, quantiles

from benchmarks.party import Aim, play_scene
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
    parties: list[tuple[SceneName, str, Aim, int]] = [
        ("inn", "searches at once", "people", 0),
        ("inn", "waits 8 rounds", "people", 8),
        ("inn", "stays away", "nothing", 0),
        ("raid", "fights, and then searches", "both", 0),
        ("raid", "ignores the bandits", "people", 0),
        ("raid", "ignores the guests", "foes", 0),
    ]
    for name, party, aim, delay in parties:
        runs = [play_scene(name, seed, aim, delay=delay) for seed in range(SEEDS)]
        saved = mean(len(people.safe) for people, _ in runs)
        won = sum(people.won for people, _ in runs)
        fallen = mean(len(heroes.dead) for _, heroes in runs)
        print(f"| `{name}` | {party} | {saved:.1f} | {won} | {fallen:.1f} |", flush=True)


if __name__ == "__main__":
    main()
