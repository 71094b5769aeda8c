"""The step `panels`: fits the cut and panel models, and writes their cross-validated results."""

import logging
import random

from ..drawn import drawn_panels
from ..workshop import REPOSITORY, Workshop
from .examples import Program
from .records import FOLDS, composed_records, real_records

COMPOSED = 2100
DRAWN_PANELS = 4000


def train_panels(workshop: Workshop) -> None:
    folder = workshop.cache.resolve() / "panels"
    folder.mkdir(exist_ok=True)
    program = Program(REPOSITORY / "build/bin/panel_examples", folder)
    if not program.path.exists():
        raise SystemExit(f"{program.path} is missing: cmake --build build --target panel_examples")
    real, tiles = workshop.cached("panels-real", lambda: real_records(workshop.data, folder))
    drawn = drawn_panels(workshop.cache.resolve() / "drawn", DRAWN_PANELS)
    random.seed(0)
    composed = composed_records(tiles, drawn, folder, COMPOSED)

    # The first models only guide the search, so that the last ones learn from the mistakes that it makes.
    labelled = [record for record in real if "boxes" in record and "caption" in record]
    guide = program.examples(labelled + composed[: COMPOSED // 3], None).fit(trees=64)
    examples = program.examples(real + composed, guide)
    (workshop.output / "panels.trees").write_bytes(examples.fit())

    results = folder / "cross-validated.jsonl"
    with results.open("w", encoding="utf-8") as lines:
        for fold in range(FOLDS):
            figures = [record for record in labelled if record["fold"] == fold]
            lines.write(program.split(figures, examples.fit(without_fold=fold)))
    logging.info("score-figures can check %s against labels-train.jsonl", results)
