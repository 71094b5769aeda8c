"""Compound figures with known panels, laid out as journals do from real and drawn ones."""

import math
import random
import string
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ..drawn.style import chance
from ..images import Pixels

Box = tuple[int, int, int, int]
FONTS = ["Liberation Sans"] * 4 + ["Liberation Serif"] * 2 + ["DejaVu Sans"]
TITLES = [
    "Control",
    "Wild type",
    "Day 14",
    "Time after treatment (h)",
    "Relative expression",
    "Merge",
    "10 µM",
]


@dataclass
class Tile:
    kind: str
    path: Path
    photograph: bool  # It fills its rectangle.


@dataclass
class Composed:
    picture: Image.Image
    boxes: list[Box]
    lettered: bool


@cache
def font(family: str, bold: bool, size: int) -> ImageFont.FreeTypeFont:
    properties = font_manager.FontProperties(family=family, weight="bold" if bold else "normal")
    return ImageFont.truetype(font_manager.findfont(properties), size)


def without_letter(pixels: Pixels) -> Pixels:
    """Whitens the small marks in the top left corner of a real panel, where its own letter usually is."""
    ink = cv2.dilate((pixels.min(axis=2) < 200).astype(np.uint8), np.ones((3, 3), np.uint8))
    reach = max(45, 0.13 * min(ink.shape))
    cleaned = pixels.copy()
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(ink)[2][1:]:
        if max(x + width, y + height) < reach:
            cleaned[y : y + height, x : x + width] = 255
    return cleaned


