"""Foes and attacks, by commands and taps, and where they meet the other features."""

import json

import pytest

from benchmarks.scenes import play_scene
from bot.maps.export import read_export
from rules import Refusal
from rules.fire.rehearsal.party import Tactics
from tests.driver import open_game

BANDITS = "/character join name:Bandit count:3 foe:True at:H1:H3 hp:60 attack:+2 1d6 bow:+1 1d6"


@pytest.fixture
async def yard(game):
    """Boris faces three bandits across a stone floor."""
    await game.gm("/fire start size:12x8 material:stone source:none")
    await game.gm(BANDITS)
    await game.boris("/character join name:Boris at:A1 hp:90 attack:+30 2 bow:+30 3")
    return game


async def everyone(game):
    return (await game.fire()).scene.state.characters


def test_the_raid_is_won_by_fighting_and_searching_and_lost_by_fighting_alone():
    assert play_scene("raid", 0).rescue_won
    assert not play_scene("raid", 0, Tactics(searches=False)).rescue_won


async def test_the_gms_round_is_one_tap_and_one_card(yard):
    before = len(yard.public_messages())
    await yard.gm("click Next round")
    assert len(yard.public_messages()) == before + 1
    assert "Foes: 3 fighting" in yard.card().text
    assert (await yard.boris("click Dice")).text.count("at Boris") == 3


async def test_attack_shoots_from_afar_and_strikes_from_beside(yard):
    await yard.boris("/character attack target:Bandit 1")
    assert (await yard.character("Bandit 1")).hp == 57
    await yard.gm("/character edit name:Boris at:G1")
    assert "strikes at Bandit 1" in (await yard.boris("/character attack target:Bandit 1")).text
    await yard.boris("/character attack target:Bandit 1 damage:10")
    assert (await yard.character("Bandit 1")).hp == 45
    assert "hits Bandit 1" in yard.card().text


async def test_fire_shoot_uses_the_sheets_bow(yard):
    await yard.boris("/fire shoot at:Bandit 1")
    assert (await yard.character("Bandit 1")).hp == 57


async def test_the_first_attack_asks_for_weapons_which_the_sheet_then_keeps(yard):
    await yard.anna("/character join name:Anna at:G2")
    assert (
        "Weapons…"
        in (await yard.refuses(yard.anna, "/character attack target:Bandit 2", "no weapon")).buttons
    )
    assert (await yard.anna("click Attack")).form
    await yard.refuses(yard.anna, 'form attack:"1d8 +3"', "1d8 +3")
    await yard.anna("click Attack")
    assert "Strike Bandit 2" in (await yard.anna('form attack:"+5 1d12" bow:""')).buttons
    await yard.gm("/fire end")
    await yard.gm("/fire start")
    await yard.anna("/character join name:Anna")
    sheet = (await yard.character("Anna")).sheet
    assert (sheet.attack.bonus, sheet.bow) == (5, None)


async def test_the_panel_says_how_likely_an_arrow_is_to_hit_a_friend(yard):
    await yard.anna("/character join name:Anna at:G1")
    await yard.boris("/character edit attack:none bow:+3 1d6")
    assert "to hit a friend" in (await yard.boris("click Attack")).text


async def test_a_name_without_its_number_orders_the_whole_set(yard):
    await yard.gm("/character join name:Chief foe:True at:L8")
    await yard.gm("/character edit name:bandits orders:hold")
    await yard.gm("/character edit name:Bandit 2 orders:flee")
    assert [each.orders for each in await everyone(yard)] == ["hold", "flee", "hold", None, "attack"]
    await yard.refuses(yard.gm, "/character edit name:Bandit ac:14", "Bandit 3", "Add the number")
    await yard.refuses(yard.gm, "/character edit name:Boris orders:flee", "not a foe")
    await yard.refuses(yard.gm, "/character edit name:Chief orders:flee damage:3", "second command")


async def test_players_neither_bring_in_foes_nor_move_them(yard):
    await yard.refuses(yard.boris, "/character join name:Wolf foe:True", "GM")
    await yard.refuses(yard.boris, "/character edit name:Bandit orders:flee", "GM")
    await yard.refuses(yard.boris, "/character attack name:Bandit 1 target:Bandit 2", "Bandit 1")
    await yard.refuses(yard.boris, "/character move to:A2 carry:Bandit 1", "Bandit 1")


