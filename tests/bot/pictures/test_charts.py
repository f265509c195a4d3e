from bot.cards.odds import odds_chart
from bot.pictures import drawing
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
