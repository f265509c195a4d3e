from collections import Counter

import icepool
import pytest

from rules import DiceExpression, Refusal, seeded
from tests.scripted import scripted


def test_dice_can_be_taken_away():
    roll = DiceExpression(((2, 6), (-1, 4)), 1).roll(scripted(d6=[3, 5], d4=[2]))
    assert (roll.faces, roll.total) == (((3, 5), (2,)), 7)


def test_a_seed_gives_the_same_dice_on_every_python():
    dice = seeded("seed", 1)
    assert [dice.roll(20) for _ in range(6)] == [11, 7, 15, 2, 14, 20]


def test_every_face_comes_up_about_as_often():
    dice = seeded(0)
    faces = Counter(dice.roll(6) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


@pytest.mark.parametrize(
    ("expression", "oracle"),
    [
        (DiceExpression(((2, 6),), 1), 2 @ icepool.d6 + 1),
        (DiceExpression(((1, 1000),), -5), icepool.d(1000) - 5),
        (DiceExpression(((1, 6),), -3), icepool.d6 - 3),
        (DiceExpression(((2, 8), (-3, 4))), 2 @ icepool.d8 - 3 @ icepool.d4),
    ],
)
def test_the_mean_counts_a_low_total_as_the_least(expression, oracle):
    assert expression.mean(at_least=1) == oracle.clip(1, None).mean()


def test_a_mean_that_would_take_long_is_refused():
    with pytest.raises(Refusal, match="damage-too-wide"):
        DiceExpression(((500, 1000), (-500, 1000))).mean(at_least=1)


def test_a_die_of_one_side_and_a_lot_among_one_are_certain():
    assert (seeded(1).roll(1), seeded(1).draw(1)) == (1, 0)
