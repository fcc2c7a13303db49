"""Smoke, flames and fireballs."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from fields import clouds, noise, polar
from paint import CLEAR, WHITE, Color, Sprites, clamp, fade, paint, ramp, rgb, shade, smooth

# A centre and a radius.
Ball = tuple[float, float, float]

HEAT = [rgb(digits) for digits in ("2b2528", "4a3230", "a82c14", "f2641a", "ffab2e", "ffe27a", "fffbe8")]
FLAME_FRAMES = 8
BLAST_FRAMES = 12
POOF_FRAMES = 8


def cluster(seed: int) -> list[Ball]:
    rng = Random(seed)
    return [(0, 0, 0.55)] + [(*polar(rng.uniform(0.38, 0.52), (n + rng.random() * 0.6) * math.tau / 7),
                              rng.uniform(0.26, 0.42)) for n in range(7)]


def billow(balls: Sequence[Ball], x: float, y: float) -> tuple[float, float]:
    """How deep a point is in a heap of balls, and how well the light from above reaches it."""
    total = light = 0.0
    for centre_x, centre_y, radius in balls:
        weight = math.exp(16 * (radius - math.hypot(x - centre_x, y - centre_y)))
        total += weight
        light += weight * (0.9 * (y - centre_y) - 0.4 * (x - centre_x)) / radius
    return math.log(total) / 16, clamp(0.55 + 0.4 * light / total + 0.2 * y)


def smoke(balls: Sequence[Ball], seed: int, x: float, y: float) -> Color:
    wisps = clouds(3 * x + 11 * seed, 3 * y)
    depth, light = billow(balls, x, y)
    density = smooth(-0.2, 0.42, depth + 0.35 * (wisps - 0.5)) * smooth(1, 0.8, math.hypot(x, y))
    return fade(shade(WHITE, 0.55 + 0.32 * light + 0.2 * wisps), density * (0.65 + 0.45 * wisps))


def poof(balls: Sequence[Ball], age: float, x: float, y: float) -> Color:
    """A cartoon cloud that breaks into shrinking balls."""
    spread, shrink = 1 + 0.55 * age, 1 - 0.85 * age ** 1.5
    middle, *rim = balls
    parted = [(0.0, 0.0, middle[2] * shrink ** 3)] + [(a * spread, b * spread, r * shrink) for a, b, r in rim]
    for centre_x, centre_y, radius in parted:
        across, up = (x - centre_x) / radius, (y - centre_y) / radius
        if math.hypot(across, up) < 1:
            return shade(WHITE, 1 if math.hypot(across + 0.16, up - 0.3) < 1.04 else 0.82)
    return CLEAR


def blast(balls: Sequence[Ball], age: float, x: float, y: float) -> Color:
    """A fireball that swells, cools from the outside in, and tears."""
    scale = 1.1 - 0.3 * (1 - age) ** 3
    x, y = x / scale, y / scale
    churn = clouds(3.2 * x + 5, 3.2 * y - 1.2 * age)
    depth, light = billow(balls, x, y)
    depth += 0.3 * (churn - 0.6)
    heat = 0.68 + 0.8 * depth + 0.6 * (churn - 0.5) + 0.35 * (light - 0.5) - 0.95 * age
    density = smooth(-0.03, 0.06 + 0.2 * age, depth) * smooth(-0.25, 0.15, churn - 0.85 * age ** 3)
    return fade(shade(ramp(HEAT, heat), 1 + age * (light - 0.4)), density)


def flame(seed: int, phase: float, x: float, y: float) -> Color:
    """A tongue of fire. Its waves travel upward, and repeat as `phase` goes from 0 to 1."""
    height = (y + 0.92) / 1.86
    if not 0 < height < 1:
        return CLEAR
    wave = math.tau * phase
    x += height * (0.17 * math.sin(7 * height - wave + seed) + 0.06 * math.sin(15 * height - 2 * wave))
    drift_x, drift_y = polar(0.7, wave)
    licks = noise(6 * x + drift_x + 9 * seed, 2.2 * y + drift_y)
    width = 0.5 * math.sin(math.pi * height ** 0.55)
    core = width - abs(x) - 0.3 * height * (licks - 0.3)
    return fade(ramp(HEAT, 0.42 + 1.35 * core - 0.12 * height), smooth(0, 0.16, core) * smooth(0, 0.22, height))


def sprites() -> Sprites:
    for seed in range(4):
        yield f"smoke{seed}", paint(80, 80, partial(smoke, cluster(seed), seed))
    for frame in range(POOF_FRAMES):
        yield f"poof{frame}", paint(80, 80, partial(poof, cluster(5), frame / (POOF_FRAMES - 1)))
    for frame in range(BLAST_FRAMES):
        yield f"blast{frame:02}", paint(80, 80, partial(blast, cluster(8), frame / (BLAST_FRAMES - 1)))
    for seed, name in enumerate("ab"):
        for frame in range(FLAME_FRAMES):
            yield f"flame-{name}{frame}", paint(44, 72, partial(flame, 2 * seed, frame / FLAME_FRAMES))
