"""Projections from the network's features to signatures: a row for each feature, then one of offsets."""

import random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..panel_types import PANEL_TYPES, SCAN_TYPES, TYPES_OF_MODALITY
from .export import STRIP
from .fit import read
from .network import Outputs, PictureNetwork
from .samples import Sample
from .variations import retoned

Matrix: TypeAlias = NDArray[Any]
Box = tuple[float, float, float, float]  # Centre x and y, width and height, in shares of the picture.
SIGNATURE_SIZE = 64


def leading_axes(rows: Matrix, count: int, power: float = 0) -> Matrix:
    """Principal directions as columns, each times its variance to `power`. A power of -0.5 whitens."""
    variances, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    return np.asarray(axes[:, -count:] * variances[-count:] ** power)


def with_share(directions: Matrix, rows: Matrix, share: float) -> Matrix:
    """Scaled so that the mean squared length of the projected rows is `share`."""
    return np.asarray(directions * np.sqrt(share / ((rows @ directions) ** 2).sum(axis=1).mean()))


def finished(directions: Matrix, mean: Matrix) -> Matrix:
    """A random rotation keeps dot products, and spreads a signature over its bytes so none overflows."""
    directions = directions @ np.linalg.qr(np.random.default_rng(0).standard_normal((SIGNATURE_SIZE,) * 2))[0]
    return np.vstack([directions, -mean @ directions])


def picture_features(outputs: Outputs) -> Matrix:
    return np.concatenate([outputs.hidden[0].numpy(), outputs.logits[0].softmax(dim=0).numpy()])


def picture_projection(network: PictureNetwork, features: Matrix) -> Matrix:
    """The principal components of the predicted type, caption topics and teacher's features.

    Scans are centred on their mean, so that unrelated ones score near 0. Other pictures keep half of their
    distance from it, or else all plots would seem alike.
    """
    types, hidden = len(PANEL_TYPES), features.shape[1] - len(PANEL_TYPES)
    _, topics, teacher = (
        np.pad(w.detach().numpy().T, ((0, types), (0, 0)))
        for w in network.heads.weight.split(network.head_sizes)
    )
    group_of_type = np.array(
        [0 if t in SCAN_TYPES else 2 if t in TYPES_OF_MODALITY["diagram"] else 1 for t in PANEL_TYPES]
    )
    groups = group_of_type[features[:, hidden:].argmax(axis=1)]
    means = np.stack([features[groups == group].mean(axis=0) for group in range(3)])
    scans = features[groups == 0] - means[0]
    parts = [(np.eye(hidden + types)[:, hidden:], 0.3), (topics, 0.4), (teacher, 0.3)]
    joint = np.hstack([with_share(part, scans, share) for part, share in parts])
    joint[hidden:] -= 0.5 * (means - means[0])[group_of_type] @ joint
    rows = (features - means[0]) @ joint
    return finished(joint @ leading_axes(rows, SIGNATURE_SIZE, -0.1), means[0])


def nearness(value: float) -> Matrix:
    return np.asarray(np.exp(-((np.clip(value, 0, 1) * 4 - np.arange(5)) ** 2) / 1.5))


def coverage(centre: float, length: float, cells: int) -> Matrix:
    covered = np.diff(np.clip(np.linspace(0, 1, cells + 1), centre - length / 2, centre + length / 2))
    return np.asarray(covered / covered.sum(), np.float32)


def region_features(outputs: Outputs, box: Box) -> Matrix:
    """As region_features() in analyzers/image/src/learning/picture_model.cc."""
    (x, y), (width, height) = np.clip(box[:2], 0, 1), np.maximum(box[2:], 0.02)
    features = []
    for feature_map in outputs.maps:
        values = feature_map[0].permute(1, 2, 0).numpy()
        for growth in (1, 2):
            weights = np.outer(
                coverage(y, growth * height, len(values)), coverage(x, growth * width, len(values))
            )
            features += [np.tensordot(weights, values), np.zeros(-values.shape[2] % STRIP)]
    place, size = np.outer(nearness(y), nearness(x)).ravel(), nearness(1 + np.log(width * height) / 7)
    return np.concatenate([*features, place, size, [np.log(width / height)]])


def random_box() -> Box:
    size, shape = np.exp(random.gauss(-1.7, 0.55)), np.exp(random.gauss(0, 0.2))
    return random.betavariate(4, 4), random.betavariate(4, 4), size * shape, size / shape


def redrawn(box: Box) -> Box:
    """Another box that a person might draw for the same thing."""
    x, y, width, height = box
    across, down = np.exp(random.gauss(0.1, 0.25) + np.random.normal(0, 0.15, 2))
    return (
        x + random.gauss(0, 0.13) * width,
        y + random.gauss(0, 0.13) * height,
        width * across,
        height * down,
    )


def region_examples(network: PictureNetwork, samples: list[Sample]) -> tuple[Matrix, Matrix, Matrix]:
    """Features of random boxes; of each redrawn, or mirrored in other tones; and their topics or NaN."""
    plain, changed, topics = [], [], []
    for sample in samples:
        outputs, mirrored = (
            read(network, sample.pixels),
            read(network, retoned(sample.pixels[:, ::-1], 0.15, 0)),
        )
        for mirror in (False, False, True, True):
            box = random_box()
            plain.append(region_features(outputs, box))
            changed.append(
                region_features(mirrored, redrawn((1 - box[0], *box[1:])))
                if mirror
                else region_features(outputs, redrawn(box))
            )
            topics.append(np.full(network.head_sizes[1], np.nan) if sample.topics is None else sample.topics)
    return np.array(plain), np.array(changed), np.array(topics)


def region_projection(plain: Matrix, changed: Matrix, topics: Matrix) -> Matrix:
    """Linear discriminant analysis with each region as a class, and ridge regression to the topics.

    The first finds the directions in which regions differ most, against how much one region changes when its
    box is redrawn. The second leans the signature towards meaning.
    """
    taught_size, captioned = 28, ~np.isnan(topics[:, 0])
    mean, scales = plain[captioned].mean(axis=0), 1 / (plain.std(axis=0) + 1e-3)
    changes = (changed - plain) * scales
    noise = changes.T @ changes / len(changes)
    variances, axes = np.linalg.eigh(noise + 0.3 * noise.diagonal().mean() * np.eye(len(noise)))
    whitener = scales[:, None] * axes / np.sqrt(variances)
    rows = (plain - mean) @ whitener
    scans = rows[captioned]
    regression = np.linalg.solve(
        scans.T @ scans + len(scans) * np.eye(len(noise)), scans.T @ topics[captioned]
    )
    taught = regression @ leading_axes(scans @ regression, taught_size, -0.1)
    distinct = leading_axes(rows, SIGNATURE_SIZE - taught_size, -0.25)
    return finished(
        whitener @ np.hstack([with_share(distinct, scans, 0.55), with_share(taught, scans, 0.45)]), mean
    )
