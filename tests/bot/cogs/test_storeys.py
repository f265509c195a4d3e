"""A rescue on several storeys."""

from tests.driver import open_game


async def test_the_inn_is_played_by_buttons_alone_and_no_card_shows_a_raw_square(game, tmp_path):
    await game.gm("/fire start scene:inn")
    await game.boris("/character join name:Boris hp:60")
    await game.gm("/character join name:Anna at:nursery")
    assert (await game.character("Boris")).at in (await game.fire()).scene.building.room_of
    shown = []
    for option, words in [
        ("To the wine cellar", "Boris · wine cellar ·"),
        ("To the pantry", "Boris · pantry"),
        ("To the landing", "Boris · landing (upstairs)"),
        ("To the kitchen", "Boris · kitchen"),
        ("Out of the window", "opens the window"),
        ("To the nursery (upstairs)", "Boris · nursery (upstairs)"),
        ("Break the window", "breaks through the window: 1d8"),
        ("with Anna", "jumps 10 ft into deep water"),
    ]:
        shown.append((await game.boris("click Move")).shown)
        shown.append((await game.boris(f"pick {option}")).text)
        assert words in shown[-1]
    assert (await game.character("Anna")).at == (await game.character("Boris")).at == "D8"
    await game.gm("/fire undo")
    assert (await game.character("Anna")).at.endswith("^1")
    for step in (
        "/character break at:B5 west upstairs damage:70 name:Boris",
        "/character move to:B5 name:Boris",
        "/character jump check:3 name:Boris",
        "/fire edit at:C2:D3 upstairs to:fire",
        "/fire edit at:C5|D5 upstairs to:door",
        "/fire douse with:water at:upstairs",
        "/fire tick rounds:8 nonstop:true",
        "click Dice",
        "/fire forecast rounds:1",
        "/fire status",
    ):
        reply = await game.gm(step)
        assert not reply.refused, reply.text
        shown += [reply.shown, *(it.description or "" for it in reply.message.attachments)]
    assert (await game.character("Boris")).at == "A5"
    shown.append((await game.refuses(game.gm, "/fire edit at:A1 upstairs to:oil", "A1 upstairs")).text)
    export, other = tmp_path / "inn.json", game.table.guild.create_text_channel("other")
    export.write_bytes(*(await game.gm("/fire export")).files.values())
    await game.gm(f"/fire start map:{export}", other)
    assert (await game.fire(other)).scene == (await game.fire()).scene
    shown.append((await game.gm("/fire end")).shown)
    log = next(iter((await game.gm("/log")).files.values())).decode()
    assert "breaks through the wall" in log and "down to A5" in log
    assert [line for text in (*shown, log) for line in text.splitlines() if "^" in line] == []


async def test_breaking_and_jumping_in_russian(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        await game.gm("/пожар начать сцена:inn")
        assert "F7 на втором этаже" in (await game.boris("/персонаж войти имя:Борис где:F7 2 этаж")).text
        assert "пробивает окно" in (await game.boris("/персонаж ломать где:окно урон:1к4+2")).text
        assert "прыгает с 10 фт в глубокую воду" in (await game.boris("/персонаж прыгнуть")).text
        await game.refuses(game.boris, "/персонаж идти куда:5 этаж", "подвал, первый этаж, второй этаж")


async def test_suggestions_name_the_storey_even_of_the_ground(game):
    await game.gm("/fire start scene:inn")
    await game.boris("/character join name:Boris at:nursery")
    for command, option, typed, offered in [
        ("character move", "to", "c4", {"C4 cellar", "C4 ground floor", "C4 upstairs"}),
        ("character move", "to", "", {"upstairs", "roof"}),
        ("fire door", "at", "c5", {"C4|C5 upstairs", "C5|C6 ground floor"}),
        ("character break", "at", "", {"wall", "D7|D8 upstairs"}),
    ]:
        choices = await game.table.players[0].autocomplete(game.table.channel, command, option, typed)
        assert offered <= {choice["value"] for choice in choices}
