"""Cards, the recap and the log tell one story, through edits and exports."""


async def test_a_resumed_fire_keeps_its_fates_in_order_and_its_log_whole(game, tmp_path):
    await game.gm("/fire start material:timber at:A1:B2")
    await game.gm("/character join name:Tom at:outside")
    for damage in (11, 20):
        await game.gm("/fire tick")
        await game.gm(f"/character edit name:Tom damage:{damage}")
    (export,) = (await game.gm("/fire export")).files.values()
    (file := tmp_path / "fire.json").write_bytes(export)
    other = game.table.guild.create_text_channel("other")
    await game.gm(f"/fire start map:{file}", other)
    (log,) = (await game.gm("/log", other)).files.values()
    for text in (await game.gm("/fire status", other)).text, log.decode():
        assert "31 damage" in text and "left dying (round 1), died (round 2)" in text


async def test_an_edit_shows_its_figures_and_new_floor_does_not_unburn_the_old(game):
    await game.gm("/fire start size:2x2 material:straw at:A1:B2")
    for edit in (
        "at:A1 to:figures hp:40 hardness:0",
        "at:A2 to:lamp hp:7",
        "at:A1|B1 to:door flammable:true",
    ):
        card = await game.gm(f"/fire edit {edit}")
    assert "(especially flammable)" in card.text
    (log,) = (await game.gm("/log")).files.values()
    assert all(figures in log.decode() for figures in ("(40 hp, hardness 0)", "(7 hp)"))
    await game.gm("/fire tick rounds:600 nonstop:true")
    await game.gm("/fire edit at:A1:A2 to:plank")
    recap = await game.gm("/fire end")
    assert "with 4 squares lost" in recap.text and "4 squares burnt out" in recap.text
