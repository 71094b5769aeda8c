"""A table of word vectors, distilled from all-MiniLM-L6-v2 (Apache-2.0).

Each word is encoded alone, as Model2Vec does, and reduced to its principal components.
analyzers/text/src/word_vectors.cc describes the file.
"""

import re
import struct
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 128
WORDS = 50_000
WORD = re.compile(r"\b[A-Za-z][A-Za-z0-9]{1,23}\b")


def running_text(data: Path, kept_back: set[str]) -> Iterator[str]:
    """Biomedical prose, less the articles whose ids are in `kept_back`."""
    for path in sorted([*data.glob("literature/articles/*/*.xml"), *data.glob("articles/xml/*.xml")]):
        try:
            root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError:  # Some need the entities of their DTD.
            continue
        ids = {(element.text or "").strip() for element in root.iter("article-id")}
        if not kept_back & (ids | {f"PMC{number}" for number in ids}):
            yield from ("".join(paragraph.itertext()) for paragraph in root.iter("p"))
    abstracts = (data / "vocabularies/CDR_DevelopmentSet.PubTator.txt").read_text(encoding="utf-8")
    yield from (line.split("|a|")[1] for line in abstracts.splitlines() if "|a|" in line)


def choose_words(general: list[str], prose: Counter[str], names: Counter[str]) -> list[str]:
    """The teacher's own whole words, then those commonest in the prose and in MeSH's names."""
    known = set(general) | set(prose) | set(names)
    by_use = sorted(known, key=lambda word: (-3 * prose[word] - names[word], len(word), word))
    words = dict.fromkeys(general + by_use)
    # Fovea looks a plural up by its singular.
    plurals = {word for word in words if re.search(r"...[^siu]s$", word) and word[:-1] in known}
    plurals = {word for word in plurals if not word.endswith(("ies", "sses", "shes", "xes"))}
    singulars = dict.fromkeys(word[:-1] if word in plurals else word for word in words)
    return sorted(list(singulars)[:WORDS])


def encode(words: list[str]) -> NDArray[np.float32]:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    teacher = AutoModel.from_pretrained(TEACHER).eval()
    pieces = tokenizer(words)["input_ids"]
    vectors = np.zeros((len(words), teacher.config.hidden_size), np.float32)
    for length in sorted({len(ids) for ids in pieces}):
        rows = [row for row, ids in enumerate(pieces) if len(ids) == length]
        for start in range(0, len(rows), 256):
            batch = rows[start : start + 256]
            with torch.no_grad():
                states = teacher(torch.tensor([pieces[row] for row in batch])).last_hidden_state
            vectors[batch] = torch.nn.functional.normalize(states.mean(dim=1)).numpy()
    return vectors


def packed_rows(vectors: NDArray[np.float32]) -> bytes:
    """Four bits for each component. A rotation gives them equal variance, so one step suits all."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -SIZE:]
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(SIZE, SIZE)))[0]
    reduced = centred @ axes @ rotation
    reduced /= np.sqrt((reduced**2).mean(axis=1, keepdims=True))
    step = 0.335  # The best for sixteen even levels of a normal variable (Max 1960).
    levels = np.clip(np.floor(reduced / step) + 8, 0, 15).astype(np.uint8)
    return bytes((levels[:, : SIZE // 2] | levels[:, SIZE // 2 :] << 4).tobytes())


def word_table(data: Path, kept_back: set[str]) -> bytes:
    written = Counter(word for text in running_text(data, kept_back) for word in WORD.findall(text))
    prose: Counter[str] = Counter()
    for word, count in written.items():
        prose[word.lower()] += count
    mesh = (data / "vocabularies/mesh.tsv").read_text(encoding="utf-8").lower().splitlines()
    names = Counter(word for line in mesh for word in WORD.findall(" ".join(line.split("\t")[1:3])))
    pieces = AutoTokenizer.from_pretrained(TEACHER).get_vocab()
    general = [word for word in sorted(pieces, key=pieces.get) if WORD.fullmatch(word)]
    words = choose_words(general, prose, names)

    total = prose.total()
    weights = bytearray()
    for word in words:
        # a / (a + p), the smooth inverse frequency of Arora et al. 2017.
        weight = max(1, round(127 * 1e-3 / (1e-3 + (prose[word] + prose[word + "s"]) / total)))
        small = written[word] + written[word + "s"]
        is_everyday = word in pieces and small >= 2 and small * 4 >= written[word.upper()]
        weights.append(weight | 128 * (is_everyday or word in ("am", "me", "us")))
    offsets = struct.pack(f"<{len(words) + 1}I", 0, *accumulate(map(len, words)))
    letters = "".join(words).encode()
    return struct.pack("<I", len(words)) + packed_rows(encode(words)) + bytes(weights) + offsets + letters
