import pytest

from rules import Refusal, light
from rules.fire.actions.lighting import Snuff
from rules.fire.model.size import attack_bonus, challenge_rating, size_of
from tests.rules.fire.scenes import by_gm, changed, room, tick
from tests.scripted import scripted


@pytest.mark.parametrize(
    ("squares", "figures"),
    [
        ((1, 3), ("medium", 20, 1, 5, 2)),
        ((4, 8), ("large", 30, 2, 10, 2)),
        ((9, 15), ("huge", 40, 3, 15, 4)),
        ((16, 35), ("gargantuan", 60, 4, 20, 4)),
        ((36, 900), ("colossal", 80, 5, 25, 4)),
    ],
)
def test_the_table_of_sizes(squares, figures):
    for size in map(size_of, squares):
        assert (size.name, size.bonus_hp, size.attacks, size.heat_feet, size.challenge) == figures


def test_attack_bonus_is_three_quarters_of_the_squares_and_two_for_dexterity():
    assert [attack_bonus(squares) for squares in (1, 2, 4, 11, 36)] == [2, 3, 5, 10, 29]


def test_a_threat_of_collapse_adds_one_to_the_cr():
    assert [challenge_rating(size_of(squares), True) for squares in (8, 9)] == [3, 5]


def test_a_new_fire_is_at_round_0_with_a_d10_a_square_and_its_squares_at_half():
    scene, _ = light(room("plank"), ["A1", "B1"], scripted(d10=[3, 9]))
    assert (scene.state.round, scene.state.hp, scene.state.max_hp, scene.hp("A1")) == (0, 32, 32, 5)


def test_a_square_that_catches_adds_its_die_and_a_new_size_its_bonus():
    wounded = changed(room("straw", "A1:C1"), hp=7)
    after, _ = tick(wounded, "A2", d6=[5], d10=[8])
    assert (after.state.hp, after.state.max_hp) == (7 + 8 + 10, 15 + 8 + 30)


@pytest.mark.parametrize(("hp", "left"), [(50, 35), (12, 12)])
def test_losing_a_square_lowers_current_hp_only_down_to_the_maximum(hp, left):
    after, _ = by_gm(changed(room("straw", "A1:B2"), hp=hp), Snuff(["A1"]))
    assert (after.state.hp, after.state.max_hp) == (left, 35)


def test_stone_cannot_be_lit():
    with pytest.raises(Refusal, match="never-burns"):
        room("stone", "A1")
