"""What the captions of radiology figures teach: weak labels of modality, and topics."""

import csv
import re
from collections import Counter
from pathlib import Path

import numpy as np

from ..images import Floats
from ..panel_types import SCAN_TYPES

TOPICS = 64


def tokens(text: str) -> tuple[str, ...]:
    return tuple(
        word.removesuffix("s") if len(word) > 3 else word for word in re.findall(r"\w+", text.lower())
    )


class Lexicon:
    """The text analyzer's imaging lexicon."""

    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8") as lines:
            rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["names"]]
        self.ids = {tokens(name): row["id"] for row in rows for name in row["names"].split("|")}
        self.broader = {row["id"]: [b for b in (row["broader"] or "").split("|") if b] for row in rows}

    def concepts(self, caption: str) -> set[str]:
        """Those named, by the longest match at each place, and all that are broader."""
        words, named, start = tokens(caption), [], 0
        while start < len(words):
            length = next((n for n in range(5, 0, -1) if words[start : start + n] in self.ids), 0)
            named += [self.ids[words[start : start + length]]] if length else []
            start += max(length, 1)
        for concept in named:
            named += [b for b in self.broader.get(concept, []) if b not in named]
        return set(named)

    def scan_types(self, caption: str) -> list[str]:
        """The types that a figure with this caption may have. PET-CT is nuclear, and CT angiography is CT."""
        named = self.concepts(caption) & set(SCAN_TYPES)
        if "nuclear" in named:
            named -= {"ct"}
        if named & {"ct", "mr"}:
            named -= {"angiography"}
        if "fluoroscop" in caption.lower() and "angiography" not in named:
            named |= {"radiograph", "angiography"}
        return sorted(named) or SCAN_TYPES


def caption_topics(captions: list[str], lexicon: Lexicon) -> Floats:
    """Latent semantic analysis (Deerwester et al. 1990) of presence times inverse document frequency.

    Concepts weigh double: a picture can show which organ a caption names, not which name the author chose.
    """
    terms = [{w for w in tokens(c) if len(w) > 3} | {"#" + i for i in lexicon.concepts(c)} for c in captions]
    counts = Counter(term for caption in terms for term in caption)
    kept = sorted(term for term, count in counts.items() if count >= (4 if term[0] == "#" else 8))
    weights = np.array([np.log(len(captions) / counts[term]) * (2 if term[0] == "#" else 1) for term in kept])
    rows = np.array([[term in caption for term in kept] for caption in terms]) * weights
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
    rows -= rows.mean(axis=0)
    return np.asarray(rows @ np.linalg.eigh(rows.T @ rows)[1][:, : -TOPICS - 1 : -1], np.float32)
