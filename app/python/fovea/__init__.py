"""Finds figures in biomedical articles, by text and by image region."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _fovea
from ._fovea import Error, RequestError

if TYPE_CHECKING:
    import xapian
    from numpy.typing import ArrayLike

__all__ = ["Error", "Example", "Index", "RequestError", "analyze", "index", "set_embeddings"]

Path = str | PathLike[str]
Image = Path | bytes
Json = dict[str, Any]
Weights = Path | Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Example:
    """An image file or its bytes, and the box (x0, y0, x1, y1) that matters in it."""

    image: Image
    box: Sequence[float] | None = None


def index(
    folder: Path, *inputs: Path, vocabularies: Sequence[Path] = (), jobs: int = 0, encoder: Path = ""
) -> Json:
    """Create or update an index.

    `encoder` is an ONNX model's folder or Hugging Face name, or "none" to drop the index's.
    Returns counts, and each item's place and cause under "refused" and "warnings".
    """
    return _fovea.index(folder, inputs, vocabularies, jobs, fspath(encoder))


def set_embeddings(folder: Path, ids: Iterable[str], embeddings: "ArrayLike") -> None:
    """Give indexed figures their own vectors: a row for each id. All are set, or none. Needs NumPy."""
    import numpy

    names = [str(name) for name in ids]
    rows = numpy.ascontiguousarray(embeddings, dtype=numpy.float32)
    if rows.ndim != 2 or len(rows) != len(names):
        raise RequestError(
            f"the embeddings have the shape {rows.shape}, not a row for each of {len(names)} ids"
        )
    _fovea.set_embeddings(folder, names, rows)


def analyze(image: Image, caption: str = "") -> Json:
    """Return what `fovea analyze --json` prints."""
    return cast(Json, json.loads(_fovea.analyze(_bytes_of(image), caption)))


class Index:
    """An index folder or a stub file. Threads may share one, and each call sees the latest commit.

    `weights` is a file that `fovea tune` wrote, or the same as a mapping: {"text": {"caption": 3}}.
    """

    def __init__(self, path: Path, weights: Weights | None = None) -> None:
        self._searcher = _fovea.Searcher(path)
        self._weights = _json_of(weights or {})

    def search(
        self,
        text: str = "",
        examples: Sequence[Example] = (),
        *,
        like: str | Sequence[str] = (),
        unlike: str | Sequence[str] = (),
        filters: Mapping[str, str | Sequence[str]] | None = None,
        ranking: Literal["fused", "paper", "text"] = "fused",
        descriptor: str = "",
        limit: int = 10,
        offset: int = 0,
        facets: bool = False,
        group_by_article: bool = False,
        sort: Literal["relevance", "newest", "oldest"] = "relevance",
        weights: Weights | None = None,
        embedding: Iterable[float] | None = None,
    ) -> Json:
        """Return what `fovea search --json` prints."""
        wanted = {name: _list_of(values) for name, values in (filters or {}).items()}
        request = _fovea.Request(
            text,
            _list_of(like),
            _list_of(unlike),
            wanted,
            limit,
            offset,
            facets,
            group_by_article,
            sort,
            self._weights if weights is None else _json_of(weights),
        )
        if embedding is not None:
            request.embedding = _numbers_of(embedding)
        images = [(_bytes_of(example.image), example.box) for example in examples]
        return cast(Json, json.loads(self._searcher.search(request, ranking, descriptor, images)))

    def thumbnail(self, figure_id: str) -> bytes | None:
        """Return a JPEG, if the figure has an image."""
        return self._searcher.thumbnail(figure_id) or None

    def region_query(self, example: Example | str, weight: float = 1) -> "xapian.Query":
        """Return a query that gives figures up to `weight` for a pointed region like the example's.

        A string is the id of an indexed figure. Needs python3-xapian, built on the same libxapian.
        """
        import xapian

        query = xapian.Query()
        if isinstance(example, str):
            _fovea.fill_region_query(query, self._searcher, example, b"", None, weight)
        else:
            _fovea.fill_region_query(query, self._searcher, "", _bytes_of(example.image), example.box, weight)
        return query


def _bytes_of(image: Image) -> bytes:
    return image if isinstance(image, bytes) else _fovea.read_image(image)


def _json_of(weights: Weights) -> str:
    return json.dumps(weights, default=dict) if isinstance(weights, Mapping) else _fovea.read_weights(weights)


def _numbers_of(embedding: Iterable[float]) -> list[float]:
    numbers = list(embedding)
    if not numbers or any(getattr(number, "ndim", 0) or isinstance(number, Sequence) for number in numbers):
        raise RequestError("the embedding must be a flat list of numbers")
    return [float(number) for number in numbers]


def _list_of(values: str | Sequence[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)
