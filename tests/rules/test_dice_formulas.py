from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import msgspec
import pytest
from icepool import d, d4, d6, d8, d10, d20

from bot.parsing.dice import read_dice
from rules import DiceExpression, Refusal, Roll, seeded
from rules.dice import dice_in, highest_total, throws_in
from rules.dice.exact import Exact
from rules.dice.tree import Faces, Operation, Pool
from tests.scripted import scripted

FINITE = {
    "4d6kh3": d6.highest(4, 3),
    "4d6dl1-9": d6.highest(4, 3) - 9,
    "5d4dh2": d4.lowest(5, 3),
    "d20+5 dis": d20.lowest(2, 1) + 5,
    "2d6ro<3": 2 @ d6.reroll([1, 2], depth=1),
    "4d6rr1kh3": d6.reroll([1], depth="inf").highest(4, 3),
    "(2d6-7)/2": (2 @ d6 - 7) // 2,
    "1d8*1d2": d8 * d(2),
    "8d10>=7": 8 @ (d10 >= 7),
    "4d6kl2<=2": (d6 <= 2).highest(4, 2),
    "4dF": 4 @ (d(3) - 2),
}
EXPLODING = {
    "3d6!": 3 @ d6.explode(depth=20),
    "2d4!-d6-3": 2 @ d4.explode(depth=25) - d6 - 3,
    "d6ro1e>=5-4": d6.reroll([1], depth=1).explode([5, 6], depth=35) - 4,
    "3d10e10>=8": 3 @ d10.explode(depth=15).map(lambda total: total // 10 + (total % 10 >= 8)),
}


def chances(die):
    return {total: Fraction(n, die.denominator()) for total, n in die.items() if n}


@pytest.mark.parametrize("text", FINITE)
def test_distributions_and_means_are_icepools(text):
    ways, whole = Exact().distribution(read_dice(text).formula)
    assert {total: Fraction(n, whole) for total, n in ways.items()} == chances(FINITE[text])
    assert read_dice(text).mean(at_least=1) == FINITE[text].clip(1, None).mean()


@pytest.mark.parametrize("text", EXPLODING)
def test_exploding_means_are_the_limit_of_icepools(text):
    assert abs(read_dice(text).mean(at_least=1) - EXPLODING[text].clip(1, None).mean()) < 1e-12


@pytest.mark.parametrize(("text", "oracle"), (FINITE | EXPLODING).items())
def test_rolls_follow_the_distribution(text, oracle):
    dice = seeded(text)
    expression = read_dice(text)
    totals = Counter(expression.roll(dice).total for _ in range(2000))
    seen = 0
    for total in oracle:
        seen += totals.pop(total, 0)
        assert abs(seen / 2000 - oracle.probability("<=", total)) < 0.04
    assert not totals


def test_every_fall_of_four_dice_keeps_the_right_three():
    falls = product(range(1, 7), repeat=4)
    assert chances(
        icepool.Die([read_dice("4d6k3").roll(scripted(d6=faces)).total for faces in falls])
    ) == chances(FINITE["4d6kh3"])


def test_each_die_is_marked_and_stored():
    roll = read_dice("2d6ro1!kh2").roll(scripted(d6=[1, 1, 6, 3]))
    assert (roll.faces, roll.marks, roll.total) == (((1, 1, 6, 3),), (("r", "d", "e", ""),), 9)
    assert msgspec.json.decode(msgspec.json.encode(roll), type=Roll) == roll


def test_a_plain_roll_is_stored_as_it_always_was():
    stored = b'{"expression":{"terms":[[2,6]],"modifier":0},"faces":[[3,4]],"total":7}'
    assert msgspec.json.encode(read_dice("2d6").roll(scripted(d6=[3, 4]))) == stored


def test_the_budget_ends_a_roll():
    with pytest.raises(Refusal, match="dice-endless"):
        read_dice("d6!").roll(scripted(d6=6))


@pytest.mark.parametrize("text", ["4d6!kh3", "d6!/2", "9-d6!", "1000d1000kh500", "100d100/2"])
def test_a_mean_out_of_reach_is_not_guessed(text):
    with pytest.raises(Refusal, match="damage-too-wide"):
        read_dice(text).mean(at_least=1)


@pytest.mark.parametrize(
    "formula",
    [Pool(-1, 6), Pool(1, 0), Pool(1, 6, fate=True), Pool(1, 6, reroll=Faces(">=", 1)), Operation("/", 1, 0)],
)
def test_a_formula_made_by_hand_is_checked(formula):
    with pytest.raises(Refusal):
        DiceExpression(formula=formula).roll(seeded(1))


def sum_of_ones(operations):
    tree = 1
    for _ in range(operations):
        tree = Operation("+", tree, 1)
    return tree


@pytest.mark.parametrize(
    ("allowed", "refused", "reason"),
    [
        (sum_of_ones(20), sum_of_ones(21), "dice-too-complex"),
        (Pool(1, 1000), Pool(1, 1001), "impossible-value"),
        (Pool(1, 1), Pool(0, 6), "impossible-value"),
        (Pool(2000, 6), Pool(2001, 6), "impossible-value"),
        (
            Operation("+", Pool(1999, 6), Pool(1, 6)),
            Operation("+", Pool(2000, 6), Pool(1, 6)),
            "dice-endless",
        ),
        (Pool(2, 20, explode=Faces(">=", 2)), Pool(2, 21, explode=Faces(">=", 2)), "dice-endless"),
        (Pool(1, 20, reroll=Faces(">=", 2)), Pool(1, 21, reroll=Faces(">=", 2)), "dice-endless"),
        (Pool(1, 3, fate=True), Pool(1, 3, fate=True, success=Faces("=", 1)), "dice-fate"),
        (Pool(1, 3, fate=True), Pool(1, 2, fate=True), "impossible-value"),
        (Pool(1, 6, success=Faces("=", 6)), Pool(1, 6, success=Faces("=", 7)), "dice-no-such-face"),
        (Pool(1, 6, success=Faces("=", 1)), Pool(1, 6, success=Faces("=", 0)), "dice-no-such-face"),
        (Pool(4, 6, choose=("kh", 4)), Pool(4, 6, choose=("kh", 5)), "dice-keep"),
        (Pool(4, 6, choose=("dl", 3)), Pool(4, 6, choose=("dl", 4)), "dice-keep"),
        (Pool(4, 6, choose=("dl", 1)), Pool(4, 6, choose=("dl", 0)), "dice-keep"),
        (Operation("*", 10**6, -(10**6)), Operation("-", -(10**12), 1), "dice-too-large"),
        (Operation("/", 9, Pool(1, 6)), Operation("/", 9, Operation("-", Pool(1, 6), 1)), "dice-by-zero"),
        (
            Operation("/", 9, Operation("-", Pool(1, 6), 7)),
            Operation("/", 9, Operation("-", Pool(1, 6), 6)),
            "dice-by-zero",
        ),
    ],
)
def test_a_formula_is_allowed_up_to_each_limit_and_refused_past_it(allowed, refused, reason):
    DiceExpression(formula=allowed).check()
    with pytest.raises(Refusal, match=reason):
        DiceExpression(formula=refused).check()


@pytest.mark.parametrize("beside", [{"terms": ((1, 6),)}, {"modifier": 1}])
def test_a_formula_stands_alone(beside):
    with pytest.raises(Refusal, match="impossible-value"):
        DiceExpression(formula=Pool(1, 6), **beside).check()


@pytest.mark.parametrize(
    ("text", "dice", "throws", "highest"),
    [
        ("2d6-1d4+3", 3, 3, 14),
        ("1d1", 1, 1, 1),
        ("4d6kh3*2", 4, 4, 36),
        ("8d10>=7", 8, 8, 8),
        ("12d6ro<3", 12, 16, 72),
        ("12d6rr<3", 12, 18, 72),
        ("3d6!", 3, 4, 30_000),
    ],
)
def test_an_expression_knows_its_dice_its_throws_and_its_highest_total(text, dice, throws, highest):
    expression = read_dice(text)
    assert (dice_in(expression), throws_in(expression), highest_total(expression)) == (dice, throws, highest)


def test_only_kept_dice_are_marked_as_successes():
    roll = read_dice("3d6kh2>=3").roll(scripted(d6=[3, 6, 5]))
    assert (roll.marks, roll.total) == ((("d", "s", "s"),), 2)
    assert read_dice("2d6>=3").roll(scripted(d6=[2, 3])).marks == (("", "s"),)


def test_a_roll_may_take_5000_throws_and_no_more():
    assert read_dice("d6!").roll(scripted(d6=[6] * 4999 + [1])).total == 6 * 4999 + 1
    with pytest.raises(Refusal, match="dice-endless"):
        read_dice("d6!").roll(scripted(d6=[6] * 5000 + [1]))


def test_keeping_many_of_many_dice_is_too_much_work():
    with pytest.raises(Refusal, match="damage-too-wide"):
        read_dice("30d20kh15").mean(at_least=1)
