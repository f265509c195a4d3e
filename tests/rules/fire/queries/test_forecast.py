from fractions import Fraction
from math import sqrt

import icepool
import pytest

from rules import seeded
from rules.fire.queries.forecast import Forecast, Future, Threat, forecast, one_future
from rules.fire.queries.water import gallons_needed
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    area,
    changed,
    drawn,
    room,
    storeys,
    with_anna,
    with_boris,
    with_object,
)
from tests.scripted import scripted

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


def test_a_floor_that_falls_unburnt_does_not_count_as_caught():
    scene = changed(storeys(["x__"], ["..."]), round=100, rounds_burned={"A1": 11})
    future = one_future(scene, 1, scripted(d6=1, d100=1))
    assert (future.ceiling, future.caught) == (True, {"A1"})


def test_a_square_that_catches_and_burns_out_at_once_counts_as_caught():
    assert one_future(drawn("xxxxs"), 1, scripted(d6=[4, 6])).caught == set(area("A1:E1"))


def test_a_run_tells_when_smoke_and_flames_first_reach_each_of_the_living():
    scene = with_anna(with_boris(drawn("xss___"), "B1", ac=99), "E1")
    scene = with_boris(scene, "B1", who=3, name="Tom", state={"hp": -10})
    future = one_future(changed(scene, collapse="off"), 4, scripted(d6=5, d10=5, d20=19))
    assert (future.smoke, future.flames) == ({BORIS: 0}, {BORIS: 0})
    assert (future.squares, future.largest, future.out, future.ceiling) == (3, 3, False, False)


def test_a_forecast_gives_the_shares_and_the_middle_of_its_runs():
    futures = [
        Future(
            caught={"A1", f"B{run % 2 + 1}"},
            squares=run,
            out=run < 10,
            beams=run < 20,
            ceiling=run < 30,
            smoke={BORIS: run} if run < 40 else {},
            flames={ANNA: 7},
            largest=2 * run,
        )
        for run in reversed(range(100))
    ]
    assert forecast(futures, 12) == Forecast(
        runs=100,
        rounds=12,
        caught={"A1": 1, "B1": 0.5, "B2": 0.5},
        squares=(10, 50, 90),
        out=0.1,
        beams=0.2,
        ceiling=0.3,
        smoke={BORIS: Threat(0.4, 19)},
        flames={ANNA: Threat(1, 7)},
        largest=100,
    )


def test_where_only_objects_burn_each_needs_a_gallon():
    scene = with_object(with_object(room("stone"), "A1", "spill", alight=True), "A1", "lamp", alight=True)
    scene = with_object(with_object(scene, "B1", "spill", alight=True), "B1", "lamp")
    assert gallons_needed(scene.state, Fraction(1, 2)) == 2


def test_flames_do_not_reach_someone_through_a_floor_or_from_another_house():
    upstairs = with_boris(storeys(["x."], [".."]), "A1^1")
    far_off = with_boris(drawn("x  x  :"), "G1")
    for scene in upstairs, far_off:
        assert one_future(scene, 0, scripted()).flames == {}
