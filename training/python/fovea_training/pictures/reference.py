"""PyTorch's outputs for two drawn pictures, which tests/image/picture_model_test.cc must reproduce."""

import json

import numpy as np

from ..images import Pixels
from .fit import read
from .network import LARGE_SIDE, SMALL_SIDE, PictureNetwork
from .signatures import Matrix, picture_features, region_features


def pattern(side: int, coloured: bool) -> Pixels:
    """Rings and a ramp, in whole numbers so that the test draws exactly the same."""
    y, x, channel = np.mgrid[:side, :side, :3]
    return np.asarray(
        (((x - 50) ** 2 + (y - 80) ** 2) // 40 + x // 2 + 70 * channel * coloured) % 230, np.uint8
    )


def reference_json(network: PictureNetwork, picture: Matrix, region: Matrix) -> str:
    lines = []
    for side, coloured in ((SMALL_SIDE, False), (LARGE_SIDE, True)):
        outputs = read(network, pattern(side, coloured))
        rows = {
            "types": outputs.logits[0].softmax(dim=0).numpy(),
            "picture": np.append(picture_features(outputs), 1) @ picture,
            "region": np.append(region_features(outputs, (0.8, 0.35, 0.3, 0.2)), 1) @ region,
        }
        rounded = {name: row.astype(float).round(5).tolist() for name, row in rows.items()}
        lines.append(json.dumps({"side": side, "coloured": coloured, **rounded}) + "\n")
    return "".join(lines)
