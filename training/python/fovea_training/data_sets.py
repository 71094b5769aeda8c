"""The figures of the data sets, and which of them may be trained on."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2

from .images import Pixels, crop, fingerprint, read_image

PDF_SCALE = 2.5  # Pixels a point.


@dataclass
class Figure:
    id: str
    image: Path
    article: str
    record: dict[str, Any] = field(default_factory=dict)

    @property
    def caption(self) -> str:
        return str(self.record.get("caption", ""))

    def pixels(self) -> Pixels:
        if self.image.suffix == ".pdf":
            page = pypdfium2.PdfDocument(self.image)[self.record["page"] - 1]
            sheet = np.asarray(page.render(scale=PDF_SCALE).to_pil().convert("RGB"))
            return crop(sheet, [value * PDF_SCALE for value in self.record["box"]])
        pixels = read_image(self.image)
        if self.record.get("labelled_by") != "MedPix":
            return pixels
        # MedPix prints its name along the top and two lines along the bottom, in proportion to the width.
        band = min(pixels.shape[0] // 5, round(0.075 * pixels.shape[1]))
        return pixels[band:-band]

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.article.encode()) % folds


def read_records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_figures(path: Path) -> list[Figure]:
    figures = []
    for record in read_records(path):
        image = (path.parent / record["image"]).resolve()
        article = record.get("article", record["id"]) if image.parent.name == "images" else image.parent.name
        figures.append(Figure(record["id"], image, article, record))
    return figures


class DataSets:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.radiology = read_figures(folder / "radiology/figures.jsonl")
        self.modality = read_figures(folder / "modality/figures.jsonl")
        self.literature = read_figures(folder / "literature/labels-train.jsonl")
        self.held_out_modality = [figure for figure in self.modality if figure.fold(5) == 0]

    def others(self) -> Iterator[Figure]:
        """The figures that the data sets give no type: those of PDFs, and packages' pictures of tables."""
        labelled = {figure.article for figure in self.literature}
        for record in read_records(self.folder / "literature/pdf-expected.jsonl"):
            pdf = self.folder / "literature/pdf" / record["pdf"]
            if pdf.stem not in labelled:
                for number, figure in enumerate(record["figures"], 1):
                    yield Figure(f"{pdf.stem}_{number}", pdf, pdf.stem, figure)
        for image in sorted(self.folder.glob("articles/packages/*/t*.png")):
            yield Figure(f"{image.parent.name}_{image.name}", image, image.parent.name)

    def test_articles(self) -> set[str]:
        return {record["article"] for record in read_records(self.folder / "literature/labels-test.jsonl")}

    def trainable(self, figures: Iterable[Figure]) -> Iterator[tuple[Figure, Pixels]]:
        """Leaves out the literature's test articles, and copies of any picture kept for measuring."""
        articles, fingerprints = self._kept_back
        for figure in figures:
            if figure.article not in articles:
                pixels = figure.pixels()
                if (fingerprints @ fingerprint(pixels)).max() < 0.95:
                    yield figure, pixels

    @cached_property
    def _kept_back(self) -> tuple[set[str], Any]:
        radiology = self.folder / "radiology"
        test = read_figures(self.folder / "literature/labels-test.jsonl")
        judged = {line.split()[2] for line in (radiology / "qrels.txt").read_text().splitlines()}
        figures = test + self.held_out_modality + read_figures(radiology / "pointers-test.jsonl")
        figures += [figure for figure in self.radiology if figure.id in judged]
        for topic in read_records(radiology / "topics.jsonl"):
            figures += [Figure("", radiology / example["image"], "") for example in topic["examples"]]
        return {figure.article for figure in test}, np.stack([fingerprint(f.pixels()) for f in figures])
