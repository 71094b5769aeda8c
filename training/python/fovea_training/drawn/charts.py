"""Charts of made-up numbers."""

import random

import numpy as np
from matplotlib.figure import Figure
from scipy.ndimage import gaussian_filter, gaussian_filter1d

from .diagrams import add_dendrogram
from .style import (
    COLOUR_MAPS,
    Values,
    add_legend,
    add_significance,
    add_titles,
    blank_axes,
    chance,
    count,
    gene,
    log_uniform,
    name,
    name_groups,
    noise,
    pale,
    palette,
    phrase,
    plot_axes,
)


def histogram(figure: Figure) -> None:
    axes, bins, edge = plot_axes(figure), count(8, 60), random.choice(["black", "white", "none"])
    for colour in palette(count(1, 2)):
        values = np.random.gamma(log_uniform(0.8, 30), size=count(60, 2000))
        axes.hist(values, bins, color=colour, edgecolor=edge, alpha=random.choice([1, 0.6]), label=name())
    add_titles(axes)
    add_legend(axes, 0.3)


def bar_chart(figure: Figure) -> None:
    axes, stacked, lying = plot_axes(figure), chance(0.2), chance(0.17)
    series = count(2, 8) if stacked else count(1, 4)
    groups = count(5, 24) if lying else count(2, 16 if series == 1 or stacked else 8)
    heights = np.random.gamma(log_uniform(1, 10), size=(series, groups))
    heights *= 100 / heights.sum(axis=0) if stacked and chance(0.6) else log_uniform(0.1, 50)
    if not stacked and chance(0.1):
        heights -= heights.mean()
    if lying and chance(0.6):
        heights.sort()
    width = random.uniform(0.45, 0.9) / (1 if stacked else series)
    edge, hatched = random.choice(["black", "black", "none"]), chance(0.12)
    errors, dots = not stacked and chance(0.3 if lying else 0.75), not stacked and not lying and chance(0.2)
    colours = palette(series)
    if edge == "black" and chance(0.35):
        colours[0] = "white"
    for i, values in enumerate(heights):
        places = np.arange(groups) + (0 if stacked else (i - (series - 1) / 2) * width)
        spread = np.abs(values) * np.random.uniform(0.03, 0.25, groups)
        (axes.barh if lying else axes.bar)(
            places,
            values,
            width,
            heights[:i].sum(axis=0) if stacked else 0,
            color=palette(groups) if series == 1 and chance(0.45) else colours[i],
            edgecolor=edge,
            hatch=random.choice(["", "///", "xx", "..."]) if hatched else None,
            label=name(),
        )
        if errors:
            x, y, key = (values, places, "xerr") if lying else (places, values, "yerr")
            axes.errorbar(
                x, y, fmt="none", color="black", lw=1, capsize=min(5, 40 / heights.size), **{key: spread}
            )
        if dots:
            axes.plot(places + noise(5, groups) * width / 6, values + noise(5, groups) * spread, "k.", ms=4)
    if lying:
        axes.set_position((0.4, 0.16, 0.48, 0.76))
        axes.set_yticks(range(groups), [phrase(4) for _ in range(groups)], size=min(10, 130 / groups))
        axes.set_xlabel(phrase())
    else:
        name_groups(axes, groups)
        add_significance(axes, 0 if stacked else groups)
        add_titles(axes, 0.3)
    add_legend(axes, 0.8 if series > 1 else 0)


def curve(x: Values, family: int) -> Values:
    """A growth, decay, dose-response, bell, wandering or waving curve over 0 to 1."""
    middle, rate = random.uniform(0.25, 0.7), log_uniform(2, 12)
    shapes = [
        x ** log_uniform(0.6, 3),
        1 - np.exp(-rate * x),
        np.exp(-rate * x),
        1 / (1 + np.exp(2 * rate * (middle - x))),
        np.exp(-((rate * (x - middle)) ** 2)),
        noise(len(x)).cumsum() / np.sqrt(len(x)),
        np.sin(rate * x + middle),
    ]
    return np.asarray(shapes[family] * random.uniform(0.3, 1))


