"""Records' and queries' own vectors, and `fovea export`, read back by NumPy."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import fovea
import numpy as np

RECORDS = [
    {"id": "east", "caption": "Liver lesion", "embedding": [2, 0, 0]},
    {"id": "nörth", "caption": "Liver cyst", "embedding": [0, 1e-30, 0], "journal": "Two"},
    {"id": "between", "caption": "Kidney", "embedding": [3, 4, 0]},
    {"id": "none", "caption": "Spleen"},
]


class Embeddings(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "idx"
        self.assertEqual(self.add(*RECORDS)["warnings"], [])
        self.index = fovea.Index(self.path)

    def write(self, name, lines):
        (self.folder / name).write_text("\n".join(map(json.dumps, lines)))
        return self.folder / name

    def add(self, *records):
        return fovea.index(self.path, self.write("records.jsonl", records))

    def ids(self, *text, **options):
        return [hit["id"] for hit in self.index.search(*text, **options)["hits"]]

    def command(self, *arguments):
        return subprocess.run(["fovea", *arguments], cwd=self.folder, capture_output=True, text=True)

    def exported(self):
        self.command("export", "idx", "v.npy", "--vectors", "embedding").check_returncode()
        return list(np.load(self.folder / "v.ids.npy")), np.load(self.folder / "v.npy")

    def test_a_vector_alone_orders_the_figures_that_have_one(self):
        result = self.index.search(embedding=np.array([1, 0.1, 0]), facets=True)
        self.assertEqual([hit["id"] for hit in result["hits"]], ["east", "between", "nörth"])
        self.assertEqual(result["total"], 3)
        self.assertEqual(self.ids(embedding=[1, 0, 0], filters={"journal": "Two"}), ["nörth"])
        printed = self.command("search", "idx", "--embedding", "[0, 1, 0]", "--json").stdout
        self.assertEqual(json.loads(printed)["hits"][0]["id"], "nörth")
        run = self.command("run", "idx", self.write("topics.jsonl", [{"id": 1, "embedding": [3, 4, 0]}]))
        self.assertEqual(run.stdout.split()[2::6], ["between", "nörth", "east"])

    def test_with_text_it_orders_the_full_matches_and_adds_hits_after_them(self):
        self.assertEqual(self.ids("liver", embedding=[1, 0, 0])[0], "east")
        hits = self.index.search("liver", embedding=[3, 4, 0])["hits"]
        marked = [(hit["id"], "by_meaning" in hit) for hit in hits]
        self.assertEqual(marked, [("nörth", False), ("east", False), ("between", True)])

    def test_export_gives_the_directions(self):
        ids, vectors = self.exported()
        self.assertEqual(ids, ["east", "nörth", "between"])
        np.testing.assert_allclose(vectors, [[1, 0, 0], [0, 1, 0], [0.6, 0.8, 0]], atol=0.02)
        self.assertEqual(np.load(self.folder / "v.boxes.npy").shape, (3, 4))
        self.assertIn("it has caption, embedding", self.command("export", "idx", "v.npy").stderr)
        read = self.command("read", "records.jsonl").stdout.splitlines()
        self.assertEqual(json.loads(read[2])["embedding"], [3, 4, 0])

    def test_updates_replace_a_vector_or_keep_it(self):
        self.assertEqual(self.add(*RECORDS)["unchanged"], 4)
        report = self.add({**RECORDS[0], "embedding": [0, 0, 1]}, {"id": "between", "caption": "Adrenal"})
        self.assertEqual(report["replaced"], 2)
        np.testing.assert_allclose(self.exported()[1][[0, 2]], [[0, 0, 1], [0.6, 0.8, 0]], atol=0.02)

    def test_a_bad_vector_is_refused_by_name(self):
        for embedding, cause in [
            ([1, 2], "2 numbers, but those of the index have 3"),
            ([1, float("nan"), 2], "NaN or an infinity at index 1"),
            ([1, 2, 1e300], "NaN or an infinity at index 2"),
            ([0, 0, 0], "no direction"),
            ([[1, 2, 3]], "flat list"),
        ]:
            with self.subTest(cause):
                [(_, message)] = self.add({**RECORDS[0], "embedding": embedding})["refused"]
                self.assertRegex(message, f"east.*{cause}")
                with self.assertRaisesRegex(fovea.RequestError, cause):
                    self.index.search(embedding=embedding)
                topics = self.write("topics.jsonl", [{"id": "t7", "embedding": embedding}])
                self.assertRegex(self.command("run", "idx", topics).stderr, f"t7.*{cause}")
        self.assertEqual(self.ids(embedding=[1, 0, 0])[0], "east")

    def test_an_array_sets_all_of_its_rows_or_none(self):
        for ids, rows, cause in [
            (["none", "east"], [[0, 0, 1], [np.nan, 0, 0]], "east.*NaN"),
            (["none"], [[1, 2]], "none.*2 numbers"),
            (["none", "absent"], np.ones((2, 3)), "absent"),
            (["none"], np.ones((2, 3)), "shape"),
        ]:
            with self.assertRaisesRegex(fovea.RequestError, cause):
                fovea.set_embeddings(self.path, ids, rows)
        self.assertEqual(len(self.exported()[0]), 3)
        fovea.set_embeddings(self.path, np.array([r["id"] for r in RECORDS]), np.eye(5)[:, 1:].T)
        self.assertEqual(self.ids(embedding=np.eye(5, dtype=np.float16)[4])[0], "none")
