#!/usr/bin/python3
"""Try each limit just past it, and large inputs below it, under caps on memory and time.

usage: limits.py PROGRAM [WORD]     (WORD picks the cases whose names hold it)
Past a limit the input must be refused, naming the limit, within 300 MB of data and 10 seconds. Below it, the
caps are 4 GB and 120 seconds.
"""

import gzip
import http.client
import json
import random
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PIL import Image

MB = 1_000_000
Words = list[str | Path]
# A name, what makes the command's arguments, and what its refusal must say, if it is to be refused.
Case = tuple[str, Callable[[], Words], str]


def prose(count: int) -> str:
    chance = random.Random(count)
    words = "CT of the liver (A) shows no lesion, cyst or mass (white arrow). Aortic aneurysm (AA) *".split()
    return " ".join(chance.choice(words) if i % 4 else f"w{chance.randrange(50_000)}" for i in range(count))


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = folder / "index"
        self.example = folder / "images/liver-1.jpg"
        self.made = 0

    def path(self, ending: str) -> Path:
        self.made += 1
        return self.folder / f"{self.made}{ending}"

    def indexing(self, file: Path) -> Words:
        return ["index", self.path(""), file]

    def written(self, ending: str, text: str, size: int = 0) -> Words:
        with (file := self.path(ending)).open("w") as out:
            out.write(text)
            out.truncate(max(size, out.tell()))
        return self.indexing(file)

    def image(self, ending: str, width: int, height: int) -> Words:
        picture = Image.open(self.example).convert("L").resize((width, height), Image.NEAREST)
        picture.save(file := self.path(ending), compression="tiff_lzw", method=0, compress_level=1)
        return self.indexing(file)

    def nested(self, levels: int) -> Words:
        inner = levels - 3
        return self.written(
            ".xml", f"<article><body>{'<sec>' * inner}<fig/>{'</sec>' * inner}</body></article>"
        )

    def article(self, figures: int, megabytes: float) -> Words:
        paragraph = f"<p>{prose(100)} (<xref rid='f1'>Figure 1</xref>).</p>"
        floats = "".join(f"<fig id='f{i}'><caption>{prose(50)}</caption></fig>" for i in range(figures))
        body = paragraph * int(megabytes * MB / len(paragraph)) + floats
        return self.written(".xml", f"<article><body>{body}</body></article>")

    def compressed_xml(self) -> Words:
        with gzip.open(file := self.path(".xml.gz"), "wb", 1) as out:
            out.write(b"<article><body><p>")
            for _ in range(501):
                out.write(b"cyst " * (MB // 5))
        return self.indexing(file)

    def tar(self, megabytes: int) -> Words:
        member = tarfile.TarInfo("filler.bin")
        member.size = megabytes * MB
        with (file := self.path(".tar")).open("wb") as out:
            out.write(member.tobuf())
            out.seek(-(-member.size // 512) * 512, 1)
            with tarfile.open(fileobj=out, mode="w") as rest:
                rest.add(self.example, "a.jpg")
        return self.indexing(file)

    def zip(self, members: int) -> Words:
        with zipfile.ZipFile(file := self.path(".zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
            for i in range(members):
                out.writestr(f"{i}.bin", bytes(100 * MB))
        return self.indexing(file)

    def caption(self, words: int) -> Words:
        return self.written(
            ".jsonl", json.dumps({"id": "a", "image": str(self.example), "caption": prose(words)})
        )

    def search(self, characters: int, examples: int = 0) -> Words:
        text = prose(characters).replace("(", "").replace(")", "")[:characters]
        return ["search", self.index, text, *["--image", self.example] * examples]

    def cases(self) -> Iterator[Case]:
        for ending in (".jpg", ".png", ".tif", ".gif", ".webp"):
            yield (
                f"{ending} of 100.01 megapixels",
                partial(self.image, ending, 10_001, 10_000),
                "100 megapixels",
            )
            for side in (1000, 3163, 10_000):
                yield (
                    f"{ending} of {side * side // MB} megapixels",
                    partial(self.image, ending, side, side),
                    "",
                )
        yield "image of 200 MB and a byte", partial(self.written, ".gif", "GIF89a", 200 * MB + 1), "200 MB"
        yield "XML of 500 MB and a byte", partial(self.written, ".xml", "<article>", 500 * MB + 1), "500 MB"
        yield "XML that unpacks to 501 MB", self.compressed_xml, "500 MB"
        yield "XML of 257 levels", partial(self.nested, 257), "256 levels"
        yield "XML of 256 levels", partial(self.nested, 256), ""
        for figures, megabytes in ((6, 0.13), (60, 1.3), (600, 13), (6, 499)):
            yield f"XML of {megabytes} MB, {figures} figures", partial(self.article, figures, megabytes), ""
        yield "archive, a tar of 2,001 MB", partial(self.tar, 2001), "2000 MB"
        yield "archive, a tar of 1,999 MB", partial(self.tar, 1999), ""
        yield "archive, a zip that unpacks to 2,100 MB", partial(self.zip, 21), "2000 MB"
        for words in (100, 1000, 10_000, 100_000, 1_000_000):
            yield f"caption of {words:,} words", partial(self.caption, words), ""
        yield "caption of 2,000,000 words", partial(self.caption, 2_000_000), "10 MB"
        yield "query of 10,001 characters", partial(self.search, 10_001), "10000"
        for characters in (100, 1000, 10_000):
            yield f"query of {characters:,} characters", partial(self.search, characters), ""
        yield "query of 17 examples", partial(self.search, 20, 17), "16"
        yield "query of 16 examples", partial(self.search, 20, 16), ""


def capped(program: str, words: Words, is_past: bool) -> Words:
    megabytes, seconds = (300, 10) if is_past else (4000, 120)
    return ["timeout", "-sKILL", str(seconds), "prlimit", f"--data={megabytes * MB}", program, *words]


def report(name: str, is_right: bool, seconds: float, kilobytes: int, message: str) -> bool:
    verdict = "ok" if is_right else "WRONG"
    print(f"{verdict:5} {name:42} {seconds:6.2f} s {kilobytes // 1000:5} MB  {message[-70:]}")
    return is_right


def try_command(program: str, case: Case) -> bool:
    name, make, refusal = case
    command = ["/usr/bin/time", "-qf", "%e %M", *capped(program, make(), bool(refusal))]
    done = subprocess.run(command, capture_output=True, text=True)
    *messages, usage = done.stderr.splitlines()
    message = messages[0] if done.returncode != 0 and messages else ""
    is_right = done.returncode in (1, 3) and refusal in message if refusal else done.returncode == 0
    return report(name, is_right, float(usage.split()[0]), int(usage.split()[1]), message)


def try_upload(program: str, inputs: Inputs, size: int) -> bool:
    # No cap on data here: each of the server's threads reserves a stack, which would count.
    with subprocess.Popen([program, "serve", inputs.index, "--port", "0"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        port = int(server.stdout.readline().rsplit(b":")[-1].strip(b"/\n"))
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
        start = time.perf_counter()
        try:
            connection.request("POST", "/api/v1/search", inputs.example.read_bytes().ljust(size, b"\0"))
            status = connection.getresponse().status
            seconds = time.perf_counter() - start
            peak = int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0])
        finally:
            server.kill()
    is_right = status == (413 if size > 20 * MB else 200) and peak < 300_000
    return report(f"upload of {size:,} bytes", is_right, seconds, peak, str(status))


def main(program: str, word: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(Path(scratch))
        subprocess.run([program, "example", scratch], check=True)
        subprocess.run([program, "index", inputs.index, inputs.folder / "figures.jsonl"], check=True)
        results = [try_command(program, case) for case in inputs.cases() if word in case[0]]
        if word in "upload":
            results += [
                try_upload(program, inputs, size) for size in (2 * MB, 20 * MB, 20 * MB + 1, 200 * MB)
            ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
