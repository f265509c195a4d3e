import json
from base64 import b64encode
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from PIL import Image

from bot.maps.builtin import builtin
from bot.maps.plan import Plan
from bot.maps.reading import read_map
from rules import seeded
from rules.fire.actions.dousing import Douse
from rules.fire.model.events import Summary
from rules.fire.model.summary import summary_after
from tests.rules.fire.scenes import alight, by_gm, ticks, with_boris


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def png(size=(40, 30)):
    file = BytesIO()
    Image.new("RGBA", size, (0, 0, 255, 255)).save(file, "PNG")
    return b64encode(file.getvalue()).decode()


def picture(size, kind="PNG", **how):
    """A blue picture whose top left quarter is red."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    file = BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def foundry_walls(*corners, **fields):
    """Foundry's walls through these corners of squares, for a scene like `FOUNDRY`."""
    pixels = [(300 + 100 * x, 200 + 100 * y) for x, y in corners]
    return [{"c": [*start, *end], "move": 20, "sight": 20, **fields} for start, end in pairwise(pixels)]


# Cropped from (10, 20): one room of B1:C2, with a slanting east wall and a door in its south wall.
UVTT = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10},
    "line_of_sight": [
        points((12, 22), (13.2, 22), (12.9, 18), (11, 18), (11, 22)),
        points((50, 50), (60, 50)),
    ],
    "portals": [{"position": {"x": 11.5, "y": 22}, "bounds": points((11, 22), (12, 22)), "closed": True}],
    "image": png(),
}
DWELLING = {
    "floors": [
        {
            "level": 0,
            "rooms": [{"name": "Kitchen", "cells": [{"i": 3, "j": 5}]}, {"cells": [{"i": 3, "j": 6}]}],
            "doors": [{"edge": {"cell": {"i": 3, "j": 5}, "dir": "e"}, "type": "DOORWAY"}],
            "windows": [{"cell": {"i": 3, "j": 6}, "dir": "n"}],
        },
        {"level": -1, "rooms": [{"name": "Cellar", "cells": [{"i": 3, "j": 5}]}]},
    ],
    "exit": {"cell": {"i": 3, "j": 5}, "dir": "s"},
}
DUNGEON = {
    "rects": [
        {"x": -5, "y": -5, "w": 5, "h": 5, "rotunda": True},
        *({"x": x, "y": -3, "w": 1, "h": 1} for x in range(4)),
    ],
    "doors": [{"x": x, "y": -3, "dir": {"x": 1, "y": 0}, "type": kind} for x, kind in enumerate((1, 9, 6))],
    "water": [{"x": -3, "y": -3}],
    "notes": [{"text": "The key is under the altar"}],
}

# 10×7, walled all round. A house of B2:E4 has a door to the south and a window to the north.
FOUNDRY = {
    "name": "Cottage",
    "width": 1000,
    "height": 700,
    "padding": 0.25,
    "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
    "walls": [
        *foundry_walls((2, 4), (3, 4), door=1, ds=0),
        *foundry_walls((2, 1), (3, 1), sight=30),
        *foundry_walls((2, 1), (1, 1), (1, 4), (2, 4)),
        *foundry_walls((3, 4), (5, 4), (5, 1), (3, 1)),
        *foundry_walls((0, 0), (10, 0), (10, 7), (0, 7), (0, 0)),
    ],
}
# The same, with a loft over B2:E3 and stairs at D2, a cellar with no stairs, and a roof.
FOUNDRY_LEVELS = FOUNDRY | {
    "levels": [
        {"_id": name, "elevation": {"bottom": bottom, "top": bottom + 10}}
        for name, bottom in (("loft", 10), ("ground", 0), ("cellar", -10), ("roof", 20))
    ],
    "walls": [
        *foundry_walls((1, 1), (5, 1), (5, 3), (1, 3), (1, 1), levels=["loft"]),
        *foundry_walls((1, 1), (1, 2), sight=30, levels=["loft"]),
        *foundry_walls((1, 1), (5, 1), (5, 5), (1, 5), (1, 1), levels=["cellar"]),
        *(wall | {"levels": ["ground"]} for wall in FOUNDRY["walls"]),
    ],
    "regions": [
        {
            "levels": ["ground", "loft"],
            "behaviors": [{"type": "changeLevel"}],
            "shapes": [{"type": "rectangle", "x": 600, "y": 300, "width": 100, "height": 100}],
        }
    ],
}


def played():
    scene = with_boris(alight(builtin("tavern").scene, "C3:D4"), "H7", hp=40)
    scene, _ = by_gm(scene, Douse("water", repeat=True), seeded(), who=1)
    scene, events = ticks(scene, 4, d6=3, d10=5, d20=9, d100=50)
    return Plan(scene, name="Inn", summary=summary_after(Summary(), events), players={1: 2**60})


def read(document, floor=None):
    return read_map(json.dumps(document).encode(), floor)


def saved(name, floor=None):
    return read_map((Path(__file__).parent / "files" / name).read_bytes(), floor)


MILL = """\
Old mill
ground floor
========
=ss=..^=
=sx+...+
=ss=.f.=
===%====
~~~~        ::
upstairs
========
=^.=...=
=..+...%
=f.=..f=
===%====
floor 2
========
=..ssss=
%..ssss=
=..ssss=
========
Grain store: B2
Millroom: F3
Office: B3 upstairs
Yard: I1:L6
"""
