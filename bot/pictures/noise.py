"""Mottling that repeats without a seam, and is the same every time."""

from random import Random

from PIL import Image, ImageOps


def noise(seed: str, side: int, *octaves: tuple[int, int, float]) -> Image.Image:
    """Grey from black to white. Each octave is so many blots across, so many down, and a weight."""
    random, total, mixed = Random(seed), 0.0, Image.new("L", (side, side))
    for across, down, weight in octaves:
        blots = Image.frombytes("L", (across, down), random.randbytes(across * down))
        repeated = Image.new("L", (3 * across, 3 * down))
        for n in range(9):
            repeated.paste(blots, (n % 3 * across, n // 3 * down))
        layer = repeated.resize((side, side), Image.Resampling.BICUBIC, (across, down, 2 * across, 2 * down))
        total += weight
        mixed = Image.blend(mixed, layer, weight / total)
    return ImageOps.autocontrast(mixed, 0.5)


def between(grey: Image.Image, darkest: int, lightest: int) -> Image.Image:
    """The same pattern over a narrower range."""
    return grey.point([darkest + (lightest - darkest) * level // 255 for level in range(256)])


def patch_of(texture: Image.Image, cell: int, column: int, row: int) -> Image.Image:
    """One square's share of a texture that spans several."""
    return texture.crop((column * cell, row * cell, (column + 1) * cell, (row + 1) * cell))
