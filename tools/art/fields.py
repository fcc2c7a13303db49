"""Distances to shapes, and noise."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

Point = tuple[float, float]
Line = Sequence[Point]


def polar(radius: float, angle: float) -> Point:
    return (radius * math.cos(angle), radius * math.sin(angle))


def turn(x: float, y: float, angle: float) -> Point:
    cosine, sine = math.cos(angle), math.sin(angle)
    return (x * cosine - y * sine, x * sine + y * cosine)


def fold(x: float, y: float, arms: int) -> Point:
    """Mirrors a point into the half sector beside the arm that points up: along that arm, then across it."""
    sector = math.tau / arms
    return polar(math.hypot(x, y), abs((math.atan2(x, y) + sector / 2) % sector - sector / 2))


def bell(distance: float, width: float) -> float:
    return math.exp(-(distance / width) ** 2)


def to_segment(x: float, y: float, start: Point, end: Point) -> float:
    x, y, run, rise = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    share = min(max((x * run + y * rise) / (run * run + rise * rise), 0), 1)
    return math.hypot(x - run * share, y - rise * share)


def to_lines(x: float, y: float, lines: Sequence[Line]) -> float:
    return min(to_segment(x, y, start, end) for line in lines for start, end in zip(line, line[1:]))


def depth_in(x: float, y: float, corners: Line) -> float:
    """The distance to a polygon's outline: positive inside it."""
    outline = [*corners, corners[0]]
    crossings = sum((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                    for a, b in zip(outline, outline[1:]))
    return to_lines(x, y, [outline]) * (1 if crossings % 2 else -1)


def star_corners(points: int, outer: float, inner: float) -> Line:
    return [polar(inner if n % 2 else outer, math.pi / 2 + n * math.pi / points) for n in range(2 * points)]


@cache
def lattice(column: int, row: int) -> float:
    return Random(f"{column} {row}").random()


def noise(x: float, y: float) -> float:
    """Smooth, from 0 to 1, with features about 1 apart."""
    column, row = math.floor(x), math.floor(y)
    u, v = x - column, y - row
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    below = lattice(column, row) * (1 - u) + lattice(column + 1, row) * u
    above = lattice(column, row + 1) * (1 - u) + lattice(column + 1, row + 1) * u
    return below * (1 - v) + above * v


def clouds(x: float, y: float) -> float:
    """Three octaves of noise, each turned to hide the lattice."""
    return (4 * noise(x, y) + 2 * noise(1.6 * x + 1.2 * y, 1.6 * y - 1.2 * x)
            + noise(1.1 * x + 3.8 * y, 1.1 * y - 3.8 * x)) / 7


def looped(along: float, across: float, features: float) -> float:
    """Noise that repeats as `along` goes from 0 to 1, with so many features on the way."""
    return (1 - along) * noise(features * along, across) + along * noise(features * (along - 1), across)
