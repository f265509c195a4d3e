"""Seeded games must go as they went at commit d290af1, which recorded `fixtures/v2/games.json.xz`."""

import pytest

from tests.driver import open_game
from tests.recordings import check_first_difference, difference, differences, replay
from tests.released import V2, frozen, seat

GAMES = frozen(V2 / "games.json")

# The games that a mended fault has changed: {game: (the first step that differs, "which fault")}.
MENDED = {
    "warehouse, lax": (34, "a bucket line ends when its character leaves the map"),
    "rescue at the barn, lax": (10, "the hidden roll dice of their own in a blast"),
    "rescue at the cottage, strict": (8, "stone on a thick timber wall makes a stone wall"),
}
# The steps that leave the same scene, but tell it otherwise: {game: {step: "how"}}. The rest must be as recorded.
RETOLD = {
    "inn, strict": {32: "of two reasons to refuse a throw, its size now comes first"},
    "tavern, lax": {44: "Move opens the panel for a deed too"},
    "ship, strict": {47: "nobody goes on choking once the fire is out"},
    "rescue at the inn, strict": {
        12: "a hidden carrier is now found before the table hears of their load",
    },
}


@pytest.mark.parametrize("name", GAMES)
async def test_a_seeded_game_goes_as_recorded(name, sqlite_url):
    steps = GAMES[name]["steps"]
    async with open_game(sqlite_url, seed=GAMES[name]["seed"]) as game:
        seat(game)
        results = await replay(game, steps)
    found = differences(steps, results)
    for step in RETOLD.get(name, ()):
        del found[step]
    check_first_difference(found, MENDED.get(name))


def test_only_recorded_games_are_listed_as_mended():
    assert MENDED.keys() | RETOLD.keys() <= GAMES.keys()


def test_a_difference_shows_the_first_event_that_differs_in_both_versions():
    lit = {"event": "lit", "squares": ["C4"]}
    old = {"events": [lit, {"event": "hurt", "dice": [3]}, {"event": "left"}]}
    new = {"events": [lit | {"a later key": 1}, {"event": "hurt", "dice": [4]}]}
    assert difference(new, old).splitlines() == [
        "at events[1]",
        '  recorded: {"event": "hurt", "dice": [3]}',
        '  now:      {"event": "hurt", "dice": [4]}',
    ]


@pytest.mark.parametrize(
    ("differing", "mended"),
    [([5], None), ([4, 5], (5, "a fault")), ([6], (5, "a fault")), ([], (5, "a fault"))],
)
def test_a_game_may_differ_only_from_its_mended_step_and_must_differ_there(differing, mended):
    check_first_difference({5: "report", 9: "report"}, (5, "a fault"))
    with pytest.raises(AssertionError):
        check_first_difference(dict.fromkeys(differing, "report"), mended)
