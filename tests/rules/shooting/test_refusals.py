"""A caller of the library gets a refusal for a value that means nothing, never a result or another error."""

import pytest

from rules import DiceExpression, Fighter, Member, Refusal, Shot, crowd, odds, seeded, shoot, stray_band
from rules.shooting.shot import loose
from rules.shooting.volley import volley

ORCS = Member("orcs", 4)
IMPOSSIBLE = {
    "feet": Shot((ORCS,), feet=-10),
    "shortcut": Shot((ORCS,), shortcut="yes"),
    "count": Shot((Member(count=0),)),
    "side": Shot((Member(side="friend"),)),
    "target absent": Shot((ORCS,), target=Fighter(Member("ogre"))),
    "target beyond": Shot((ORCS,), target=Fighter(ORCS, 5)),
    "sides": Shot((ORCS,), damage=DiceExpression(((1, 0),))),
}


@pytest.mark.parametrize("face", [0, -1, 21, 99, 2.5])
@pytest.mark.parametrize(("rule", "option"), [(shoot, "roll"), (shoot, "stray_roll"), (loose, "roll")])
def test_a_d20_from_the_table_shows_1_to_20(rule, option, face):
    with pytest.raises(Refusal, match="number-range") as refused:
        rule(Shot((ORCS,)), seeded(1), **{option: face})
    assert refused.value.facts == {"text": str(face), "option": option, "least": 1, "most": 20}


@pytest.mark.parametrize("what", IMPOSSIBLE)
def test_an_impossible_shot_is_refused_by_every_rule(what):
    dice = seeded(1)
    for rule in (
        odds,
        lambda shot: shoot(shot, dice),
        lambda shot: loose(shot, dice),
        lambda shot: volley(shot, 2, dice),
    ):
        with pytest.raises(Refusal) as refused:
            rule(IMPOSSIBLE[what])
        assert refused.value.facts["what"] == what.split()[0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: crowd(-1),
        lambda: stray_band(-1),
        lambda: seeded(1).roll(0),
        lambda: seeded(1).draw(0),
        lambda: DiceExpression(((2, -6),)).roll(seeded(1)),
        lambda: DiceExpression(((2, 0),)).mean(at_least=1),
        lambda: volley(Shot((ORCS,)), 0, seeded(1)),
    ],
)
def test_negative_counts_and_dice_without_sides_are_refused(call):
    with pytest.raises(Refusal, match="impossible-value"):
        call()
