"""Sequences, chemical structures and three-dimensional molecules."""

import functools
import io
import random
from pathlib import Path

import cv2
import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrow, Rectangle, Wedge
from PIL import Image
from rdkit import Chem, RDConfig
from rdkit.Chem.Draw import rdMolDraw2D
from scipy.ndimage import gaussian_filter1d

from .diagrams import add_arrow
from .style import Values, blank_axes, chance, count, gene, log_uniform, noise, pale, palette


def alignment(figure: Figure) -> None:
    axes, letters = blank_axes(figure), random.choice(["ACGT", "ACDEFGHIKLMNPQRSTVWY"])
    rows, blocks, length = count(2, 9), count(1, 4), random.randint(25, 70)
    size = figure.get_figwidth() * 72 * 0.68 / length / 0.6
    step = size * 1.25 / (figure.get_figheight() * 72 * 0.85)
    names, colours, shaded = (
        [gene() for _ in range(rows)],
        palette(count(1, 5)),
        random.choice([0, 0.15, 0.6, 1]),
    )
    for block in range(blocks):
        top, common = 1 - block * (rows + 1.5) * step, random.choices(letters, k=length)
        for row in range(rows):
            text = "".join(c if chance(0.8) else random.choice(letters + "--") for c in common)
            axes.text(0.18, top - row * step, text, family="Liberation Mono", size=size, va="top")
            axes.text(0, top - row * step, names[row], size=size, va="top")
        for column in range(length):
            if chance(shaded):
                corner = (0.18 + 0.8 * column / length, top)
                axes.add_artist(
                    Rectangle(corner, 0.8 / length, -rows * step, fc=random.choice(colours), alpha=0.55)
                )


def gene_map(figure: Figure) -> None:
    axes, rows, colours, arrows = blank_axes(figure), count(1, 9), palette(count(2, 7)), chance(0.4)
    height, coverage = min(0.07, 0.45 / rows), chance(0.25)
    for row in range(rows):
        y, end = 0.9 - row * min(0.2, 0.9 / rows), random.uniform(0.6, 1)
        axes.text(0, y, gene(), size=8, va="center")
        axes.hlines(y, 0.17, end, "black", lw=1, zorder=0)
        if coverage and row < rows - 1:
            depth = gaussian_filter1d(np.random.exponential(size=300) ** 4, 1.5)
            axes.fill_between(
                np.linspace(0.17, 1, 300),
                y,
                y + depth / depth.max() * 1.7 * height,
                color=colours[row % len(colours)],
                lw=0,
            )
            continue
        for x0, x1 in np.sort(np.random.uniform(0.18, end, 2 * count(2, 9))).reshape(-1, 2):
            head = min(0.02, x1 - x0) * arrows
            look = {"fc": random.choice(colours), "ec": "black", "lw": 0.6, "length_includes_head": True}
            axes.add_artist(
                FancyArrow(
                    x0,
                    y,
                    x1 - x0,
                    0,
                    width=height,
                    head_width=height * (1 + 0.4 * arrows),
                    head_length=head,
                    **look,
                )
            )
            if x1 - x0 > 0.06:
                axes.text(x0, y + height * 0.7, gene(), size=6)


def circular_genome(figure: Figure) -> None:
    axes, colours, parts = blank_axes(figure), palette(6), count(6, 70)
    axes.set_aspect(1)
    for ring in range(count(1, 4)):
        radius = 0.4 - 0.06 * ring
        axes.add_artist(Wedge((0.5, 0.5), radius - 0.02, 0, 360, width=0.003, color="black"))
        for start, end in np.sort(np.random.uniform(0, 360, 2 * parts)).reshape(-1, 2):
            axes.add_artist(Wedge((0.5, 0.5), radius, start, end, width=0.04, fc=random.choice(colours)))
    for angle in np.random.uniform(0, 6.3, 12):
        axes.text(0.5 + 0.47 * np.cos(angle), 0.5 + 0.45 * np.sin(angle), gene(), size=6, ha="center")


@functools.cache
def compounds() -> list[str]:
    """The SMILES of the National Cancer Institute's compounds that come with RDKit."""
    lines = (Path(RDConfig.RDDataDir) / "NCI/first_5K.smi").read_text().splitlines()
    return [line.split()[0] for line in lines if 18 < len(line.split()[0]) < 90 and "[" not in line]


def random_compound() -> Chem.Mol:
    """RDKit refuses a few of the SMILES."""
    return Chem.MolFromSmiles(random.choice(compounds())) or random_compound()


