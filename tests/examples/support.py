"""Runs the examples with no display, and reads their screenshots."""
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Callable, Sequence

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get('BUILD', 'build')
PRELOAD = BUILD / 'tests/examples/scripted_input.so'

Color = tuple[int, int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Screenshot:
    """A 24-bit BMP, as SDL saves it."""

    def __init__(self, path: Path) -> None:
        self.data = path.read_bytes()
        self.start, _, self.width, self.height = struct.unpack_from('<IIii', self.data, 10)

    def at(self, x: int, y: int) -> Color:
        offset = self.start + (self.height - 1 - y) * ((self.width * 3 + 3) // 4 * 4) + x * 3
        return self.data[offset + 2], self.data[offset + 1], self.data[offset]

    def colors(self, box: Box) -> list[Color]:
        return [self.at(x, y) for y in range(box[1], box[3]) for x in range(box[0], box[2])]

    def count(self, box: Box, matches: Callable[[Color], bool]) -> int:
        return sum(map(matches, self.colors(box)))

    def differences(self, other: 'Screenshot', box: Box, tolerance: int = 0) -> int:
        return sum(a != b and max(abs(p - q) for p, q in zip(a, b)) > tolerance
                   for a, b in zip(self.colors(box), other.colors(box)))


class ExampleTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *command: object, status: int = 0, **variables: str) -> str:
        """Returns all that it printed."""
        done = subprocess.run([str(word) for word in command], cwd=self.folder, text=True, timeout=900,
                              env={**os.environ, 'SDL_VIDEODRIVER': 'offscreen', **variables},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def play(self, *command: object, script: Sequence[str]) -> str:
        """preload/scripted_input.c describes the script."""
        return self.run_program(*command, LD_PRELOAD=str(PRELOAD), SCRIPTED_INPUT='\n'.join(script))

    def screenshots(self, *command: object, script: Sequence[str]) -> list[Screenshot]:
        """One for each line of the script that is only a frame's number. The program quits after the last."""
        frames = [line for line in script if line.isdigit()]
        lines = [f'{line} save {line}.bmp' if line.isdigit() else line for line in script]
        self.play(*command, script=[*lines, f'{frames[-1]} quit'])
        return [Screenshot(self.folder / f'{frame}.bmp') for frame in frames]
