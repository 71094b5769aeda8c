"""Blots, gels and fluorescence micrographs."""

import random

import cv2
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .style import Values, blank_axes, chance, count, gene, log_uniform, name, noise


def texture(height: int, width: int, grain: float) -> Values:
    """Smooth noise of about unit variance."""
    coarse = noise(int(height / grain) + 2, int(width / grain) + 2).astype(np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def bands(lanes: int, height: int, rows: int, ladder: bool) -> Values:
    """The darkness of one strip, from 0 to 1."""
    y, x = np.meshgrid(np.arange(height), np.linspace(-1, 1, 30), indexing="ij")
    places = np.random.uniform(0.1, 0.9, rows) * height if rows > 1 else np.array([height / 2])
    thickness, fill, smile = log_uniform(1.3, 4.5), random.uniform(0.6, 0.9), random.gauss(0, 1.3)
    strengths, uneven, columns = (
        np.random.exponential(size=rows) + 1.5 / rows,
        random.choice([0.2, 1, 1.5]),
        [],
    )
    for lane in range(lanes):
        marker = ladder and lane == 0
        lane_places = np.geomspace(0.1, 0.9, 9) * height if marker else places + random.gauss(0, 0.7)
        weights = np.ones(9) if marker else strengths * np.exp(noise(rows) * uneven)
        offsets = (y - smile * x**2 - random.gauss(0, 0.6) * x)[..., None] - lane_places
        ink = np.exp(-((offsets / thickness) ** 2)) @ weights + (0.15 * random.random() if rows > 3 else 0)
        columns.append(ink * np.exp(-((x / fill) ** 6)))
    ink = np.hstack(columns)
    return np.asarray(1 - np.exp(-1.5 * ink * (1 + 0.15 * texture(height, ink.shape[1], 6))))


def gel(figure: Figure) -> None:
    axes, lanes, whole = blank_axes(figure), count(2, 14), chance(0.35)
    strips, dark, framed = 1 if whole else count(2, 7), chance(0.45 if whole else 0.1), chance(0.55)
    step, size = 0.76 if whole else min(0.76 / strips, 0.2), min(11, 90 / lanes, 70 / strips)
    left, width, ink = random.choice([0.2, 0.05]), min(0.72, lanes * 0.16), np.zeros(3)
    if whole and not dark and chance(0.25):
        ink = np.array([0.15, 0.15, 0.65])
    for strip in range(strips):
        darkness = bands(
            lanes, 170 if whole else 26, count(1, 22) if whole else count(1, 2), whole and chance(0.6)
        )
        paper = (
            random.uniform(0.65, 1)
            + 0.025 * texture(len(darkness), darkness.shape[1], 40)
            + 0.012 * noise(*darkness.shape)
        )
        tones = ink + (paper * (1 - darkness))[..., None] * (1 - ink)
        top, height = 0.78 - strip * step, step * (1 if whole else 0.8)
        axes.imshow(
            (1 - tones if dark else tones).clip(0, 1),
            extent=(left, left + width, top - height, top),
            aspect="auto",
        )
        axes.add_artist(Rectangle((left, top), width, -height, fill=False, lw=framed))
        for y in np.linspace(top - 0.08, 0.1, 5) if whole else [top - height / 2]:
            label, weight = "" if whole else gene(), f"{count(15, 250)} kDa" if whole or strips % 2 else ""
            axes.text(left - 0.02, y, label if left > 0.1 else "", size=size, ha="right", va="center")
            axes.text(
                left + width + 0.02, y, weight if left > 0.1 else label or weight, size=size, va="center"
            )
    form = random.randrange(3)
    for lane in range(lanes):
        text = [name(), str(lane + 1), "\n".join(random.choices("+–", k=2))][form]
        x = left + width * (lane + 0.4) / lanes
        axes.text(x, 0.8, text, size=size, rotation=0 if form else 45 * (1 + lanes % 2), va="bottom")


def stained_cells(side: int) -> list[Values]:
    """The brightness of nuclei, cytoplasm and puncta."""
    radius, nuclei, bodies = (
        log_uniform(2, 28),
        np.zeros((side, side), np.float32),
        np.zeros((side, side), np.float32),
    )
    tissue = texture(side, side, 90) > random.uniform(-2, 0.5)
    for x, y in np.random.randint(0, side, (int(log_uniform(0.03, 0.25) * (side / radius) ** 2) + 2, 2)):
        if tissue[y, x]:
            centre, turn, long = (int(x), int(y)), random.uniform(0, 180), radius * random.uniform(0.9, 1.4)
            cv2.ellipse(
                nuclei, centre, (int(long), int(radius * 0.8)), turn, 0, 360, random.uniform(0.4, 1), -1
            )
            outline = random.choice([-1, -1, 2])
            cv2.ellipse(
                bodies, centre, (int(long * 2.4), int(radius * 1.5)), turn, 0, 360, random.random(), outline
            )
    y, x = np.mgrid[:side, :side].astype(np.float32)
    bodies = cv2.remap(
        bodies,
        x + texture(side, side, radius * 2) * radius / 2,
        y + texture(side, side, radius * 2) * radius / 2,
        cv2.INTER_LINEAR,
    )
    fibres = np.exp(-((texture(side, side, log_uniform(6, 40)) * 6) ** 2))
    cytoplasm = (
        bodies * (1 - nuclei) * (0.3 + fibres if chance(0.5) else 1) if chance(0.8) else fibres * tissue
    )
    puncta = (texture(side, side, log_uniform(2, 5)) > random.uniform(1, 2.2)) * (bodies + 0.1)
    grain = 1 + 0.25 * texture(side, side, 3)
    return [
        cv2.GaussianBlur(layer * grain, (0, 0), log_uniform(0.6, 1.6))
        for layer in (nuclei, cytoplasm, puncta)
    ]


def fluorescence(figure: Figure) -> None:
    """One field, or rows of separate channels that end with their merge."""
    axes, rows, columns = (
        blank_axes(figure),
        *((1, 1) if chance(0.45) else (count(1, 3), random.randint(2, 4))),
    )
    dyes = np.array(
        [(0.05, 0.15, 1), *random.sample([(0, 1, 0.1), random.choice([(1, 0, 0), (1, 0, 1)])], 2)]
    )
    grey, gap = chance(0.12), random.uniform(0.94, 0.99)
    for row in range(rows):
        layers = [
            layer[..., None] * dye * log_uniform(0.5, 1.5)
            for layer, dye in zip(stained_cells(260 if columns == 1 else 130), dyes, strict=True)
        ]
        for column in range(columns):
            picture = (
                sum(random.sample(layers, random.randint(1, 3))) if column == columns - 1 else layers[column]
            )
            picture = np.clip(picture + random.uniform(0, 0.05), 0, 1)
            x, y = column / columns, row / rows
            axes.imshow(
                picture.max(axis=2) if grey else picture,
                "gray",
                extent=(x, x + gap / columns, y, y + gap / rows),
                aspect="auto",
            )
            if row == rows - 1 and chance(0.7):
                axes.text(
                    x + 0.02,
                    0.9 if columns % 2 else 1.01,
                    gene(),
                    color="white" if columns % 2 else "black",
                    size=9,
                )
    axes.plot([0.85, 0.93], [0.04, 0.04], color="white")
