"""Solid things: treasure, confetti, snow, water and debris."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from fields import Line, bell, depth_in, fold, noise, polar, star_corners, to_lines
from paint import CLEAR, WHITE, Color, Sprites, fade, mix, paint, ramp, rgb, shade, smooth

GOLD = [rgb(digits) for digits in ("8a4a08", "d98e12", "ffc62e", "ffe680", "fffbe0")]
FILM = [rgb(digits) for digits in ("8fe6ff", "c9a8ff", "ffc0e0", "b8ffe0", "8fe6ff")]
COIN_FRAMES = 10
COIN_STAR = star_corners(5, 0.52, 0.24)
STAR = star_corners(5, 0.84, 0.42)
CONFETTI: list[Line] = [
    [(-0.8, -0.45), (0.8, -0.45), (0.8, 0.45), (-0.8, 0.45)],
    [polar(0.6, n * math.tau / 16) for n in range(16)],
    [polar(0.75, n * math.tau / 3) for n in range(3)],
    star_corners(5, 0.9, 0.42),
    [(n / 9, 0.3 * math.sin(n * 0.7) + side * 0.17) for side in (1, -1) for n in range(-8 * side, 9 * side, side)],
]


def coin_face(x: float, y: float) -> float:
    """How bright the face is: a raised rim, and a star that casts a shadow."""
    reach, facing = math.hypot(x, y), 0.8 * y - 0.6 * x
    if reach > 0.76:
        return 0.62 + 0.3 * facing
    if reach > 0.66:
        return 0.28 - 0.25 * facing
    if depth_in(x, y, COIN_STAR) > 0:
        return 0.78 + 0.3 * facing
    return 0.2 if depth_in(x - 0.05, y + 0.07, COIN_STAR) > 0 else 0.45 + 0.12 * facing


def coin(angle: float, x: float, y: float) -> Color:
    squeeze, thickness = max(abs(math.cos(angle)), 0.01), 0.12 * math.sin(angle)
    face_x = (x - math.copysign(thickness, math.cos(angle))) / squeeze
    if math.hypot(face_x, y) < 0.92:
        return ramp(GOLD, coin_face(face_x, y) + 0.3 * bell(face_x + y - 2 * math.cos(angle + 0.6), 0.3))
    if math.hypot(max(abs(x) - thickness, 0) / squeeze, y) < 0.92:
        return ramp(GOLD, 0.25 + 0.08 * math.cos(30 * y) + 0.3 * bell(y - 0.35, 0.3))
    return CLEAR


def star(x: float, y: float) -> Color:
    """Each arm has a lit and a shaded facet."""
    if depth_in(x, y, STAR) < -0.07:
        return CLEAR
    facet = math.floor(math.atan2(x, y) / math.tau * 10)
    return shade(WHITE, (0.8 if facet % 2 else 0.97) + 0.06 * y)


def heart(x: float, y: float) -> Color:
    lobes = 0.47 - math.hypot(abs(x) - 0.42, y - 0.33)
    depth = max(lobes, depth_in(x, y, [(0, -0.85), (0.765, 0.01), (0, 0.5), (-0.765, 0.01)]))
    if depth < 0:
        return CLEAR
    body = ramp([rgb("ff7d9c"), rgb("f5305e"), rgb("b3123f")], math.hypot(x + 0.3, y - 0.45) / 1.3)
    return mix(body, WHITE, 0.85 * bell(math.hypot(x + 0.5, (y - 0.5 - 0.5 * (x + 0.5)) * 1.7), 0.19))


def paper(corners: Line, x: float, y: float) -> Color:
    return shade(WHITE, 0.92 + 0.1 * math.sin(3 * x + y)) if depth_in(x, y, corners) > 0 else CLEAR


def snowflake_arm(seed: int) -> list[Line]:
    rng = Random(seed)
    plate = (0.12, 0.3, 0.5)[seed % 3]
    lines: list[Line] = [[(0, 0), (0.88, 0)], [(plate, 0), polar(plate, math.pi / 3)]]
    for start in (0.42, 0.68) if seed % 2 else (0.56,):
        length = rng.uniform(0.45, 0.7) * (1 - start)
        lines.append([(start, 0), (start + 0.5 * length, 0.866 * length)])
    return lines


def snowflake(arm: Sequence[Line], x: float, y: float) -> Color:
    distance = to_lines(*fold(x, y, 6), arm)
    return WHITE if distance < 0.04 else fade(rgb("b8dcff"), 0.3 * bell(distance, 0.08))


def bubble(x: float, y: float) -> Color:
    reach = math.hypot(x, y) / 0.95
    if reach > 1:
        return CLEAR
    film = fade(ramp(FILM, (math.atan2(y, x) / math.tau + 0.5 * reach) % 1), 0.07 + 0.75 * reach ** 7)
    glint = smooth(0.2, 0.1, math.hypot(x + 0.38, y - 0.48))
    return mix(film, WHITE, 0.9 * glint + 0.5 * bell(reach - 0.78, 0.06) * smooth(0.7, 1.05, x - y))


def shard_corners(seed: int) -> Line:
    rng = Random(seed)
    return [polar(rng.uniform(0.5, 0.95), (n + 0.6 * rng.random()) * math.tau / 5) for n in range(5)]


def shard(corners: Line, x: float, y: float) -> Color:
    """A flat top, and a bevel along each side."""
    depth = depth_in(x, y, corners)
    if depth < 0:
        return CLEAR
    slope = (depth - depth_in(x - 0.006, y + 0.008, corners)) * 100
    return shade(WHITE, 0.82 if depth > 0.22 else 0.7 + 0.3 * slope)


def splat(seed: int, x: float, y: float) -> Color:
    around_x, around_y = polar(2.6, math.atan2(y, x))
    reach = math.hypot(x, y)
    body = reach < 0.4 + 0.55 * noise(around_x + 9 * seed, around_y) ** 3
    drops = noise(9 * x + 5 * seed, 9 * y) * smooth(1.15, 0.6, reach) > 0.78
    return WHITE if body or drops else CLEAR


def butterfly(spread: float, x: float, y: float) -> Color:
    """Seen from above, flying to the right."""
    if math.hypot(x / 0.5, y / 0.07) < 1:
        return rgb("30242c")
    out = abs(y) / spread
    fore = 1 - math.hypot((x - 0.08 - 0.36 * out) / 0.42, (out - 0.47) / 0.5)
    hind = 1 - math.hypot((x + 0.2 + 0.25 * out) / 0.4, (out - 0.36) / 0.4)
    depth = max(fore, hind)
    if depth < 0:
        return CLEAR
    veins = 0.9 + 0.1 * math.cos(16 * math.atan2(out, x))
    return shade(WHITE, (0.45 if depth < 0.16 else veins) * (0.8 + 0.2 * spread))


def sprites() -> Sprites:
    for frame in range(COIN_FRAMES):
        yield f"coin{frame}", paint(56, 56, partial(coin, math.pi * frame / COIN_FRAMES))
    for number, corners in enumerate(CONFETTI):
        yield f"confetti{number}", paint(28, 28, partial(paper, corners))
    for seed in range(6):
        yield f"snowflake{seed}", paint(48, 48, partial(snowflake, snowflake_arm(seed)))
    for seed in range(4):
        yield f"shard{seed}", paint(32, 32, partial(shard, shard_corners(seed)))
        yield f"splat{seed}", paint(96, 96, partial(splat, seed))
    for frame, spread in enumerate((1, 0.85, 0.55, 0.25)):
        yield f"butterfly{frame}", paint(48, 48, partial(butterfly, spread))
    yield "star", paint(48, 48, star)
    yield "heart", paint(64, 64, heart)
    yield "bubble", paint(64, 64, bubble)