def line_chart(figure: Figure) -> None:
    axes, marked, family = plot_axes(figure), chance(0.55), random.randrange(7)
    x = np.linspace(0, 1, count(3, 16) if marked else count(10, 120))
    errors, band, dashed, hollow = (
        marked and chance(0.6),
        not marked and chance(0.3),
        chance(0.25),
        chance(0.3),
    )
    across, up, rough = (
        log_uniform(5, 300),
        log_uniform(1, 200),
        random.choice([0, 0.02, 0.06] if marked else [0, 0, 0.015]),
    )
    for colour in palette(count(1, 7)):
        y = up * (curve(x, family) + noise(len(x)) * rough)
        spread = (np.abs(y) + 0.3 * up) * random.uniform(0.03, 0.14)
        axes.errorbar(
            x * across,
            y,
            spread if errors else None,
            color=colour,
            label=name(),
            capsize=2,
            elinewidth=0.9,
            marker=random.choice("oos^vD") if marked else "",
            mfc="white" if hollow and chance(0.5) else colour,
            linestyle=random.choice(["-", "--", ":"]) if dashed else "-",
        )
        if band:
            axes.fill_between(x * across, y - spread, y + spread, color=colour, alpha=0.25, linewidth=0)
    add_titles(axes)
    add_legend(axes)


def roc_curve(figure: Figure) -> None:
    axes, steps = plot_axes(figure), count(15, 200)
    for colour in palette(count(1, 4)):
        x, y = np.sort(np.random.rand(2, steps))
        label = f"AUC = {random.uniform(0.6, 1):.2f}"
        axes.step([0, *x ** log_uniform(2, 8), 1], [0, *y, 1], color=colour, label=label)
    axes.plot([0, 1], [0, 1], random.choice(["-", "--"]), color="grey", linewidth=1)
    axes.set(xlabel="1 - Specificity", ylabel="Sensitivity")
    axes.legend(loc="lower right")


def scatter_plot(figure: Figure) -> None:
    axes, points, form = plot_axes(figure), count(6, 1200), random.random()
    size, alpha = log_uniform(40, 250) / points**0.5, random.choice([1, 1, 0.6])
    slope, spread, hollow = random.choice([-1, 0, 1, 1]), log_uniform(0.15, 1.5), chance(0.2)
    if form < 0.08:  # A volcano plot.
        x = noise(2000) * np.random.rand(2000)
        y = np.abs(x) * np.random.gamma(2, size=2000)
        axes.scatter(x, y, 5, np.where((y > 1.5) & (abs(x) > 0.6), np.where(x > 0, "red", "blue"), "grey"))
    elif form < 0.13:  # A Manhattan plot.
        for i, colour in enumerate(palette(random.choice([2, 10])) * 2 * 5):
            axes.plot(i + np.random.rand(60), np.random.exponential(size=60), ".", color=colour, ms=3)
    elif form < 0.2:  # A bubble plot.
        x = np.sort(np.random.rand(14))
        figure.colorbar(
            axes.scatter(x, range(14), np.random.rand(14) * 130, noise(14), cmap=random.choice(COLOUR_MAPS))
        )
    else:
        clusters = form < 0.45
        for colour in palette(count(2, 7) if clusters else count(1, 3)):
            x = noise(points) if chance(0.6) else np.random.gamma(1.5, size=points)
            y = slope * x + noise(points) * spread
            if clusters:
                x, y = x + random.gauss(0, 3), y + random.gauss(0, 3)
            marker = random.choice("oooos^D")
            axes.scatter(
                x,
                y,
                size,
                facecolor="none" if hollow else colour,
                edgecolor=colour,
                marker=marker,
                alpha=alpha,
                label=name(),
            )
            if points < 25 and chance(0.3):
                axes.errorbar(x, y, spread / 2, fmt="none", color=colour, lw=0.8)
            if not clusters and chance(0.55):
                ends = np.array([x.min(), x.max()])
                axes.plot(ends, slope * ends, color=random.choice([colour, "black", "red"]), lw=1.2)
        if chance(0.4):
            axes.text(0.08, 0.88, f"R² = {random.random():.2f}", transform=axes.transAxes)
    add_titles(axes, 1)
    add_legend(axes, 0.35)


