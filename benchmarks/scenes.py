"""The pace of the inn and the street, and how the rescue and the raid end: `python -m benchmarks.scenes`."""

from collections.abc import Callable
from statistics import mean, quantiles

from bot.maps.builtin import SceneName, builtin, peopled
from bot.wording import words
from rules import light, play_round, seeded
from rules.fire.model.building import Building
from rules.fire.model.grid import Square, storey_of
from rules.fire.rehearsal.game import Ending, play_game
from rules.fire.rehearsal.party import SENSIBLE, Tactics
from rules.fire.rehearsal.staging import staged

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


def play_scene(name: SceneName, seed: int, tactics: Tactics = SENSIBLE, *, party: int = 4) -> Ending:
    """Play one game of a built-in scene with its people, as a rehearsal does."""
    plan, dice = peopled(name, words("en"), str(seed)), seeded(seed)
    scene, _ = light(plan.scene, plan.lit, dice)
    return play_game(staged(scene, party), dice, tactics)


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
    parties: list[tuple[SceneName, str, int, Tactics]] = [
        ("inn", "searches at once", 4, SENSIBLE),
        ("inn", "waits 8 rounds", 4, Tactics(waits=8)),
        ("inn", "stays away", 0, SENSIBLE),
        ("raid", "fights, and then searches", 4, SENSIBLE),
        ("raid", "ignores the bandits", 4, Tactics(fights=False)),
        ("raid", "ignores the guests", 4, Tactics(searches=False)),
    ]
    for name, conduct, party, tactics in parties:
        endings = [play_scene(name, seed, tactics, party=party) for seed in range(SEEDS)]
        saved = mean(ending.saved for ending in endings)
        won = sum(ending.rescue_won for ending in endings)
        lost = mean(len(ending.fallen) for ending in endings)
        print(f"| `{name}` | {conduct} | {saved:.1f} | {won} | {lost:.1f} |", flush=True)


if __name__ == "__main__":
    main()
