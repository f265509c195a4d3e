"""Steps of `strayfire try`: what a label stands for, and steps that cannot be taken."""

import pytest

from bot.practice.script import Script
from bot.problem import Problem
from tests.rosters import stored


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


async def test_an_exact_label_is_picked_before_one_that_holds_it(game):
    await game.gm("/fire start")
    await game.gm("/character join name:Cook hp:5 at:E5")
    await game.gm("/character edit name:Cook damage:6")
    await game.boris("/character join name:Boris at:F5")
    menu = (await game.boris("click Move")).text
    assert menu.index("Carry Cook outside") < menu.index("Outside")
    assert "Boris · outside" in (await game.boris("pick Outside")).text
    assert (await game.character("Cook")).at == "E5"


async def test_an_exact_label_is_chosen_in_a_form_before_one_that_begins_with_it(game):
    await game.gm("/group save name:band members:orc chief hp9, orc hp9")
    # The second time, the orc's label has a remark.
    for _ in range(2):
        await game.gm("click Damage")
        await game.gm("form who:orc damage:2")
    roster = (await stored(game, "band")).roster
    assert {fighter.member.name: health.hp for fighter, health in roster.fighters()} == {
        "orc chief": 9,
        "orc": 5,
    }


async def test_a_button_is_clicked_by_its_whole_label(game):
    await game.gm("/group save name:band members:2 orcs hp9")
    assert (await game.gm("/groupshot group:5")).buttons == ["Shoot again"]
    assert (await game.gm("click Shoot")).form
