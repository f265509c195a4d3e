"""When names are equal, and what wins when a character has the name of a place."""

from pathlib import Path

import pytest

from bot.maps.builtin import builtin
from bot.maps.export import read_export, write_export
from bot.maps.plan import Plan
from bot.parsing.names import character_called, check_character_name, read_character
from bot.parsing.places import read_squares, read_way
from rules import Refusal
from tests.rules.fire.scenes import with_boris

TAVERN = builtin("tavern").scene


def tavern_with(*names):
    scene = TAVERN
    for who, name in enumerate(names, 1):
        scene = with_boris(scene, "outside", who=who, name=name)
    return scene


def test_names_that_may_both_join_can_both_be_called_and_exported():
    names = "Anna-Maria", "Anna–Maria", "Straße", "Пётр"
    scene = tavern_with(*names)
    assert [read_character(name.upper(), scene).name for name in names] == list(names)
    assert read_character("петр", scene).name == "Пётр"
    assert read_export(write_export(Plan(scene))).scene.state == scene.state


def test_another_dash_finds_a_character_only_if_it_can_mean_nobody_else():
    assert read_character("anna—maria", tavern_with("Anna-Maria")).name == "Anna-Maria"
    with pytest.raises(Refusal, match="character-unknown"):
        read_character("anna—maria", tavern_with("Anna-Maria", "Anna–Maria"))


def test_an_export_with_names_that_could_not_both_join_is_refused():
    export = write_export(Plan(tavern_with("Straße", "Other"))).replace(b"Other", b"STRASSE")
    with pytest.raises(Refusal, match="export-unsound"):
        read_export(export)


@pytest.mark.parametrize(
    "name", ["C4", "с4", "kitchen", "The Kitchen", "Кухня", "outside", "C4:D5", "C4, D4", "C4-D4"]
)
def test_a_place_is_no_name_and_wins_over_a_character_who_already_has_it(name):
    with pytest.raises(Refusal, match="name-is-place"):
        check_character_name(name, TAVERN)
    scene = tavern_with(name)
    assert read_way(name, scene) == read_way(name, TAVERN)
    assert name == "outside" or read_squares(name, scene) == read_squares(name, TAVERN)
    assert read_character(name, scene).name == name


@pytest.mark.parametrize("name", ["Z99", "Common", "Kitchen Boy", "Tom, the cook", "Anna-Maria"])
def test_a_name_that_only_resembles_a_place_is_a_name(name):
    check_character_name(name, TAVERN)
    assert character_called(name, tavern_with(name)).name == name


async def test_characters_exported_by_the_first_release_under_such_names_can_all_act(game):
    await game.gm(f"/fire start map:{Path(__file__).parents[2] / 'fixtures/v1/like-names.json'}")
    for name, square in (("Anna–Maria", "C4"), ("Anna-Maria", "D3"), ("C4", "D2")):
        await game.gm(f"/character move name:{name} to:{square}")
        assert (await game.character(name)).at == square
