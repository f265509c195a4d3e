"""What the rules take and give are values, which nothing can change."""

import importlib
import pkgutil

import msgspec

import rules
from rules.fire.model import events as ev
from rules.fire.model.building import Tile
from rules.fire.model.character import Character, Exposure, Item, Sheet, Turn
from rules.fire.model.events import Summary
from rules.fire.model.scene import Dousing, Object, State
from rules.fire.queries.views import SeenSummary
from rules.shooting.casualties import FighterHealth

# These are filled in as a story or a volley is summed up.
TALLIES = {"Fortunes", "Summary", "SeenSummary", "Toll"}


def kinds_of_value():
    for found in pkgutil.walk_packages(rules.__path__, "rules."):
        for kind in vars(importlib.import_module(found.name)).values():
            if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and kind.__module__ == found.name:
                yield kind


def test_every_value_but_a_tally_is_frozen():
    assert {kind.__name__ for kind in kinds_of_value() if not kind.__struct_config__.frozen} == TALLIES


def test_what_is_stored_leaves_out_whatever_is_as_usual():
    character = Character(1, "Boris", "A1", Sheet(), 10)
    assert msgspec.to_builtins(character).keys() == {"id", "name", "at", "sheet", "hp"}
    for value in State(), Turn(), Exposure(), Summary(), SeenSummary(), FighterHealth():
        assert msgspec.to_builtins(value) == {}
    for value in Item("rope"), Object("lamp"), Dousing("water"), Tile("stone"), ev.Fortunes("Boris"):
        assert len(msgspec.to_builtins(value)) == 1


def test_the_default_sheet_is_a_commoners():
    assert Sheet() == Sheet(
        hp=10, ac=10, reflex=0, fortitude=0, armor="none", resistance=0, survival=0, gear=()
    )
