"""What a forecast's card may claim from its runs."""

import pytest

from bot.cards.forecast import forecast_card
from bot.wording import words
from rules.fire.queries.forecast import Future, forecast
from tests.bot.cards.fires import straw_fire


def card_after(runs, rounds=600, language="en"):
    """Every run ends with 48 squares burning, 20 of them in the largest fire."""
    future = Future(
        caught={"A1"}, squares=48, out=False, beams=True, ceiling=False, smoke={}, flames={}, largest=20
    )
    return forecast_card(straw_fire(), forecast([future] * runs, rounds), words(language))


@pytest.mark.parametrize(("runs", "how_often"), [(1, "once"), (2, "twice"), (29, "29 times")])
def test_too_few_runs_give_no_chances(runs, how_often):
    card = card_after(runs)
    assert card.content == "🔮 I know too little to look 600 rounds ahead"
    *told, water = card.description.splitlines()
    assert told == [
        f"I could play it out only {how_often}, and it takes 30 runs to tell the chances.",
        "Ask for fewer `rounds`, and I can play it more often.",
        "🔥 One run had 48 squares burning in round 600. Your fire may go quite differently.",
    ]
    assert "for an even chance" in water
    assert not card.files and not card.fields and not card.footer


def test_too_few_runs_are_admitted_in_russian():
    card = card_after(2, language="ru")
    assert "Слишком мало данных" in card.content and "только 2 прогона" in card.description
    assert "из 10" not in card.description


def test_nobody_is_told_to_ask_for_less_than_one_round():
    assert "fewer" not in card_after(2, rounds=1).description


def test_30_runs_give_the_chances_and_the_largest_fire_with_its_own_squares():
    card = card_after(30)
    assert card.content.endswith("most likely: Gargantuan fire, 20 squares; 48 in all the fires")
    assert "8 times out of 10" in card.description
    assert [file.name for file in card.files] == ["forecast.jpg"]
