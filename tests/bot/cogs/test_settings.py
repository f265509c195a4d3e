import pytest

from bot.cogs.help import TOPICS
from tests.driver import open_game


async def test_only_a_manager_changes_them_and_anyone_can_look(game):
    await game.refuses(game.boris, "/settings fumbles:true", "Manage Server")
    assert "Fumbles: off" in (await game.boris("/settings")).text


async def test_house_rules_reach_every_channel_and_thread(game_on_each_database):
    game = game_on_each_database
    await game.gm("/settings fumbles:true round_groups:true")
    await game.gm("/settings shortcut:on")
    thread = await game.thread()
    assert "it flies at the shooter" in (await game.boris("/groupshot group:4 roll:1", thread)).content
    assert "N = 4 in the way, rounded to 5" in (await game.boris("/groupshot group:4", thread)).text
    assert "Unaimed" in (await game.boris("/groupshot group:2 distance:100", thread)).content


async def test_public_cards_follow_the_setting_then_the_server_then_the_caller(game):
    game.table.languages[game.table.players[0].id] = "ru"
    assert "стреляет" in (await game.boris("/groupshot group:5")).text
    assert "shoots" in (await game.anna("/groupshot group:5")).text
    game.table.amend = lambda payload: payload.update(guild_locale="ru")
    assert "стреляет" in (await game.anna("/groupshot group:5")).text
    await game.gm("/settings language:en")
    assert "shoots" in (await game.boris("/groupshot group:5")).text
    assert "Не могу" in (await game.boris("/roll dice:x")).text


async def test_a_fire_keeps_its_starters_language(game):
    game.table.languages[game.table.players[0].id] = "ru"
    await game.boris("/fire start")
    assert "Раунд 1" in (await game.gm("/fire tick")).content
    assert "Round 1" in (await game.gm("/fire status")).content


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_examples_in_the_first_page_of_help_work(sqlite_url, language):
    async with open_game(sqlite_url, language) as game:
        examples = (await game.boris("/help")).markdown.split("`")[1::2]
        for example in sorted(
            (example for example in examples if example.startswith("/")),
            key=lambda example: example.endswith(("end", "закончить")),
        ):
            assert not (await game.boris(example)).refused, example
        pages = {(await game.boris(f"/help topic:{topic}")).text for topic in TOPICS}
        assert len(pages) == len(TOPICS)


async def test_help_has_a_menu_of_its_topics(game):
    await game.boris("/help")
    assert "Universal VTT" in (await game.boris("pick Your own maps")).text


async def test_rosters_whose_names_differ_by_a_dash_stay_apart(game):
    for name, members in (("north-gate", "3 orcs"), ("north–gate", "7 wolves")):
        await game.gm(f"/group save name:{name} members:{members}")
    assert "7 wolves" in (await game.gm("/group remove name:North–Gate")).text
    assert "3 orcs" in (await game.gm("/group list")).text
