"""Panels of known type, drawn with Matplotlib, RDKit and NetworkX."""

import random
from collections.abc import Callable
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from . import charts, diagrams, molecules, specimens
from .style import log_uniform, theme

# Each painter with its type, and how many of every round of panels it draws.
PAINTERS: list[tuple[str, Callable[[Figure], None], int]] = [
    ("bar_chart", charts.bar_chart, 7),
    ("bar_chart", charts.histogram, 1),
    ("line_chart", charts.line_chart, 8),
    ("line_chart", charts.roc_curve, 1),
    ("scatter_plot", charts.scatter_plot, 7),
    ("box_plot", charts.box_plot, 6),
    ("heat_map", charts.heat_map, 4),
    ("survival_curve", charts.survival_curve, 3),
    ("forest_plot", charts.forest_plot, 2),
    ("flow_cytometry", charts.flow_cytometry, 3),
    ("pie_chart", charts.pie_chart, 2),
    ("trace", charts.trace, 4),
    ("flowchart", diagrams.flowchart, 3),
    ("schematic", diagrams.pathway, 1),
    ("schematic", diagrams.network, 1),
    ("schematic", diagrams.venn_diagram, 1),
    ("tree", diagrams.tree, 3),
    ("table", diagrams.table, 2),
    ("map", diagrams.geographic_map, 3),
    ("sequence", molecules.alignment, 1),
    ("sequence", molecules.gene_map, 2),
    ("sequence", molecules.circular_genome, 1),
    ("chemical_structure", molecules.chemical_structure, 2),
    ("molecule", molecules.molecule, 3),
    ("gel", specimens.gel, 5),
    ("fluorescence", specimens.fluorescence, 4),
]
ROUND = [(kind, painter) for kind, painter, share in PAINTERS for _ in range(share)]


def draw_panel(number: int) -> Image.Image:
    """The same number gives the same panel, trimmed to its ink. Its type is ROUND[number % len(ROUND)][0]."""
    random.seed(number)
    np.random.seed(number)
    with mpl.rc_context(theme()):
        shape = log_uniform(0.85, 1.45)
        canvas = FigureCanvasAgg(Figure((4.2 * shape, 4.2 / shape), dpi=random.randint(95, 125)))
        ROUND[number % len(ROUND)][1](canvas.figure)
        canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    return picture.crop(ImageOps.invert(picture).getbbox())


def drawn_panels(folder: Path, total: int) -> list[tuple[str, Path]]:
    """Types and files. Draws those that `folder` lacks, as TYPE/NUMBER.png."""
    panels = []
    for number in range(total):
        kind = ROUND[number % len(ROUND)][0]
        path = folder / kind / f"{number}.png"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draw_panel(number).save(path.with_suffix(".part"), "PNG", compress_level=1)
            path.with_suffix(".part").rename(path)
        panels.append((kind, path))
    return panels
