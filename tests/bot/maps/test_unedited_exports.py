"""Whatever play can produce, its export starts again."""

import json

import pytest
from msgspec.structs import replace

from bot.maps.export import read_export, write_export
from bot.maps.plan import Plan
from bot.maps.reading import read_map
from bot.maps.validation import check_values
from bot.parsing.sheet import FIGURES
from rules import Refusal
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier, Building, Tile
from rules.fire.model.character import MOST_CHARACTERS, MOST_ITEMS, Character, Item, Sheet
from rules.fire.model.events import Summary
from rules.fire.model.grid import MOST_SQUARES, edges_of, square_at
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Object, Scene, State
from tests.bot.maps.samples import played, read
from tests.rules.fire.scenes import room, with_boris

LONGEST = "Bartholomew the Younger of Ravenscroft X"
START = "/fire start size:12x10 material:timber at:A1"


@pytest.mark.parametrize(
    "steps",
    [
        [
            START,
            f"/character join name:{LONGEST} at:L10 hidden:true",
            f"/character join name:{LONGEST} at:outside",
        ],
        [START, "/character join name:Boris at:H8", "/fire blast with:cold at:H8 damage:1000d6*1000000"],
        [START, "/character join name:Boris at:H8", "/fire blast with:fire at:H8 damage:1000d6*1000000"],
        ["/fire start size:30x30 at:A1:Z26", "/fire douse with:cold amount:1d4*(0-1)+9 repeat:true"],
        [
            "/fire start size:30x30 at:A1:Z26",
            "/fire douse with:cold amount:1d4+1000000*1000/1000000 repeat:true",
        ],
    ],
    ids=["a numbered name", "vast cold", "vast fire", "a negative factor", "a large factor"],
)
async def test_an_odd_game_starts_again_from_its_export(game, tmp_path, steps):
    for step in steps:
        reply = await game.gm(step)
        assert not reply.refused, reply.text
    (content,) = (await game.gm("/fire export")).files.values()
    (tmp_path / "fire.json").write_bytes(content)
    other = game.table.guild.create_text_channel("other")
    reply = await game.gm(f"/fire start map:{tmp_path / 'fire.json'}", other)
    assert not reply.refused, reply.text
    before, after = await game.fire(), await game.fire(other)
    assert (after.scene, after.summary) == (before.scene, before.summary)


@pytest.mark.parametrize("name", [LONGEST + "x", LONGEST + "x 1", LONGEST + " 1000", LONGEST + " 1 1"])
def test_a_name_that_no_numbering_explains_is_refused(name):
    with pytest.raises(Refusal, match="export-unsound"):
        read_map(write_export(Plan(with_boris(room("dry"), "A1", name=name))))


def fullest_plan():
    """Every limit at once. Off the ground the squares lie as on a chessboard, so that no two share a door."""
    ground = [square_at(x, y) for y in range(100) for x in range(100)]
    apart = [square_at(x, y, -n) for y in range(99, 0, -1) for x in range(y % 2, 100, 2) for n in range(1, 8)]
    squares = (ground + apart)[:MOST_SQUARES]
    edges = {edge for square in squares for edge in edges_of(square)}
    figures = Fuel(hardness=999, hp=9999)
    tiles = {
        square: Tile("timber", uniform=True, ceiling="timber", figures=Fuel(n % 1000, 9999 - n // 1000))
        for n, square in enumerate(squares)
    }
    gear = (Item("🔥" * 40, hp=999, alight=True),) * MOST_ITEMS
    sheet = Sheet(**{figure: most for figure, (_, most) in FIGURES.items()}, gear=gear)
    characters = tuple(
        Character(n, f"{'🔥' * 40} {n}", "A1", sheet, -(10**12), gear, bystander=True, hidden=n % 2 == 0)
        for n in range(1, 2 * MOST_CHARACTERS + 1)
    )
    state = State(
        round=200_000,
        lit=True,
        hp=100_000,
        burning=dict.fromkeys(squares, 10),
        damage=dict.fromkeys([*squares, *edges], 9000),
        rounds_burned=dict.fromkeys(squares, 100_000),
        open=frozenset(edges),
        fallen=frozenset(squares),
        objects=dict.fromkeys(squares, (Object("furniture", 9000, alight=True, figures=figures),)),
        characters=characters,
    )
    story = Summary(
        ceilings=[ev.CeilingRolled(100_000, square, "", 100, fell=True) for square in squares],
        people={character.id: ev.Fortunes(character.name, harm={"cold": 10**13}) for character in characters},
        gallons=10**10,
        caught=10**9,
    )
    building = Building(100, 100, tiles, dict.fromkeys(edges, Barrier("door", "door", figures)))
    return Plan(Scene(building, state), name="🔥" * 80, summary=story)


def test_the_fullest_scene_comes_back_from_its_export():
    plan = fullest_plan()
    export = write_export(plan)
    assert len(export) > 15 * 10**6
    assert read_map(export) == plan


@pytest.mark.parametrize(
    "swollen",
    [
        lambda: {"rows": [[0] * 1_600_000]},
        lambda: {"rows": [[]] * 500_000},
        lambda: {"story": {"rescuers": {f"{n:080}": "Boris" for n in range(80_000)}}},
    ],
    ids=["entries", "lists", "story"],
)
def test_an_export_with_more_than_any_scene_has_is_refused_unread(swollen):
    file = json.loads(write_export(played())) | swollen()
    with pytest.raises(Refusal, match="map-too-detailed"):
        read_export(json.dumps(file).encode())


def test_harm_may_be_vast_wherever_a_story_keeps_it_but_a_round_may_not():
    check_values({"people": {7: {"name": "Boris", "harm": {"cold": 10**13}}}}, "story")
    for person in ({"fates": {"dead": 10**13}}, {"harm": {"cold": -1}}, {"harm": {"cold": 10**19}}):
        with pytest.raises(Refusal, match="export-unsound"):
            check_values({"people": {7: person}}, "story")


def test_a_material_cannot_have_the_vast_hit_points_that_a_character_can_lose():
    plan = played()
    tiles = dict.fromkeys(plan.scene.building.tiles, Tile("plank", figures=Fuel(0, 10**12)))
    scene = Scene(replace(plan.scene.building, tiles=tiles))
    with pytest.raises(Refusal, match="export-unsound"):
        read(json.loads(write_export(Plan(scene))))


def test_a_storey_of_nothing_but_row_numbers_is_refused_since_its_export_would_lack_it():
    with pytest.raises(Refusal, match="map-storey-empty"):
        read_map(b"...\n...\nfloor 1\n1\n2\nfloor 2\n...\n...")
