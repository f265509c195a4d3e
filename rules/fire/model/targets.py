"""What the GM can aim a fire's attacks at."""

from typing import Literal

from msgspec import Struct

from rules.fire.model.grid import Edge, Square


class Target(Struct, frozen=True):
    """A square or a barrier, the objects in a square, a character by id, or the fire's own choice."""

    kind: Literal["place", "objects", "character", "auto"]
    at: Square | Edge = ""
    who: int = 0


AUTO = Target("auto")
