"""A weapon's figures, typed or pasted."""

import pytest

from bot.parsing.attack_bonus import read_bonus
from bot.parsing.dice import read_dice
from bot.parsing.sheet import SheetOptions
from bot.parsing.weapon import read_weapon, split_bow
from rules.fire.model.character import Sheet, Weapon
from tests.rules.fire.scenes import BOW, SWORD, refusal_of


@pytest.mark.parametrize(
    ("text", "bonus", "damage"),
    [
        ("+2 1d6", 2, "1d6"),
        ("2 1d6", 2, "1d6"),
        ("0 d8", 0, "1d8"),
        ("−1, 1к4", -1, "1d4"),
        ("+ 2/1D6 + 1d4", 2, "1d6+1d4"),
        ("+2 3", 2, "3"),
        ("+2 2d6kh1", 2, "2d6kh1"),
        ("меч +3 (1к8+2)", 3, "1d8+2"),
        ("+5 to hit, 1d12 + 3 slashing", 5, "1d12+3"),
        ("+1 ladle +5 (1d8+3 plus stains)", 5, "1d8+3"),
        ("ladle +3 melee (1d8) or sling +2 ranged (1d4)", 3, "1d8"),
        ("Peck: +0 to hit, one target. Hit: 1 piercing damage, and DC 9 or take 2 (1d4) poison.", 0, "1"),
        ("Melee or Ranged: +3 to hit. Hit: 4 (1d6 + 1), or 5 (1d8 + 1) with two hands", 3, "1d6+1"),
        ("+3 1d8+1/19-20", 3, "1d8+1"),
        ("Pitchfork +6/+1 melee (2d4+4/18–20/×3)", 6, "2d4+4"),
        ("Ladle. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) scalding damage.", 4, "1d6+2"),
    ],
)
def test_a_weapon_is_read(text, bonus, damage):
    assert read_weapon(text, "attack") == Weapon(bonus, read_dice(damage))


@pytest.mark.parametrize(
    "text",
    [
        "1d6",
        "+2",
        "1d6 +2",
        "2 d6",
        "+2 1-6",
        "+2 1d8 (1d10)",
        "2 claws +4 (1d4+2)",
        "Cudgel: +2 to hit (+4 to hit if blessed). Hit: 3 (1d6)",
        "Sling +2 ranged (1d4)",
        "+3 melee (1d8 plus 1d6 fire)",
        "+4 to hit. Hit: 5 (1d6 + 2) piercing plus 7 (2d6) poison",
        "+4 to hit. Hit: 1 piercing plus 7 (3d4) poison",
        "+5 adv 1d8",
        "+100 1d6",
        "+2 101d6",
    ],
)
def test_what_could_be_misread_is_refused(text):
    assert refusal_of(read_weapon, text, "attack")


@pytest.mark.parametrize("none", ["none", "нет", "-", ""])
def test_a_weapon_is_taken_off_a_sheet_and_the_other_stays(none):
    assert SheetOptions(bow=none).over(Sheet(attack=SWORD, bow=BOW)) == Sheet(attack=SWORD)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("", (0, 0)),
        ("+5 adv", (5, 1)),
        ("−1 с помехой", (-1, -1)),
        ("dis", (0, -1)),
        ("+6/+1", (6, 0)),
        ("THAC0 12", (7, 0)),
        ("17 [+2]", (2, 0)),
        ("THAC0 19 [0] +1", (1, 0)),
    ],
)
def test_a_forms_bonus_is_read_as_a_sheet_has_it(text, read):
    assert read_bonus(text, 100) == read


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Longbow 1d8+3/x3", ("1d8+3", "long_bow")),
        ("1к6, арбалет", ("1к6", "crossbow")),
        ("2d6/2", ("2d6/2", None)),
    ],
)
def test_a_forms_damage_may_name_the_bow(text, parts):
    assert split_bow(text) == parts


def test_a_thac0_and_a_strong_arm_make_one_bonus():
    assert read_weapon("THAC0 19 +2 1d8+2", "attack") == Weapon(2, read_dice("1d8+2"))
