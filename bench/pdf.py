#!/usr/bin/env python3
"""Compares what `fovea read` finds in PDFs with what it finds in the same articles' JATS, and times it.

usage: pdf.py FOVEA PDF...
Each PDF has its JATS beside it, as NAME.xml. Differences go to standard error.
"""

import json
import re
import resource
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def agreement(a: str, b: str) -> float:
    """The share of the longer text's words that the other has too."""
    x, y = words(a), words(b)
    return (x & y).total() / max(x.total(), y.total(), 1)


def read(fovea: str, file: Path) -> list[Record]:
    lines = subprocess.run([fovea, "read", file], capture_output=True, check=False).stdout.splitlines()
    return [json.loads(line) for line in lines]


def checks(printed: list[Record], written: list[Record]) -> Iterator[tuple[str, bool, str]]:
    """Each measure's name, whether it is met, and what it is about."""
    ours, theirs = printed[0] if printed else {}, written[0]
    for field in ("authors", "abstract"):
        if field in theirs:
            yield field, agreement(str(ours.get(field, "")), str(theirs[field])) >= 0.8, ""
    yield "year", ours.get("date", "")[:4] == theirs.get("date", "")[:4], ""
    yield "license", ours.get("license") == theirs.get("license"), ""
    for figure in written:
        if "mentions" not in figure or "~" in figure["id"]:
            continue
        caption = f"{figure.get('label', '')} {figure.get('caption', '')}"
        alike = [
            (agreement(f"{r['label']} {r.get('caption', '')}", caption), n) for n, r in enumerate(printed)
        ]
        likeness, best = max(alike, default=(0, 0))
        found = printed[best].get("mentions", []) if likeness >= 0.5 else []
        kept = [any(agreement(mention, other) >= 0.8 for other in found) for mention in figure["mentions"]]
        yield "figures_with_a_mention", any(kept), figure["id"]
        for is_kept, mention in zip(kept, figure["mentions"], strict=True):
            yield "mentions", is_kept, mention


def processor_seconds(commands: list[list[str]]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    for command in commands:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    return used() - before


def main(fovea: str, pdfs: list[str]) -> None:
    results: dict[str, list[bool]] = defaultdict(list)
    for pdf in map(Path, pdfs):
        written = read(fovea, pdf.resolve().with_suffix(".xml"))
        for name, is_met, about in checks(read(fovea, pdf), written) if written else []:
            results[name].append(is_met)
            if not is_met:
                print(f"missed {name}: {pdf.name} {about}", file=sys.stderr)
    print(" ".join(f"{name}={sum(r)}/{len(r)}" for name, r in results.items()))
    baseline = processor_seconds([["pdftotext", pdf, "-"] for pdf in pdfs])
    together = processor_seconds([[fovea, "read", *pdfs]])
    apart = processor_seconds([[fovea, "read", pdf] for pdf in pdfs])
    print(f"pdftotext_seconds={baseline:.2f}", end=" ")
    print(f"ratio_in_one_run={together / baseline:.2f} ratio_in_a_run_each={apart / baseline:.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
