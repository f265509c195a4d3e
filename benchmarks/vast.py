"""The largest fires and files that the bot takes, and a few that it must not."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

from msgspec.structs import replace
from PIL import Image

from bot.maps.export import write_export
from bot.maps.plan import Plan
from bot.maps.reading import LARGEST_FILE
from rules.fire.model.building import DOOR, Building, Tile
from rules.fire.model.events import Fortunes, Summary
from rules.fire.model.grid import edges_of, square_at
from rules.fire.model.scene import Object, Scene, State
from tests.bot.maps.test_unedited_exports import fullest_plan


def alight(storeys: int = 2, *, doors: bool = False, objects: int = 0, people: int = 0) -> bytes:
    """An export of 100×100 all alight, with so many `objects` on each square and `people` in its story."""
    squares = [square_at(x, y, level) for level in range(storeys) for y in range(100) for x in range(100)]
    barriers = {edge: DOOR for square in squares for edge in edges_of(square)} if doors else {}
    building = Building(100, 100, dict.fromkeys(squares, Tile("timber")), barriers)
    state = State(round=1, lit=True, hp=len(squares), burning=dict.fromkeys(squares, 5))
    if objects:
        state = replace(state, objects=dict.fromkeys(squares, (Object("furniture"),) * objects))
    story = Summary(people={n: Fortunes(f"Guest {n}", rescuer=f"Hero {n}") for n in range(1, people + 1)})
    return write_export(Plan(Scene(building, state), summary=story))


def fullest() -> bytes:
    """An export that is at every limit at once."""
    return write_export(fullest_plan())


def noise(width: int, height: int) -> Image.Image:
    """Art that does not compress."""
    return Image.frombytes("RGBA", (width, height), Random(0).randbytes(width * height * 4))


def largest_file() -> bytes:
    """A Universal VTT file of nearly the most bytes, with the most pixels."""
    art = Image.new("RGBA", (5000, 5000))
    art.paste(noise(5000, 1800))
    file = uvtt(art)
    assert 0.9 * LARGEST_FILE < len(file) <= LARGEST_FILE
    return file


def uvtt(art: Image.Image, kind: str = "PNG") -> bytes:
    """A Universal VTT file of 100×100 with this art."""
    image = b64encode(picture(art, kind)).decode()
    return json.dumps({"resolution": {"map_size": {"x": 100, "y": 100}}, "image": image}).encode()


def picture(art: Image.Image, kind: str = "PNG") -> bytes:
    """A picture as a file."""
    file = BytesIO()
    art.save(file, kind, compress_level=1)
    return file.getvalue()


def largest_picture() -> bytes:
    """A PNG of nearly the most bytes, with the most pixels."""
    art = Image.new("RGBA", (5000, 5000))
    art.paste(noise(5000, 2400))
    file = picture(art)
    assert 0.9 * LARGEST_FILE < len(file) <= LARGEST_FILE
    return file


def foundry(walls: int, length: int, levels: int = 1) -> bytes:
    """A Foundry scene of 100×100, with so many doors of this `length` in squares strewn over all its levels."""
    random = Random(0)
    starts = [(random.randrange(10_000), random.randrange(10_000)) for _ in range(walls)]
    scene = {
        "width": 10_000,
        "height": 10_000,
        "padding": 0,
        "grid": 100,
        "levels": [{"_id": str(level), "elevation": {"bottom": 10 * level}} for level in range(levels)],
        "walls": [{"c": [x, y, x + 100 * length, y + 100 * length], "door": 1} for x, y in starts],
    }
    return json.dumps(scene).encode()
