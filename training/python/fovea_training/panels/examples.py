"""Labelled cuts and boxes, whose features the analyzer's own code computes."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..images import Floats
from .records import REAL, Record
from .trees import fit_trees

MOST_ROWS = 110_000  # Of figures other than the labelled ones, in each table.


@dataclass
class Table:
    features: Floats
    labels: Floats
    weights: Floats
    folds: Floats

    @staticmethod
    def read(path: Path, records: list[Record]) -> "Table":
        values = np.fromfile(path, "<f4")
        path.unlink()
        rows = values[1:].reshape(-1, int(values[0]))
        owners = rows[:, 0].astype(int)
        weights = np.array([record["weight"] for record in records], np.float32)[owners]
        folds = np.array([record["fold"] for record in records], np.float32)[owners]
        # A figure with many panels has very many cuts, and must not outweigh the rest.
        crowding = np.sqrt(np.maximum(1, np.bincount(owners)[owners] / 100))
        kept_share = np.where(weights >= REAL, 1, 1 / crowding)
        kept_share[weights < REAL] *= min(1, MOST_ROWS / kept_share[weights < REAL].sum())
        kept = np.random.default_rng(0).random(len(rows)) < kept_share
        weights = np.where(weights >= REAL, weights / crowding, weights)
        return Table(rows[kept, 2:], rows[kept, 1], weights[kept], folds[kept])

    def fit(self, trees: int, without_fold: int | None) -> bytes:
        kept = self.folds != without_fold
        return fit_trees(self.features[kept], self.labels[kept], self.weights[kept], trees)


@dataclass
class Examples:
    cuts: Table
    panels: Table

    def fit(self, trees: int = 200, without_fold: int | None = None) -> bytes:
        """The bytes of both models."""
        return self.cuts.fit(trees, without_fold) + self.panels.fit(trees, without_fold)


@dataclass
class Program:
    """Runs `panel_examples`, with its files in `folder`."""

    path: Path
    folder: Path

    def examples(self, records: list[Record], models: bytes | None) -> Examples:
        output = self.folder / "examples"
        self._run("examples", records, [output], models)
        return Examples(*(Table.read(output.with_suffix(suffix), records) for suffix in (".cuts", ".panels")))

    def split(self, records: list[Record], models: bytes) -> str:
        """JSON Lines, as `score-figures` reads them."""
        return self._run("split", records, [], models)

    def _run(self, command: str, records: list[Record], arguments: list[Path], models: bytes | None) -> str:
        listed, stored = self.folder / "records.jsonl", self.folder / "models.trees"
        listed.write_text("".join(json.dumps(record) + "\n" for record in records))
        if models:
            stored.write_bytes(models)
            arguments = [*arguments, stored]
        return subprocess.check_output([self.path, command, listed, *arguments], text=True)
