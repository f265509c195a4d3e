"""The GM's guides are followed from top to bottom, as they are written."""

import re

import pytest
from PIL import Image

from bot.games.fire import rehearsing
from bot.wording import LOCALES, words
from tests.bot.practice.test_examples import GUIDES, only_names_something
from tests.driver import open_game


def commands_in(game, text):
    return [it for it in re.findall(r"`(/[^`]+)`", text) if not only_names_something(game.table, it)]


async def follow(game, place, steps):
    for step in steps:
        reply = await game.gm(f"{place} {step}")
        assert not reply.refused, (step, reply.text)
    return reply


@pytest.mark.parametrize("language", GUIDES)
async def test_the_guide_can_be_followed(language, sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(rehearsing, "MOST_GAMES", 2)
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (500, 600)).save("bridge.jpg")
    guide = GUIDES[language].read_text(encoding="utf-8")
    opening, raid, skirmish, preparing, own_map = guide.split("\n## ")
    (mill,) = re.findall(r"```\n(.*?)```", preparing, re.DOTALL)
    async with open_game(sqlite_url, language) as game:
        for place in "", "@dm", "@server2":
            await follow(game, place, commands_in(game, opening))
        await follow(game, "", [*commands_in(game, raid), "/fire end", *commands_in(game, skirmish)])

        paste, *building, save, start = commands_in(game, preparing)
        await follow(game, "@dm", [paste, "form map:" + mill.replace("\n", r"\n"), *building])
        await follow(game, "@dm", ["/fire tick rounds:20 nonstop:True", "/fire end", save])
        for place in "", "@server2":
            card = await follow(game, place, [start])
            assert save.partition(":")[2] in card.text
        state = (await game.fire()).scene.state
        assert [character.role for character in state.characters] == ["foe"] * 3 + ["bystander"] * 3
        assert (state.round, state.system, state.entrance, state.strict) == (0, "5e", "M3", True)

        await follow(game, "@dm", commands_in(game, own_map))


@pytest.mark.parametrize("language", GUIDES)
def test_the_guide_calls_buttons_by_their_labels(language):
    guide = GUIDES[language].read_text(encoding="utf-8")
    locale = "\n".join(file.read_text("utf-8") for file in (LOCALES / language).glob("[!.]*.ftl"))
    buttons = re.findall(r"^[\w-]*buttons? =\n((?: .*\n)+)", locale, re.MULTILINE)
    labels = {line.partition(" = ")[2] for line in "".join(buttons).splitlines()} | {
        words(language)("place-dm")
    }
    in_mid_sentence = re.findall(r"(?<=[^\n-] )\*\*([^*]+)\*\*", guide)
    assert len(in_mid_sentence) > 10 and set(in_mid_sentence) <= labels
