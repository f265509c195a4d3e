"""Mottling that repeats without a seam, and is the same every time."""

from random import Random
from typing import NamedTuple

from PIL import Image, ImageOps


class Octave(NamedTuple):
    """One layer of mottling: so many blots `across` and `down`, and its `weight` among the others."""

    across: int
    down: int
    weight: float


def noise(seed: str, side: int, *octaves: Octave) -> Image.Image:
    """A square of mottled grey, from black to white, that is the weighted average of these octaves."""
    random = Random(seed)
    mixed = Image.new("L", (side, side))
    total_weight = 0.0
    for across, down, weight in octaves:
        blots = Image.frombytes("L", (across, down), random.randbytes(across * down))
        # The middle one of 3×3 copies is enlarged, so that each edge blends into the opposite one.
        copies = Image.new("L", (3 * across, 3 * down))
        for row in range(3):
            for column in range(3):
                copies.paste(blots, (column * across, row * down))
        layer = copies.resize(
            (side, side), Image.Resampling.BICUBIC, box=(across, down, 2 * across, 2 * down)
        )
        total_weight += weight
        mixed = Image.blend(mixed, layer, weight / total_weight)
    return ImageOps.autocontrast(mixed, cutoff=0.5)


def between(grey: Image.Image, for_black: int, for_white: int) -> Image.Image:
    """The same pattern over another range of greys."""
    return grey.point([for_black + (for_white - for_black) * level // 255 for level in range(256)])


def patch_of(texture: Image.Image, cell: int, column: int, row: int) -> Image.Image:
    """One square's share of a texture that spans several."""
    return texture.crop((column * cell, row * cell, (column + 1) * cell, (row + 1) * cell))
