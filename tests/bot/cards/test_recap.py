"""The recap's tally."""

import pytest

from bot.cards.recap import recap_card
from bot.wording import words
from rules.fire.model import events as ev
from rules.fire.model.events import Summary
from rules.fire.model.summary import summary_after
from tests.bot.cards.fires import straw_fire


@pytest.mark.parametrize(
    ("language", "other_squares", "line"),
    [
        ("en", 0, "**At its worst:** Gargantuan, 20 squares, in round 45"),
        ("en", 28, "**At its worst:** Gargantuan, 20 squares, in round 45; 48 in all the fires"),
        ("ru", 28, "пожар, 20 клеток; всего горящих клеток — 48"),
    ],
)
def test_a_size_comes_with_that_fires_own_squares(language, other_squares, line):
    peak = ev.Measured(round=45, squares=20, hp=100, max_hp=100, other_squares=other_squares)
    fire = straw_fire(summary_after(Summary(), [peak]))
    lines = recap_card(fire, None, words(language), ended=True).description.splitlines()
    assert any(told.endswith(line) for told in lines), lines
