"""People to save, from `/fire start people:true` to the recap."""

import re
from typing import get_args

import pytest

from benchmarks.scenes import play_scene
from bot.maps.builtin import SceneName, peopled
from bot.parsing.names import check_character_name
from bot.wording import LANGUAGES, words
from rules.fire.model.events import Summary
from rules.fire.model.tokens import token_labels
from rules.fire.model.validation import unsound_part
from tests.driver import open_game


@pytest.mark.parametrize("name", get_args(SceneName))
def test_every_scene_has_people_who_can_be_named_in_every_language(name):
    for language in LANGUAGES:
        plan = peopled(name, words(language), "seed")
        people = plan.scene.state.characters
        assert len(people) >= 5 and unsound_part(plan.scene, Summary()) is None
        for person in people:
            check_character_name(person.name, plan.scene)
            assert person.at not in plan.lit


def test_numbered_people_have_tokens_that_say_who_they_are():
    labels = token_labels(peopled("inn", words("en"), "seed").scene.state.characters)
    assert {"In", "G1", "G6", "C2"} <= set(labels.values())


def test_the_inn_is_won_by_searching_and_lost_by_doing_nothing():
    for seed in range(3):
        assert play_scene("inn", seed).rescue_won
        assert not play_scene("inn", seed, party=0).rescue_won


async def test_a_rescue_at_the_inn_is_played_undone_exported_and_told(game, tmp_path):
    await game.refuses(game.gm, "/fire start size:9x9 people:true", "built-in")
    assert "people inside" in (await game.gm("/fire start scene:inn people:true")).text
    await game.boris("/character join name:Boris hp:40 fortitude:30 at:landing")
    await game.refuses(game.boris, "/character join name:Twin count:2", "GM")
    await game.refuses(game.gm, "/character join name:Twin count:0", "count")
    await game.refuses(game.gm, "/character join name:Twin count:49", "50")
    await game.boris("/character move to:garret open_doors:true")
    await game.boris("click Move")
    assert "wakes Guest 1" in (await game.boris("pick Wake Guest 1")).text
    await game.gm("/fire undo")
    assert (await game.character("Guest 1")).asleep
    await game.boris("click Move")
    await game.boris("pick Wake Guest 1")
    # The hidden guests leave no gap in the numbers.
    assert (
        "Guest 3" in (await game.gm("/character join name:Guest count:2 at:hall flees:true asleep:true")).text
    )
    await game.boris("/character move to:outside carry:Guest 2 open_doors:true")

    export, other = tmp_path / "inn.json", game.table.guild.create_text_channel("other")
    export.write_bytes(*(await game.gm("/fire export")).files.values())
    await game.gm(f"/fire start map:{export}", other)
    assert (await game.fire(other)).scene == (await game.fire()).scene
    assert not (await game.gm("/fire forecast rounds:2")).refused

    card = (await game.gm("/fire tick rounds:3 nonstop:true")).text
    assert "👥 2 safe · 2 in danger\n  │ ↳ Guest 3: asleep · hall" in card
    assert "Not searched" not in card and "[End]" not in card
    await game.gm("/character edit name:Guest 3 damage:30")
    await game.gm("/character edit name:Innkeeper at:outside")
    assert re.search(r"Not searched: [a-z ]+ and \d+ more", game.card().text) and "End" in game.card().buttons
    assert re.search(r"Not searched: .*nursery", (await game.gm("/fire status")).text)

    await game.gm("/fire douse with:water amount:1")
    recap = (await game.gm("/fire end")).text
    for told in (
        "lost: 3 of 12 saved",
        "Guest 1 (by Boris)",
        "Guest 2 (by Boris)",
        "Died: Guest 3",
        "through: Boris",
    ):
        assert told in recap, recap
    assert "Cook" in recap.partition("Not saved")[2] and recap.lower().count("water") == 1
    assert "wakes Guest 1" in next(iter((await game.gm("/log")).files.values())).decode()


async def test_a_strict_carry_goes_on_next_round_in_russian(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        await game.gm("/пожар начать размер:30х30 где:A1")
        await game.gm("/fire set strict:true")
        await game.gm("/персонаж войти имя:Гость сколько:2 спит:true где:O15")
        await game.boris("/персонаж войти имя:Борис где:O15")
        await game.boris("/character move to:outside carry:Гость 1")
        assert "с ношей" in (await game.gm("/fire tick")).text
        await game.boris("click Идти")
        await game.boris("pick Нести дальше")
        recap = (await game.gm("/fire end")).text
        assert "спасли 1 из 2" in recap and "Гость 1 (выручает Борис)" in recap, recap


async def test_russian_says_where_to_and_needs_no_gender(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        for ally in ("союзница", "за нас"):
            assert "Хильда КЗ 4 за нас" in (await game.gm(f"/шансы группа:орк, Хильда КЗ 4 {ally}")).text
        await game.gm("/пожар начать")
        await game.boris("/персонаж войти имя:Борис хиты:30")
        await game.boris("click Идти")
        assert "кухня" in (await game.boris("pick На кухню")).text
        await game.gm("/персонаж править имя:Борис урон:21")
        assert "урон 21" in (await game.gm("/пожар статус")).text
        await game.gm("/пожар закончить")
        await game.gm("/пожар начать размер:4х4 где:A1")
        await game.boris("/персонаж войти имя:Борис где:D4")
        await game.boris("/персонаж идти куда:наружу")
        assert "D4 → наружу" in (await game.gm("click Броски")).text


async def test_a_swap_of_names_is_told_as_one(game):
    await game.gm("/fire start scene:inn people:true")
    await game.boris("/character join name:Boris at:outside")
    found = await game.gm("/character edit name:Boris at:chamber")
    assert "was called Guest 6" in found.text
    assert "**Guest 6**: swaps names with Guest 1" in (await game.gm("/log")).files["log.md"].decode()


async def test_nobody_is_left_to_sink_for_the_sake_of_another(game):
    await game.gm("/fire start scene:ship people:true")
    await game.boris("/character join name:Boris at:cabin")
    await game.gm("/character edit name:Captain damage:7")
    await game.boris("/character jump carry:Captain")
    await game.refuses(game.boris, "/character move to:outside carry:Passenger 1", "Captain would sink")


async def test_an_edit_of_place_alone_recites_no_figures(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Anna hp:20")
    line = (await game.gm("/character edit name:Anna at:outside")).content
    assert line == "**Anna**: is put at another place: outside"


async def test_a_refused_carry_names_whoever_is_there_already(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:outside")
    await game.gm("/character join name:Cook at:kitchen asleep:true")
    await game.refuses(
        game.boris, "/character move to:kitchen carry:Cook open_doors:true", "Cook is already there"
    )


async def test_a_fire_lit_again_at_its_old_size_has_not_changed_size(game):
    await game.gm("/fire start")
    await game.gm("/fire douse with:quench")
    await game.gm("/fire edit at:C4 to:fire")
    assert (await game.gm("/fire end")).text.count("Medium (round 0)") == 1
