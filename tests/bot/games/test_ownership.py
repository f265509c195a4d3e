import json

from bot.store.retention import DAY


async def test_a_player_cannot_take_a_fire_from_its_gm(game):
    await game.anna("/fire start size:3x3")
    await game.boris("/character join name:Boris")
    for amount in ("d6*11", "d6!", "1000d1000", "61", "10d6+1"):
        await game.refuses(game.boris, f"/fire douse with:cold amount:{amount}", "Only the GM can deal")
    assert not (await game.boris("/fire douse with:cold amount:10d6")).refused
    await game.anna("/fire undo")
    await game.anna("/fire douse with:cold amount:1000d1000")
    await game.anna("/fire tick")
    assert (await game.fire()).scene.state.over
    game.clock.now += 29 * 60
    await game.refuses(game.boris, "/fire start", "only just gone out", "1 min")
    game.clock.now += 60
    assert not (await game.boris("/fire start")).refused


async def test_anyone_can_end_a_fire_that_is_idle_for_a_week_or_has_no_gm(game):
    await game.anna("/fire start")
    game.clock.now += 7 * DAY - 1
    await game.refuses(game.boris, "/fire end", "Only the GM")
    game.clock.now += 1
    await game.refuses(game.boris, "/fire tick", "Only the GM")
    await game.boris("/fire end")
    assert await game.fire() is None
    await game.anna("/fire start")
    assert "keep their names" in (await game.anna("/forget")).text
    await game.anna("click Delete my data")
    await game.boris("/fire end")
    assert await game.fire() is None


async def exported(game, tmp_path):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris hp:30")
    await game.boris("/character edit damage:4")
    (content,) = (await game.gm("/fire export")).files.values()
    await game.gm("/fire end")
    (tmp_path / "fire.json").write_bytes(content)
    return tmp_path / "fire.json"


async def test_a_file_changes_nobody_elses_remembered_character(game, tmp_path):
    file, (boris, anna) = await exported(game, tmp_path), game.table.players[:2]
    before = await game.store.sheets.of(boris.id, game.table.guild.id)
    await game.anna(f"/fire start map:{file}")
    assert not (await game.anna("/character edit name:Boris hp:1")).refused
    assert await game.store.sheets.of(boris.id, game.table.guild.id) == before
    await game.anna("/fire end")

    file.write_text(json.dumps(json.loads(file.read_text()) | {"players": {"1": str(anna.id)}}))
    await game.gm(f"/fire start map:{file}")
    assert (await game.fire()).players == {1: None}


async def test_a_forgotten_player_comes_back_only_by_taking_their_character(game, tmp_path):
    file, boris = await exported(game, tmp_path), game.table.players[0]
    await game.boris("/forget")
    await game.boris("click Delete my data")
    assert "take yours back" in (await game.gm(f"/fire start map:{file}")).text
    await game.gm("/character edit name:Boris ac:5")
    assert (await game.fire()).players == {1: None}
    assert not await game.store.sheets.of(boris.id, game.table.guild.id)

    await game.anna("/character join name:Boris")
    await game.refuses(game.boris, "/character join name:Boris", "already in this fire")
    await game.gm("/fire undo")
    await game.boris("/character join name:boris")
    assert ((await game.fire()).players, (await game.character("Boris")).hp) == ({1: boris.id}, 26)
    await game.gm("/fire tick")
    await game.gm("/fire undo")
    assert not (await game.boris("/character edit heal:1")).refused
