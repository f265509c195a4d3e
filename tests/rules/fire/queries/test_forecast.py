from fractions import Fraction
from math import sqrt

import icepool
import pytest

from rules import seeded
from rules.fire.queries.forecast import forecast, one_future
from rules.fire.queries.water import gallons_needed
from tests.rules.fire.scenes import changed, drawn, room, with_boris

RUNS = 2000


def foreseen(scene, rounds):
    dice = seeded("forecast")
    return forecast([one_future(scene, rounds, dice) for _ in range(RUNS)], rounds)


# One attack a round must deal the straw 5: a 5 or a 6; then 5 or more on 2d6; then on 3d6.
@pytest.mark.parametrize(("rounds", "exact"), [(1, 2 / 6), (2, 1 - 6 / 36), (3, 1 - 4 / 216)])
def test_one_burning_square_beside_one_of_straw(rounds, exact):
    error = sqrt(exact * (1 - exact) / RUNS)
    assert foreseen(drawn("xs"), rounds).caught["B1"] == pytest.approx(exact, abs=3.5 * error)


def test_a_character_learns_when_the_flames_will_be_next_to_them():
    seen = foreseen(with_boris(with_boris(drawn("xs~#~"), "C1"), "E1", who=2, name="Safe"), 3)
    assert (seen.flames[1].rounds, 2 in seen.flames) == (2, False)


def test_the_chance_of_the_ceiling_is_one_in_five_a_round():
    scene = changed(drawn("x"), round=100, rounds_burned={"A1": 10})
    assert foreseen(scene, 2).ceiling == pytest.approx(1 - 0.8**2, abs=0.04)


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(9, 10)])
@pytest.mark.parametrize("hp", [1, 4, 7, 25, 74])
def test_the_gallons_needed_are_the_least_that_will_do(hp, chance):
    gallons = gallons_needed(changed(room("straw", "A1:C3"), hp=hp).state, chance)
    reaches = [((count @ icepool.d6) >= hp).probability(True) for count in (gallons - 1, gallons)]
    assert reaches[0] < chance <= reaches[1]


def test_the_bell_curve_takes_over_smoothly_for_a_vast_fire():
    state = room("straw", "A1").state
    gallons = [
        gallons_needed(changed(room("straw"), burning=state.burning, hp=hp).state, Fraction(9, 10))
        for hp in (1000, 1001)
    ]
    assert gallons[1] - gallons[0] in (0, 1)


@pytest.mark.parametrize("rounds", [30, 200])
def test_a_collapse_that_threatened_counts_though_the_fire_has_since_burnt_out(rounds):
    scene = changed(room("dry", "A1:C3", size=(3, 3)), collapse="beams")
    future = one_future(scene, rounds, seeded())
    assert (future.beams, future.out) == (True, rounds == 200)
    assert not one_future(scene, 9, seeded()).beams
