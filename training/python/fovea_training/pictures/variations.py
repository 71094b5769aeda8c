"""Other plausible pictures of a sample's type."""

import random

import cv2
import numpy as np

from ..drawn.style import chance, gene, log_uniform
from ..images import Pixels, resize
from ..panel_types import SCAN_TYPES, TYPES_OF_MODALITY
from .samples import Sample


def cropped(pixels: Pixels, least: float) -> Pixels:
    share = random.uniform(least, 1)
    height, width = (
        max(8, int(side * min(1, share * random.uniform(0.9, 1.15)))) for side in pixels.shape[:2]
    )
    y, x = (random.randint(0, max(0, spare)) for spare in (pixels.shape[0] - height, pixels.shape[1] - width))
    return pixels[y : y + height, x : x + width]


def retoned(pixels: Pixels, spread: float, tint: float) -> Pixels:
    gammas = np.exp(random.gauss(0, spread) + np.random.normal(0, tint, 3))
    curves = (255 * np.linspace(0, 1, 256)[:, None] ** gammas).round().astype(np.uint8)
    return np.asarray(cv2.LUT(np.ascontiguousarray(pixels), curves[None]), np.uint8)


def greyed(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB), np.uint8)


def varied(sample: Sample) -> Pixels:
    kind, pixels = sample.types[0], sample.pixels
    if kind in SCAN_TYPES:
        pixels = retoned(cropped(pixels, 0.65), 0.2, 0.01)
        return pixels[:, ::-1] if chance(0.5) else pixels
    if kind not in TYPES_OF_MODALITY["diagram"]:
        pixels = retoned(cropped(pixels, 0.45), 0.2, 0.07)
        if chance(0.6 if kind == "electron_micrograph" else 0.12):
            pixels = greyed(pixels)
        elif kind == "fluorescence":
            pixels = pixels[..., np.random.permutation(3)]
        pixels = np.rot90(pixels, random.randrange(4)) if kind != "photograph" or chance(0.3) else pixels
        return pixels[:, ::-1] if chance(0.5) else pixels
    pixels = retoned(cropped(pixels, 0.75) if chance(0.6) else pixels, 0.25, 0.03)
    if chance(0.12):
        pixels = greyed(pixels)
    elif chance(0.4) and kind not in ("flow_cytometry", "map"):
        pixels = pixels[..., np.random.permutation(3)]
    return (
        pixels[:, ::-1] if sample.source != "drawn" and kind != "survival_curve" and chance(0.25) else pixels
    )


def tiled(samples: list[Sample], columns: int) -> Pixels:
    """One letter often labels a row or a grid of like pictures."""
    rows, side = len(samples) // columns, 288
    sheet, gap = np.full((side, side, 3), 255, np.uint8), random.randint(1, 6)
    for (row, column), sample in zip(np.ndindex(rows, columns), samples, strict=True):
        y, x, height, width = (
            row * side // rows,
            column * side // columns,
            side // rows - gap,
            side // columns - gap,
        )
        sheet[y : y + height, x : x + width] = resize(varied(sample), width, height)
    return sheet


def lettered(pixels: Pixels) -> Pixels:
    """Adds a margin of paper with a panel's letter, and perhaps headings."""
    top, left = (int(side * random.uniform(0, 0.15)) for side in pixels.shape[:2])
    sheet = np.pad(
        pixels, ((top, random.randint(0, 8)), (left, random.randint(0, 8)), (0, 0)), constant_values=255
    )
    font, size = cv2.FONT_HERSHEY_SIMPLEX, log_uniform(0.4, 0.9)
    cv2.putText(
        sheet, random.choice("ABCDEFabcd"), (1, int(24 * size)), font, size, (0, 0, 0), 2, cv2.LINE_AA
    )
    for x in range(left + 25, sheet.shape[1] - 30, random.randint(60, 200)) if top > 12 else []:
        cv2.putText(sheet, gene(), (x, top - 3), font, size * 0.6, (0, 0, 0), 1, cv2.LINE_AA)
    return sheet


def recompressed(pixels: Pixels) -> Pixels:
    """So that clean edges do not tell a drawn panel from a published one."""
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95)])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
