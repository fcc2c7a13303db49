"""Usage: scenery.py FOLDER

Draws a level by day and by night, to judge and show the presets against. Each is an effect of one still particle.
"""

import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path

from fields import clouds, lattice, noise
from paint import Color, Picture, mix, ramp, rgb, save_png, shade

WIDTH, HEIGHT = 480, 240
UNITS_A_PIXEL = 3
GROUND = -56
# The sky from the horizon up, then the moon, mountains, pines, stone, grass and soil.
PALETTES = {
    "day": ("cfe6e8", "8fc4ea", "5a9bdc", "fff8dc", "7fa3c4", "3f7a62", "a39c8e", "5fa63c", "6b4a34"),
    "night": ("2c3152", "1b2040", "0f1228", "8f9ab8", "1e2340", "141a2e", "3c4160", "22403e", "1a1824"),
}


def in_pines(x: int, y: int) -> bool:
    for tree in range(x // 15 - 1, x // 15 + 2):
        below_top = GROUND + 34 + 30 * lattice(tree, 1) - y
        if abs(x - 15 * tree - 12 * lattice(tree, 2)) < 0.2 * below_top + 0.4 * (below_top % 7):
            return below_top > 0
    return False


def in_ruin(x: int, y: int) -> bool:
    """An arcade, whose straight courses show what a distortion does."""
    across, height = (x + 36) % 72 - 36, y - GROUND
    top = 5 * math.floor(8 + 17 * noise(x // 12 / 2.5 + 3, 0.5))
    return height < top and math.hypot(across, max(height - 48, 0)) > 24


def masonry(stone: Color, x: int, y: int) -> Color:
    course, up = divmod(y - GROUND, 5)
    block, along = divmod(x + 6 * course, 12)
    return shade(stone, 0.66 if up == 0 or along == 0 else 0.85 + 0.2 * lattice(block, course) + 0.1 * (up == 4))


def level(palette: Sequence[Color], x: int, y: int) -> Color:
    *sky, moon, mountains, pines, stone, grass, soil = palette
    if y < GROUND - 4 - 3 * lattice(x // 2, 3):
        return shade(soil, 1.2 if noise(x / 4, y / 2) > 0.78 else 1)
    if y < GROUND + 3 * lattice(x, 4) ** 4:
        return shade(grass, 1.2 if y >= GROUND - 1 else 0.9)
    if in_ruin(x, y):
        return masonry(stone, x, y)
    if in_pines(x, y):
        return pines
    if y < GROUND + 40 + 75 * clouds(x / 60, 7.3):
        return mountains
    air = ramp(sky, math.floor((y - GROUND) / 12) / 13)
    return mix(air, moon, 1 if math.hypot(x - 70, y - 66) < 9 else 0.5 * (lattice(x, y) > 0.996))


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, digits in PALETTES.items():
        palette = [rgb(color) for color in digits]
        pixels = [level(palette, column - WIDTH // 2, HEIGHT // 2 - row)
                  for row in range(HEIGHT) for column in range(WIDTH)]
        save_png(Picture(WIDTH, HEIGHT, pixels), folder / f"{name}.png")
        emitter = {"layer": -100, "rate": 0, "bursts": [{"count": 1}], "life": 3600, "size": WIDTH * UNITS_A_PIXEL,
                   "texture": {"image": f"{name}.png", "filter": "nearest"}}
        (folder / f"{name}.json").write_text(json.dumps({"mote": 1, "emitters": [emitter]}), encoding="ascii")


if __name__ == "__main__":
    main()
