"""Draws the kind of text that figures have, and marks that resemble it, as ink from 0 to 255."""

import random
import string
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..images import Pixels

# The same as `glyphs` in analyzers/image/src/words/skimmer.cc.
GLYPHS = " " + string.ascii_letters + string.digits + "()-.,/%+:=<>[]*'_&;±°αβγδΔμκλσθε"
EM = 40
HEIGHT, BASELINE, MARGIN = 120, 74, 48

# The nearest free fonts to Arial, Helvetica, Times and Calibri are drawn most often.
FONT_SHARES = {
    "LiberationSans-Regular": 18,
    "LiberationSans-Bold": 12,
    "LiberationSans-Italic": 4,
    "LiberationSans-BoldItalic": 2,
    "NimbusSans-Regular": 9,
    "NimbusSans-Bold": 6,
    "NimbusSans-Italic": 2,
    "LiberationSansNarrow-Regular": 2,
    "LiberationSansNarrow-Bold": 1,
    "LiberationSerif-Regular": 7,
    "LiberationSerif-Bold": 5,
    "LiberationSerif-Italic": 3,
    "LiberationSerif-BoldItalic": 1,
    "Carlito-Regular": 6,
    "Carlito-Bold": 4,
    "Carlito-Italic": 1,
    "OpenSans-Regular": 3,
    "OpenSans-Semibold": 2,
    "OpenSans-Bold": 1,
    "OpenSans-Italic": 1,
    "DejaVuSans": 3,
    "DejaVuSans-Bold": 1,
    "DejaVuSansMono": 1,
    "LiberationMono-Regular": 1,
    "NimbusMonoPS-Bold": 1,
    "Caladea-Regular": 1,
    "Caladea-Bold": 1,
    "P052-Roman": 1,
    "P052-Bold": 1,
    "C059-Roman": 1,
    "URWGothic-Book": 1,
}


@dataclass
class Drawing:
    ink: Pixels
    glyphs: list[tuple[str, float, float]] = field(
        default_factory=list
    )  # Each with its centre and its advance.


@cache
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    paths = sorted(Path("/usr/share/fonts").rglob(f"{name}.[ot]tf"))
    if not paths:
        raise FileNotFoundError(f"the font {name} is missing: docs/words.md names its package")
    return ImageFont.truetype(paths[0], size)


@cache
def stamp(font_name: str, size: int, glyph: str) -> tuple[Pixels, int, int, float]:
    """A glyph's ink, the offset of that from the pen, and its advance."""
    if not glyph.isascii() and font_name.startswith(("Caladea", "URW", "P052", "C059")):
        font_name = "LiberationSerif-Regular"
    font = load_font(font_name, size)
    x0, y0, x1, y1 = map(int, font.getbbox(glyph, anchor="ls"))
    image = Image.new("L", (max(1, x1 - x0), max(1, y1 - y0)))
    ImageDraw.Draw(image).text((-x0, -y0), glyph, 255, font, anchor="ls")
    return np.asarray(image), x0, y0, font.getlength(glyph)


def any_font() -> str:
    return random.choices(list(FONT_SHARES), list(FONT_SHARES.values()))[0]


def some(alphabet: str, least: int, most: int) -> str:
    return "".join(random.choices(alphabet, k=random.randint(least, most)))


def any_number() -> str:
    number = random.choice(["0", some(string.digits, 1, 2), some(string.digits, 1, 2) + some("0", 1, 2)])
    if random.random() < 0.4:
        number += "." + some(string.digits, 1, 3)
    return random.choices(
        ["{}", "-{}", "{}%", "({})", "[{},", "±{}", "p<{}", "n={}"], [20, 3, 2, 1, 1, 1, 1, 1]
    )[0].format(number)


def any_word(words: list[str]) -> str:
    kind = random.random()
    if kind < 0.55:
        word = random.choice(words)
        return (
            random.choices([word, word[0].upper() + word[1:], word.upper()], [5, 4, 1])[0]
            if word.isascii()
            else word
        )
    if kind < 0.80:
        stem = some(string.ascii_uppercase, 1, 4) + some(string.ascii_lowercase, 0, 3) * (
            random.random() < 0.5
        )
        prefix = random.choices(
            ["", some(string.ascii_lowercase, 1, 2), random.choice("pαβγμΔ") + "-"], [12, 2, 1]
        )[0]
        suffix = random.choice(
            ["", some(string.digits, 1, 3), some("-/_", 0, 1) + some(GLYPHS[1:63] + "αβγκ", 1, 3)]
        )
        return prefix + stem + suffix
    if kind < 0.86:
        return some(GLYPHS[1:], 2, 5)
    return any_number() if kind < 0.95 else f"({random.choice(words)[:5]})"


def any_text(words: list[str]) -> str:
    kind = random.random()
    if kind < 0.22:
        letter = random.choice(string.ascii_letters + "ABCDEFGHIJabcdefghij" * 2)
        return random.choices(["{}", "({})", "{})", "{}.", "[{}]"], [14, 4, 2, 2, 0.3])[0].format(letter)
    if kind < 0.36:
        return any_number()
    return " ".join(any_word(words) for _ in range(random.choice([1, 1, 2, 2, 2, 3])))[:26].strip()


