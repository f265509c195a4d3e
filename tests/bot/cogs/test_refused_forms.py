"""A refused form can be opened again as it was typed."""

import pytest

from bot.practice.script import fields_of, value_in

MELEE = "/group save name:melee members:3 orcs ac6 hp5, ogre ac5 hp30, Boris ac2 hp14 ally"
LONG_NAME = "я" * 40


def answers_in(reply):
    return {field["custom_id"]: value_in(field) for _, field in fields_of(reply.form)}


async def refused_and_reopened(game, who, step):
    refusal = await game.refuses(who, step)
    assert refusal.buttons == ["Correct it"]
    return answers_in(await who("click Correct it"))


async def test_the_join_form_keeps_its_answers_through_a_restart_a_round_and_a_second_slip(game):
    await game.gm("/fire start")
    await game.boris("click Join")
    await game.refuses(game.boris, "form name:Boris hp:1o ac:15 reflex:-1 fortitude:", "1o")
    await game.restart()
    await game.gm("/fire tick")
    typed = {"name": "Boris", "hp": "1o", "ac": "15", "reflex": "-1", "fortitude": ""}
    assert answers_in(await game.boris("click Correct it")) == typed
    again = await refused_and_reopened(game, game.boris, "form hp:10 ac:150")
    assert again == typed | {"hp": "10", "ac": "150"}
    assert not (await game.boris("form ac:15")).refused
    sheet = (await game.character("Boris")).sheet
    assert (sheet.hp, sheet.ac, sheet.reflex) == (10, 15, -1)
    assert "Boris" in game.card().text


async def test_a_name_that_is_taken_keeps_the_figures(game):
    await game.gm("/fire start")
    await game.anna("/character join name:Boris")
    await game.boris("click Join")
    assert (await refused_and_reopened(game, game.boris, "form name:Boris hp:33"))["hp"] == "33"


async def test_the_shoot_form_keeps_its_target_and_figures_in_any_language(game):
    await game.gm(MELEE)
    await game.boris("click Shoot")
    await game.refuses(game.boris, "form target:orc 2 bonus:+3 distance:30 ft damage:1d6+")
    game.table.languages[game.table.player(1).id] = "ru"
    typed = {"target": "orcs 2", "bonus": "+3", "distance": "30 ft", "damage": "1d6+", "magic": ""}
    assert answers_in(await game.boris("click Correct it")) == typed
    shot = await game.boris("form damage:1d6+1")
    assert not shot.private and await game.log_length() == 2


async def test_a_target_who_has_fallen_since_gives_way_to_any_enemy(game):
    await game.gm(MELEE)
    await game.boris("click Shoot")
    await game.gm("/group hit name:melee who:ogre damage:99")
    reopened = await refused_and_reopened(game, game.boris, "form target:ogre bonus:x")
    assert (reopened["target"], reopened["bonus"]) == (",", "x")


@pytest.mark.parametrize("orcs", [3, 12, 30], ids=["radio buttons", "a menu", "a box"])
async def test_the_damage_form_keeps_whom_and_how_much(game, orcs):
    await game.gm(f"/group save name:{LONG_NAME} members:{orcs} orcs hp5, ogre hp9")
    await game.gm("click Damage")
    reopened = await refused_and_reopened(game, game.gm, "form who:ogre damage:2 heal:1")
    assert reopened == {"who": "ogre", "damage": "2", "heal": "1"}
    assert not (await game.gm("form heal:")).private


async def test_answers_are_shown_as_text_and_come_back_whole(game):
    await game.gm(MELEE)
    await game.gm("click Shoot")
    for typed in ("@everyone **b** <@1>", "`/roll` \\* ~~x~~", "*—*", "—", "1. www.a.test", "*" * 100):
        refusal = await game.refuses(game.gm, f"form bonus:{typed}")
        assert not any(live in refusal.markdown for live in ("@everyone", "**b", "<@1>", "</roll", "www."))
        assert answers_in(await game.gm("click Correct it"))["bonus"] == typed
    assert not game.pings()


async def test_a_fire_that_has_ended_offers_no_form(game):
    await game.gm("/fire start")
    await game.boris("click Join")
    await game.boris("form name:Boris hp:x")
    await game.boris("click Correct it")
    await game.gm("/fire end")
    assert not (await game.refuses(game.boris, "form hp:9")).buttons
    assert not (await game.refuses(game.boris, "click Correct it")).form
