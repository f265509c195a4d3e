"""A table's own system: choosing it, typing its figures, and seeing no other's."""

import asyncio
import re

import pytest

from bot.cogs.help import TOPICS
from bot.wording import words
from rules import Refusal
from tests.driver import open_game
from tests.rosters import filled

# What each table types for an orc's AC, a hero's AC and two saves.
SHEETS = {
    "bx": (6, 4, 14, 12),
    "basic_fantasy": (13, 15, 14, 12),
    "3.5": (13, 15, 1, 3),
    "5e": (13, 15, 1, 3),
}
_THIRDS = {"en": "Reflex|Fortitude|Tumble|disabled", "ru": "Рефлекс|Стойкост|едва держится"}
_FIFTHS = {
    "en": "Dexterity|Constitution|Medicine|death save",
    "ru": "Ловкость|Телосложение|Медицина|от смерти",
}
_OLD = {"en": "Breath|Death", "ru": "Дыхание|Смерть|Луч"}
_DESCENDS = {
    "en": r"descend|aac|\d ?\[\d+\]|\b(?:AC|ac:?) ?[0-7]\b",
    "ru": r"нисход|aac|\d ?\[\d+\]|(?:КЗ |кз:)[0-7]\b",
}
_ASCENDS = {"en": r"ascend|aac|\b(?:AC|ac:?) ?1[1-9]\b", "ru": r"восход|aac|(?:КЗ |кз:)1[1-9]\b"}
_ARTICLES = {"en": "makes? 20|vs 20|20 or more|hopeless", "ru": "против 20|меньше 20|безнадёжн"}
_DCS = {"en": r"\bDC\b|\bCR\b", "ru": r"\bКС\b|\bПО \d"}
FOREIGN = {
    "bx": (_THIRDS, _FIFTHS, _ASCENDS, _DCS),
    "basic_fantasy": (_THIRDS, _FIFTHS, _DESCENDS, _DCS),
    "3.5": (_OLD, _FIFTHS, _DESCENDS),
    "5e": (_OLD, _THIRDS, _DESCENDS),
}


def an_evening(system, say):
    """A skirmish and a raid, with every kind of card, form and help page."""
    orc, hero, flames, smoke = SHEETS[system]
    yield from (f"/help topic:{topic}" for topic in TOPICS)
    yield from ("/settings", "/group list")
    yield f"/group save name:melee members:8 orcs ac{orc} hp9, Boris ac{hero} hp90 ally, wolf"
    yield from (f"click {say('roster-button.shoot')}", "form bonus:+3 distance:60 damage:1d6")
    for roll in 1, 7, 12, 20:
        yield f"/groupshot group:melee distance:30 damage:1d6 roll:{roll} target:wolf"
        yield f"/groupshot group:melee distance:30 damage:1d6 roll:{roll} target:orc"
    yield from (
        "/groupshot group:9 shots:30 distance:140",
        "/stray group:melee",
        "/groupshot group:5 ac:chian",
    )
    yield from ("/odds group:melee distance:90 damage:1d6 shots:3", "/group list")
    yield from ("/fire start scene:raid", f"@1 click {say('button.join')}")
    yield f"@1 form name:Boris hp:60 ac:{hero} reflex:{flames} fortitude:{smoke}"
    yield "@2 /character join name:Anna hp:5 attack:+1 1d8 bow:+1 1d6 at:N3"
    yield from ("@2 /character attack target:Bandit 1", "@2 /character attack target:Разбойник 1")
    yield from ("/character edit name:Boris at:C3 cellar", "/character edit name:Boris alight:True")
    yield from (
        "/fire shoot at:Boris shots:3",
        "/character edit name:Anna damage:5",
        "@1 /character extinguish",
    )
    for _ in range(3):
        yield from (
            "/fire tick",
            f"click {say('button.dice')}",
            f"@1 click {say('button.move')}",
            "/fire status",
        )
    yield from (
        "/character edit name:Boris at:garret",
        "/character jump name:Boris",
        "/character help name:Boris who:Anna",
    )
    yield from ("/fire blast with:fireball at:Boris", "/fire forecast rounds:2", "/fire end", "/log")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("system", SHEETS)
async def test_a_table_is_shown_no_other_systems_terms(sqlite_url, system, language):
    say = words(language, system)
    foreign = re.compile("|".join(terms[language] for terms in (*FOREIGN[system], _ARTICLES)))
    async with open_game(sqlite_url, language) as game:
        await game.gm(f"/settings system:{system}")
        shown = []
        for step in an_evening(system, say):
            reply = await game.gm(step)
            texts = [file.decode() for name, file in reply.files.items() if name.endswith((".md", ".txt"))]
            shown += [reply.shown, str(reply.form or ""), *texts]
    everything = "\n".join(shown)
    assert [line for line in everything.splitlines() if foreign.search(line)] == []
    assert say("save.catching") in everything


async def test_a_channel_and_its_threads_can_have_a_system_of_their_own(game):
    thread = await game.thread()
    other = game.table.guild.create_text_channel("other")
    await game.refuses(game.boris, "/settings system:5e here:True", "GM role")
    await game.refuses(game.gm, "/settings fumbles:True here:True", "alone")
    await game.gm("/settings system:bx")
    assert "D&D 5e here; elsewhere B/X" in (await game.gm("/settings system:5e here:True")).text
    for channel, refused in (None, False), (thread, False), (other, True):
        assert (await game.gm("/odds group:5 ac:15", channel)).refused == refused
    game.checked(await game.table.gm.slash(other, "fire start", channel=thread))
    assert (await game.fire(thread)).scene.state.system == "5e"
    await game.gm("/settings system:default here:True")
    assert (await game.gm("/odds group:5 ac:15")).refused


