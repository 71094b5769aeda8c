import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import fovea
import xapian


def output_of(*words):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


class FoveaTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of("fovea", "example", cls.folder)
        cls.image = cls.folder / "images/liver-1.jpg"
        cls.report = fovea.index(
            cls.folder / "index", cls.folder / "figures.jsonl", cls.folder / "absent.jsonl"
        )
        cls.index = fovea.Index(cls.folder / "index")

    def test_index_counts_figures_and_names_refusals(self):
        self.assertEqual(self.report["indexed"], 24)
        [(origin, _cause)] = self.report["refused"]
        self.assertIn("absent.jsonl", origin)

    def test_search_agrees_with_the_command(self):
        arguments = [
            "lesion",
            "--image",
            self.image,
            "--box",
            "50,150,200,300",
            "--filter",
            "license=CC0",
            "--json",
        ]
        expected = json.loads(output_of("fovea", "search", self.folder / "index", *arguments))
        example = fovea.Example(self.image.read_bytes(), (50, 150, 200, 300))
        self.assertEqual(self.index.search("lesion", [example], filters={"license": "CC0"}), expected)
        self.assertEqual(len(expected["hits"]), min(10, expected["total"]))

    def test_weights_come_from_a_file_or_a_mapping(self):
        weights = {"text": {"caption": 0.1, "caption_b": 1}}
        file = self.folder / "weights.json"
        file.write_text(json.dumps(weights))
        command = ["fovea", "search", self.folder / "index", "liver lesion", "--json", "--weights", file]
        expected = json.loads(output_of(*command))
        self.assertNotEqual(self.index.search("liver lesion"), expected)
        self.assertEqual(self.index.search("liver lesion", weights=weights), expected)
        self.assertEqual(fovea.Index(self.folder / "index", file).search("liver lesion"), expected)
        with self.assertRaisesRegex(fovea.RequestError, "captoin"):
            self.index.search("liver", weights={"text": {"captoin": 1}})

    def test_hits_sort_by_date(self):
        dates = [hit["date"] for hit in self.index.search("lesion", sort="newest")["hits"]]
        self.assertGreater(dates[0], dates[-1])
        self.assertEqual(dates, sorted(dates, reverse=True))

    def test_analyze_agrees_with_the_command(self):
        expected = json.loads(output_of("fovea", "analyze", self.image, "--json"))
        del expected["id"]
        self.assertEqual(fovea.analyze(self.image), expected)

    def test_a_region_query_combines_with_xapian(self):
        enquire = xapian.Enquire(xapian.Database(str(self.folder / "index")))
        text = xapian.Query(xapian.Query.OP_SCALE_WEIGHT, xapian.Query("liver"), 0)
        enquire.set_query(xapian.Query(xapian.Query.OP_AND, text, self.index.region_query("liver-2", 7)))
        best = enquire.get_mset(0, 1)[0]
        self.assertEqual(best.document.get_value(0), b"liver-2")
        self.assertAlmostEqual(best.weight, 7, places=3)

    def test_mistakes_raise(self):
        self.assertRaisesRegex(fovea.RequestError, "nobody", self.index.search, like="nobody")
        self.assertRaisesRegex(fovea.Error, "not a Fovea index", fovea.Index, self.folder)
        self.assertRaises(fovea.Error, fovea.analyze, b"no image")
        self.assertIsNone(self.index.thumbnail("nobody"))

    def test_the_example_runs(self):
        script = Path(__file__).parents[2] / "examples/python/search_with_xapian.py"
        printed = output_of(
            sys.executable, script, self.folder / "other", self.folder / "figures.jsonl", self.image
        )
        self.assertIn("fovea liver-1", printed)
        self.assertIn("xapian liver-1", printed)

    def test_the_manual_runs(self):
        page = (Path(__file__).parents[2] / "docs/embedding.md").read_text()
        program = page.split("```python\n")[1].split("```")[0] + "print(hits[0]['id'], len(pointers))"
        output_of("fovea", "example", self.folder / "collection")
        printed = subprocess.check_output([sys.executable, "-c", program], cwd=self.folder, text=True)
        self.assertRegex(printed, r"liver-\d 1")
