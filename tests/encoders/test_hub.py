"""Downloads, from a stand-in for the hub on loopback."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import FoveaTest, write_two_towers

FIRST, SECOND = "a" * 40, "b" * 40
RECORDS = [{"id": "red", "caption": "Red tissue"}, {"id": "blue", "caption": "Blue tissue"}]


class MockHub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers["Authorization"]))
        parts = self.path.split("/")
        if self.path.startswith("/api/models/lab/tiny/revision/"):
            names = [str(file.relative_to(hub.model)) for file in hub.model.rglob("*.*")]
            files = [{"rfilename": name} for name in [*names, "../outside.json", "weights.bin"]]
            commit = hub.head if parts[-1] == "main" else parts[-1]
            self.reply(200, json.dumps({"sha": commit, "siblings": files}).encode())
        elif self.path.startswith("/lab/tiny/resolve/"):
            self.reply(302, Location=f"{hub.store}/store/{'/'.join(parts[5:])}")
        elif self.path.startswith("/store/") and parts[-1] != hub.withheld:
            self.reply(200, hub.model.joinpath(*parts[2:]).read_bytes())
        else:
            self.reply(404)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Downloading(FoveaTest):
    def start_server(self, model):
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), MockHub))
        server.model, server.head, server.withheld, server.requests = model, FIRST, None, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        return server

    def setUp(self):
        super().setUp()
        model = write_two_towers(self.folder / "published")
        self.hub, self.store = self.start_server(model), self.start_server(model)
        self.hub.store = self.store.address
        self.cache = self.folder / "cache"
        self.environment.update(
            HF_ENDPOINT=self.hub.address, HF_HUB_CACHE=str(self.cache), HF_TOKEN="made-up", HF_HUB_OFFLINE=""
        )

    def encoder(self):
        return json.loads(self.fovea("info", "idx", "--json"))["encoder"]

    def test_the_index_keeps_its_revision_until_another_is_named(self):
        self.index(RECORDS, "--encoder", "lab/tiny")
        self.assertEqual(self.ids("crimson"), ["red"])
        self.hub.head = SECOND
        self.index(RECORDS, "--encoder", "lab/tiny")
        self.assertEqual(self.encoder(), f"lab/tiny@{FIRST}")
        self.fovea("refresh", "idx", "--encoder", "lab/tiny@main")
        self.assertEqual(self.encoder(), f"lab/tiny@{SECOND}")

    def test_only_the_files_that_are_read_are_fetched_and_the_token_stays_with_the_hub(self):
        self.fovea("encoder", "lab/tiny")
        self.assertEqual({token for _, token in self.hub.requests}, {"Bearer made-up"})
        self.assertEqual([token for _, token in self.store.requests], [None] * 4)

    def test_nothing_is_downloaded_unasked(self):
        self.index(RECORDS, "--encoder", "lab/tiny")
        shutil.rmtree(self.cache)
        self.hub.requests.clear()
        advice = f"fovea encoder lab/tiny@{FIRST}"
        self.assertIn(advice, self.search("tissue")["notes"][0])
        self.assertIn(advice, self.index(RECORDS, status=1))
        self.assertEqual(self.hub.requests, [])
        self.fovea(*advice.split()[1:])
        self.assertEqual(self.ids("crimson"), ["red"])

    def test_a_failed_download_is_finished_later_and_then_serves_offline(self):
        self.store.withheld = "text_model.onnx"
        self.assertIn("404", self.fovea("encoder", "lab/tiny", status=1))
        self.store.withheld = None
        self.fovea("encoder", "lab/tiny")
        self.hub.requests.clear()
        self.environment["HF_HUB_OFFLINE"] = "1"
        self.assertIn("reads text and images", self.fovea("encoder", "lab/tiny"))
        self.assertEqual(self.hub.requests, [])

    def test_bad_names(self):
        self.assertIn("404", self.fovea("encoder", "lab/absent", status=1))
        self.assertIn("model_small.onnx", self.fovea("encoder", "lab/tiny:small", status=1))
        for name in ("tiny", "./absent", "../lab/tiny", "/absent/model"):
            self.assertIn("neither a folder nor", self.fovea("encoder", name, status=1))
