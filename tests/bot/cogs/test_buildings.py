"""What the cards say of storeys, several fires and the wind."""

import pytest

from bot.cards.events import in_brief, in_order
from bot.wording import LANGUAGES, words
from rules.fire.model import events as ev


async def test_two_fires_in_a_street_from_the_card_to_the_recap(game):
    await game.gm("/fire start scene:street at:C3:D4")
    await game.gm("/fire edit at:K9 to:fire")
    lit = await game.gm("/fire status")
    assert "Large fire · 4 squares" in lit.text and "hp · 1 more fire" in lit.text
    assert "as a wind" in (await game.gm("/fire set wind:eastwards")).text
    assert "Wind: strong north" in (await game.gm("/fire set wind:strong северный")).text
    assert "No wind" in (await game.gm("/fire set wind:none")).text
    await game.gm("/fire undo")
    status = await game.gm("/fire tick")
    assert "wind: strong north" in status.text and "Largest: bakery. Also stable, Medium" in status.text
    forecast = await game.gm("/fire forecast rounds:3")
    assert "in all the fires" in forecast.text and "put them all out" in forecast.text
    await game.gm("/fire tick rounds:40 nonstop:true")
    assert "The fire is out" in (await game.gm("/fire douse with:quench")).shown
    assert " sparks flew" in (await game.gm("/fire end")).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_way_that_these_events_can_go_has_its_own_words(language):
    falls = [
        ev.Fell(1, "Boris", "A1^1", "A1", 10),
        ev.Fell(1, "Boris", "A1^1", "A1", 10, check=3, die=12, passed=True),
        ev.Fell(1, "Boris", "A1^1", "A1", 10, check=0, water=True),
    ]
    sparks = [ev.Spark(1, "A1", "B1^1", True), ev.Spark(1, "A1", "B1^1", False), ev.Spark(1, "A1", "", False)]
    holes = [ev.Holed(1, ("A1^1",)), ev.Holed(1, ("A1^1",), ("A1",))]
    say = words(language)
    lines = in_order([*falls, *sparks, *holes, ev.BrokeOut(1, "A1^1"), ev.Merged(1, 1)], say)
    assert len(set(lines)) == 10 and "12+3=15" in lines[1] and "^" not in "".join(lines)
    assert in_brief(falls[:1], say) != in_brief(falls[1:2], say)
