"""A scene that came from elsewhere is sound only if play could have produced it."""

import pytest
from msgspec.structs import replace

from rules.dice import DiceExpression
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, ROCK, Barrier, Tile
from rules.fire.model.character import Item
from rules.fire.model.destinations import Journey, RoomOf, Spot, Storey
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Dousing, Object
from rules.fire.model.validation import unsound_part
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    anna,
    area,
    boris,
    changed,
    drawn,
    field,
    with_anna,
    with_boris,
)

SCENE = changed(with_anna(with_boris(drawn("x.+.=#"), "B1"), "D1"), round=3)
LAMP = Object("lamp")
GEAR = (Item("rope"),) * 20


def unsound(**state):
    return unsound_part(changed(SCENE, **state), Summary())


@pytest.mark.parametrize(
    ("part", "sound", "wrong"),
    [
        ("gone", frozenset({"E1", "C1|D1"}), frozenset({"Z9"})),
        ("open", frozenset({"C1|D1"}), frozenset({"A1|B1"})),
        ("battered", dict.fromkeys([*area("A1:F1"), "C1|D1"], 1), {"Z9": 1}),
        ("secret", (frozenset(area("A1:F1")),), (frozenset(),)),
        ("secret", (frozenset({"A1"}),), (frozenset({"Z9"}),)),
        ("secret", (frozenset({"A1"}),) * 6, (frozenset({"A1"}),) * 7),
        ("searched", frozenset({"A1"}), frozenset({"Z9"})),
        ("fallen", frozenset(area("A1:F1")), frozenset({"Z9"})),
        ("rounds_burned", dict.fromkeys(area("A1:F1"), 1), {"Z9": 1}),
        ("damage", {"A1": 9}, {"A1": 10}),
        ("damage", {"C1|D1": 1}, {"Z9": 1}),
        ("burning", {"A1": 10}, {"A1": 11}),
        ("burning", {"A1": 1, "B1": 4}, {"A1": 0, "B1": 5}),
        ("burning", {"E1": 5}, {"F1": 5}),
        ("hp", 1, 0),
        ("hp", 25, 26),
        ("since", 0, -1),
        ("since", 3, 4),
        ("beaten_back", 0, -1),
        ("beaten_back", 9, 10),
        ("objects", {"B1": (LAMP,) * 10}, {"B1": (LAMP,) * 11}),
        ("objects", {"B1": (LAMP,)}, {"Z9": (LAMP,)}),
        ("objects", {"B1": (Object("lamp", 14),)}, {"B1": (Object("lamp", 15),)}),
        ("lit", True, False),
        ("bucket_lines", (Dousing("water", at="B1"),), (Dousing("water", at="Z9"),)),
        ("bucket_lines", (Dousing("water", by=ANNA),), (Dousing("water", by=9),)),
        ("bucket_lines", (Dousing("water", 1),), (Dousing("water", 0),)),
        ("bucket_lines", (Dousing("cold", cold=DiceExpression((), 1)),), (Dousing("cold"),)),
        ("bucket_lines", (Dousing("blanket"),), (Dousing("blanket", cold=DiceExpression((), 1)),)),
    ],
)
def test_each_part_of_the_state_is_checked(part, sound, wrong):
    assert unsound(**{part: sound}) is None
    assert unsound(**{part: wrong}).startswith(f"state.{part}")


@pytest.mark.parametrize(
    ("sound", "wrong"),
    [
        ({"at": OUTSIDE}, {"at": "Z9"}),
        ({"at": "A1"}, {"at": "F1"}),
        ({"id": 7}, {"id": 0}),
        ({"id": 7}, {"id": ANNA}),
        ({"name": "Ann"}, {"name": "ANNA"}),
        ({"carried_by": ANNA, "at": "D1"}, {"carried_by": ANNA}),
        ({}, {"carried_by": 9}),
        ({}, {"carried_by": BORIS}),
        ({"hidden": True, "bystander": True}, {"hidden": True}),
        ({"hp": 100}, {"hp": 101}),
        ({"journey": Journey(Spot("A1"))}, {"journey": Journey(Spot("Z9"))}),
        ({"journey": Journey(RoomOf("A1"))}, {"journey": Journey(RoomOf("cellar"))}),
        ({"journey": Journey(Storey(0))}, {"journey": Journey(Storey(3))}),
        ({"token": "Bor"}, {"token": "Boris"}),
        ({"nonlethal": 2, "heat_damage": 2}, {"nonlethal": 2, "heat_damage": 3}),
        ({"gear": GEAR}, {"gear": (*GEAR, Item("bow"))}),
    ],
)
def test_each_character_is_checked(sound, wrong):
    assert unsound(characters=(replace(boris(SCENE), **sound), anna(SCENE))) is None
    assert unsound(characters=(replace(boris(SCENE), **wrong), anna(SCENE))).startswith("state.characters")


def test_someone_can_stand_where_a_thick_wall_has_burnt_away():
    assert unsound(characters=(replace(boris(SCENE), at="E1"),), gone=frozenset({"E1"})) is None


def test_a_fire_without_squares_has_no_hit_points():
    assert (unsound(burning={}, hp=0), unsound(burning={}, hp=1)) == (None, "state.hp")


def test_the_building_is_checked():
    def unsound_field(tiles, barriers=None, **state):
        return unsound_part(changed(field(tiles, "B2", barriers), **state), Summary())

    assert unsound_field({"A1^-1": ROCK, "A1^6": ROCK}) is None
    assert unsound_field({"A1^-1": ROCK, "A1^7": ROCK}) == "storeys"
    assert unsound_field({}, {"A1|B2": DOOR}) == "barriers.A1|B2"
    assert unsound_field({}, {"Y1|Z1": DOOR}) == "barriers.Y1|Z1"
    assert unsound_field({}, {"A1|B1": Barrier("wall", "stone")}, open=frozenset({"A1|B1"})) == "state.open"
    assert unsound_field({"A1": Tile("plank", figures=Fuel(0, 1))}) is None
    assert unsound_field({"A1": Tile("plank", figures=Fuel(0, 0))}) == "figures"


@pytest.mark.parametrize(
    "story",
    [
        Summary(origin="Z9"),
        Summary(ceilings=[ev.CeilingRolled(1, "Z9", "", 1, True)]),
        Summary(peak=1, peak_apart=2),
    ],
)
def test_the_story_is_checked(story):
    assert unsound_part(SCENE, story) == "story"
