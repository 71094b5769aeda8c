"""Pictures as arrays of 8-bit RGB."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.float32]


def read_image(path: Path) -> Pixels:
    with Image.open(path) as image:
        paper = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB"))


def crop(pixels: Pixels, box: Sequence[float]) -> Pixels:
    x0, y0, x1, y1 = (max(0, round(value)) for value in box)
    return pixels[y0:y1, x0:x1]


def resize(pixels: Pixels, width: int, height: int) -> Pixels:
    """Filters each axis by its own scale, so that thin lines fade but never vanish."""
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.HAMMING))


def content_box(pixels: Pixels) -> tuple[int, int, int, int]:
    """The picture without plain black or white borders, as content_box() of the analyzer finds it."""
    side = 64
    grey = cv2.cvtColor(cv2.resize(pixels, (side, side)), cv2.COLOR_RGB2GRAY)

    def is_plain(line: Pixels) -> bool:
        return bool((line < 16).sum() >= len(line) - 2 or (line > 240).all())

    x0, y0, x1, y1 = 0, 0, side, side
    for _ in range(2):
        while y1 - y0 > side // 4 and is_plain(grey[y0, x0:x1]):
            y0 += 1
        while y1 - y0 > side // 4 and is_plain(grey[y1 - 1, x0:x1]):
            y1 -= 1
        while x1 - x0 > side // 4 and is_plain(grey[y0:y1, x0]):
            x0 += 1
        while x1 - x0 > side // 4 and is_plain(grey[y0:y1, x1 - 1]):
            x1 -= 1
    height, width = pixels.shape[:2]
    return x0 * width // side, y0 * height // side, -(-x1 * width // side), -(-y1 * height // side)


def fingerprint(pixels: Pixels) -> Floats:
    """A unit vector whose dot product with that of a resized or re-encoded copy is near 1."""
    grey = resize(pixels, 24, 24).mean(axis=2).astype(np.float32)
    detail = (grey - cv2.blur(grey, (7, 7))).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-6), np.float32)
