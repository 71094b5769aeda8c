"""The figures that the panel models learn from, as records for the program `panel_examples`."""

import random
import string
from pathlib import Path
from typing import Any

from PIL import Image

from ..data_sets import DataSets
from ..drawn.style import chance
from ..images import content_box, crop
from .compose import Composer, Tile, marked_scan, without_letter

Record = dict[str, Any]
FOLDS = 3
REAL, DRAWN = 1.0, 0.3  # The weights of examples.
PHOTOGRAPHS = {"light_micrograph", "fluorescence", "electron_micrograph", "photograph"}


def real_records(data: DataSets, folder: Path) -> tuple[list[Record], list[list[Tile]]]:
    """Each labelled figure with its caption and without, and each fold's panels as tiles."""
    records: list[Record] = []
    tiles: list[list[Tile]] = [[] for _ in range(FOLDS)]

    def add_tile(fold: int, kind: str, picture: Image.Image, photograph: bool) -> None:
        path = folder / f"tile-{fold}-{len(tiles[fold])}.jpg"
        picture.thumbnail((640, 640))
        picture.save(path, quality=95)
        tiles[fold].append(Tile(kind, path, photograph))

    for figure, pixels in data.trainable(data.literature):
        fold, panels = figure.fold(FOLDS), figure.record["panels"]
        record = {"id": figure.id, "image": str(figure.image), "fold": fold, "weight": REAL}
        record["boxes"] = [panel["box"] for panel in panels]
        records += [record | {"caption": figure.caption}, record | {"weight": REAL / 2}]
        for panel in panels:
            part = crop(pixels, panel["box"])
            filled = panel["type"] in PHOTOGRAPHS and (part.min(axis=2) > 245).mean() < 0.03
            if filled:
                # The middle, which has no letter.
                part = part[len(part) // 7 : -len(part) // 7]
            kind = f"{figure.article} {panel['type']} {filled}"
            add_tile(fold, kind, Image.fromarray(part if filled else without_letter(part)), filled)
    counted = [figure for figure in data.modality if "panels" in figure.record]
    for figure, _ in data.trainable(counted):
        record = {"id": figure.id, "image": str(figure.image), "fold": figure.fold(FOLDS), "weight": REAL}
        record["count"] = figure.record["panels"]
        records += [record | {"caption": figure.caption}, record | {"weight": REAL / 2}]
    # ROCO kept only figures of one panel.
    labelled = {figure.id for figure in data.modality}
    scans = [figure for figure in data.radiology if figure.id not in labelled]
    for number, (figure, pixels) in enumerate(data.trainable(scans[:900])):
        height, width = pixels.shape[:2]
        fold = figure.fold(FOLDS)
        records.append(
            {
                "id": figure.id,
                "image": str(figure.image),
                "fold": fold,
                "weight": REAL,
                "boxes": [[0, 0, width, height]],
            }
        )
        if number % 6 == 0:
            add_tile(fold, "scan", Image.fromarray(crop(pixels, content_box(pixels))), True)
    return records, tiles


def composed_records(
    tiles: list[list[Tile]], drawn: list[tuple[str, Path]], folder: Path, total: int
) -> list[Record]:
    """A figure has the real panels of one fold only, so that cross-validation stays fair."""
    records = []
    plots = [Tile(kind, path, False) for kind, path in drawn]
    for number in range(total):
        fold = number % FOLDS
        record: Record = {"id": f"composed-{number}", "fold": fold, "weight": DRAWN}
        composed = Composer(tiles[fold] + random.sample(plots, len(tiles[fold]) * 2 // 3)).compose()
        path = folder / f"composed-{number}.jpg"
        composed.picture.save(path, quality=random.randint(70, 95))
        parts = len(composed.boxes) + (random.choice([-1, -1, 1]) if chance(0.1) else 0)
        if composed.lettered and chance(0.65):
            record["caption"] = " ".join(f"({letter}) Part." for letter in string.ascii_uppercase[:parts])
        # Pictures taken out of PDFs may have lost their lettering.
        records.append(
            record
            | {
                "image": str(path),
                "boxes": composed.boxes,
                "letters": "caption" not in record or chance(0.88),
            }
        )
    for number, plot in enumerate(random.sample(plots, total // 4)):
        with Image.open(plot.path) as picture:
            box = [0, 0, *picture.size]
        records.append(
            {
                "id": f"drawn-{number}",
                "image": str(plot.path),
                "fold": number % FOLDS,
                "weight": DRAWN,
                "boxes": [box],
            }
        )
    for number in range(total // 12):
        fold, path = number % FOLDS, folder / f"marked-{number}.jpg"
        scan = marked_scan(random.choice([tile for tile in tiles[fold] if tile.kind == "scan"]))
        scan.save(path, quality=85)
        records.append(
            {"id": path.stem, "image": str(path), "fold": fold, "weight": REAL, "boxes": [[0, 0, *scan.size]]}
        )
    return records
