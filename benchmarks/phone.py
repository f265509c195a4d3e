"""How tall the inn's cards are on a phone, and how many taps its turns take. It needs Chromium."""

from collections.abc import AsyncIterator
from statistics import median

from benchmarks.rig import Row
from tests.bot.practice.test_round_by_taps import NAMES, TALLEST, play_the_inn
from tests.browser import open_browser

_SEEDS = range(1, 9)


async def cards() -> AsyncIterator[Row]:
    """Eight games of up to twenty rounds in each language, by four players who always tap the first button."""
    async with open_browser() as browser:
        for language in NAMES:
            games = [await play_the_inn(browser, language, seed) for seed in _SEEDS]
            heights = [height for heights, _ in games for height in heights]
            taps = [count for _, counts in games for count in counts]
            fitting = sum(height <= TALLEST for height in heights)
            yield (
                f"cards of at most {TALLEST} px ({language})",
                "9 in 10",
                f"{fitting} of {len(heights)}; median {median(heights):.0f} px, tallest {max(heights):.0f}",
            )
            quick = sum(count <= 3 for count in taps)
            yield f"turns of three taps or fewer ({language})", "most", f"{quick} of {len(taps)}"
