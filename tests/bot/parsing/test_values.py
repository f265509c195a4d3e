from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet, read_gallons, read_size
from bot.parsing.sheet import read_gear
from rules import DiceExpression
from tests.bot.parsing.samples import cases


@cases(
    [
        (DiceExpression(((1, 6),)), ["d6", "D6", "1к6", "1 d 6", "К6", "+d6", "\u200bd6\xa0"]),
        (DiceExpression(((2, 6),), 1), ["2д6+1", "2к6+1", "1 + 2d6"]),
        (DiceExpression(((1, 20),), -2), ["d20 -2", "d20−2", "d20–2", "d20 — 2", "d20+-2", "d20+3-5"]),
        (DiceExpression(((1, 6), (1, 4))), ["d6+d4"]),
        (DiceExpression(((1, 6), (-1, 4))), ["d6-d4"]),
        (DiceExpression(((1, 100),)), ["d%"]),
    ]
)
def test_dice(text, value):
    assert read_dice(text) == value


@cases(
    [
        (
            60,
            [
                "60",
                "60ft",
                "60'",
                "60’",
                "60 ft.",
                "60 футов",
                "20 yd",
                "20 ярдов",
                "18 m",
                "18м",
                "12 squares",
                "12 клеток",
            ],
        ),
        (25, ["7,5 м", "7.5 m"]),
        (59, ["59.9"]),
    ]
)
def test_distance(text, value):
    assert read_feet(text) == value


@cases(
    [
        (6, ["6", "КЗ 6", "ac6", "AC: 6", "leather + shield"]),
        (-2, ["-2", "−2"]),
        (7, ["7[12]", "7 [12]", "leather"]),
        (4, ["aac 15", "AAC15", "кольчуга и щит", "chain and shield"]),
        (3, ["plate", "латы", "Plate mail"]),
        (5, ["кольчуга", "chain"]),
        (9, ["none"]),
        (8, ["shield"]),
    ]
)
def test_shooting_ac(text, value):
    assert read_ac(text) == value


@cases(
    [
        (3, ["3", "3 gal", "10 l", "10 л", "a bucket", "ведро"]),
        (6, ["2 buckets", "2 ведра"]),
        (15, ["5 вёдер"]),
    ]
)
def test_water(text, value):
    assert read_gallons(text) == value


@cases([((12, 10), ["12x10", "12×10", "12х10", "12 10", "12 X 10", "12 на 10"])])
def test_size(text, value):
    assert read_size(text) == value


def test_gear_has_the_hit_points_of_its_kind():
    gear = read_gear("cloak and Longbow, кожаная сумка, sword, spellbook 4 hp")
    assert [(item.hp, item.flammable) for item in gear] == [
        (2, True),
        (5, True),
        (5, True),
        (0, False),
        (4, True),
    ]
