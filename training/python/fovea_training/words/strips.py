"""Prints drawings as a figure would, and lays them side by side as the skimmer sees them."""

import random
import re
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..data_sets import DataSets
from ..images import Pixels, crop
from .lettering import EM, GLYPHS, Drawing, any_text, draw_marks, draw_text, draw_turned_text

# The same as in analyzers/image/src/words/skimmer.cc.
ROWS, TEXT_ROWS, STRETCH, SIDE, GAP = 20, 16, 1.2, 4, 4
FIRST_SLOT, SLOT_STEP = 21, 2  # The network names a glyph, or none, at x = FIRST_SLOT + SLOT_STEP * slot.
BLANK = len(GLYPHS)
COLUMNS = 512
SLOTS = (COLUMNS - 40) // SLOT_STEP
WORDLESS_TYPES = {"light_micrograph", "fluorescence", "electron_micrograph", "photograph", "molecule"}


@dataclass
class Strips:
    pixels: Pixels  # By strip, row and column.
    glyphs: Pixels  # By strip and slot.
    optional: NDArray[np.bool_]  # Slots near a glyph's centre, where a blank is right too.


@dataclass
class Material:
    words: list[str]
    pictures: list[Pixels]  # Grey, with hardly any text.

    def texture(self, height: int, width: int) -> Pixels:
        picture = random.choice(self.pictures)
        y, x = (
            random.randrange(max(1, have - need))
            for have, need in zip(picture.shape, (height, width), strict=True)
        )
        return np.asarray(cv2.resize(picture[y : y + height, x : x + width], (width, height)), np.uint8)


def gather_material(data: DataSets) -> Material:
    words, pictures = set(), []
    for figure, pixels in data.trainable(data.literature + data.radiology[::10]):
        words |= {word for word in re.findall(r"[^\s(),.;]+", figure.caption) if set(word) <= set(GLYPHS)}
        grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
        whole = [{"type": "photograph", "box": [0, 0, grey.shape[1], grey.shape[0]]}]
        for panel in figure.record.get("panels", whole):
            if panel["type"] in WORDLESS_TYPES:
                x0, y0, x1, y1 = panel["box"]
                dx, dy = 0.2 * (x1 - x0), 0.2 * (y1 - y0)
                pictures.append(crop(grey, [x0 + dx, y0 + dy, x1 - dx, y1 - dy]).copy())
    return Material(sorted(words), pictures)


def standardise(grey: Pixels, box: tuple[float, float, float, float]) -> tuple[Pixels, float, float]:
    """The box as the skimmer sees it, and the scale and shift that take the picture's x to its own."""
    x, y, width, height = box
    if height > 1.5 * TEXT_ROWS:
        grey = np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.4 * height / TEXT_ROWS), np.uint8)
    down = TEXT_ROWS / height
    across = down * STRETCH
    shift = SIDE - x * across
    matrix = np.array(
        [[across, 0, shift + (across - 1) / 2], [0, down, (ROWS - TEXT_ROWS + down - 1) / 2 - y * down]]
    )
    size = (min(400, round(width * across) + 2 * SIDE), ROWS)
    patch = cv2.warpAffine(grey, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.normalize(patch, patch, 0, 255, cv2.NORM_MINMAX), np.uint8), across, shift


def add_clutter(ink: Pixels, box: tuple[int, int, int, int]) -> None:
    """The lines above and below, and axes, frames and ticks that come near."""
    x, y, width, height = box
    if random.random() < 0.2:
        moved = np.roll(ink[y : y + height], random.randint(-60, 60), 1)
        top = y + height + random.randint(1, 6)
        ink[top : top + height] = moved[: len(ink[top : top + height])]
        bottom = max(0, y - random.randint(1, 6))
        ink[max(0, bottom - height) : bottom] = moved[height - min(height, bottom) :]
    if random.random() < 0.15:
        level = random.choice([y - random.randint(2, 6), y + height + random.randint(0, 5)])
        cv2.line(ink, (0, level), (ink.shape[1], level), random.randint(80, 255), random.randint(1, 4))
    if random.random() < 0.1:
        edge = random.choice([x - random.randint(5, 10), x + width + random.randint(5, 10)])
        cv2.line(ink, (edge, 0), (edge, len(ink)), random.randint(80, 255), random.randint(1, 4))
    if random.random() < 0.04:
        ends = [(random.randint(x, x + width), level) for level in (0, len(ink))]
        cv2.line(ink, ends[0], ends[1], random.randint(60, 200), 2)