async def test_a_hidden_foe_is_told_of_nowhere_until_given_orders(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:outside attack:+1 1d6")
    await game.gm("/character join name:Assassin foe:True hidden:True at:pantry")
    await game.gm("/fire tick")
    assert "Attack" not in game.card().buttons
    await game.refuses(game.boris, "/character attack target:Assassin", "Assassin")
    for step in "/fire status", "/fire forecast", "click Move", "/log":
        reply = await game.boris(step)
        told = reply.text + str([file for name, file in reply.files.items() if name.endswith(".md")])
        assert "Assassin" not in told and "Foes" not in told
    await game.gm("/character edit name:Assassin orders:attack")
    assert "Attack" in game.card().buttons


async def test_foes_are_in_no_rescues_count(game):
    await game.gm("/fire start")
    await game.gm("/character join name:Bandit count:4 foe:True at:outside")
    await game.gm("/character join name:Cook at:pantry")
    await game.gm("/fire tick")
    recap = (await game.gm("/fire end")).text
    assert "0 of 1" in recap
    assert "Foes: 4" in recap


async def test_under_auto_pace_the_foes_answer_without_the_gm(yard):
    await yard.gm("/fire set pace:auto")
    await yard.boris("/character attack target:Bandit 1")
    await yard.boris("/character done")
    assert (await yard.fire()).scene.state.round == 1
    assert "Boris" in yard.card().text.partition("Foes")[2]


async def test_a_fight_is_undone_exported_and_logged(yard, tmp_path):
    before = (await yard.fire()).scene
    await yard.gm("/fire tick")
    after = (await yard.fire()).scene
    await yard.gm("/fire undo")
    assert (await yard.fire()).scene == before
    await yard.gm("/fire tick")
    assert (await yard.fire()).scene == after
    (export,) = (await yard.gm("/fire export")).files.values()
    assert read_export(export).scene == after
    (log,) = (await yard.boris("/log")).files.values()
    assert "Bandit 3" in log.decode() and "at Boris" in log.decode()


@pytest.mark.parametrize(
    "edit",
    [
        {"bystander": True},
        {"orders": "dance"},
        {"sheet": {"hp": 60, "attack": {"bonus": 500, "damage": {"terms": [[1, 6]]}}}},
        {"sheet": {"hp": 60, "bow": {"bonus": 0, "damage": {"terms": [[900, 6]]}}}},
    ],
)
async def test_an_export_with_an_impossible_foe_is_refused(yard, edit):
    (export,) = (await yard.gm("/fire export")).files.values()
    document = json.loads(export)
    document["state"]["characters"][0] |= edit
    with pytest.raises(Refusal):
        read_export(json.dumps(document).encode())


async def test_a_foes_name_stays_text(yard):
    await yard.gm("/character join name:**@everyone** foe:True at:B1 hp:60")
    await yard.boris("/character attack target:**@everyone**")
    await yard.gm("/fire tick")
    for markdown in yard.card().markdown, (await yard.boris("click Attack")).markdown:
        assert "**@everyone**" not in markdown
    assert not yard.pings()


async def test_a_fight_in_russian(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        await game.gm("/пожар начать сцена:Налёт разбойников")
        await game.boris("/персонаж войти имя:Борис хиты:90 удар:+30 1к4")
        assert "бьёт" in (await game.boris("/персонаж атаковать цель:Разбойник 1")).text
        await game.gm("click Дальше")
        assert "Враги: в бою 4" in game.card().text


async def test_once_the_foes_are_gone_the_card_says_where_to_search(game):
    await game.gm("/fire start scene:raid")
    await game.boris("/character join name:Boris at:hall hp:90")
    await game.gm("/character edit name:Innkeeper at:outside")
    assert "Not searched" not in (await game.gm("/fire tick")).text
    await game.gm("/character edit orders:flee")
    assert "Not searched" in (await game.gm("/fire tick rounds:2 nonstop:True")).text


async def test_a_gm_who_picks_an_unarmed_character_to_attack_is_asked_for_weapons(game):
    await game.gm("/fire start scene:raid")
    await game.gm("click Join")
    await game.gm("form name:Aldric")
    await game.gm("click Attack")
    assert (await game.gm("pick Aldric")).form
    assert "Bandit" in (await game.gm("form attack:+3 1d8")).text
