"""Rebuilds the models that are built into Fovea."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path

import torch

from .data_sets import DataSets
from .fovea_train import train_pointers, train_utility, train_visual_concepts
from .panels.train import train_panels
from .pictures.train import train_pictures
from .word_vectors import word_table
from .words.train import train_words
from .workshop import Workshop


def train_word_vectors(workshop: Workshop) -> None:
    table = word_table(workshop.data.folder, workshop.data.test_articles())
    (workshop.text_output / "word-vectors.bin").write_bytes(table)


STEPS: dict[str, Callable[[Workshop], None]] = {
    "word-vectors": train_word_vectors,
    "pictures": train_pictures,
    "words": train_words,
    "panels": train_panels,
    "pointers": train_pointers,
    "visual-concepts": train_visual_concepts,
    "utility": train_utility,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m fovea_training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds literature/, modality/ and radiology/")
    parser.add_argument("models", type=Path, help="where to write the model files; build again to use them")
    parser.add_argument("--text-models", type=Path, help="where to write the word vectors, if not with those")
    parser.add_argument("--only", action="append", choices=STEPS, help="run this step alone; may be repeated")
    parser.add_argument(
        "--cache", type=Path, default=Path("build/training-cache"), help="keeps slow results between runs"
    )
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if not (arguments.data / "literature").is_dir():
        parser.error(f"{arguments.data} has no folder literature/")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    text_models = arguments.text_models or arguments.models
    for folder in (arguments.models, text_models, arguments.cache):
        folder.mkdir(parents=True, exist_ok=True)
    workshop = Workshop(DataSets(arguments.data), arguments.models, arguments.cache, text_models)
    for name in arguments.only or STEPS:
        STEPS[name](workshop)


if __name__ == "__main__":
    main()
