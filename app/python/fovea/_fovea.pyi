from collections.abc import Sequence
from os import PathLike
from typing import Any

_Path = str | PathLike[str]
_Box = Sequence[float] | None

class Error(Exception): ...
class RequestError(Error): ...

class Request:
    embedding: list[float]
    def __init__(
        self,
        text: str,
        like: Sequence[str],
        unlike: Sequence[str],
        filters: dict[str, list[str]],
        limit: int,
        offset: int,
        facets: bool,
        group: bool,
        order: str,
        weights: str,
        /,
    ) -> None: ...

class Searcher:
    def __init__(self, index: _Path, /) -> None: ...
    def search(
        self, request: Request, ranking: str, descriptor: str, examples: Sequence[tuple[bytes, _Box]], /
    ) -> str: ...
    def thumbnail(self, id: str, /) -> bytes: ...

def index(
    folder: _Path, inputs: Sequence[_Path], vocabularies: Sequence[_Path], jobs: int, encoder: str, /
) -> dict[str, Any]: ...
def set_embeddings(folder: _Path, ids: Sequence[str], numbers: object, /) -> None: ...
def analyze(image: bytes, caption: str, /) -> str: ...
def read_weights(file: _Path, /) -> str: ...
def read_image(file: _Path, /) -> bytes: ...
def fill_region_query(
    query: object, searcher: Searcher, like: str, image: bytes, box: _Box, weight: float, /
) -> None: ...
