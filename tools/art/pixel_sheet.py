"""The pixel-art sheet: a row for each animation, described as Aseprite would, with tags and frame durations."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from fields import noise
from paint import CLEAR, Color, Picture, rgb, save_png

CELL = 16
# Particles draw each pixel four units wide.
SCALE = 0.25
MILLISECONDS = (50, 50, 70, 90, 110, 130)
FIRE = [rgb(digits) for digits in ("fff7d6", "ffd541", "fa8a1e", "d93a2b", "7a2440", "40304a")]
DUST = [rgb(digits) for digits in ("e8e4f0", "aaa4c0", "6e6888")]


# Each takes the frame, and a pixel's place from the middle of its cell, with y down.
def boom(frame: int, x: int, y: int) -> Color:
    reach = math.hypot(x, y) + 1.6 * noise(0.5 * x + 3, 0.5 * y) - 0.8
    radius, hole = (3, 5, 6.4, 7, 7.2, 7.2)[frame], (0, 0, 0, 3, 5.2, 6.8)[frame]
    if reach > radius or math.hypot(x - 1, y - 1) < hole:
        return CLEAR
    return FIRE[min(max(int(0.8 * frame - 1 + 2.6 * reach / radius), 0), len(FIRE) - 1)]


def dust(frame: int, x: int, y: int) -> Color:
    radius = (2.3, 3.3, 3.7, 3.3, 2.3, 1.2)[frame]
    if math.hypot(x, y) > radius:
        return CLEAR
    return DUST[min(int(1.5 * math.hypot(x + 1, y + 1) / radius), 2)]


def glint(frame: int, x: int, y: int) -> Color:
    arm, gap = (1, 2, 3, 3, 1, 0)[frame], (0, 0, 0, 2, 0, 0)[frame]
    reach = abs(x) + abs(y)
    on_arm = x * y == 0 and gap <= reach <= arm
    return FIRE[reach > arm / 2] if on_arm or (frame == 2 and reach == 2) else CLEAR


ANIMATIONS: dict[str, Callable[[int, int, int], Color]] = {"boom": boom, "dust": dust, "glint": glint}


def save(descriptor: Path) -> None:
    count, places = len(MILLISECONDS), range(-CELL // 2, CELL // 2)
    pixels = [draw(frame, x, y)
              for draw in ANIMATIONS.values() for y in places for frame in range(count) for x in places]
    image = descriptor.with_suffix(".png")
    save_png(Picture(count * CELL, len(ANIMATIONS) * CELL, pixels), image)

    frames = [{"filename": f"{name}{frame}", "frame": {"x": frame * CELL, "y": row * CELL, "w": CELL, "h": CELL},
               "duration": duration}
              for row, name in enumerate(ANIMATIONS) for frame, duration in enumerate(MILLISECONDS)]
    tags = [{"name": name, "from": row * count, "to": (row + 1) * count - 1} for row, name in enumerate(ANIMATIONS)]
    meta = {"image": image.name, "scale": SCALE, "frameTags": tags}
    rows = ",\n    ".join(map(json.dumps, frames))
    descriptor.write_text(f'{{\n  "frames": [\n    {rows}\n  ],\n  "meta": {json.dumps(meta)}\n}}\n', encoding="ascii")