def draw_text(text: str) -> Drawing:
    font, tracking = any_font(), random.gauss(-0.2, 0.8)
    ink = np.zeros((HEIGHT, 2 * MARGIN + 50 * len(text)), np.uint8)
    small_from = random.randrange(1, len(text)) if len(text) > 1 and random.random() < 0.1 else len(text)
    small, rise = range(small_from, small_from + random.randint(1, 3)), random.choice([-14, 7])
    glyphs, pen = [], float(MARGIN)
    for i, glyph in enumerate(text):
        drawn = random.choice("-–−") if glyph == "-" and random.random() < 0.3 else glyph
        shape, dx, dy, advance = stamp(font, 27 if i in small else EM, drawn)
        x, y = round(pen) + dx, BASELINE + dy + rise * (i in small)
        place = ink[y : y + shape.shape[0], x : x + shape.shape[1]]
        np.maximum(place, shape, out=place)
        advance += (
            random.uniform(-4, 9)
            if glyph == " " and random.random() < 0.5
            else tracking + random.gauss(0, 0.5)
        )
        glyphs.append((glyph, pen + advance / 2, advance))
        pen += advance
    return Drawing(ink[:, : round(pen) + MARGIN], glyphs)


def draw_marks() -> Drawing:
    """Plot markers, error bars, dashes, grids, arrows and the bands of blots, alone or in a row."""
    count = random.choice([1, 1, 1, 2, 3, 4, 6])
    step, kind = random.randint(22, 60), random.randrange(10)
    ink = np.zeros((HEIGHT, 2 * MARGIN + count * step), np.uint8)
    radius, pen, filled = random.randint(9, 16), random.randint(2, 6), random.random() < 0.6
    wander, marker = random.choice([0, 0, 4, 9]), random.randrange(7)
    for i in range(count):
        x, y = (
            MARGIN + i * step + step // 2 + round(random.gauss(0, wander)),
            60 + round(random.gauss(0, wander)),
        )
        if kind == 0:
            cv2.circle(ink, (x, y), radius, 255, -1 if filled or count == 1 else pen)
        elif kind == 1:
            cv2.rectangle(ink, (x - radius, y - radius), (x + radius, y + radius), 255, -1 if filled else pen)
        elif kind == 2:
            angles = np.arange(3 + marker % 2) * 2 * np.pi / (3 + marker % 2) + marker // 2 * np.pi / 2
            corners = (np.stack([np.cos(angles), np.sin(angles)], 1) * radius * 1.3 + (x, y)).astype(np.int32)
            cv2.fillPoly(ink, [corners], 255) if filled else cv2.polylines(ink, [corners], True, 255, pen)
        elif kind == 3:
            cv2.ellipse(
                ink, (x, y), (step // 2 - 2, random.randint(5, 14)), random.gauss(0, 5), 0, 360, 255, -1
            )
            ink = np.asarray(cv2.blur(ink, (5, 5)), np.uint8)
        elif kind == 4:
            reach = np.array([random.randint(-24, 24), random.randint(-24, 24)])
            cv2.arrowedLine(ink, (x, y) - reach, (x, y) + reach, 255, pen, tipLength=random.uniform(0.2, 0.5))
        elif kind == 5:
            points = np.cumsum(np.random.normal(0, 11, (random.randint(3, 8), 2)), 0) + (x, y)
            cv2.polylines(ink, [points.astype(np.int32)], False, 255, pen)
        elif kind == 6:
            cv2.line(ink, (x - marker * 3, y + radius), (x + marker * 3, y - radius), 255, pen)
        elif kind == 7:
            cv2.line(ink, (x, y - 24), (x, y + 24), 255, 2)
            cv2.circle(ink, (x, y), radius // 2, 255, -1)
            for end in (y - 24, y + 24):
                cv2.line(ink, (x - 7, end), (x + 7, end), 255, 2)
        elif kind == 8:
            for offset in range(0, step, radius + marker):
                cv2.rectangle(
                    ink,
                    (x + offset - step // 2, 35),
                    (x + offset - step // 2 + radius, 85),
                    255,
                    -1 if filled else 2,
                )
        else:
            cv2.rectangle(
                ink,
                (x - step // 3, 80 - random.randint(8, 45)),
                (x + step // 3, 80),
                255,
                -1 if filled else 2,
            )
    if random.random() < 0.25:
        y = random.choice([60, 60, 80])
        cv2.line(ink, (MARGIN - 10, y), (ink.shape[1] - MARGIN + 10, y), 255, pen)
    return Drawing(ink)


def draw_turned_text(words: list[str]) -> Drawing:
    """Text seen the wrong way: upside down, or down a column of upright glyphs."""
    if random.random() < 0.45:
        return Drawing(
            np.ascontiguousarray(
                draw_text(any_word(words) + some(string.ascii_lowercase, 1, 2)).ink[::-1, ::-1]
            )
        )
    font, step = any_font(), random.randint(36, 60)
    column = some(random.choice([GLYPHS[1:63], string.digits]), 1, 5)
    ink = np.zeros((2 * MARGIN + step * len(column), HEIGHT), np.uint8)
    for i, glyph in enumerate(column):
        shape, _, dy, _ = stamp(font, EM, glyph if len(column) > 1 or glyph not in "oO0xX" else "e")
        y = MARGIN + 32 + i * step + dy
        ink[y : y + shape.shape[0], 45 : 45 + shape.shape[1]] = shape
    return Drawing(np.ascontiguousarray(np.rot90(ink, random.choice([1, 3]))))
