import json
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.refusal import refusal_card
from bot.maps.builtin import SceneName, builtin
from bot.maps.export import write_export
from bot.maps.reading import read_map
from bot.pictures.framing import whole_framing
from bot.pictures.map import fire_map
from bot.store import formats
from bot.wording import words
from rules import Refusal, play_round, seeded
from rules.fire.actions.moving import Move
from tests.bot.maps.samples import DUNGEON, DWELLING, FOUNDRY, FOUNDRY_LEVELS, UVTT, played, png, points, read
from tests.rules.fire.scenes import alight, by_gm, with_boris

EXPORT = json.loads(write_export(played()))


@pytest.mark.parametrize("document", [UVTT, DWELLING, DUNGEON, FOUNDRY, EXPORT])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_people_save_it_reads_the_same(document, encoding):
    saved = (
        "// my map\r\n```json\r\n"
        + json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
        + "\r\n```\r\n"
    )
    assert read_map(saved.encode(encoding)).scene == read(document).scene


def edited(**state):
    return EXPORT | {"state": EXPORT["state"] | state}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (json.dumps(UVTT)[:200], "map-truncated"),
        ('{"name": "package", "version": 1}', "map-other-json"),
        ("[1, 2]", "map-other-json"),
        (b"\x89PNG\r\n", "map-art"),
        (b"GIF89a\x01\x00", "map-picture"),
        (b"\0\0\0\x18ftypheic", "map-picture"),
        ('<?xml version="1.0"?>\n<svg/>', "map-picture"),
        ('<?xml version="1.0"?>\n<map version="1.10">', "map-tiled"),
        ({"tilewidth": 32, "layers": []}, "map-tiled"),
        ({"header": {}, "world": {}}, "map-dungeondraft"),
        (b"PK\x03\x04\x14\x00\x08" + bytes(range(40, 240)), "map-binary"),
        ("", "file-empty"),
        ("\ufeff \r\n", "file-empty"),
        (b"\xef\xbb\xbf", "file-empty"),
        ("```\n```", "map-empty"),
        ("s" * 101, "map-too-big"),
        ("s\n" * 101, "map-too-big"),
        ('{"rects":' + "[" * 1_000_000, "map-nested"),
        ('{"rects":[' + "0," * 2_000_000 + "0]}", "map-too-detailed"),
        (UVTT | {"image": "not base64!"}, "map-base64"),
        (UVTT | {"image": png()[:60]}, "map-art"),
        (UVTT | {"line_of_sight": [points((0, 0), (float("nan"), 1))]}, "map-json"),
        (UVTT | {"line_of_sight": [points((0, 0), ("nan", 1))]}, "map-field"),
        (UVTT | {"line_of_sight": [points((0, 0), (1e300, 1))]}, "map-field"),
        (UVTT | {"line_of_sight": [points((-999, -999), (999, 999)) * 2000]}, "map-too-detailed"),
        (UVTT | {"resolution": {"map_size": {"x": 101, "y": 3}}}, "map-too-big"),
        ({"rects": [{"x": 0, "y": 0, "w": 9999, "h": 9999}]}, "map-too-big"),
        ({"floors": DWELLING["floors"][1:]}, "map-floor"),
        (EXPORT | {"strayfire": formats.EXPORT.version + 1}, "export-newer"),
        (edited(hp=9999), "export-unsound"),
        (edited(burning={"A1": 5}), "export-unsound"),
        (edited(gone=["ZZ999"]), "export-unsound"),
        (edited(round=-1), "export-unsound"),
        (edited(characters=EXPORT["state"]["characters"] * 2), "export-unsound"),
        (edited(bucket_lines=[{"agent": "water", "count": 10**7}]), "export-unsound"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith(("map-", "export-")) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, reason):
    data = json.dumps(data) if isinstance(data, dict) else data
    with pytest.raises(Refusal, match=f"^{reason}$"):
        read_map(data.encode() if isinstance(data, str) else data)


def test_a_title_keeps_its_emoji_whole():
    assert read_map("The 👩‍🔬 lab\n###\n#.\u200d#\n###".encode()).name == "The 👩‍🔬 lab"


def test_the_cold_of_an_exported_bucket_line_is_checked():
    def opened(**pool):
        cold = {"formula": {"type": "pool", "count": 2, "sides": 6, **pool}}
        return read_map(
            json.dumps(edited(bucket_lines=[{"agent": "cold", "count": 1, "cold": cold}])).encode()
        )

    assert opened(choose=["kh", 1]).scene.state.bucket_lines[0].cold.formula.choose == ("kh", 1)
    for pool in ({"count": 10**9}, {"count": -1}, {"explode": {"sign": ">=", "face": 1}}):
        with pytest.raises(Refusal):
            opened(**pool)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield from paths(value[key], (*path, key))


def playable_or_refused(data):
    try:
        plan = read_map(data)
    except Refusal as refusal:
        return refusal_card(refusal, words("ru")).content
    scene = alight(plan.scene, plan.lit) if plan.lit else plan.scene
    if scene.state.lit and not scene.state.over:
        scene, _ = play_round(scene, seeded())
    return (
        whole_framing(scene.building).size
        if len(scene.building.tiles) > 400
        else fire_map(scene, plan.art, whole_framing(scene.building), words("en"))
    )


ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        7,
        99,
        10**9,
        10**30,
        -0.5,
        "",
        "A1",
        "B2|C2",
        "|",
        "outside",
        "x" * 99,
        "stone",
        [],
        [[]],
        {},
        {"x": 1},
    ]
)


@pytest.mark.parametrize(
    "document",
    [UVTT, DWELLING, DUNGEON, FOUNDRY_LEVELS, EXPORT],
    ids=["uvtt", "dwelling", "dungeon", "foundry", "export"],
)
@given(data=st.data())
def test_any_edit_of_a_json_map_is_playable_or_refused(document, data):
    copy = target = json.loads(json.dumps(document))
    *way, last = data.draw(
        st.sampled_from([path for path in paths(document) if path and path[0] != "barriers"])
    )
    for key in way:
        target = target[key]
    value = data.draw(ODD_VALUES)
    if isinstance(target, dict) and isinstance(value, str) and data.draw(st.booleans()):
        target[value] = target.pop(last)
    else:
        target[last] = value
    assert playable_or_refused(json.dumps(copy).encode())


@given(st.one_of(st.binary(max_size=40), st.text('#=+.dsofx:~ \n\n\t,;"`{…', max_size=40).map(str.encode)))
def test_any_text_is_playable_or_refused(data):
    assert playable_or_refused(data)


@pytest.mark.parametrize("name", get_args(SceneName))
def test_every_room_of_a_built_in_scene_has_a_name_and_a_way_out(name):
    scene = builtin(name).scene
    for room in scene.building.rooms:
        assert words("ru").has(f"room.{room.name}")
        after, _ = by_gm(with_boris(scene, room.squares[0]), Move("outside"), seeded(), who=1)
        assert after.state.characters[0].at == "outside"
