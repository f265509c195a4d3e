from bot.cogs.fire import suggestions
from bot.interactions.admission import BURST
from bot.interactions.choice_names import name_of, value_of
from bot.interactions.suggest import matching
from tests.driver import open_game


async def test_every_choice_reads_back_as_its_value_and_none_is_blank(game):
    await game.gm("/group save name:band members:2 orcs, ogre")
    await game.gm("/fire start")
    await game.gm("/character join name:Boris")
    await game.gm("/fire save name:Barn")
    options = [
        (command.qualified_name, option.display_name)
        for command in game.table.env.bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
        if option.autocomplete
    ]
    assert len(options) > 15
    for command, option in options:
        filled = (
            {"group": "band ⟨💾 2 orcs, ogre⟩"}
            if option == "target" and command != "character attack"
            else {}
        )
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


async def test_a_flood_of_keystrokes_gets_nothing_and_leaves_commands_alone(sqlite_url):
    async with open_game(sqlite_url, flood_control=True) as game:

        def suggest():
            return game.table.gm.autocomplete(game.table.channel, "groupshot", "group", "5")

        assert [bool(await suggest()) for _ in range(BURST + 1)] == [True] * BURST + [False]
        assert not (await game.gm("/roll dice:d6")).refused
        game.clock.now += 1
        assert await suggest()


async def test_of_many_doors_few_are_worded_and_the_typed_one_is_among_them(game, monkeypatch):
    def suggest(typed):
        return game.table.gm.autocomplete(game.table.channel, "fire door", "at", typed)

    await game.gm("/fire start")
    *_, last = await suggest("")
    worded, in_full = [], suggestions._in_full
    monkeypatch.setattr(suggestions, "_in_full", lambda *given: worded.append(given) or in_full(*given))
    monkeypatch.setattr(suggestions, "MOST_PUT_INTO_WORDS", 2)
    assert last in await suggest(last["value"].partition("|")[0].lower())
    assert len(worded) == 2


def test_matching_reads_no_further_than_it_must():
    numbers = ((str(number), "") for number in range(10**9))
    assert len(matching(numbers, "7")) == 25 and int(next(numbers)[0]) < 200
