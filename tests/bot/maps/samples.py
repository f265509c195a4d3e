import json
from base64 import b64encode
from io import BytesIO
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
