#!/usr/bin/env python3
"""Load `fovea serve` on loopback with wrk, using a copy of an index.

usage: http_load.py PROGRAM INDEX TOPICS.jsonl [FIGURES.jsonl [SECONDS]]
With FIGURES, it then keeps the load up for SECONDS (300) while a writer indexes them again and again.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

CLIENTS = 8
WRK_SCRIPT = """
local paths, turn = {}, 0
function init(arguments) for path in io.lines(arguments[1]) do table.insert(paths, path) end end
function request() turn = turn + 1; return wrk.format("GET", paths[turn % #paths + 1]) end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, latency:percentile(50), latency:percentile(99),
        e.connect + e.read + e.write + e.status + e.timeout)
end
"""
fetch = build_opener(ProxyHandler({})).open


def search_path(**parameters: object) -> str:
    return "/api/v1/search?" + urlencode(parameters)


def cpu_seconds(pid: int) -> float:
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def resident_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) // 1000


class Service:
    def __init__(self, program: str, index: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.process = subprocess.Popen(
            [program, "serve", index, "--port", "0"], stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout
        self.address = self.process.stdout.readline().split()[-1].rstrip("/")

    def load(self, name: str, paths: list[str], seconds: int) -> None:
        script, listing = self.scratch / "load.lua", self.scratch / "paths"
        script.write_text(WRK_SCRIPT)
        listing.write_text("\n".join(paths))
        before = cpu_seconds(self.process.pid)
        wrk = [
            "wrk",
            "-t1",
            f"-c{CLIENTS}",
            f"-d{seconds}s",
            "-s",
            str(script),
            self.address,
            "--",
            str(listing),
        ]
        count, micros, median, tail, failed = map(
            float, subprocess.check_output(wrk, text=True).splitlines()[-1].split()
        )
        cpu = (cpu_seconds(self.process.pid) - before) / count
        print(
            f"{name:<16} {count / micros * 1e6:6.0f}/s  median {median / 1e3:5.1f} ms"
            f"  p99 {tail / 1e3:5.1f} ms  CPU {cpu * 1e3:5.2f} ms each  failed {failed:.0f} of {count:.0f}",
            flush=True,
        )

    def time_uploads(self, topics: list[dict], folder: Path) -> None:
        times = []
        for topic in topics:
            for example in topic["examples"]:
                path = search_path(q=topic["text"], box=",".join(map(str, example.get("box", []))))
                request = Request(self.address + path, (folder / example["image"]).read_bytes())
                start = time.perf_counter()
                fetch(request).read()
                times.append(1e3 * (time.perf_counter() - start))
        median, worst = statistics.median(times), max(times)
        print(f"upload, 1 client  median {median:.0f} ms  worst {worst:.0f} ms  of {len(times)}")


def load_beside_writer(
    service: Service, paths: list[str], index_command: list[str], figures: Path, seconds: int
) -> None:
    records = [json.loads(line) for line in figures.read_text().splitlines()]
    batch, stop, memory = service.scratch / "batch.jsonl", threading.Event(), []

    def write() -> None:
        while not stop.is_set():
            first = 50 * len(memory) % len(records)
            changed = [
                {**record, "image": str(figures.parent / record["image"]), "outcome": f"pass {len(memory)}"}
                for record in records[first : first + 50]
            ]
            batch.write_text("".join(json.dumps(record) + "\n" for record in changed))
            subprocess.run([*index_command, str(batch)], check=True, stderr=subprocess.DEVNULL)
            memory.append(resident_megabytes(service.process.pid))

    writer = threading.Thread(target=write)
    writer.start()
    try:
        service.load("beside a writer", paths, seconds)
    finally:
        stop.set()
        writer.join()
    fifths = [max(memory[len(memory) * i // 5 : len(memory) * (i + 1) // 5], default=0) for i in range(5)]
    print(f"{len(memory)} writer runs; the server's peak MB in each fifth of them: {fifths}")


def main(program: str, index: str, topics_file: str, figures: str = "", seconds: str = "300") -> None:
    topics = [json.loads(line) for line in Path(topics_file).read_text().splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(index, Path(scratch) / "index")
        service = Service(program, copy, Path(scratch))
        try:
            text = [search_path(q=topic["text"]) for topic in topics]
            mixed = [
                search_path(q=topic["text"], figure=hit["id"], pointer_index=0)
                for topic in topics
                for hit in json.load(fetch(service.address + search_path(q=topic["text"], pointer="yes")))[
                    "hits"
                ]
            ]
            service.load("text", text, 10)
            service.load("mixed", mixed, 10)
            service.time_uploads(topics, Path(topics_file).parent)
            if figures:
                writer = [program, "index", "--jobs", "1", str(copy)]
                load_beside_writer(service, text * 10 + mixed, writer, Path(figures).resolve(), int(seconds))
        finally:
            service.process.terminate()


if __name__ == "__main__":
    if not 4 <= len(sys.argv) <= 6:
        sys.exit(__doc__)
    main(*sys.argv[1:])
