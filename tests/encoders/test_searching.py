"""An index with a tiny two-tower model, in which "crimson" means "red"."""

import json
import shutil
import subprocess
import urllib.request

from support import FoveaTest, Image, np, write_json, write_two_towers

RECORDS = [
    {"id": "full", "caption": "A crimson stain on a green and blue slide", "journal": "One"},
    {"id": "synonym", "caption": "Red tissue", "journal": "One"},
    {"id": "silent", "image": "red.png", "journal": "Two"},
    {"id": "partial", "caption": "A blue stain", "image": "blue.png", "journal": "Two"},
    {"id": "other", "caption": "Green leaves", "image": "green.png"},
]


class Searching(FoveaTest):
    def setUp(self):
        super().setUp()
        self.model = write_two_towers(self.folder / "model")
        for colour in ("red", "green", "blue"):
            Image.new("RGB", (80, 60), colour).save(self.folder / f"{colour}.png")
        self.index(RECORDS, "--encoder", "model")

    def test_extra_hits_follow_the_full_matches_and_are_marked(self):
        result = self.search("crimson stain", "--facets")
        hits = result["hits"]
        self.assertEqual(hits[0]["id"], "full")
        self.assertEqual({hit["id"] for hit in hits if hit.get("by_meaning")}, {"synonym", "silent"})
        self.assertEqual((result["total"], result["full_matches"], result["by_meaning"]), (4, 1, 2))
        self.assertEqual(sum(value["count"] for value in result["facets"]["journal"]), 4)
        scores = [hit["score"] for hit in hits]
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertIn("found by meaning", self.fovea("search", "idx", "crimson"))
        self.assertEqual(self.ids("crimson stain", "--ranking", "text"), ["full", "partial"])

    def test_pages_are_parts_of_one_ranking(self):
        for depth in (1, 1000):
            query = ("crimson stain", "--depth", depth)
            pages = [self.ids(*query, "--limit", 1, "--offset", offset) for offset in range(5)]
            self.assertEqual(sum(pages, []), self.ids(*query))

    def test_extra_hits_meet_every_condition(self):
        self.assertEqual(self.ids("crimson", "--filter", "journal=Two"), ["silent"])
        self.assertEqual(self.ids("crimson journal:Two"), ["silent"])
        self.assertEqual(self.ids("crimson -tissue"), ["full", "silent"])
        for strict in ('"crimson stain"', "caption:crimson", "crimson AND stain", "+crimson"):
            self.assertEqual(self.ids(strict), ["full"])
        self.assertNotIn("by_meaning", self.search("no crimson stain"))
        self.index([{**RECORDS[1], "retracted": True}])
        self.assertEqual(self.ids("crimson"), ["full", "silent"])

    def test_examples_are_compared_by_the_image_tower(self):
        Image.new("RGB", (50, 50), (20, 10, 200)).save(self.folder / "example.png")
        for example in (("--image", "example.png"), ("--like", "partial")):
            parts = {hit["id"]: hit["parts"]["resemblance"] for hit in self.search(*example)["hits"]}
            self.assertEqual(max(parts, key=parts.get), "partial")

    def test_an_image_encoder_leaves_a_search_by_text_alone(self):
        for file in ("tokenizer.json", "onnx/text_model.onnx"):
            (self.model / file).unlink()
        self.fovea("refresh", "idx")
        self.assertIn("resemblance", self.search("--image", "red.png")["hits"][0]["parts"])
        self.environment["FOVEA_ONNX_RUNTIME"] = str(self.folder / "absent")
        self.assertEqual(self.search("crimson"), self.search("crimson", "--ranking", "text"))

    def test_both_towers_may_be_one_file(self):
        write_two_towers(self.folder / "joint", in_one_file=True)
        self.fovea("refresh", "idx", "--encoder", "joint")
        shutil.rmtree(self.model)
        self.assertEqual(set(self.ids("crimson")), {"full", "synonym", "silent"})

    def test_updates_keep_the_encoder_until_it_is_dropped(self):
        self.index([{"id": "synonym", "caption": "Blue tissue"}, {"id": "new", "caption": "Red cells"}])
        self.assertEqual(set(self.ids("crimson")), {"full", "new", "silent"})
        self.fovea("export", "idx", "v.npy", "--vectors", "encoder-image", "--first")
        self.assertEqual(list(np.load(self.folder / "v.ids.npy")), ["silent", "partial", "other"])
        np.testing.assert_allclose(np.load(self.folder / "v.npy"), np.eye(3)[[0, 2, 1]], atol=0.02)
        self.assertFalse(json.loads(self.fovea("info", "idx", "--json"))["needs_refresh"])
        self.fovea("check", "idx")
        self.fovea("refresh", "idx", "--encoder", "none")
        self.assertEqual(self.ids("crimson"), ["full"])
        self.assertIn(
            "no vectors", self.fovea("export", "idx", "v.npy", "--vectors", "encoder-text", status=1)
        )

    def test_the_service_uses_it(self):
        command = ["fovea", "serve", self.folder / "idx", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
            try:
                address = service.stdout.readline().split()[-1].rstrip("/")
                with urllib.request.urlopen(f"{address}/api/v1/search?q=crimson") as reply:
                    self.assertEqual(json.load(reply)["by_meaning"], 2)
            finally:
                service.terminate()

    def check_text_search_survives(self, advice):
        result = self.search("crimson")
        self.assertEqual([hit["id"] for hit in result["hits"]], ["full"])
        self.assertIn(advice, result["notes"][0])

    def test_without_the_runtime(self):
        self.environment["FOVEA_ONNX_RUNTIME"] = str(self.folder / "absent")
        self.check_text_search_survives("pip install")
        self.assertIn("pip install", self.index(RECORDS, status=1))

    def test_without_the_model(self):
        self.model.rename(self.folder / "moved")
        self.check_text_search_survives("is gone")
        self.fovea("refresh", "idx", "--encoder", "moved")
        self.assertEqual(len(self.ids("crimson")), 3)

    def test_a_changed_model_is_not_compared_with_the_old_vectors(self):
        write_json(self.model / "preprocessor_config.json", {"size": 16, "do_normalize": False})
        self.check_text_search_survives("have changed")
        self.fovea("refresh", "idx")
        self.assertEqual(len(self.ids("crimson")), 3)

    def test_a_faulty_model_is_refused_and_the_index_stays(self):
        tokenizer = json.loads((self.model / "tokenizer.json").read_text())
        for file, content, cause in [
            ("onnx/text_model.onnx", "not a graph", "ONNX Runtime"),
            ("tokenizer.json", "{", "not valid JSON"),
            ("tokenizer.json", json.dumps({**tokenizer, "normalizer": {"type": "Odd"}}), "'Odd'"),
            ("preprocessor_config.json", '{"size": 8}', "image_mean"),
            ("modules.json", '[{"type": "models.Dense"}]', "sentence_embedding"),
        ]:
            faulty = write_two_towers(self.folder / "faulty")
            (faulty / file).write_text(content)
            self.assertIn(cause, self.fovea("refresh", "idx", "--encoder", "faulty", status=1))
        self.assertEqual(len(self.ids("crimson")), 3)