def box_plot(figure: Figure) -> None:
    axes, groups, form = (
        plot_axes(figure),
        count(2, 12),
        random.choice(["box", "box", "violin", "strip", "strip"]),
    )
    points, width, skew = count(6, 90), random.uniform(0.4, 0.8), log_uniform(2, 30)
    samples = [np.random.gamma(skew, random.uniform(0.5, 1.3), points) for _ in range(groups)]
    colours = (palette(random.choice([1, 2, groups])) * groups)[:groups]
    if form == "box":
        parts = axes.boxplot(
            samples,
            positions=range(groups),
            widths=width,
            patch_artist=True,
            showcaps=chance(0.6),
            notch=chance(0.08),
            medianprops={"color": "black"},
            whiskerprops={"ls": random.choice(["-", "-", "--"])},
            flierprops={"marker": random.choice("o.+"), "ms": 4},
        )
        fill = random.choice(["full", "pale", "pale", "white"])
        for box, colour in zip(parts["boxes"], colours, strict=True):
            box.set_facecolor(pale(colour) if fill == "pale" else colour if fill == "full" else "white")
    elif form == "violin":
        bodies = axes.violinplot(samples, range(groups), widths=0.85, showextrema=False, points=40)["bodies"]
        for body, colour in zip(bodies, colours, strict=True):
            body.set(facecolor=colour, edgecolor="black", alpha=0.8)
        axes.boxplot(samples, positions=range(groups), widths=0.1, showfliers=False, showcaps=False)
    if form == "strip" or chance(0.35):
        size, marker = log_uniform(9, 22) / points**0.35, random.choice("ooos^")
        for i, (values, colour) in enumerate(zip(samples, colours, strict=True)):
            axes.plot(i + noise(points) * width / 5, values, marker, color=colour, ms=size, zorder=3)
            if form == "strip":
                axes.errorbar(i, values.mean(), values.std(), color="black", lw=1, capsize=4, zorder=4)
                axes.hlines(values.mean(), i - width / 2, i + width / 2, color="black", zorder=4)
    axes.set_xlim(-0.6, groups - 0.4)
    name_groups(axes, groups)
    add_significance(axes, groups)
    add_titles(axes, 0.25)


def heat_map(figure: Figure) -> None:
    axes, colours = plot_axes(figure), random.choice(COLOUR_MAPS)
    axes.grid(False)
    if chance(0.3):
        field = gaussian_filter(noise(70, 70), (log_uniform(1, 12), log_uniform(1, 12)))
        image = axes.imshow(np.abs(field) ** log_uniform(1, 3), colours, aspect="auto", origin="lower")
        add_titles(axes)
    else:
        rows, columns = count(5, 80), count(4, 30)
        values = noise(rows, columns) * random.uniform(0.2, 1) + np.outer(
            np.sort(noise(rows)), np.sign(np.sort(noise(columns)))
        )
        if chance(0.2):
            rows, values = columns, np.corrcoef(values.T)
            values = np.where(np.tri(rows) + chance(0.5), values, np.nan)
        image = axes.pcolormesh(
            values, cmap=colours, edgecolors=random.choice(["none", "none", "white", "grey"]), lw=0.3
        )
        labelled = range(rows if rows < 30 else 0)
        axes.set_yticks([i + 0.5 for i in labelled], [gene() for _ in labelled], size=min(10, 150 / rows))
        name_groups(axes, min(columns, 14))
        if values.size < 60:
            for (row, column), value in np.ndenumerate(values):
                axes.text(column + 0.5, row + 0.5, f"{value:.1f}", ha="center", va="center", size=7)
        elif chance(0.5):
            axes.yaxis.tick_right()
            add_dendrogram(figure.add_axes((0.08, 0.24, 0.135, 0.64)), rows)
    if chance(0.8):
        figure.colorbar(image, figure.add_axes((0.89, 0.4, 0.025, random.uniform(0.2, 0.48))))


