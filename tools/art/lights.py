"""Glows, sparks and magic signs. All are white, for the effect to colour."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from fields import Line, bell, clouds, depth_in, fold, polar, to_lines, turn
from paint import WHITE, Picture, Sprites, fade, paint, smooth


def arc(x: float, y: float, radius: float, start: int, end: int) -> Line:
    return [(x + run, y + rise) for run, rise in (polar(radius, math.radians(at)) for at in range(start, end + 1, 30))]


# An invented script.
RUNES: list[list[Line]] = [
    [arc(0, 0.55, 0.45, 180, 360), [(0, 0.1), (0, -0.7)], [(-0.3, -0.35), (0.3, -0.35)]],
    [[(-0.5, -0.3), (0, 0.65), (0.5, -0.3), (-0.5, -0.3)], [(0, 0.05), (0, -0.7)]],
    [arc(0, -0.2, 0.42, 0, 360), [(-0.4, 0.65), (0, 0.25), (0.4, 0.65)]],
    [[(-0.45, 0.6), (0.45, 0.6), (-0.3, -0.1)], arc(0, -0.3, 0.36, -150, 150)],
    [arc(0.1, 0, 0.6, 60, 300), [(0, 0), (0.55, 0)]],
    [[(0, 0.7), (0.42, 0.2), (0, -0.3), (-0.42, 0.2), (0, 0.7)], [(-0.4, -0.65), (0.4, -0.65)]],
    [[(-0.45, -0.65), (-0.45, 0.2)], arc(0, 0.2, 0.45, 0, 180), [(0.45, 0.2), (0, -0.2), (0.45, -0.65)]],
    [[(-0.35, 0.7), (-0.35, -0.6), (0.45, -0.6)], arc(0.2, 0.15, 0.24, 0, 360)],
]
LETTERS: dict[str, list[Line]] = {
    "L": [[(0, 1), (0, -1), (1, -1)]],
    "E": [[(1, 1), (0, 1), (0, -1), (1, -1)], [(0, 0), (0.8, 0)]],
    "V": [[(-0.1, 1), (0.5, -1), (1.1, 1)]],
    "U": [[(0, 1), (0, -0.6), (0.3, -1), (0.7, -1), (1, -0.6), (1, 1)]],
    "P": [[(0, -1), (0, 1), (0.7, 1), (1, 0.7), (1, 0.2), (0.7, -0.1), (0, -0.1)]],
    " ": [],
}


def light(width: int, height: int, brightness: Callable[[float, float], float]) -> Picture:
    return paint(width, height, lambda x, y: fade(WHITE, brightness(x, y)))


def neon(distance: float, width: float) -> float:
    return smooth(width * 1.4, width * 0.6, distance) + 0.35 * bell(distance, width * 2.6)


def glow(x: float, y: float) -> float:
    return bell(math.hypot(x, y), 0.5) * smooth(1, 0.6, math.hypot(x, y))


def dot(x: float, y: float) -> float:
    return smooth(0.45, 0.15, math.hypot(x, y)) + 0.6 * glow(x, y)


def streak(x: float, y: float) -> float:
    """Its head is on the right, where `align` points."""
    return 1.3 * bell(y, 0.075 + 0.045 * x) * smooth(-1, 0.6, x) * smooth(1, 0.7, x)


def twinkle(arms: int, reach: float, x: float, y: float) -> float:
    along, across = fold(x, y, arms)
    taper = max(1 - along / reach, 0)
    ray = bell(across, 0.012 + 0.11 * taper * taper) * min(2.5 * taper, 1)
    return ray + 0.55 * glow(x * 1.3 / reach, y * 1.3 / reach)


def flare(x: float, y: float) -> float:
    """Four needles with hollow sides."""
    body = abs(x) ** 0.42 + abs(y) ** 0.42
    return smooth(1, 0.86, body) + 0.45 * glow(1.7 * x, 1.7 * y)


def spike(x: float, y: float) -> float:
    """Hard-edged, and widest near its head on the right."""
    return abs(y) < 0.13 * min((x + 0.98) / 1.5, (0.98 - x) / 0.46)


def burst_corners() -> Line:
    rng = Random(4)
    return [polar(rng.uniform(0.24, 0.34) if n % 2 else rng.uniform(0.5, 0.7) if n % 4 else rng.uniform(0.85, 0.98),
                  (n + rng.uniform(-0.3, 0.3)) * math.tau / 20) for n in range(20)]


def rays(x: float, y: float) -> float:
    reach = math.hypot(x, y)
    around_x, around_y = polar(4.5, math.atan2(y, x))
    return smooth(0.35, 0.8, clouds(around_x, around_y)) * smooth(1, 0.05, reach) + glow(2 * x, 2 * y)


def ring(x: float, y: float) -> float:
    """Sharp outside and soft inside, like a shock wave."""
    reach = math.hypot(x, y)
    return smooth(0.98, 0.93, reach) * (0.65 * bell(reach - 0.93, 0.04) + 0.4 * smooth(0.55, 1, reach) ** 2)


def swirl(x: float, y: float) -> float:
    reach = math.hypot(x, y)
    x, y = turn(x, y, 5 * reach)
    arms = 0.5 + 0.5 * math.cos(3 * math.atan2(y, x))
    return arms * arms * (0.3 + clouds(4 * x, 4 * y)) * smooth(1, 0.6, reach) * smooth(0, 0.45, reach)


def sigil(x: float, y: float) -> float:
    reach = math.hypot(x, y)
    circles = min(abs(reach - radius) for radius in (0.95, 0.9, 0.68, 0.34))
    star = to_lines(*fold(x, y, 8), [[(0.68, 0), (0.34, 0.34)], [(0.68, 0), (0.34, 0.141)]])
    place = math.atan2(x, y) / math.tau * 16 % 16
    writing = to_lines((place % 1 - 0.5) * 3.1, (reach - 0.79) * 10, RUNES[int(place) % len(RUNES)]) / 10
    return neon(min(circles, star, writing), 0.008)


def bolt_lines(seed: int) -> list[Line]:
    rng = Random(seed)
    trunk = [(n / 6 * 0.94, rng.uniform(-0.17, 0.17) * (abs(n) < 6)) for n in range(-6, 7)]
    x, y = rng.choice(trunk[3:7])
    side = rng.choice((-1, 1))
    return [trunk, [(x, y), (x + 0.12, 0.2 * side), (x + 0.26, 0.16 * side), (x + 0.4, 0.27 * side)]]


def lettering(text: str) -> list[Line]:
    step = 1.9 / len(text)
    return [[((place + 0.2 + 0.58 * x) * step - 0.95, 0.13 * y) for x, y in line]
            for place, letter in enumerate(text) for line in LETTERS[letter]]


def neon_lines(lines: Sequence[Line], width: float, x: float, y: float) -> float:
    return neon(to_lines(x, y, lines), width)


def sprites() -> Sprites:
    yield "glow", light(64, 64, glow)
    yield "dot", light(24, 24, dot)
    yield "streak", light(64, 16, streak)
    yield "rays", light(128, 128, rays)
    yield "flare", light(128, 128, flare)
    yield "spike", light(96, 16, spike)
    corners = burst_corners()
    yield "burst", light(160, 160, lambda x, y: depth_in(x, y, corners) > 0)
    yield "ring", light(160, 160, ring)
    yield "swirl", light(160, 160, swirl)
    yield "sigil", light(256, 256, sigil)
    for arms in (4, 6):
        for frame in range(4):
            yield f"twinkle{arms}-{frame}", light(48, 48, partial(twinkle, arms, 1 - 0.17 * frame))
    for number, lines in enumerate(RUNES):
        yield f"rune{number}", light(40, 40, partial(neon_lines, lines, 0.07))
    for seed in range(4):
        yield f"bolt{seed}", light(144, 48, partial(neon_lines, bolt_lines(seed), 0.014))
    words = lettering("LEVEL UP")
    yield "level-up", light(256, 48, lambda x, y: to_lines(x, y, words) < 0.026)
