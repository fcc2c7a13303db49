"""Draws the TSV of `cpu-bench sweep`, from standard input, as an SVG chart on standard output."""

import csv
import sys
from math import log10

WIDTH, HEIGHT = 740, 380
LEFT, RIGHT, TOP, BOTTOM = 60, 590, 36, 330
LOWEST, HIGHEST = 0.1, 50.0
SERIES = {
    "baseline": ("plain scalar C", "#6b7280"),
    "quads": ("mote, quads", "#d97706"),
    "compact": ("mote, compact", "#2563eb"),
    "memset": ("memset of compact", "#059669"),
}


def x_of(particles: float) -> float:
    return LEFT + (RIGHT - LEFT) * (log10(particles) - 2) / 5


def y_of(nanoseconds: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * log10(max(nanoseconds, LOWEST) / LOWEST) / log10(HIGHEST / LOWEST)


def label(x: float, y: float, text: str, anchor: str = "middle", color: str = "#374151") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{color}">{text}</text>'


def axes() -> list[str]:
    parts = [label(LEFT, 20, "Nanoseconds a particle, for a whole frame of the fountain", "start")]
    for value in (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50):
        parts.append(f'<path d="M{LEFT} {y_of(value):.1f}H{RIGHT}" stroke="#e5e7eb"/>')
        parts.append(label(LEFT - 8, y_of(value) + 4, f"{value:g}", "end"))
    parts += [label(x_of(10**power), BOTTOM + 20, f"{10**power:,}") for power in range(2, 8)]
    return [*parts, label((LEFT + RIGHT) / 2, BOTTOM + 42, "particles")]


def line(rows: list[dict[str, str]], column: str) -> list[str]:
    name, color = SERIES[column]
    points = " ".join(f'{x_of(float(row["particles"])):.1f},{y_of(float(row[column])):.1f}' for row in rows)
    return [
        f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2.5"/>',
        label(RIGHT + 8, y_of(float(rows[-1][column])) + 4, name, "start", color),
    ]


def main() -> None:
    rows = list(csv.DictReader(sys.stdin, delimiter="\t"))
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"')
    print('font-family="sans-serif" font-size="12">')
    print(f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>')
    print(*axes(), *(part for column in SERIES for part in line(rows, column)), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
