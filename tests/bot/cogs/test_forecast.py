"""The log, the story, the recap and the forecast."""


async def test_a_forecast_is_private_and_leaves_the_fire_and_its_dice_alone(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:near")
    before = await game.fire()
    first, second = [await game.gm("/fire forecast rounds:8") for _ in range(2)]
    assert first.private and await game.fire() == before
    assert all(
        words in first.text
        for words in ("out 100 times", "for an even chance", "Boris", "smoke: now", "beams")
    )
    assert first.files["forecast.jpg"] != second.files["forecast.jpg"]
