"""DINOv2-small (Oquab et al. 2023), whose view of each picture the network learns to imitate."""

import numpy as np
import torch
from transformers import AutoModel

from ..images import Floats, resize
from .network import TEACHER_SIZE, as_input
from .samples import Sample


def teacher_features(samples: list[Sample]) -> Floats:
    """The class token and the mean of the patch tokens."""
    teacher = AutoModel.from_pretrained("facebook/dinov2-small").eval().bfloat16()
    rows = []
    for start in range(0, len(samples), 8):
        batch = as_input([resize(sample.pixels, 196, 196) for sample in samples[start : start + 8]])
        with torch.no_grad():
            tokens = teacher(batch.bfloat16()).last_hidden_state.float()
        rows.append(torch.cat([tokens[:, 0], tokens[:, 1:].mean(dim=1)], dim=1).numpy())
    return np.concatenate(rows)


def add_teacher_targets(samples: list[Sample], features: Floats) -> None:
    """Principal components, half whitened so that the contrast of scans with plots does not dominate."""
    centred = features - features.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    targets = centred @ (axes[:, -TEACHER_SIZE:] * variances[-TEACHER_SIZE:] ** -0.25)
    for sample, target in zip(samples, targets, strict=True):
        sample.teacher = target / np.linalg.norm(target)
