from bot.interactions.choice_names import name_of, value_of


async def test_every_choice_reads_back_as_its_value_and_none_is_blank(game):
    await game.gm("/group save name:band members:2 orcs, ogre")
    await game.gm("/fire start")
    await game.gm("/character join name:Boris")
    options = [
        (command.qualified_name, option.display_name)
        for command in game.table.env.bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
        if option.autocomplete
    ]
    assert len(options) > 15
    for command, option in options:
        filled = {"group": "band ⟨💾 2 orcs, ogre⟩"} if option == "target" else {}
        offered = [
            choice
            for typed in (" ", "b")
            for choice in await game.table.gm.autocomplete(
                game.table.channel, command, option, typed, **filled
            )
        ]
        assert offered, (command, option)
        assert all(
            choice["value"].strip() and value_of(choice["name"]) == choice["value"] for choice in offered
        )

    door, *_ = await game.table.gm.autocomplete(game.table.channel, "fire door", "at", "")
    assert door["name"] != door["value"] and not (await game.gm(f'/fire door at:"{door["name"]}"')).refused
    for name, value in [("5 ⟨N = 5 · 5⟩", "5"), ("band ⟨💾 2 orcs, ogre⟩, Boris ally", "band, Boris ally")]:
        assert (await game.gm(f'/odds group:"{name}"')).text == (await game.gm(f'/odds group:"{value}"')).text


def test_only_the_remark_is_cut():
    for length in range(1, 101):
        name = name_of("o" * length, "⟨why⟩ " * 30)
        assert len(name) <= 100 and value_of(name) == "o" * length
