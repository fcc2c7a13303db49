"""Colours, pictures, and painting a picture from a function of position."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

# Red, green, blue and alpha from 0 to 1, premultiplied.
Color = tuple[float, float, float, float]
# The colour at x and y. The picture's longer side runs from -1 to 1, and y is up.
Shader = Callable[[float, float], Color]

CLEAR: Color = (0, 0, 0, 0)
WHITE: Color = (1, 1, 1, 1)
EDGE_CONTRAST = 0.12
EDGE_SAMPLES = [(column + 0.5) / 4 for column in range(4)]


@dataclass
class Picture:
    width: int
    height: int
    pixels: list[Color]


Sprites = Iterator[tuple[str, Picture]]


def clamp(value: float) -> float:
    return 0 if value < 0 else 1 if value > 1 else value


def smooth(start: float, end: float, value: float) -> float:
    """0 at `start` and 1 at `end`, which may be the lower of the two."""
    t = clamp((value - start) / (end - start))
    return t * t * (3 - 2 * t)


def rgb(digits: str) -> Color:
    red, green, blue = bytes.fromhex(digits)
    return (red / 255, green / 255, blue / 255, 1)


def mix(a: Color, b: Color, share: float) -> Color:
    t = clamp(share)
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t)


def ramp(colors: Sequence[Color], share: float) -> Color:
    place = clamp(share) * (len(colors) - 1)
    index = min(int(place), len(colors) - 2)
    return mix(colors[index], colors[index + 1], place - index)


def fade(color: Color, alpha: float) -> Color:
    return mix(CLEAR, color, alpha)


def shade(color: Color, light: float) -> Color:
    red, green, blue, alpha = color
    return (min(red * light, alpha), min(green * light, alpha), min(blue * light, alpha), alpha)


def average(colors: Sequence[Color]) -> Color:
    red, green, blue, alpha = (sum(channel) / len(colors) for channel in zip(*colors))
    return (red, green, blue, alpha)


def paint(width: int, height: int, shader: Shader) -> Picture:
    """Samples the corners of each pixel, and where they disagree, 16 points inside it."""
    unit = 2 / max(width, height)

    def sample(column: float, row: float) -> Color:
        return shader((column - width / 2) * unit, (height / 2 - row) * unit)

    grid = [[sample(column, row) for column in range(width + 1)] for row in range(height + 1)]

    def pixel(column: int, row: int) -> Color:
        samples = grid[row][column:column + 2] + grid[row + 1][column:column + 2]
        if any(max(channel) - min(channel) > EDGE_CONTRAST for channel in zip(*samples)):
            samples = [sample(column + across, row + down) for across in EDGE_SAMPLES for down in EDGE_SAMPLES]
        return average(samples)

    return Picture(width, height, [pixel(column, row) for row in range(height) for column in range(width)])


def paint_strip(width: int, height: int, shader: Shader) -> Picture:
    """For a picture that is stretched: x runs from 0 to 1 along it, and y from 0 at the bottom to 1 at the top."""
    longer = max(width, height)
    return paint(width, height, lambda x, y: shader((x * longer / width + 1) / 2, (y * longer / height + 1) / 2))


def grey(value: float, alpha: float = 1) -> Color:
    return fade(shade(WHITE, clamp(value)), alpha)


def straight_bytes(color: Color) -> bytes:
    alpha = round(color[3] * 255)
    return bytes([round(clamp(channel / color[3]) * 255) for channel in color[:3]] + [alpha]) if alpha else bytes(4)


def save_png(picture: Picture, path: Path) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    starts = range(0, len(picture.pixels), picture.width)
    rows = b"".join(b"\0" + b"".join(map(straight_bytes, picture.pixels[at:at + picture.width])) for at in starts)
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
