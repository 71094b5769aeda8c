"""The panels that the picture network learns from."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..data_sets import DataSets, Figure
from ..images import Floats, Pixels, content_box, crop, read_image, resize
from ..panel_types import TYPES_OF_MODALITY
from .captions import Lexicon, caption_topics

STORED_SIDE = 320
Source = Literal["literature", "other", "radiology", "drawn"]


@dataclass
class Sample:
    pixels: Pixels
    types: list[str]  # It has one of these.
    source: Source
    article: str = ""
    validates: bool = False  # Settings are chosen on it, so only the last phase of training sees it.
    topics: Floats | None = None
    teacher: Floats | None = None


def stored(pixels: Pixels) -> Pixels:
    content = crop(pixels, content_box(pixels))
    return resize(content, min(content.shape[1], STORED_SIDE), min(content.shape[0], STORED_SIDE))


def is_validation(figure: Figure) -> bool:
    return figure.fold(4) == 0


def literature_samples(data: DataSets) -> Iterator[Sample]:
    for figure, pixels in data.trainable(data.literature):
        for panel in figure.record["panels"]:
            content = stored(crop(pixels, panel["box"]))
            yield Sample(content, [panel["type"]], "literature", figure.article, is_validation(figure))


def other_samples(data: DataSets) -> Iterator[Sample]:
    """The panels of panel_labels.tsv, and figures of one panel that have a modality but are no scans."""
    panels = defaultdict(list)
    with Path(__file__).with_name("panel_labels.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            panels[row["id"]].append(([int(row[key]) for key in ("x0", "y0", "x1", "y1")], row["type"]))
    figures = [figure for figure in [*data.others(), *data.modality] if figure.id in panels]
    figures += [
        f for f in data.modality if (f.record["modality"], f.record.get("panels")) == ("photograph", 1)
    ]
    for figure, pixels in data.trainable(figures):
        for box, kind in panels.get(figure.id, [([0, 0, *pixels.shape[1::-1]], "photograph")]):
            yield Sample(stored(crop(pixels, box)), [kind], "other", figure.article)


def radiology_samples(data: DataSets, lexicon: Lexicon) -> list[Sample]:
    labels = {figure.id: TYPES_OF_MODALITY.get(figure.record["modality"]) for figure in data.modality}
    medpix = [figure for figure in data.modality if figure.record["labelled_by"] == "MedPix"]
    samples, captioned = [], []
    for figure, pixels in data.trainable(data.radiology + medpix):
        types = labels.get(figure.id) or lexicon.scan_types(figure.caption)
        samples.append(Sample(stored(pixels), types, "radiology", figure.article, figure.fold(10) == 1))
        if figure.caption:
            captioned.append((samples[-1], figure.caption))
    topics = caption_topics([caption for _, caption in captioned], lexicon)
    for (sample, _), row in zip(captioned, topics, strict=True):
        sample.topics = row
    return samples


def drawn_samples(panels: list[tuple[str, Path]]) -> list[Sample]:
    return [Sample(stored(read_image(path)), [kind], "drawn") for kind, path in panels]
