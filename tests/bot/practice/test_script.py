"""Steps of `strayfire try` that cannot be taken."""

import pytest

from bot.practice.script import Script
from bot.problem import Problem


async def test_a_step_that_cannot_be_taken_says_why(game):
    script = Script(game.table)
    await script.take("/fire start")
    for step, words in (
        ("click", "needs a label"),
        ("pick", "needs a label"),
        ("click Nothing", "No card offers"),
        ("/fire start map:~nobody-at-all/map.txt", "cannot be read"),
    ):
        with pytest.raises(Problem, match=words):
            await script.take(step)
