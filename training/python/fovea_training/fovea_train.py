"""The steps that `fovea train` carries out, because they share their geometry or features with analysis."""

import subprocess
import sys

from .workshop import REPOSITORY, Workshop

PROGRAM = REPOSITORY / "build/bin/fovea"


def run_stages(workshop: Workshop, *stages: str) -> None:
    if not PROGRAM.exists():
        raise SystemExit(f"{PROGRAM} is missing: scripts/build -DFOVEA_TRAINING=ON")
    options = [f"--python={sys.executable}", *(f"--only={stage}" for stage in stages)]
    folders = [workshop.data.folder, workshop.output.resolve()]
    if status := subprocess.call([PROGRAM, "train", *folders, *options]):
        raise SystemExit(status)


def train_pointers(workshop: Workshop) -> None:
    run_stages(workshop, "networks", "boundaries", "decision", "regions")


def train_visual_concepts(workshop: Workshop) -> None:
    run_stages(workshop, "visual-concepts")


def train_utility(workshop: Workshop) -> None:
    run_stages(workshop, "utility")
