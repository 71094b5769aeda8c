"""The step `pictures`."""

from functools import partial

import numpy as np

from ..drawn import drawn_panels
from ..workshop import REPOSITORY, Workshop
from .captions import Lexicon
from .export import matrix_bytes, network_bytes, round_weights
from .fit import fit, read
from .network import PictureNetwork
from .reference import reference_json
from .samples import Sample, drawn_samples, literature_samples, other_samples, radiology_samples
from .signatures import picture_features, picture_projection, region_examples, region_projection
from .teacher import add_teacher_targets, teacher_features

DRAWN_PANELS, DRAWN_PANELS_TAUGHT = 5600, 1200


def all_samples(workshop: Workshop) -> list[Sample]:
    data, lexicon = workshop.data, Lexicon(REPOSITORY / "analyzers/text/models/imaging_lexicon.tsv")
    real = workshop.cached(
        "real-samples",
        lambda: [*literature_samples(data), *other_samples(data), *radiology_samples(data, lexicon)],
    )
    drawn = workshop.cached(
        "drawn-samples", lambda: drawn_samples(drawn_panels(workshop.cache / "drawn", DRAWN_PANELS))
    )
    taught = real + drawn[:DRAWN_PANELS_TAUGHT]
    features = workshop.cached("teacher", partial(teacher_features, taught))
    add_teacher_targets(taught, features)
    return real + drawn


def first_phase(samples: list[Sample]) -> PictureNetwork:
    network = PictureNetwork()
    fit(network, [s for s in samples if not s.validates], [s for s in samples if s.validates], 1600, 7e-4)
    return network


def second_phase(network: PictureNetwork, samples: list[Sample]) -> PictureNetwork:
    fit(network, samples, [], 1500, 4e-4)
    return network


def write_models(workshop: Workshop, network: PictureNetwork, samples: list[Sample]) -> None:
    round_weights(network)
    real = [sample for sample in samples if sample.source != "drawn"]
    features = workshop.cached(
        "picture-features", lambda: [picture_features(read(network, s.pixels)) for s in real]
    )
    with_regions = [sample for i, sample in enumerate(real) if sample.topics is not None or i % 6 == 0]
    region = region_projection(
        *workshop.cached("region-features", lambda: region_examples(network, with_regions))
    )
    picture = picture_projection(network, np.array(features))
    heads = np.vstack([network.heads.weight.detach().numpy().T, network.heads.bias.detach().numpy()])
    projections = [heads[:, : network.head_sizes[0]], picture, region]
    (workshop.output / "picture-network.bin").write_bytes(network_bytes(network))
    (workshop.output / "picture-projections.bin").write_bytes(b"".join(map(matrix_bytes, projections)))
    (workshop.output / "reference").mkdir(exist_ok=True)
    (workshop.output / "reference/pictures.jsonl").write_text(reference_json(network, picture, region))


def train_pictures(workshop: Workshop) -> None:
    """The first phase keeps some articles back, and is measured on them. The second learns from all."""
    samples = all_samples(workshop)
    first = workshop.cached("first-phase", lambda: first_phase(samples))
    write_models(workshop, workshop.cached("second-phase", lambda: second_phase(first, samples)), samples)