def survival_curve(figure: Figure) -> None:
    axes, patients, rising = plot_axes(figure), count(6, 250), chance(0.12)
    censored, band, at_risk, top = chance(0.5), chance(0.2), chance(0.3), random.choice([1, 100])
    for row, colour in enumerate(palette(random.choice([1, 2, 2, 2, 3, 4]))):
        times = np.sort(np.random.weibull(log_uniform(0.8, 3), patients) * log_uniform(20, 120))
        times = np.array([0, *times[times < 60], min(60, times[-1])])
        alive = top * (1 - np.minimum(np.arange(len(times)), len(times) - 2) / patients)
        alive = top - alive if rising else alive
        axes.step(
            times, alive, where="post", color=colour, label=name(), ls="--" if row and chance(0.2) else "-"
        )
        if censored:
            axes.plot(times[1::3] + 0.5, alive[1::3], random.choice("|+"), color=colour, ms=5)
        if band:
            axes.fill_between(
                times,
                alive - times * top / 500,
                alive + times * top / 500,
                step="post",
                color=colour,
                alpha=0.2,
            )
        for i in range(6 if at_risk else 0):
            figure.text(0.23 + i * 0.105, 0.08 - 0.035 * row, str(patients // (i + 1)), size=7)
    axes.set(ylim=(0, 1.05 * top), xlabel=random.choice(["Time (months)", "Days", "Follow-up (years)"]))
    axes.set_ylabel(random.choice(["Overall survival", "Percent survival", "Survival probability", phrase()]))
    axes.text(3, 0.1 * top, f"p = {random.random() / 10:.3f}" if chance(0.6) else "")
    add_legend(axes, 0.8)


def forest_plot(figure: Figure) -> None:
    axes, rows, colour = (
        blank_axes(figure),
        count(5, 26),
        random.choice(["black", "black", "navy", "blue", "green", "red", "grey"]),
    )
    size, columns = min(9, 120 / rows), random.randint(0, 3)
    middle, reach = random.uniform(0.48, 0.55) + 0.05 * columns, random.uniform(0.05, 0.1)
    marker, y = random.choice("ssso"), np.linspace(0.92, 0.14, rows)
    x, half = (
        middle + random.gauss(0, 0.03) + noise(rows) * reach / 2,
        np.random.uniform(0.2, 1.3, rows) * reach,
    )
    axes.hlines(y, x - half, x + half, random.choice([colour, "black"]), lw=1)
    axes.scatter(
        x, y, np.random.uniform(4, 400 / rows + 10, rows) if chance(0.6) else 14, colour, marker=marker
    )
    axes.vlines(middle, 0.04, 0.96, "black", random.choice(["-", "--"]), lw=0.8)
    axes.hlines(
        [0.04, 0.96][: random.randint(1, 2)],
        random.choice([0, middle - 0.2]),
        random.choice([1, middle + 0.2]),
        "black",
        lw=0.8,
    )
    if chance(0.7):
        axes.fill(x.mean() + np.array([-0.04, 0, 0.04, 0]), [0.08, 0.1, 0.08, 0.06], color=colour)
    numbers = chance(0.75)
    for height in [0.99, *y]:
        axes.text(0, height, f"{phrase(1)} {random.randint(1995, 2024)}", size=size, va="center")
        if columns:
            cells = "    ".join(f"{random.randint(10, 99)}" for _ in range(columns))
            axes.text(0.27, height, cells, size=size, va="center")
        if numbers:
            axes.text(
                1.05,
                height,
                "{:.2f} [{:.2f}, {:.2f}]".format(*np.random.rand(3) * 3),
                size=size,
                va="center",
                ha="right",
            )
    for i, tick in enumerate(["0.1", "1", "10"]):
        axes.text(middle + (i - 1) * 0.15, 0.03, tick, size=size, va="top", ha="center")


def flow_cytometry(figure: Figure) -> None:
    axes = plot_axes(figure)
    axes.grid(False)
    axes.spines[:].set(visible=True, linewidth=1)
    if chance(0.3):
        x, filled = np.linspace(0, 4, 200), chance(0.7)
        for colour in palette(count(1, 3)):
            y = sum(
                random.random() * np.exp(-(((x - random.uniform(0.6, 3.2)) / log_uniform(0.1, 0.45)) ** 2))
                for _ in range(count(1, 2))
            )
            y = 200 * y * (1 + noise(200) * 0.06)
            axes.plot(x, y, color=colour, lw=1)
            axes.fill_between(x, y, color=colour, alpha=0.5 * filled)
        axes.set(ylabel="Count", ylim=(0, None))
    else:
        clouds = [
            np.random.uniform(0.6, 3.2, 2)
            + noise(count(150, 2500), 2) @ (np.eye(2) * log_uniform(0.13, 0.4) + noise(2, 2) * 0.08)
            for _ in range(count(2, 4))
        ]
        x, y = np.concatenate(clouds).clip(0, 3.99).T
        density = gaussian_filter(np.histogram2d(x, y, 64, [[0, 4], [0, 4]])[0], 1.5)
        if chance(0.15):
            axes.contour(density.T**0.5, 8, extent=(0, 4, 0, 4), colors="black", linewidths=0.6)
        elif chance(0.6):
            axes.scatter(
                x, y, 1.2, density[(x * 16).astype(int), (y * 16).astype(int)] ** 0.6, cmap="jet", lw=0
            )
        else:
            axes.plot(x, y, ".", color=random.choice(["black", "red", "blue"]), ms=1.2, mew=0)
        a, b = np.random.uniform(1.2, 2.4, 2)
        gate = (
            ([0, 4, np.nan, a, a], [b, b, np.nan, 0, 4])
            if chance(0.6)
            else ([a, 3.7, 3.7, a, a], [b, b, 3.6, 3.6, b])
        )
        axes.plot(*gate, color="black", lw=0.8)
        for corner in random.sample([(0.1, 3.6), (3.1, 3.6), (0.1, 0.1), (3.1, 0.1)], random.choice([1, 4])):
            axes.text(*corner, f"{log_uniform(0.1, 95):.1f}", size=9)
        axes.set_yticks(range(5), ["10" + power for power in "⁰¹²³⁴"], family="DejaVu Sans")
        axes.set(ylim=(0, 4), ylabel=random.choice(["PI", "SSC-A", f"CD{count(3, 140)}"]))
    axes.set_xticks(range(5), ["10" + power for power in "⁰¹²³⁴"], family="DejaVu Sans")
    axes.set(xlim=(0, 4), xlabel=random.choice(["Annexin V-FITC", "FSC-A", f"CD{count(3, 140)}"]))


def pie_chart(figure: Figure) -> None:
    axes, parts, keyed = figure.add_axes((0.15, 0.15, 0.6, 0.7)), count(2, 12), chance(0.45)
    axes.pie(
        np.random.gamma(1.3, size=parts),
        labels=[name() for _ in range(parts)],
        colors=palette(parts),
        labeldistance=None if keyed else 1.1,
        autopct="%.0f%%" if chance(0.6) else None,
        shadow=chance(0.1),
        startangle=random.uniform(0, 360),
        wedgeprops={
            "width": random.choice([1, 1, 1, 0.4]),
            "edgecolor": random.choice(["white", "black", "none"]),
        },
    )
    axes.set_aspect(0.55 if chance(0.15) else 1)
    if keyed:
        axes.legend(loc="center left", bbox_to_anchor=(0.95, 0.5))


def trace(figure: Figure) -> None:
    axes, form, x = plot_axes(figure), random.randrange(5), np.linspace(0, 1, 600)
    lines, sharp, rough = count(1, 6), log_uniform(0.4, 9), log_uniform(0.003, 0.06)
    gap, width = random.choice([0, 1, 1.3]), log_uniform(0.5, 1.3)
    for i, colour in enumerate(["black"] * lines if chance(0.4) else palette(lines)):
        impulses = np.random.exponential(size=600) * (np.random.rand(600) < log_uniform(0.008, 0.06))
        impulses[random.randrange(100, 400)] = 3
        if form <= 1:  # A chromatogram or a spectrum.
            y = gaussian_filter1d(impulses, sharp)
        elif form == 2:  # An infrared spectrum.
            y = -gaussian_filter1d(impulses, 3) - 3 * gaussian_filter1d(impulses[::-1], 20)
        elif form == 3:  # Evoked currents.
            response = np.exp(-x * log_uniform(5, 150)) - np.exp(-x * 300)
            y = np.convolve(impulses * (impulses >= random.choice([0, 3])), response)[:600] * (-1) ** lines
        else:  # An electroencephalogram.
            y = gaussian_filter1d(noise(600), sharp / 2) * (
                1 + np.sin(x * log_uniform(3, 40)) * random.random()
            )
        y = y / np.ptp(y) + noise(600) * rough * (1 if form >= 3 else 0.15)
        axes.plot(x * 800, y + gap * i, color=colour, lw=width, label=name())
        for peak in np.argsort(y)[-1:] if form <= 1 and chance(0.6) else []:
            axes.text(x[peak] * 800, y[peak] + gap * i, f"{x[peak] * 800:.1f}", size=7)
    if form >= 3 and chance(0.6):
        axes.set_axis_off()
        axes.plot([0.85, 1, 1], [0, 0, 0.2], color="black", transform=axes.transAxes, clip_on=False)
        axes.text(0.85, -0.1, f"{count(1, 500)} ms", transform=axes.transAxes)
    add_titles(axes)
    add_legend(axes, 0.25)
