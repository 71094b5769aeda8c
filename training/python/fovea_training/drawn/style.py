"""Random choices of look, shared by all the drawn panels."""

import random
from typing import Any, TypeAlias

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

Values: TypeAlias = NDArray[Any]

FONTS = ["Liberation Sans"] * 5 + [
    "DejaVu Sans",
    "Liberation Serif",
    "Liberation Serif",
    "Liberation Sans Narrow",
]
WORDS = (
    "control treated vehicle WT KO mutant sham tumor normal male female baseline day week dose patients "
    "cells expression relative level ratio activity protein mRNA survival time age score index rate "
    "frequency density concentration response volume length number total mean change group model sample "
    "study analysis excluded included records screened high low positive negative signal intensity "
    "distance weight temperature "
).split()
UNITS = ["(%)", "(h)", "(min)", "(ms)", "(mm)", "(µM)", "(days)", "(a.u.)", "(mg/L)", "(fold)", "", "", ""]
PALETTES = [
    "#4f81bd #c0504d #9bbb59 #8064a2 #4bacc6 #f79646",
    "#4472c4 #ed7d31 #a5a5a5 #ffc000 #5b9bd5 #70ad47",
    "#f8766d #00bfc4 #7cae00 #c77cff #e68613 #00a9ff",
    "#000000 #ff0000 #0000ff #00b000 #ff00ff #ff8000",
    "#0000ff #ff0000 #00c000 #ad07e3 #ff8000 #000000",
    "#000000 #808080 #c0c0c0 #404040 #a0a0a0 #606060",
    "#000000 #000000 #555555 #000000 #999999 #333333",
    "#e64b35 #4dbbd5 #00a087 #3c5488 #f39b7f #8491b4",
]
COLOUR_MAPS = (
    "viridis jet hot RdBu_r coolwarm bwr RdYlBu_r Blues Reds YlOrRd magma Greys RdYlGn turbo".split()
)


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def count(low: int, high: int) -> int:
    """Small counts are the likelier."""
    return int(log_uniform(low, high + 1))


def noise(*shape: int) -> Values:
    return np.random.standard_normal(shape)


def gene() -> str:
    name = "".join(random.choices("ABCDEFGHIKLMNPRSTX", k=random.randint(2, 4))) + str(count(1, 40))
    return random.choice([name, name, name.capitalize(), "p-" + name, "si" + name, "β-actin", "GAPDH"])


def phrase(most: int = 3) -> str:
    return " ".join(random.choices(WORDS, k=random.randint(1, most))).capitalize()


def name() -> str:
    return gene() if chance(0.4) else phrase(random.choice([1, 1, 2]))


def palette(size: int) -> list[Any]:
    colours: list[Any] = random.choice(PALETTES).split()
    if chance(0.35):
        listed = mpl.colormaps[random.choice(["tab10", "Set1", "Set2", "Dark2", "Paired", "tab20"])]
        colours = [listed(i) for i in range(listed.N)]
    elif chance(0.15):
        colours = list(np.random.rand(size, 3))
    if chance(0.4):
        random.shuffle(colours)
    return [colours[i % len(colours)] for i in range(size)]


def pale(colour: Any) -> Values:
    return np.asarray(1 - (1 - np.array(mpl.colors.to_rgb(colour))) * random.uniform(0.15, 0.55))


def theme() -> dict[str, Any]:
    """Matplotlib settings in the manner of Prism, Excel, ggplot2, base R or Origin."""
    size, line, weight = log_uniform(6, 15), log_uniform(0.5, 2), "bold" if chance(0.3) else "normal"
    boxed, tick = chance(0.4), random.choice(["out", "out", "in"])
    settings: dict[str, Any] = {
        "font.family": random.choice(FONTS),
        "font.size": size,
        "font.weight": weight,
        "axes.labelweight": weight,
        "axes.labelsize": size * random.uniform(1, 1.25),
        "axes.linewidth": line,
        "axes.spines.top": boxed,
        "axes.spines.right": boxed,
        "axes.axisbelow": True,
        "xtick.direction": tick,
        "ytick.direction": tick,
        "xtick.major.width": line,
        "ytick.major.width": line,
        "lines.linewidth": log_uniform(0.7, 2.8),
        "lines.markersize": log_uniform(3, 8),
        "patch.linewidth": line,
        "legend.frameon": chance(0.3),
        "legend.fancybox": False,
        "legend.fontsize": size * 0.85,
    }
    if chance(0.1):
        settings |= {
            "axes.facecolor": "#ebebeb",
            "axes.grid": True,
            "grid.color": "white",
            "axes.linewidth": 0,
        }
    elif chance(0.25):
        settings |= {"axes.grid": True, "axes.grid.axis": random.choice(["y", "both"])}
        settings |= {
            "grid.color": str(random.uniform(0.6, 0.93)),
            "axes.edgecolor": str(random.uniform(0, 0.8)),
        }
    return settings


def plot_axes(figure: Figure) -> Axes:
    axes = figure.add_axes((0.22, 0.24, 0.58, 0.64))
    axes.locator_params(nbins=random.randint(3, 7))
    return axes


def blank_axes(figure: Figure) -> Axes:
    """From 0 to 1 each way, with nothing drawn."""
    axes = figure.add_axes((0.06, 0.06, 0.88, 0.88), xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.set_axis_off()
    return axes


def add_titles(axes: Axes, across: float = 0.85) -> None:
    if chance(across):
        axes.set_xlabel(f"{phrase(2)} {random.choice(UNITS)}")
    if chance(0.9):
        axes.set_ylabel(f"{phrase()} {random.choice(UNITS)}")
    if chance(0.3):
        axes.set_title(name(), y=1)


def add_legend(axes: Axes, probability: float = 0.6) -> None:
    if chance(probability) and axes.get_legend_handles_labels()[0]:
        if chance(0.35):
            axes.legend(loc="center left", bbox_to_anchor=(1, random.uniform(0.4, 0.8)), handlelength=1)
        elif chance(0.25):
            axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=0.7)
        else:
            axes.legend(loc=random.randint(1, 4))


def name_groups(axes: Axes, groups: int) -> None:
    labels = [name() for _ in range(groups)] if chance(0.7) else [str(5 * i) for i in range(groups)]
    turn = random.choice([45, 45, 90]) if groups > 3 or chance(0.3) else 0
    size = min(mpl.rcParams["font.size"], 150 / groups)
    axes.set_xticks(range(groups), labels, rotation=turn, ha="right" if turn == 45 else "center", size=size)


def add_significance(axes: Axes, groups: int) -> None:
    low, high = axes.get_ylim()
    for level in range(random.choice([0, 0, 1, 2, 3]) if groups > 1 else 0):
        ends, y = sorted(random.sample(range(groups), 2)), high + level * 0.1 * (high - low)
        axes.plot(ends, [y, y], color="black", linewidth=0.9)
        axes.text(
            sum(ends) / 2, y, random.choice(["*", "**", "***", "ns", "p<0.01"]), ha="center", va="bottom"
        )
