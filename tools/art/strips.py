"""Pictures for rings, beams and trails. Each runs along its strip, and on a ring its top is the outer edge."""

import math

from fields import bell, looped, noise, to_lines
from lights import RUNES, light, neon
from paint import WHITE, Color, Sprites, fade, grey, paint, paint_strip, smooth


def beam(x: float, y: float) -> float:
    """A solid core in a narrow fringe. It is round, so that its halves are a beam's caps."""
    reach = math.hypot(x, y)
    return smooth(0.5, 0.3, reach) + 0.5 * smooth(1, 0.1, reach) ** 2


def filament(x: float, y: float) -> Color:
    """A beam as heat, for a colour map."""
    reach = math.hypot(x, y)
    return grey(1.14 - 0.55 * reach, smooth(1, 0.35, reach))


def plasma(along: float, across: float) -> Color:
    """Strands that wind round each other. It repeats."""
    turn, total = math.tau * along, 0.0
    for waves, phase, reach in ((1, 0, 0.3), (2, 2.1, 0.24), (1, 3.6, 0.2), (3, 0.7, 0.13)):
        middle = 0.5 + reach * math.sin(waves * turn + phase) + 0.03 * math.sin(5 * turn + 3 * phase)
        nearness = 0.5 + 0.5 * math.cos(waves * turn + phase)
        total += (0.25 + 0.75 * nearness) * neon(abs(across - middle), 0.01 + 0.022 * nearness)
    return fade(WHITE, total * smooth(0.5, 0.4, abs(across - 0.5)))


def fibres(along: float, across: float) -> float:
    return 0.65 * noise(2.2 * along + 3, 11 * across) + 0.35 * noise(3 * along, 27 * across + 9)


def swipe(along: float, across: float) -> Color:
    """A blade's path, with its head on the right: a keen edge on top, and streaks that trail off inside it."""
    heat = across ** 1.6 * (0.5 + 0.55 * along) + 0.55 * (fibres(along, across) - 0.5) + 0.5 * bell(across - 0.93, 0.07)
    body = across + 0.5 * along + 0.9 * (fibres(along, across) - 0.5)
    return grey(0.58 + 0.45 * heat, smooth(0.42, 0.62, body) * smooth(1, 0.965, across) * smooth(0, 0.12, across))


def swipe_order(along: float, across: float) -> Color:
    """It frays from the tail and the inside."""
    return grey(0.42 * along + 0.2 * across + 0.62 * fibres(along, across) - 0.14)


def surge(along: float, across: float) -> Color:
    """A wave's front, which drags streaks behind it. It repeats."""
    drag = 0.6 * looped(along, across, 14) + 0.4 * looped(along, 5 + across, 37)
    wake = smooth(1.05 - 1.25 * drag, 1.15, across)
    return fade(WHITE, smooth(1, 0.95, across) * (0.85 * wake + 0.6 * bell(across - 0.93, 0.04)))


def silk(along: float, across: float) -> Color:
    """A soft ribbon with a bright spine, whose tail, on the left, parts into threads."""
    out = abs(2 * across - 1)
    threads = smooth(0.62 - 0.6 * along, 0.85 - 0.5 * along, fibres(along, 0.7 * across))
    return grey(1.1 - 0.7 * out, smooth(1, 0.55, out) * threads)


def script(along: float, across: float) -> Color:
    rune, place = divmod(along * len(RUNES), 1)
    return fade(WHITE, neon(to_lines(2 * place - 1, 2 * across - 1, RUNES[int(rune) % len(RUNES)]), 0.065))


def tongues(along: float, across: float) -> Color:
    """A column of fire that burns to the right, as heat for a colour map. It repeats."""
    out, side = abs(2 * across - 1), math.copysign(1, across - 0.5)
    # Shearing the waves along the column hooks them into tongues.
    phase = along - 0.34 * out ** 1.5 + 0.14 * side
    crest = 1 - abs(math.sin(math.pi * (3 * phase + 0.16 * math.sin(math.tau * phase + side))))
    reach = 0.5 + (0.36 + 0.11 * math.sin(math.tau * phase + 2 * side)) * crest
    depth = reach - abs(2 * across - 1 + 0.07 * math.sin(math.tau * along))
    return grey(0.72 + 0.6 * depth, smooth(0, 0.04, depth))


def sprites() -> Sprites:
    yield "beam", light(48, 48, beam)
    yield "filament", paint(48, 48, filament)
    yield "plasma", paint_strip(192, 64, plasma)
    yield "swipe", paint_strip(192, 96, swipe)
    yield "swipe-order", paint_strip(96, 96, swipe_order)
    yield "surge", paint_strip(160, 64, surge)
    yield "silk", paint_strip(128, 48, silk)
    yield "script", paint_strip(320, 40, script)
    yield "tongues", paint_strip(256, 128, tongues)
