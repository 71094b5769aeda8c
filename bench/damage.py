#!/usr/bin/env python3
"""Flip one random bit of a copy of an index at a time, and count what searches and `fovea check` make of it.

usage: damage.py PROGRAM INDEX TRIALS SEARCH...
Each SEARCH is the arguments of one `fovea search`, as a shell would take them.
"""

import random
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

Outcome = tuple[int, bytes]


def run(*words: str | Path) -> Outcome:
    try:
        done = subprocess.run(words, capture_output=True, timeout=20)
    except subprocess.TimeoutExpired:
        return -1, b""
    return done.returncode, done.stdout


def flip(file: Path, bit: int) -> None:
    with file.open("r+b") as data:
        data.seek(bit // 8)
        byte = data.read(1)[0]
        data.seek(bit // 8)
        data.write(bytes([byte ^ 1 << bit % 8]))


def verdict(outcomes: list[Outcome], sound: list[Outcome]) -> str:
    if any(status < 0 for status, _ in outcomes):
        return "crash or hang"
    if any(found[0] == 0 and found != wanted for found, wanted in zip(outcomes, sound, strict=True)):
        return "other output"
    return "same output" if outcomes == sound else "error"


def main(program: str, original: str, trials: str, *searches: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # Compacted, so that few flips fall on unused bytes.
        index = Path(scratch, "index")
        run(program, "merge", index, original)

        def search() -> list[Outcome]:
            return [run(program, "search", index, "--json", *shlex.split(words)) for words in searches]

        sound = search()
        if not sound or any(status != 0 for status, _ in sound):
            sys.exit("give searches that work on the sound index")
        bits = {file: 8 * file.stat().st_size for file in sorted(index.iterdir())}
        chance = random.Random(1)
        counts: Counter[str] = Counter()
        for file in chance.choices(list(bits), list(bits.values()), k=int(trials)):
            flip(file, bit := chance.randrange(bits[file]))
            result = verdict(search(), sound)
            if result not in ("same output", "error"):
                status = run(program, "check", index)[0]
                result += f" ({file.name}); check " + {0: "passes", 1: "finds it"}.get(status, "crashes")
            counts[result] += 1
            flip(file, bit)
    for result, count in counts.most_common():
        print(f"{count:6} {result}")


if __name__ == "__main__":
    main(*sys.argv[1:])
