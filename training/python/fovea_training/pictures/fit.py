"""Fine-tunes the picture network on types, topics and the teacher's features at once."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ..drawn.style import chance
from ..images import Floats, Pixels, resize
from ..panel_types import PANEL_TYPES
from .network import Outputs, PictureNetwork, as_input, input_side
from .samples import Sample
from .variations import lettered, recompressed, tiled, varied

SHARE_OF_SOURCE = {"literature": 0.17, "other": 0.15, "radiology": 0.31, "drawn": 0.37}
BATCH, BATCHES_A_STEP = 16, 3


def sampling_weights(samples: list[Sample]) -> Floats:
    """Panels of one article and type are much alike, so n of them count as sqrt(n). Rare types count more."""
    alike = Counter((s.article, s.types[0]) for s in samples)
    weights = np.array([alike[s.article, s.types[0]] ** -0.5 if s.article else 1 for s in samples])
    radiology = Counter(s.types[0] for s in samples if s.source == "radiology")
    weights *= [radiology[s.types[0]] ** -0.3 if s.source == "radiology" else 1 for s in samples]
    for source, share in SHARE_OF_SOURCE.items():
        chosen = np.array([s.source == source for s in samples])
        weights[chosen] *= share / weights[chosen].sum()
    return np.asarray(weights, np.float32)


def batches(samples: list[Sample]) -> Iterator[tuple[list[Pixels], list[Sample]]]:
    """Endless, each of one input size."""
    totals = sampling_weights(samples).cumsum().tolist()
    alike = defaultdict(list)
    for sample in samples:
        alike[sample.article, sample.types[0]].append(sample)
    waiting: dict[int, list[tuple[Pixels, Sample]]] = defaultdict(list)
    while True:
        sample = random.choices(samples, cum_weights=totals)[0]
        plain = sample.source == "radiology" and chance(0.8)
        if not plain and chance(0.17):
            rows, columns = random.choice([(1, 2), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 2), (2, 3)])
            others = alike[sample.article, sample.types[0]] if chance(0.5) else [sample]
            pixels = tiled(random.choices(others, k=rows * columns), columns)
            sample = replace(sample, teacher=None, topics=None)
        else:
            pixels = np.ascontiguousarray(varied(sample))
        if not plain and chance(0.3):
            pixels = lettered(pixels)
        if sample.source == "drawn" and chance(0.6):
            pixels = recompressed(pixels)
        side = input_side(pixels)
        waiting[side].append((resize(pixels, side, side), sample))
        if len(waiting[side]) == BATCH:
            batch = waiting.pop(side)
            yield [pixels for pixels, _ in batch], [sample for _, sample in batch]


def cosine_loss(guesses: Tensor, targets: list[Floats | None]) -> Tensor:
    known = [i for i, target in enumerate(targets) if target is not None]
    wanted = torch.from_numpy(np.array([targets[i] for i in known], np.float32)).reshape(-1, guesses.shape[1])
    return (1 - F.cosine_similarity(guesses[known], wanted)).sum() / len(targets)


def losses(outputs: Outputs, samples: list[Sample]) -> Tensor:
    """For type, topics and teacher. That for type is -log of the total probability of the allowed types."""
    allowed = torch.tensor([[kind in sample.types for kind in PANEL_TYPES] for sample in samples])
    logs = outputs.logits.log_softmax(dim=1)
    smoothed = 0.95 * logs.masked_fill(~allowed, -1e4).logsumexp(dim=1).mean() + 0.05 * logs.mean()
    topics = cosine_loss(outputs.topics, [sample.topics for sample in samples])
    return torch.stack(
        [-smoothed, 2 * topics, 4 * cosine_loss(outputs.teacher, [s.teacher for s in samples])]
    )


def read(network: PictureNetwork, pixels: Pixels) -> Outputs:
    side = input_side(pixels)
    with torch.no_grad():
        outputs: Outputs = network.eval()(as_input([resize(pixels, side, side)]))
    return outputs


def log_validation(network: PictureNetwork, samples: list[Sample]) -> None:
    for source in sorted({sample.source for sample in samples}):
        readings = [(read(network, s.pixels), s) for s in samples if s.source == source]
        right = np.mean([PANEL_TYPES[int(outputs.logits.argmax())] in s.types for outputs, s in readings])
        loss = torch.stack([losses(outputs, [s]) for outputs, s in readings]).mean(dim=0)
        logging.info("%s: %.3f of %d types right; losses %s", source, right, len(readings), loss.numpy())


def fit(
    network: PictureNetwork, samples: list[Sample], validation: list[Sample], steps: int, rate: float
) -> None:
    body = [p for name, p in network.named_parameters() if p.requires_grad and not name.startswith("heads")]
    groups = [{"params": body}, {"params": list(network.heads.parameters())}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [rate, 2 * rate], steps + 1, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    stream, recent = batches(samples), torch.zeros(3)
    for step in range(1, steps + 1):
        network.train()
        for _ in range(BATCHES_A_STEP):
            pictures, batch = next(stream)
            with torch.autocast("cpu", torch.bfloat16):
                outputs = network(as_input(pictures).bfloat16())
            loss = losses(outputs, batch)
            torch.autograd.backward(loss.sum())
            recent = recent.lerp(loss.detach(), 0.02)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 50 == 0:
            logging.info("step %d of %d: losses %s", step, steps, recent.numpy())
        if step % 400 == 0 or step == steps:
            log_validation(network, validation)
