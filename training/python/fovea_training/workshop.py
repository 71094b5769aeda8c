"""What every step of training is given."""

import logging
import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from .data_sets import DataSets

T = TypeVar("T")
REPOSITORY = Path(__file__).resolve().parents[3]


@dataclass
class Workshop:
    data: DataSets
    output: Path  # Takes the models.
    cache: Path
    text_output: Path  # Takes those of the text analyzer.

    def cached(self, name: str, make: Callable[[], T]) -> T:
        """Makes a slow result once, from seed 0. Delete its file to make it again."""
        path = self.cache / f"{name}.pickle"
        if path.exists():
            result: T = pickle.loads(path.read_bytes())
            return result
        logging.info("making %s", name)
        random.seed(0)
        np.random.seed(0)
        torch.manual_seed(0)
        result = make()
        path.with_suffix(".part").write_bytes(pickle.dumps(result))
        path.with_suffix(".part").rename(path)
        return result
