"""Leaves and petals. A leaf is a stalk and one or more veined blades."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from fields import Point, bell, clouds, to_segment, turn
from paint import CLEAR, Color, Sprites, mix, paint, ramp, rgb, shade, smooth

STALK = rgb("7a4a26")
VEIN = rgb("ffe9a8")
# From the base of a blade to its tip.
SEASONS = {
    "crimson": ("f08a24", "d8341f", "a3162b"),
    "flame": ("ffd23e", "f78b1e", "dd3f1c"),
    "gold": ("d6d23c", "ffcf2e", "f5a11c"),
    "green": ("4c9a35", "86bd3b", "d9cf3f"),
    "turning": ("6faa36", "e5c431", "e8641f"),
    "russet": ("dd9a3c", "bd6628", "8f3f20"),
    "wine": ("e0503c", "ad2143", "781c4a"),
}


# Each outline is a blade's half width, from 0 at its base to 1 at its tip.
def lance(t: float) -> float:
    return math.sin(math.pi * t)


def oval(t: float) -> float:
    return math.sin(math.pi * t ** 0.7) * (1 - 0.11 * (-t * 13 % 1))


def spade(t: float) -> float:
    return math.pow(math.sin(math.pi * t ** 0.48), 1.15)


def club(t: float) -> float:
    return math.sin(math.pi * t ** 1.7) * (1 - 0.1 * (-t * 11 % 1))


def lobed(t: float) -> float:
    return math.pow(math.sin(math.pi * t ** 1.25), 0.6) * (0.42 + 0.58 * abs(math.sin(math.pi * 4.5 * t)))


def toothed(t: float) -> float:
    return math.sin(math.pi * t ** 1.1) * (0.62 + 0.38 * (t * 3.9 % 1 if t > 0.26 else 1))


@dataclass
class Blade:
    base: Point
    degrees: float  # counter-clockwise from straight up
    length: float
    width: float
    outline: Callable[[float], float]


def hand(base: float, outline: Callable[[float], float], slimness: float, fingers: Sequence[Point]) -> list[Blade]:
    """Blades that share a base. Each finger is an angle and a length, and is mirrored."""
    return [Blade((0, base), side * degrees, length, length * slimness, outline)
            for degrees, length in fingers for side in ((1, -1) if degrees else (1,))]


ROWAN = [Blade((0, 0.35), 0, 0.6, 0.12, oval)] + [
    Blade((0, height), side * degrees, 0.62, 0.125, oval)
    for height, degrees in ((0.28, 48), (-0.08, 58), (-0.44, 68)) for side in (1, -1)]

SPECIES = {
    "maple": (hand(-0.36, toothed, 0.27, [(0, 1.32), (50, 1.12), (104, 0.72)]), ("crimson", "flame", "turning")),
    "sweetgum": (hand(-0.24, lance, 0.25, [(0, 1.18), (56, 1.04), (116, 0.76)]), ("wine", "crimson")),
    "chestnut": (hand(-0.3, club, 0.19, [(0, 1.25), (46, 1.08), (98, 0.8)]), ("green", "flame")),
    "oak": (hand(-0.72, lobed, 0.29, [(0, 1.68)]), ("russet", "turning")),
    "birch": (hand(-0.6, oval, 0.33, [(0, 1.52)]), ("gold", "wine")),
    "aspen": (hand(-0.5, spade, 0.43, [(0, 1.38)]), ("flame", "green")),
    "willow": (hand(-0.8, lance, 0.125, [(0, 1.76)]), ("green",)),
    "rowan": (ROWAN, ("flame", "green")),
}


def blade_color(blade: Blade, colors: Sequence[Color], x: float, y: float) -> tuple[float, Color]:
    """How far inside the blade a point is, and its colour there."""
    across, along = turn(x - blade.base[0], y - blade.base[1], -math.radians(blade.degrees))
    t = along / blade.length
    depth = blade.width * blade.outline(t) - abs(across) if 0 < t < 1 else 0
    if depth <= 0:
        return 0, CLEAR
    color = ramp(colors, 0.8 * t + 0.6 * abs(across) + 0.8 * (clouds(2.5 * x + 7, 2.5 * y) - 0.5))
    # Side veins slant towards the tip, and the blade swells between them.
    rib = (along - 0.9 * abs(across)) * 4.2 % 1
    light = (1.04 if across < 0 else 0.87) + 0.12 * (rib - 0.5)
    veins = max(0.6 * bell(across, 0.024 - 0.012 * t), 0.3 * bell(min(rib, 1 - rib), 0.07))
    return depth, mix(shade(color, light), VEIN, veins)


def leaf(blades: Sequence[Blade], colors: Sequence[Color], bend: float, x: float, y: float) -> Color:
    x += bend * (y * y - 0.3)
    depth, color = max(blade_color(blade, colors, x, y) for blade in blades)
    if depth > 0:
        return shade(color, 0.78 + 0.22 * smooth(0, 0.06, depth))
    return STALK if to_segment(x, y, (0, -0.93), (0, blades[0].base[1] + 0.1)) < 0.024 else CLEAR


def ginkgo(colors: Sequence[Color], x: float, y: float) -> Color:
    reach, angle = math.hypot(x, y + 0.4), math.atan2(x, y + 0.4)
    rim = 1.18 - 0.2 * angle * angle + 0.025 * math.cos(17 * angle) - 0.4 * bell(angle, 0.06)
    if reach < rim and abs(angle) < 0.45 + 0.7 * math.sqrt(reach):
        color = ramp(colors, reach / rim)
        return shade(color, (0.95 + 0.05 * math.cos(38 * angle)) * (0.8 + 0.2 * smooth(0, 0.06, rim - reach)))
    return shade(colors[0], 0.7) if to_segment(x + 0.3 * (y + 0.4) ** 2, y, (0, -0.93), (0, -0.3)) < 0.026 else CLEAR


def petal(width: float, bend: float, x: float, y: float) -> Color:
    x += bend * (y * y - 0.4)
    t = (y + 0.9) / 1.8
    if not 0 < t < 1 or abs(x) > width * math.pow(math.sin(math.pi * t ** 1.35), 0.7) or y > 0.62 + 1.3 * abs(x):
        return CLEAR
    color = ramp([rgb("ee5f92"), rgb("ffb0cb"), rgb("ffd9e6"), rgb("fff3f6")], t + 0.25 * abs(x))
    return shade(color, 0.96 - 0.12 * x + 0.02 * math.cos(22 * math.atan2(x, y + 1)))


def season(name: str) -> list[Color]:
    return [rgb(digits) for digits in SEASONS[name]]


def sprites() -> Sprites:
    for species, (blades, seasons) in SPECIES.items():
        for name, bend in zip(seasons, (0.1, -0.14, 0.03)):
            yield f"leaf-{species}-{name}", paint(96, 96, partial(leaf, blades, season(name), bend))
    yield "leaf-ginkgo-gold", paint(96, 96, partial(ginkgo, season("gold")))
    for number, (width, bend) in enumerate(((0.62, 0), (0.5, 0.25), (0.36, -0.35), (0.56, -0.15))):
        yield f"petal{number}", paint(40, 40, partial(petal, width, bend))
