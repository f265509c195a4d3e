from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageFile

from bot.maps.picture_size import measure
from bot.maps.reading import read_map
from bot.parsing.measures import read_size
from rules import Refusal
from tests.bot.maps.samples import picture

PIXELS = (1750, 2100)


@pytest.mark.parametrize(
    "name",
    [
        "Mill [25x30]",
        "mill-25x30",
        "Mill25X30night",
        "Mill (25 × 30)",
        "Мельница 25х30",
        "Мельница 25 на 30",
        "Mill 25W x 30H",
        "Mill 25x30 map",
        "Mill 2 25x30 v1.2",
        "Mill 1750x2100 25x30",
        "Mill 3500x4200px 25x30 140ppi",
        "Mill 25x30 part 1x2",
        "Mill 5x6 25x30 70ppi",
        "Mill 70ppi",
        "Mill 1750x2100 70 DPI",
        "Mill 24x36 70px",
    ],
)
def test_a_name_gives_the_squares(name):
    measured = measure(PIXELS, name, None)
    assert (measured.squares, measured.turned) == ((25, 30), False)


@pytest.mark.parametrize(
    ("name", "size", "reason"),
    [
        ("Mill", None, "picture-needs-size"),
        ("Mill 1750x2100", None, "picture-needs-size"),
        ("Mill 875x1050", None, "picture-needs-size"),
        ("Mill 2530", None, "picture-needs-size"),
        ("Mill 300 x 350px", None, "picture-needs-size"),
        ("Мельница 300х350px", None, "picture-needs-size"),
        ("Mill25x3070ppi", None, "picture-needs-size"),
        ("Mill 50x60ft", None, "picture-needs-size"),
        ("Mill 8.5x6", None, "picture-needs-size"),
        ("Mill 1x1 inch grid", None, "picture-needs-size"),
        ("Mill 72ppi", None, "picture-needs-size"),
        ("Mill 5x6 25x30", None, "picture-needs-size"),
        ("Mill 25x25", None, "picture-shape"),
        ("Mill 25x31", None, "picture-shape"),
        ("Mill 25x30", (20, 20), "picture-shape"),
    ],
)
def test_squares_that_are_missing_doubtful_or_of_another_shape_are_asked_for(name, size, reason):
    with pytest.raises(Refusal, match=f"^{reason}$"):
        measure(PIXELS, name, size)


def test_too_many_squares_are_not_taken_for_pixels():
    with pytest.raises(Refusal, match="map-too-big"):
        measure((4500, 3000), "Town 150x100", None)


@given(st.tuples(st.integers(1, 30_000), st.integers(1, 30_000)), st.none() | st.just((37, 11)))
def test_every_suggested_size_is_accepted(pixels, size):
    try:
        measure(pixels, "", size)
    except Refusal as refusal:
        for suggestion in refusal.facts["sizes"]:
            assert measure(pixels, "", read_size(suggestion)).squares


@pytest.mark.parametrize(
    ("name", "size", "note"),
    [("hut 6x4", None, "size-turned"), ("hut 2x3", (6, 4), "size-turned"), ("", (5, 7), "art-stretched")],
)
def test_a_size_that_is_turned_or_stretched_is_noted(name, size, note):
    plan = read_map(picture((200, 300)), None, name, size)
    assert plan.scene.building.width < plan.scene.building.height and note in [it.key for it in plan.notes]


def corners(art):
    """Which of its corners are red, in reading order."""
    image = Image.open(BytesIO(art))
    return [image.getpixel((x, y))[0] > 200 for y in (0, image.height - 1) for x in (0, image.width - 1)]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_open_ground_that_burns_in_its_middle(kind):
    plan = read_map(picture((300, 200), kind), None, "field 6x4")
    building = plan.scene.building
    assert (building.width, building.height, plan.lit) == (6, 4, ("C2", "D2", "C3", "D3"))
    assert not building.rooms and all(map(building.fuel, building.tiles))
    assert corners(plan.art) == [True, False, False, False]


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    plan = read_map(picture((300, 200), "JPEG", exif=exif), None, "", (4, 6))
    assert (plan.scene.building.width, corners(plan.art)) == (4, [False, True, False, False])


@pytest.mark.parametrize(
    ("pixels", "reason"),
    [((5001, 5000), "picture-too-big"), ((30_001, 1), "map-art-side"), ((99, 99), "picture-needs-size")],
)
def test_a_picture_is_refused_before_it_is_decoded(monkeypatch, pixels, reason):
    file = BytesIO()
    Image.new("1", pixels).save(file, "PNG")
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    with pytest.raises(Refusal, match=reason):
        read_map(file.getvalue())