async def test_a_roster_and_a_sheet_survive_a_change_of_system(game):
    await game.gm("/settings system:bx")
    await game.gm("/group save name:orcs members:8 orcs ac6 hp5")
    await game.gm("/fire start")
    await game.boris("/character join name:Boris ac:4 reflex:13 fortitude:11")
    await game.gm("/settings system:5e")
    assert "AC 13" in (await game.gm("/group show name:orcs")).text
    assert "Breath 13" in (await game.boris("/character edit hp:12")).text
    await game.gm("/fire end")
    assert "Breath 13" in next(iter((await game.gm("/log")).files.values())).decode()
    await game.gm("/fire start")
    assert filled(await game.boris("click Join")) == {
        "name": "Boris",
        "hp": "12",
        "ac": "15",
        "reflex": "2",
        "fortitude": "4",
    }


async def test_shoot_again_keeps_the_system_in_which_it_was_typed(game):
    first = await game.gm("/groupshot group:orc ac6 bonus:30")
    await game.gm("/settings system:5e")
    assert "+ AC 6 =" in (await game.click(game.table.gm, first, "Shoot again")).text


async def test_the_shoot_form_reads_advantage_and_keeps_the_weapon(game):
    await game.gm("/settings system:5e")
    await game.gm("/group save name:orcs members:8 orcs ac13 hp50")
    await game.boris("/groupshot group:orcs weapon:long_bow distance:400")
    await game.boris("click Shoot")
    shot = (await game.boris('form bonus:"+5 adv"')).text
    assert "+ 5 bonus (long bow, 400 ft)" in shot and "cancel out" in shot
    await game.boris("click Shoot")
    await game.refuses(game.boris, "form distance:601", "reaches 600 ft")
    await game.boris("click Shoot")
    assert "(crossbow, 60 ft)" in (await game.boris('form distance:60 damage:"crossbow 1d8"')).text
    await game.refuses(game.boris, "/groupshot group:orcs shortcut:True", "no shortcut")


async def test_a_thac0_is_taken_for_a_bonus_and_the_card_says_so(game):
    await game.gm("/settings system:bx")
    assert "THAC0, which is +2" in (await game.gm("/odds group:5 ac:6 bonus:17")).text
    assert "+12 as a bonus" in (await game.gm("/odds group:5 ac:6 bonus:12")).text
    await game.gm("/fire start")
    await game.boris("/character join name:Boris attack:THAC0 12 [+7], 1d8 bow:crossbow 18 1d6")
    sheet = (await game.character("Boris")).sheet
    assert (sheet.attack.bonus, sheet.bow.bonus, sheet.bow.kind) == (7, 1, "crossbow")
    assert "If it is your THAC0" in (await game.boris("/character edit attack:12 1d8")).text


async def test_another_systems_figure_is_questioned_or_refused(game):
    await game.gm("/fire start")
    assert "❓" in (await game.boris("/character join name:Boris reflex:15")).text
    assert (await game.character("Boris")).sheet.reflex == 15
    assert "❓" in (await game.boris("/character edit ac:4")).text
    assert "❓" not in (await game.boris("/character edit ac:14 reflex:6")).text
    await game.gm("/fire end")
    await game.gm("/settings system:bx")
    await game.gm("/fire start")
    await game.refuses(game.anna, "/character join name:Anna ac:15", "descends")
    await game.refuses(game.anna, "/character join name:Anna reflex:0", "roll that you need")
    await game.anna("click Join")
    await game.refuses(game.anna, "form name:Anna reflex:+3", "no sign")
    await game.anna("click Join")
    assert "AC 7 [12]" in (await game.anna('form name:Anna ac:"7 [12]"')).text


async def test_an_export_keeps_its_system_once_it_has_been_played(game, tmp_path):
    await game.gm("/settings system:5e")
    await game.gm("/fire start scene:inn people:True")
    for rounds in "unplayed", "played":
        (tmp_path / rounds).write_bytes(*(await game.gm("/fire export")).files.values())
        await game.gm("/fire tick")
    await game.gm("/settings system:bx")
    for rounds, system in ("unplayed", "bx"), ("played", "5e"):
        await game.gm("/fire end")
        await game.gm(f"/fire start map:{tmp_path / rounds}")
        assert (await game.fire()).scene.state.system == system


async def test_channels_that_are_set_at_once_all_keep_their_systems(game_on_each_database, monkeypatch):
    settings = game_on_each_database.store.settings
    await asyncio.gather(*(settings.set_channel_system(7, channel, "5e") for channel in range(1, 11)))
    assert (await settings.of(7)).channel_systems == dict.fromkeys(range(1, 11), "5e")
    monkeypatch.setattr("bot.store.settings.MOST_CHANNEL_SYSTEMS", 10)
    with pytest.raises(Refusal, match="too-many-systems"):
        await settings.set_channel_system(7, 11, "bx")
    await settings.set_channel_system(7, 10, "bx")
    assert (await settings.of(7)).system_in(11, 10) == "bx"