def marked_scan(tile: Tile) -> Image.Image:
    """One picture that looks like several: it has measuring lines, an inset, or wide black margins."""
    with Image.open(tile.path) as file:
        picture = file.convert("RGB")
    width, height = picture.size
    if chance(0.3):
        inset = picture.crop((width // 3, height // 3, width // 2, height // 2))
        side = random.uniform(0.25, 0.45)
        inset = ImageOps.expand(
            inset.resize((round(width * side), round(height * side))), random.randint(0, 3), "white"
        )
        picture.paste(
            inset, (random.choice([0, width - inset.width]), random.choice([0, height - inset.height]))
        )
    pen, colour = ImageDraw.Draw(picture), random.choice(["white", "black", "yellow", "red"])
    for _ in range(random.randint(0, 3)):
        at, start, end = random.uniform(0.2, 0.8), random.uniform(-0.1, 0.3), random.uniform(0.7, 1.1)
        ends = [(at, start), (at, end)] if chance(0.5) else [(start, at), (end, at)]
        pen.line([(x * width, y * height) for x, y in ends], colour, random.randint(1, 4))
    if chance(0.35):
        margin = round(width * random.uniform(0.1, 0.8))
        picture = ImageOps.expand(picture, (margin, 0) if chance(0.7) else (0, margin // 2), "black")
    return picture


def divide(box: Box, shares: list[float], gap: int, across: bool) -> list[Box]:
    x0, y0, x1, y1 = box
    start, length = (x0, x1 - x0) if across else (y0, y1 - y0)
    edges = np.round(start + np.cumsum([0, *shares]) / sum(shares) * (length + gap)).astype(int).tolist()
    spans = [(begin, max(begin + 8, end - gap)) for begin, end in pairwise(edges)]
    return [(begin, y0, end, y1) if across else (x0, begin, x1, end) for begin, end in spans]


def grid(box: Box, rows: int, columns: int, gaps: tuple[int, int]) -> list[Box]:
    bands = divide(box, [1] * rows, gaps[1], False)
    return [cell for band in bands for cell in divide(band, [1] * columns, gaps[0], True)]


def irregular(box: Box, bands: int, gaps: tuple[int, int], across: bool) -> list[Box]:
    def shares(count: int) -> list[float]:
        return [random.uniform(1, 2.2) for _ in range(count)]

    cells = []
    for band in divide(box, shares(bands), gaps[across == 0], across):
        count = random.choice([2, 2, 3] if bands == 1 else [1, 1, 2, 2, 2, 3, 3, 4])
        for cell in divide(band, shares(count), gaps[across == 1], not across):
            stacked = count > 1 and chance(0.3 if bands < 3 else 0.1)
            cells += divide(cell, shares(2), gaps[across == 0], across) if stacked else [cell]
    return cells


class Composer:
    """Draws one figure. Its style is chosen once, as an author's is."""

    def __init__(self, tiles: list[Tile]) -> None:
        self.montage = chance(0.35)
        self.tiles = [tile for tile in tiles if tile.photograph or not self.montage]
        self.regular = chance(0.7 if self.montage else 0.5)
        self.lettered = chance(0.5 if self.montage else 0.62 if self.regular else 0.9)
        self.width = random.randint(600, 1100)
        self.paper = "black" if self.montage and chance(0.35) else "white"
        spacing = random.choice(
            [0, 0.003, 0.005, 0.01, 0.015, 0.025] if self.montage else [0.004, 0.01, 0.02, 0.03, 0.05]
        )
        self.gaps = (self._gap(spacing), self._gap(spacing))
        self.family, self.bold = random.choice(FONTS), chance(0.7)
        self.letter_size = round(self.width * random.uniform(0.016, 0.042))
        self.alphabet = string.ascii_uppercase if chance(0.68) else string.ascii_lowercase
        self.form = random.choice(
            ["{}"] * (9 if self.alphabet.isupper() else 3) + ["({})", "({})", "{})", "{}."]
        )
        places = {"inside": 6, "inside low": 2, "above": 1, "below": 1.5}
        if not self.montage:
            places = {"above": 4, "beside": 3, "corner": 3, "below": 1.3, "title": 0.7, "inside": 1}
        self.place = (
            random.choices(list(places), list(places.values()))[0] if self.paper == "white" else "inside"
        )
        self.inset = (random.uniform(0, 0.9) if not self.montage or chance(0.25) else 0.0) ** 2
        self.framed = not self.montage and chance(0.06)

    def _gap(self, spacing: float) -> int:
        return round(self.width * spacing * random.uniform(0.6, 1.4))

    def compose(self) -> Composed:
        rows, columns = random.choice(
            [(1, 2), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 2), (2, 3), (3, 2)] * 2
            + [(3, 3), (4, 2), (2, 4), (3, 4), (4, 3), (4, 1), (1, 4), (5, 2), (2, 5), (2, 6), (4, 4)]
        )
        if not self.regular:
            rows, columns = random.choice([1, 2, 2, 2, 3, 3, 4]), 2
        height = round(self.width * rows / columns * random.uniform(0.6, 1.05))
        if height > 1300:
            self.width, height = self.width * 1300 // height, 1300
        self.page = Image.new("RGB", (self.width, height), self.paper)
        self.pen = ImageDraw.Draw(self.page)
        area = self._shared_titles((0, 0, self.width, height), columns)
        if self.regular:
            cells = grid(area, rows, columns, self.gaps)
            if len(cells) > 3 and chance(0.15):
                cells.pop()
            if chance(0.1):
                cells.sort()
        else:
            cells = (
                irregular(area, min(rows, 3), self.gaps, True)
                if 1 < rows < 4 and chance(0.25)
                else irregular(area, rows, self.gaps, False)
            )
        kind = random.choice(self.tiles).kind
        boxes = [self._panel(cell, name, kind) for cell, name in zip(cells, self.alphabet, strict=False)]
        return Composed(self.page, boxes, self.lettered)

    def _shared_titles(self, box: Box, columns: int) -> Box:
        """Writes titles or a key that belong to no one panel, and gives the room that is left."""
        x0, y0, x1, y1 = box
        size = round(self.width * random.uniform(0.016, 0.028))
        face = font(self.family, False, size)
        if self.regular and self.paper == "white":
            if chance(0.2):
                self.pen.text((x1 / 2, y1), random.choice(TITLES), "black", face, "md")
                y1 -= 2 * size
            if chance(0.3 if self.montage else 0.12):
                for column in range(columns):
                    self.pen.text(
                        (x1 * (column + 0.5) / columns, 0), random.choice(TITLES[:3]), "black", face, "ma"
                    )
                y0 += size * 3 // 2
            if chance(0.25 if self.montage else 0.15):
                title = Image.new("RGB", (y1, size * 3 // 2), "white")
                ImageDraw.Draw(title).text((y1 / 2, 0), random.choice(TITLES), "black", face, "ma")
                self.page.paste(title.rotate(90, expand=True))
                x0 += title.height
            if chance(0.12):
                for row, title in enumerate(random.sample(TITLES[:3], 3)):
                    self.pen.text((x1, y1 / 2 + 1.5 * size * (row - 1)), title, "black", face, "rm")
                x1 -= 5 * size
        return x0, y0, x1, y1

    def _panel(self, cell: Box, name: str, kind: str) -> Box:
        x0, y0, x1, y1 = cell
        size = self.letter_size
        room = {
            "above": (x0, y0 + size * 5 // 4, x1, y1),
            "beside": (x0 + size * 5 // 4, y0, x1, y1),
            "corner": (x0 + size // 2, y0 + size * 3 // 4, x1, y1),
            "below": (x0, y0, x1, y1 - size * 3 // 2),
        }
        room["title"] = room["above"]
        inner = room.get(self.place, cell) if self.lettered else cell
        if self.framed:
            inner = (inner[0] + 6, inner[1] + 6, inner[2] - 6, inner[3] - 6)
        box = self._fill(inner, kind if self.regular and chance(0.9) else random.choice(self.tiles).kind)
        if self.lettered:
            letter = self._letter(self.form.format(name), cell, box)
            box = (
                min(box[0], letter[0]),
                min(box[1], letter[1]),
                max(box[2], letter[2]),
                max(box[3], letter[3]),
            )
        if self.framed:
            self.pen.rectangle(cell, outline="black")
        return cell if self.framed else box

    def _fill(self, room: Box, kind: str) -> Box:
        """A lettered panel may be several plots or pictures of one kind."""
        width, height = max(8, room[2] - room[0]), max(8, room[3] - room[1])
        alike = [tile for tile in self.tiles if tile.kind == kind]
        rows = columns = 1
        if self.lettered and chance(
            0.8 if max(width / height, height / width) > 2.2 and not self.regular else 0.12
        ):
            rows = max(1, min(3, height // 110, round(random.uniform(0.8, 1.9) * max(1, height / width))))
            columns = max(1, min(5, width // 110, round(rows * width / height * random.uniform(0.7, 1.3))))
        gap = random.randint(1, 8) if alike[0].photograph else random.randint(4, 30)
        tile, boxes = random.choice(alike), []
        for cell in grid((room[0], room[1], room[0] + width, room[1] + height), rows, columns, (gap, gap)):
            boxes.append(self._paste(tile if chance(0.3) else random.choice(alike), cell))
        left, top, right, bottom = zip(*boxes, strict=True)
        return min(left), min(top), max(right), max(bottom)

    def _paste(self, tile: Tile, cell: Box) -> Box:
        width, height = cell[2] - cell[0], cell[3] - cell[1]
        with Image.open(tile.path) as file:
            picture = file.convert("RGB")
        if tile.photograph and (self.montage or chance(0.6)):
            picture = ImageOps.fit(picture, (width, height), Image.Resampling.BILINEAR)
        else:
            stretch = math.log(width / height * picture.height / picture.width)
            slack = math.exp(stretch - max(-0.55, min(0.55, stretch)))
            shrink = 1 if self.regular else random.uniform(0.85, 1)
            size = (
                max(4, round(width / max(1, slack) * shrink)),
                max(4, round(height * min(1, slack) * shrink)),
            )
            picture = picture.resize(size, Image.Resampling.HAMMING)
        x = cell[0] + round(
            (width - picture.width) * (0.5 if self.place == "below" else random.uniform(0, 0.6))
        )
        y = cell[1] + round(
            (height - picture.height) * (1 if self.place == "below" else random.uniform(0, 0.5))
        )
        self.page.paste(picture, (x, y))
        return x, y, x + picture.width, y + picture.height

    def _letter(self, text: str, cell: Box, content: Box) -> Box:
        size, anchor, colour = self.letter_size, "la", "black"
        position: tuple[float, float] = cell[:2]
        if self.place == "below":
            position, anchor = ((cell[0] + cell[2]) / 2, cell[3]), "md"
        elif self.place == "title":
            position, anchor = ((cell[0] + cell[2]) / 2, cell[1]), "ma"
        elif self.place.startswith("inside"):
            x = content[0] + size / 3 + self.inset * (content[2] - content[0] - size)
            position, anchor = (
                ((x, content[1] + size / 6), "la")
                if self.place == "inside"
                else ((x, content[3] - size / 4), "ld")
            )
        face = font(self.family, self.bold, size)
        x0, y0, x1, y1 = (round(value) for value in self.pen.textbbox(position, text, face, anchor))
        if self.montage and not self.bold and self.place.startswith("inside"):
            self.pen.rectangle((x0 - size // 4, y0 - size // 4, x1 + size // 4, y1 + size // 4), "white")
        elif np.asarray(self.page.crop((x0, y0, x1, y1))).mean() < 130:
            colour = "white"
        self.pen.text(position, text, colour, face, anchor)
        return max(0, x0), max(0, y0), min(self.width, x1), min(self.page.height, y1)
