"""Colours as boards and pieces have them."""

import colorsys
from random import Random
from typing import NamedTuple

Colour = tuple[int, int, int]
Span = tuple[float, float]


class SideColours(NamedTuple):
    disc: Colour
    ink: Colour


def between(rng: Random, hue: Span, saturation: Span, value: Span) -> Colour:
    """Hue is in degrees."""
    hsv = rng.uniform(*hue) % 360 / 360, rng.uniform(*saturation), rng.uniform(*value)
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(*hsv))
    return red, green, blue


def anything(rng: Random) -> Colour:
    return between(rng, (0, 360), (0, 1), (0, 1))


def vivid(rng: Random) -> Colour:
    return between(rng, (0, 360), (0.5, 1), (0.5, 1))


def white(rng: Random) -> Colour:
    return between(rng, (0, 360), (0, 0.07), (0.88, 1))


def black(rng: Random) -> Colour:
    return between(rng, (0, 360), (0, 0.4), (0, 0.24))


def wood(rng: Random) -> Colour:
    return between(rng, (22, 52), (0.12, 0.7), (0.68, 1))


def pale(rng: Random) -> Colour:
    return between(rng, (0, 360), (0.03, 0.35), (0.68, 1))


def red(rng: Random) -> Colour:
    return between(rng, (-14, 16), (0.62, 1), (0.52, 1))


def dark(rng: Random) -> Colour:
    """Black's pieces are also green, teal or blue."""
    return black(rng) if rng.random() < 0.62 else between(rng, (105, 250), (0.4, 1), (0.2, 0.75))


def shaded(colour: Colour, factor: float) -> Colour:
    r, g, b = (min(255, round(part * factor)) for part in colour)
    return r, g, b


def is_light(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 115


def set_colours(rng: Random) -> tuple[SideColours, SideColours]:
    """Red's and Black's."""
    light = rng.choice((wood, wood, wood, white, pale))(rng)
    bright = white(rng) if rng.random() < 0.7 else between(rng, (38, 58), (0.2, 0.9), (0.85, 1))
    paper = white(rng)
    ink = black(rng)
    night = between(rng, (0, 360), (0, 0.6), (0.05, 0.35))
    glow = rng.choice((white(rng), between(rng, (90, 220), (0.3, 0.9), (0.75, 1))))
    neon = between(rng, (-15, 20), (0.5, 0.9), (0.9, 1))
    tints = (
        between(rng, (-5, 45), (0.1, 0.5), (0.85, 1)),
        between(rng, (60, 240), (0, 0.35), (0.6, 1)),
    )
    schemes = {
        ((light, red(rng)), (light, dark(rng))): 50,
        ((red(rng), bright), (dark(rng), bright)): 18,
        ((paper, ink), (ink, paper)): 12,
        ((light, red(rng)), (dark(rng), bright)): 6,
        ((tints[0], red(rng)), (tints[1], dark(rng))): 7,
        ((night, neon), (night, glow)): 4,
        ((between(rng, (-10, 15), (0.4, 0.8), (0.85, 1)), ink), (tints[1], ink)): 2,
    }
    first, second = rng.choices(list(schemes), list(schemes.values()))[0]
    return SideColours(*first), SideColours(*second)
