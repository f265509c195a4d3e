"""`O'Dell` and `O’Dell` are one name, but what an earlier version stored under both still has both."""

import pytest
from msgspec.structs import replace

from bot.maps.export import read_export, write_export
from bot.maps.plan import Plan
from bot.parsing.names import read_character
from bot.parsing.roster import read_group, read_target
from rules import Member, Refusal, Scene
from tests.bot.parsing.test_names import tavern_with
from tests.rosters import read_among

TWINS = ["O'Dell", "O’Dell"]
TWIN_FIGHTERS = (Member("O'Dell", count=2), Member("O’Dell", count=3))


def tavern_with_twins():
    scene = tavern_with("One", "Other")
    renamed = (replace(old, name=name) for old, name in zip(scene.state.characters, TWINS, strict=True))
    return Scene(scene.building, replace(scene.state, characters=tuple(renamed)))


async def test_a_character_answers_to_either_apostrophe(game):
    await game.gm("/fire start")
    await game.boris("/character join name:O’Dell")
    assert not (await game.gm("/character move name:O'Dell to:outside")).refused
    assert (await game.character("O’Dell")).at == "outside"
    assert (await game.anna("/character join name:O'Dell")).refused


async def test_a_roster_and_its_fighter_answer_to_either_apostrophe(game):
    await game.gm("/group save name:Ka’el’s men members:O’Dell ac5 hp9, 3 orcs")
    assert not (await game.gm("/group hit name:Ka'el's men who:O'Dell damage:4")).refused
    assert (await game.gm("/group save name:Ka'el's men members:2 orcs")).refused
    (saved,) = await game.store.rosters.of(game.table.channel.id)
    assert saved.roster.health[0][1].hp == 5


def test_both_spellings_cannot_be_typed_into_one_group():
    with pytest.raises(Refusal, match="roster-twice"):
        read_group("O'Dell, O’Dell")
    with pytest.raises(Refusal, match="roster-twice"):
        read_among("party, O’Dell", {"party": (Member("O'Dell"),)})


def test_twin_fighters_are_each_reached_by_their_own_spelling():
    group = read_among("old, 4 orcs", {"old": TWIN_FIGHTERS})
    assert [read_target(f"{name.lower()} 2", group).member for name in TWINS] == list(TWIN_FIGHTERS)


def test_twin_rosters_are_each_reached_by_their_own_spelling():
    saved = {"O'Dell": read_group("2 orcs"), "O’Dell": read_group("ogre")}
    assert [read_among(name, saved) for name in TWINS] == list(saved.values())
    assert read_among("O’Dell, O'Dell", saved) == read_group("ogre, 2 orcs")


def test_twin_characters_are_each_reached_by_their_own_spelling():
    assert [read_character(name.lower(), tavern_with_twins()).name for name in TWINS] == TWINS


def test_an_export_with_twin_characters_opens():
    scene = tavern_with_twins()
    assert read_export(write_export(Plan(scene))).scene.state == scene.state
