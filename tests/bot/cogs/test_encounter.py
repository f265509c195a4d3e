"""Bandits, flaming arrows, a fireball and sleeping guests, all by typed commands."""

import re

import pytest

from bot.wording import words
from rules.fire.model.grid import storey_of
from tests.driver import open_game

SEED = 1
TOLD = {
    "en": ("4 land and burn", "a stray arrow", "fireball", "or 9 descending", "hits the building"),
    "ru": (
        "4 стрелы вонзаются и горят",
        "шальная стрела",
        "огненный шар",
        "он же нисходящий 9",
        "Взрыв задевает клетки",
    ),
}
# A raid whose bandit is a bystander, whom the GM plays.
BY_HAND = {
    "en": (
        "/fire start scene:inn people:True source:none",
        "/character join name:Boris at:E1 hp:30",
        "/character join name:Mira at:F1 hp:30",
        "/character join name:Bandit at:L1",
        "/fire shoot at:roof shots:4 flaming:True",
        "/fire shoot at:Boris by:Bandit bonus:4 shots:3",
        "/fire blast with:fireball at:Bandit by:Mira",
        "/character leave name:Bandit",
    ),
    "ru": (
        "/пожар начать сцена:Постоялый двор люди:True источник:пока ничего",
        "/персонаж войти имя:Борис где:E1 хиты:30",
        "/персонаж войти имя:Мира где:F1 хиты:30",
        "/персонаж войти имя:Разбойник где:L1",
        "/пожар стрелять где:крыша выстрелов:4 горящие:True",
        "/пожар стрелять где:Борис кто:Разбойник бонус:4 выстрелов:3",
        "/пожар взрыв чем:огненный шар где:Разбойник кто:Мира",
        "/персонаж выйти имя:Разбойник",
    ),
}


@pytest.mark.parametrize("language", TOLD)
async def test_a_fight_is_played_as_the_help_gives_it(sqlite_url, language):
    async with open_game(sqlite_url, language, SEED) as game:
        told = (await game.gm("/help topic:encounter")).markdown
        raid, start, foes, orders, *deeds = re.findall(r"`(/[^`]+:[^`]+)`", told)
        assert not (await game.gm(raid)).refused
        await game.gm("/fire end")
        for command in start, foes, orders:
            assert not (await game.gm(command)).refused
        for command in deeds:
            assert not (await game.boris(command)).refused
        state = (await game.fire()).scene.state
        bandits = [character for character in state.characters if character.orders == "burn"]
        assert len(bandits) == 3
        assert bandits[-1].hp < 10


@pytest.mark.parametrize("language", TOLD)
async def test_a_raid_on_the_inn_is_played_by_hand(sqlite_url, language, tmp_path):
    in_thatch, stray, fireball, *working = TOLD[language]
    async with open_game(sqlite_url, language, SEED) as game:
        start, join_boris, join_mira, bandit, at_roof, at_boris, answer, leave = BY_HAND[language]

        async def one_step(who, command):
            """It is answered in a few lines, one undo takes it back whole, and it then falls as it did."""
            before = (await game.fire()).scene
            reply = await who(command)
            after = (await game.fire()).scene
            assert not reply.refused and after != before and len(reply.content.splitlines()) <= 3, reply.text
            await game.gm("/fire undo")
            assert (await game.fire()).scene == before
            await who(command)
            assert (await game.fire()).scene == after
            return reply.content

        for who, command in (
            (game.gm, start),
            (game.boris, join_boris),
            (game.anna, join_mira),
            (game.gm, bandit),
        ):
            assert not (await who(command)).refused
        state = (await game.fire()).scene.state
        boris, mira, archer = [it.name for it in state.characters if not it.hidden][-3:]
        assert not state.lit

        assert in_thatch in await one_step(game.gm, at_roof)
        assert stray in await one_step(game.gm, at_boris) and (await game.character(mira)).hp < 30
        await game.refuses(game.boris, answer, mira)
        assert fireball in await one_step(game.anna, answer) and (await game.character(archer)).hp < 10
        assert all(it in game.card().text for it in (in_thatch, fireball))
        dice = (await game.boris(f"click {words(language)('button.dice')}")).text
        assert all(it in dice for it in working)
        await game.gm(leave)

        export, other = tmp_path / "inn.json", game.table.guild.create_text_channel("other")
        export.write_bytes(*(await game.gm("/fire export")).files.values())
        await game.gm(f"/fire start map:{export}", other)
        assert (await game.fire(other)).scene.state.objects == (await game.fire()).scene.state.objects
        assert not (await game.gm("/fire forecast rounds:2")).refused

        await game.gm("/fire tick rounds:12 nonstop:true")
        state = (await game.fire()).scene.state
        assert 2 in set(map(storey_of, state.burning))
        guest = next(it for it in state.characters if it.hidden and it.asleep and storey_of(it.at) == 1)
        await game.boris(f"/character move to:{guest.at.replace('^1', ' upstairs')} open_doors:true")
        found = next(it for it in (await game.fire()).scene.state.characters if it.id == guest.id)
        assert not found.hidden
        await game.boris(f"/character move to:outside carry:{found.name} open_doors:true")
        assert (await game.character(found.name)).at == (await game.character(boris)).at == "outside"

        assert found.name in (await game.gm("/fire end")).text
        log = next(iter((await game.gm("/log")).files.values())).decode()
        assert all(it in log for it in working) and "^" not in log


async def test_what_a_player_may_throw_and_what_the_hidden_take_unseen(game):
    await game.gm("/fire start size:20x10 material:plank source:none")
    await game.boris("/character join name:Boris at:A1 hp:30")
    await game.gm("/fire edit at:J1:J10 east to:stone_wall")
    await game.gm("/fire edit at:J10 east to:door")
    await game.gm("/fire door at:J10")
    await game.gm("/character join name:Stowaway at:K9 hp:90 hidden:true")
    for step, why in [
        ("/fire blast with:fireball at:J9 damage:11d6", "up to 10d6"),
        ("/fire blast with:cold at:C3 damage:1d6", "Only the GM"),
        ("/fire blast with:torch at:C3 radius:10", "does not use radius"),
        ("/fire blast with:torch at:L1", "in the way"),
        ("/fire shoot at:C3 shots:6", "up to 5 arrows"),
        ("/character edit alight:true", "Only the GM"),
    ]:
        await game.refuses(game.boris, step, why)
    await game.refuses(game.gm, "/fire blast with:cone_of_cold at:C3", "on the map")
    await game.refuses(game.gm, "/fire shoot at:Boris, C3", "one character")

    reply = await game.boris("/fire blast with:fireball at:J10 damage:2d6")
    assert "Stowaway" not in reply.shown and (await game.character("Stowaway")).hp < 90
    assert "the oil burns" in (await game.boris("/fire blast with:alchemists_fire at:D4")).content
    assert "Stalled" in (await game.gm("/fire tick")).text
    assert list((await game.fire()).scene.state.burning) == ["D4"]
    assert "catches fire" in (await game.gm("/character edit name:Boris alight:true")).content
    assert "goes out" in (await game.gm("/fire blast with:cold at:D4 damage:40")).content
