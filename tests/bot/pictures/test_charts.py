import pytest

from bot.cards.odds import odds_chart
from bot.pictures import drawing
from bot.pictures.charts import line_chart
from bot.wording import words
from rules import Member, Shot


def rows_with(image, colour):
    return [y for y in range(image.height) if colour in (image.getpixel((x, y)) for x in range(90, 690, 2))]


def test_a_risk_of_under_one_in_a_hundred_has_a_scale_of_its_own():
    orcs = Member("orc", 4, 6)
    rows = rows_with(
        odds_chart(Shot((orcs, Member("Boris", 1, 2, "ally")), 60, 4), words("ru")), drawing.PINK
    )
    assert rows[-1] - rows[0] > 70
    assert not rows_with(odds_chart(Shot((orcs,), 60, 4), words("ru")), drawing.PINK)


def test_a_risk_that_hangs_on_a_missing_ac_is_drawn_as_the_cards_range(monkeypatch):
    charts = []

    def noting(title, x_name, lines, *args, **options):
        charts.append(lines)
        return line_chart(title, x_name, lines, *args, **options)

    monkeypatch.setattr("bot.cards.odds.line_chart", noting)
    odds_chart(Shot((Member("orc", 1, 6), Member("Boris", side="ally"))), words("en"))
    at_this_range = {line.name: line.points[0][1] for line in charts[-1]}
    assert at_this_range == pytest.approx({"AC 2": 0.75, "AC 9": 2.5})
