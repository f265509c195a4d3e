async def test_metres_and_litres_are_echoed(game):
    assert "18 m = 60 ft" in (await game.gm("/groupshot group:4 orcs ac6 distance:18m")).text
    assert "18 m = 60 ft" in (await game.gm("click Shoot again")).text
    assert "10 m ≈ 33 ft" in (await game.gm("/odds group:4 orcs ac6 distance:10 метров")).text
    assert "📏" not in (await game.gm("/odds group:4 orcs ac6 distance:60")).text
    await game.gm("/fire start")
    await game.boris("/character join name:Boris")
    assert "7.5 l ≈ 2 gal" in (await game.gm("/fire douse with:water amount:7,5 л")).text
    assert "9 m = 30 ft" in (await game.gm("/fire shoot at:Boris distance:9 m")).text
    assert "1.5 m = 5 ft" in (await game.gm("/fire blast with:fireball at:C4 radius:1.5m")).text
