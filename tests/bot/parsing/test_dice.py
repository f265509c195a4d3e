"""Dice as people type them to other bots. Each has its meaning, as a card writes it, or its refusal after `?`."""

import pytest

from bot.parsing.dice import read_dice
from bot.parsing.roll import read_roll
from bot.wording import words
from bot.wording.dice import write_dice
from rules import Refusal

EVERYWHERE = {
    "d20": "1d20", "1D20 + 5": "1d20+5", "+d20": "1d20", "d66": "1d66", "d00": "1d100", "d%": "1d100",
    "6 d6": "6d6", "6 + d6": "1d6+6", "(d6+1)-(d4-2)": "1d6−1d4+3", "3d6*10": "3d6×10", "3d6x10": "3d6×10",
    "3d6 × 10": "3d6×10", "(2d6+3)/2": "(2d6+3)/2", "2d6+3/2": "2d6+3/2", "1d8*1d2": "1d8×1d2",
    "2*(d6+1)": "2×(1d6+1)", "-d6/2": "−1d6/2", "d6-(d4!-1)": "1d6−(1d4!−1)", "4dF": "4dF", "4df + 2": "4dF+2",
    "20": "?dice", "fireball": "?dice", "d20+": "?dice-leftover", "(d6": "?dice-leftover", "d6)": "?dice-leftover",
    "d6*1.5": "?dice-leftover", "2(d6)": "?dice-leftover", "d6**2": "?dice-leftover", "2d6 d8": "?dice-leftover",
    "d6/0": "?dice-by-zero", "d6/(d2-1)": "?dice-by-zero", "d6/dF": "?dice-by-zero", "0d6!": "?dice-zero",
    "d6*999999999*999999": "?dice-too-large", "1001d6kh1": "?dice-limit", "4dF!": "?dice-fate",
    "(" * 3000 + "d6": "?dice-too-complex", "d6" + "*1" * 21: "?dice-too-complex",
}  # fmt: skip
AVRAE = {
    "4d6kh3": "4d6kh3", "2d20kl1": "2d20kl1", "2d20kh1+5": "2d20kh1+5", "4d6pl1": "4d6dl1", "d20 adv": "2d20kh1",
    "d20+5 dis": "2d20kl1+5", "d20 adv + 5": "2d20kh1+5", "1d20+1d4 adv": "2d20kh1+1d4", "3d6e6": "3d6!",
    "2d6ro<3": "2d6ro<=2", "2d6rr1": "2d6rr1", "4d6rr1kh3": "4d6rr1kh3", "3d6e>4": "3d6e>=5",
    "d20+6 dex save": "1d20+6 # dex save", "d20 adv Stealth": "2d20kh1 # Stealth", "d20 disarm": "1d20 # disarm",
    "d20 with advantage": "2d20kh1", "8d6 [fire]": "8d6 # [fire]", "d20 attack (bow)": "1d20 # attack (bow)",
    "d20 stealth adv": "?dice-label", "d6 adv": "?dice-advantage", "d20+d20 adv": "?dice-advantage",
    "d20 adv dis": "?dice-leftover", "d6[fire]+d4[cold]": "?dice-leftover", "4d6mi2": "?dice-leftover",
    "d20 + str": "?dice-leftover", "d20 str + prof": "?dice-label", "d6rr<7": "?dice-endless", "d1!": "?dice-endless",
    "d6rr<6e6": "?dice-endless", "d1000rr<1000": "?dice-endless", "d6e7": "?dice-no-such-face",
    "2d20kh3": "?dice-keep", "4d6kh3ro1": "?dice-leftover", "(d6,d8)kh1": "?dice-leftover",
}  # fmt: skip
DICE_MAIDEN = {
    "6 4d6dl1": "6x 4d6dl1", "6 4d6 k3": "6x 4d6kh3", "6x 4d6dl1": "6x 4d6dl1", "4d6 k3": "4d6kh3",
    "3d6 e6": "3d6!", "3x d20+5 adv claws": "3x 2d20kh1+5 # claws", "2d20 kl1": "2d20kl1",
    "4d6 d1": "?dice-leftover", "6d10 t7": "?dice-leftover", "3d6 ie6": "?dice-leftover", "3d6 ie": "?dice-label",
    "4d6 r2": "?dice-leftover", "d20 ! attack": "?dice-leftover", "d20; d6": "?dice-leftover",
    "3x2d6": "?dice-times", "2 x d6": "?dice-times", "21x d6": "?dice-repeats", "0x d6": "?dice-repeats",
    "20x 51d6": "?dice-repeats",
}  # fmt: skip
ROLL20 = {
    "4d6k3": "4d6kh3", "4d6dl1": "4d6dl1", "4d6dh1": "4d6dh1", "2d20kh": "2d20kh1", "3d6!": "3d6!",
    "5d10!k3": "5d10!kh3", "8d10>=7": "8d10>=7", "3d6<=2": "3d6<=2", "6d6=6": "6d6=6",
    "8d10e10>=8": "8d10e10>=8", "(8d10>=7)+1": "(8d10>=7)+1", "d20+6 # dex save": "1d20+6 # dex save",
    "d20 #2nd attack": "1d20 # 2nd attack", "d% loot": "1d100 # loot", "d20 + d% loot": "1d20+1d100 # loot",
    "8d10>7": "?dice-count", "d20+5>=15": "?dice-leftover", "d20+d4>=3": "?dice-leftover",
    "8d10>=7+1": "?dice-leftover", "8d10!>=7": "?dice-leftover", "5d6!!": "?dice-leftover", "5d6!p": "?dice-leftover",
    "4d6d1": "?dice-leftover", "2d8r1": "?dice-leftover", "4d6dl4": "?dice-keep", "[[d20]]": "?dice",
    "floor(d6/2)": "?dice", "4d6 drop lowest": "?dice-label", "d20 vs AC 15": "?dice-leftover",
}  # fmt: skip
RUSSIAN = {
    "к20": "1d20", "2д6+1": "2d6+1", "4к6kh3": "4d6kh3", "3к6х10": "3d6×10", "6х 4к6dl1": "6x 4d6dl1", "4кф": "4dF",
    "к20+5 с преимуществом": "2d20kh1+5", "к20 помеха": "2d20kl1", "к20+3 Ловкость": "1d20+3 # Ловкость",
    "к20 преим скрытность": "2d20kh1 # скрытность", "4к6к3": "?dice-leftover", "4d6кh3": "?dice-leftover",
    "к20 атака с помехой": "?dice-label", "к20 плюс два": "?dice-label",
}  # fmt: skip
TYPED = EVERYWHERE | AVRAE | DICE_MAIDEN | ROLL20 | RUSSIAN


def meaning(text):
    try:
        asked = read_roll(text)
    except Refusal as refusal:
        for language in ("en", "ru"):
            assert words(language)(f"refusal-{refusal.reason}", **refusal.facts)
        return f"?{refusal.reason}"
    assert read_dice(write_dice(asked.expression, words("ru"))) == asked.expression
    dice = write_dice(asked.expression, words("en"))
    return f"{asked.times}x " * (asked.times > 1) + dice + f" # {asked.label}" * bool(asked.label)


def test_each_has_its_meaning_or_is_refused():
    assert {text: meaning(text) for text in TYPED} == TYPED


@pytest.mark.parametrize("text", ["6x 4d6", "6 4d6", "d6 fire", "d6 # fire"])
def test_only_roll_takes_repeats_and_labels(text):
    with pytest.raises(Refusal):
        read_dice(text)


def test_only_a_sum_without_brackets_may_have_more_than_twenty_operations():
    assert meaning("d6" + "+1" * 3000) == "1d6+3000"
    assert meaning("d6+" * 20 + "1+2-d6") == "?dice-too-long"
    for text in ("(d6)", "d6!", "d6*2", "d20 adv"):
        assert meaning(text + "+1" * 3000) == "?dice-too-complex"