def chemical_structure(figure: Figure) -> None:
    axes, rows, columns = blank_axes(figure), count(1, 3), count(1, 4)
    reaction, coloured = chance(0.45), chance(0.25)
    for row, column in np.ndindex(rows, columns):
        size = figure.get_size_inches() * 130 / (columns, rows)
        pen = rdMolDraw2D.MolDraw2DCairo(int(size[0]), int(size[1]))
        if not coloured:
            pen.drawOptions().useBWAtomPalette()
        pen.DrawMolecule(random_compound())
        pen.FinishDrawing()
        x, y = column / columns, row / rows
        picture = Image.open(io.BytesIO(pen.GetDrawingText()))
        axes.imshow(picture, extent=(x, x + 0.82 / columns, y, y + 0.9 / rows), aspect="auto")
        axes.text(x + 0.4 / columns, y, str(count(1, 30)), size=8)
        if reaction and column:
            add_arrow(axes, (x - 0.2 / columns, y + 0.45 / rows), (x + 0.02, y + 0.45 / rows))


def backbone(elements: int) -> Values:
    """A chain of helices and strands that stays near the origin, 40 points to an element."""
    parts, t = [np.zeros((1, 3))], np.linspace(0, 1, 40)[:, None]
    for _ in range(elements):
        start = parts[-1][-1]
        axis = noise(3) - start * 0.8
        side = np.cross(axis, noise(3))
        side, up = (v / np.linalg.norm(v) for v in (side, np.cross(axis, side)))
        turns = random.choice([0.5, 3, 4]) * 2 * np.pi * t
        parts.append(start + t * axis + 0.16 * (side * np.sin(turns) + up * (1 - np.cos(turns))))
    return np.asarray(gaussian_filter1d(np.concatenate(parts), 1, axis=0))


def molecule(figure: Figure) -> None:
    """A ribbon, a surface or sticks, painted from back to front."""
    form, side = random.choice(["ribbon", "ribbon", "ribbon", "surface", "sticks"]), 500
    canvas = np.full((side, side, 3), 0 if chance(0.15) else 255, np.uint8)
    points = backbone(count(2, 6) if form == "sticks" else count(6, 35))
    points = (points - points.mean(axis=0)) / np.ptp(points, axis=0).max() * side * random.uniform(
        0.8, 1.5
    ) + side / 2
    colours = [np.array(to_rgb(c)) * 255 if chance(0.6) else pale(c) * 230 for c in palette(count(1, 5))]
    atoms = [np.array(c) for c in [(230, 40, 40), (50, 60, 230), (220, 220, 220)]] + colours[:1] * 5
    stride, width = {"ribbon": 1, "surface": 2, "sticks": 7}[form], log_uniform(8, 18)
    points = points[::stride] + noise(len(points[::stride]), 3) * (0 if form == "ribbon" else 14)
    for i in np.argsort(points[1:, 2]):
        start, end = (tuple(int(v) for v in point[:2]) for point in points[i : i + 2])
        colour = (
            colours[i * len(colours) // len(points)]
            if form == "ribbon" or chance(0.6)
            else random.choice(atoms)
        )
        colour = colour * np.clip(0.55 + 0.6 * points[i, 2] / side, 0.3, 1)
        if form == "ribbon":
            light = 0.75 + 0.3 * np.sin(np.arctan2(end[1] - start[1], end[0] - start[0]))
            cv2.line(
                canvas, start, end, (colour * light).tolist(), 3 if i % 80 > 60 else int(width), cv2.LINE_AA
            )
            continue
        if form == "sticks":
            cv2.line(canvas, start, end, colour.tolist(), int(width / 2), cv2.LINE_AA)
        radius = width * (1.7 if form == "surface" else 0.7)
        for share in np.linspace(1, 0.2, 6):
            centre = (int(start[0] - radius * (1 - share) / 3), int(start[1] - radius * (1 - share) / 3))
            cv2.circle(
                canvas, centre, int(radius * share), (colour * (1.5 - 0.8 * share)).tolist(), -1, cv2.LINE_AA
            )
    axes = blank_axes(figure)
    axes.imshow(canvas, extent=(0, 1, 0, 1))
    for _ in range(random.choice([0, 2, 6])):
        axes.text(
            *np.random.uniform(0.1, 0.8, 2),
            f"{random.choice(['Arg', 'Asp', 'Tyr', 'K'])}{count(10, 400)}",
            size=9,
        )