def printed(drawing: Drawing, material: Material, inverted: bool = False) -> Drawing:
    """Small, blurred, on a background, through JPEG, and cut out by a box that is a little off."""
    ink = drawing.ink
    if random.random() < 0.25:
        pen = np.ones(random.choice([(2, 2), (1, 2), (1, 3), (2, 1)]), np.uint8)
        ink = np.asarray((cv2.dilate if random.random() < 0.6 else cv2.erode)(ink, pen), np.uint8)
    if random.random() < 0.12:
        degrees = random.gauss(0, min(4, 500 / ink.shape[1]))
        tilt = cv2.getRotationMatrix2D((ink.shape[1] / 2, len(ink) / 2), degrees, 1)
        ink = np.asarray(cv2.warpAffine(ink, tilt, ink.shape[::-1]), np.uint8)
    x, y, width, height = cv2.boundingRect(ink)
    if height < 14:
        y, height = max(0, y - 8), height + 16
    add_clutter(ink, (x, y, width, height))
    down = min(1, 7.5 * 2 ** (2.2 * random.random() ** 1.3) / EM)
    size = (max(4, round(ink.shape[1] * down * random.lognormvariate(-0.02, 0.1))), round(len(ink) * down))
    across, down = size[0] / ink.shape[1], size[1] / len(ink)
    # Some figures are reduced without smoothing, which loses thin strokes.
    reduction = cv2.INTER_LINEAR if down > 0.33 and random.random() < 0.25 else cv2.INTER_AREA
    cover = cv2.resize(ink, size, interpolation=reduction).astype(np.float32) / 255
    if random.random() < 0.5:
        cover = np.asarray(cv2.GaussianBlur(cover, (0, 0), random.uniform(0.3, 0.45 + down)), np.float32)
    cover **= random.lognormvariate(0, 0.33)
    paper = np.full_like(cover, random.choice([0, 0, random.uniform(0, 120)]))
    if random.random() < 0.25:
        paper = material.texture(size[1], size[0]).astype(np.float32) * random.uniform(0.3, 0.8)
    tone = random.choice([255, random.uniform(min(255, float(paper.mean()) + 70), 255)])
    grey = (paper + cover * (tone - paper)).astype(np.uint8)
    if random.random() < 0.75:
        encoded = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95)])[1]
        grey = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE), np.uint8)
    slack = 0.3 + height * down * random.choice([0.01, 0.03, 0.09])
    left, top = x * across - random.gauss(0, slack), y * down - random.gauss(0.1, slack)
    right, bottom = (
        (x + width) * across + random.gauss(0, slack),
        (y + height) * down + random.gauss(0.1, slack),
    )
    patch, scale, shift = standardise(
        255 - grey if inverted else grey, (left, top, max(1, right - left), max(4, bottom - top))
    )
    glyphs = [
        (glyph, centre * across * scale + shift, advance * across * scale)
        for glyph, centre, advance in drawing.glyphs
    ]
    return Drawing(patch, [] if inverted else glyphs)


def blob_of_picture(material: Material) -> Drawing:
    """A spot of a real picture that stands out as a glyph would, with what lies beside it."""
    while True:
        grey = material.texture(64, 160)
        grey = 255 - grey if random.random() < 0.5 else grey
        spots = (grey > cv2.blur(grey, (21, 21)).astype(np.int16) + 14).astype(np.uint8)
        boxes = [
            box for box in np.asarray(cv2.connectedComponentsWithStats(spots)[2])[1:] if 6 <= box[3] <= 40
        ]
        if boxes:
            x, y, width, height, _ = random.choice(boxes)
            return Drawing(
                standardise(grey, (x, y, min(160 - x, width + height * random.choice([0, 0, 1, 3])), height))[
                    0
                ]
            )


def any_sample(material: Material) -> Drawing:
    kind = random.random()
    if kind < 0.66:
        return printed(draw_text(any_text(material.words)), material)
    if kind < 0.70:
        return printed(draw_text(any_text(material.words)[:5].strip()), material, inverted=True)
    if kind < 0.78:
        return printed(draw_turned_text(material.words), material)
    return printed(draw_marks(), material) if kind < 0.88 else blob_of_picture(material)


def make_strips(material: Material, count: int) -> Strips:
    strips = Strips(
        np.zeros((count, ROWS, COLUMNS), np.uint8),
        np.full((count, SLOTS), BLANK, np.uint8),
        np.zeros((count, SLOTS), np.bool_),
    )
    places = FIRST_SLOT + SLOT_STEP * np.arange(SLOTS)
    for i in range(count):
        x = random.randint(0, 20)
        while x < COLUMNS - 24:
            sample = any_sample(material)
            strips.pixels[i, :, x : x + sample.ink.shape[1]] = sample.ink[:, : COLUMNS - x]
            for glyph, centre, advance in sample.glyphs:
                if centre < sample.ink.shape[1]:
                    distance = np.abs(places - (x + centre))
                    near = distance <= max(1.6, 0.3 * advance)
                    strips.glyphs[i, near] = GLYPHS.index(glyph)
                    strips.optional[i, near] = distance[near] > max(1, 0.16 * advance)
            x += sample.ink.shape[1] + GAP
    return strips
