from typing import get_args

import pytest

from bot.cards.phrases import write_wind
from bot.parsing.wind import read_wind
from bot.wording import LANGUAGES, words
from rules.fire.model.wind import Compass, Strength, Wind
from rules.refusal import Refusal


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wind_reads_back(language):
    for wind in (
        None,
        *(Wind(strength, source) for strength in get_args(Strength) for source in get_args(Compass)),
    ):
        assert read_wind(write_wind(wind, words(language))) == (wind or "none")


@pytest.mark.parametrize(
    ("text", "wind"),
    [
        ("strong северный", Wind("strong", "north")),
        ("NW, Strong", Wind("strong", "northwest")),
        ("from the south-east", Wind("moderate", "southeast")),
        ("сильный ветер с юго-запада", Wind("strong", "southwest")),
        ("No wind", "none"),
    ],
)
def test_other_spellings(text, wind):
    assert read_wind(text) == wind


@pytest.mark.parametrize(
    "text", ["", "strong", "to the east", "на восток", "north south", "strong moderate west"]
)
def test_what_is_no_wind_is_refused(text):
    with pytest.raises(Refusal, match="not-a-wind"):
        read_wind(text)
