"""Boosted trees, in the bytes that the analyzer's BoostedTrees reads."""

import struct

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from ..images import Floats

DEPTH = 5


def fit_trees(features: Floats, labels: Floats, weights: Floats, trees: int) -> bytes:
    model = HistGradientBoostingClassifier(
        max_iter=trees,
        learning_rate=0.12,
        max_depth=DEPTH,
        max_leaf_nodes=None,
        min_samples_leaf=60,
        l2_regularization=10,
        max_features=0.25,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(features, labels, weights)
    stored = struct.pack("<II", features.shape[1], trees)
    # scikit-learn has no public way to read these trees.
    bias = float(np.ravel(model._baseline_prediction)[0]) / trees
    for (predictor,) in model._predictors:
        nodes = predictor.nodes
        level = [nodes[0]]
        for _ in range(DEPTH):
            below = []
            for node in level:
                stored += struct.pack("<If", node["feature_idx"], node["num_threshold"])
                below += [node, node] if node["is_leaf"] else [nodes[node["left"]], nodes[node["right"]]]
            level = below
        stored += struct.pack(f"<{len(level)}f", *(node["value"] + bias for node in level))
    return stored
