"""Pictures for materials: greys for colour maps, orders for dissolves, masks, and directions for distortions."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from fields import clouds, looped, noise, polar
from paint import CLEAR, WHITE, Color, Sprites, fade, grey, paint, paint_strip, smooth
from vapour import Ball

# Where smoke first wears through, and how late.
HOLES = [(0.3, -0.5, 0), (-0.5, -0.32, 0.13), (0.62, 0.2, 0.2), (-0.05, 0.12, 0.26), (-0.62, 0.5, 0.34),
         (0.15, 0.8, 0.36), (-0.2, -0.9, 0.1), (0.85, -0.4, 0.15)]


def heap(seed: int) -> list[Ball]:
    rng = Random(seed)
    rim = [(*polar(rng.uniform(0.48, 0.6), (n + 0.5 * rng.random()) * math.tau / 8), rng.uniform(0.24, 0.38))
           for n in range(8)]
    return [(0, 0, 0.62), *rim, *((*polar(0.3, (n + rng.random()) * math.tau / 3), 0.36) for n in range(3))]


def cumulus(balls: Sequence[Ball], x: float, y: float) -> Color:
    """A heap of balls with a crisp outline, lit from the upper left."""
    total = light = 0.0
    for centre_x, centre_y, radius in balls:
        across, up = (x - centre_x) / radius, (y - centre_y) / radius
        if across * across + up * up < 1:
            out = math.sqrt(1 - across * across - up * up)
            # The nearest ball wins, softly.
            weight = math.exp(30 * (radius * out + 0.3 * (radius < 0.5) * (0.9 - math.hypot(centre_x, centre_y))))
            total += weight
            light += weight * (0.7 * up - 0.35 * across + 0.45 * out)
    if total == 0:
        return CLEAR
    lit = light / total + 0.4 * y - 0.15 * x
    return grey(0.58 + 0.07 * lit + 0.17 * smooth(-0.05, 0.1, lit) + 0.17 * smooth(0.55, 0.7, lit))


def erosion(x: float, y: float) -> Color:
    """Round holes that grow until only slivers are left between them."""
    x, y = x + 0.1 * (noise(3 * x, 3 * y) - 0.5), y + 0.1 * (noise(3 * x + 7, 3 * y) - 0.5)
    reached = -math.log(sum(math.exp(-22 * (late + math.hypot(x - a, y - b))) for a, b, late in HOLES)) / 22
    return grey(1.3 * reached * smooth(1.35, 0.6, math.hypot(x, y)))


def direction(right: float, up: float, strength: float = 1) -> Color:
    return fade((0.5 + 0.5 * right, 0.5 + 0.5 * up, 1, 1), strength)


def ripple(along: float, across: float) -> Color:
    """For a ring: a lens, which pulls from both sides towards the middle of the band."""
    return direction(0, math.sin(math.tau * across) * math.sin(math.pi * across) * 1.29)


def shimmer(along: float, across: float) -> Color:
    """Hot air. It repeats upward."""
    return direction(*(3 * (looped(across, 5 * along + offset, 7) - 0.5) for offset in (0, 20)))


def lick(x: float, y: float) -> Color:
    """A scrap of flame that flies to the right, as heat."""
    along = (x + 0.95) / 1.9
    if not 0 < along < 1:
        return CLEAR
    depth = 0.42 * math.sin(math.pi * along ** 0.6) ** 1.3 - abs(y - 0.2 * along * math.sin(7 * along))
    return grey(0.72 + 0.65 * depth + 0.1 * (clouds(3 * x, 3 * y) - 0.5), smooth(0, 0.04, depth))


def sprites() -> Sprites:
    for seed in range(3):
        yield f"cumulus{seed}", paint(128, 128, partial(cumulus, heap(seed)))
    yield "erosion", paint(96, 96, erosion)
    yield "hollow", paint(48, 48, lambda x, y: grey(math.hypot(x, y)))
    yield "ripple", paint_strip(8, 64, ripple)
    yield "shimmer", paint_strip(48, 48, shimmer)
    yield "lick", paint(64, 32, lick)
    yield "fade", paint_strip(32, 8, lambda along, across: fade(WHITE, smooth(1, 0.55, along)))
