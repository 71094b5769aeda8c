"""The program under test, and a tiny model whose two towers know colours."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
try:
    import numpy as np
    import onnx
    import onnxruntime
    import tokenizers
    import transformers
    from onnx.helper import make_graph, make_model, make_node, make_opsetid, make_tensor_value_info
    from onnx.numpy_helper import from_array
    from PIL import Image
except ImportError as missing:
    raise unittest.SkipTest(f"{missing}: tests/encoders/run installs it") from None

__all__ = ["Image", "np", "onnxruntime", "tokenizers", "transformers"]

SENTENCES = [
    "Axial CT shows a 3.5 cm hypodense lesion (arrow), which wasn't there in 2019.",
    "Naïve CD4+ T-cells — 10 µm; β-catenin ≥ 2×  and\tSjögren's İzmir ΟΔΟΣ",
    "肝臓の病変 🙂 ﬁbrosis ½ x² \u200bhidden\u00a0space\n\n  end ",
    "pneumonoultramicroscopicsilicovolcanoconiosis" * 3,
    "a long caption about the liver " * 150,
]
MEANINGS = {"red": 0, "crimson": 0, "green": 1, "emerald": 1, "blue": 2, "azure": 2}


def cosine(a, b):
    return float(np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b))


def write_json(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value))


def text_part(table):
    """Looks each token up, and sums."""
    nodes = [
        make_node("Gather", ["table", "input_ids"], ["tokens"]),
        make_node("ReduceSum", ["tokens", "axis"], ["text_embeds"], keepdims=0),
    ]
    weights = [from_array(table.astype(np.float32), "table"), from_array(np.array([1]), "axis")]
    inputs = [
        make_tensor_value_info(name, onnx.TensorProto.INT64, [1, "n"])
        for name in ("input_ids", "attention_mask")
    ]
    return nodes, inputs, [make_tensor_value_info("text_embeds", onnx.TensorProto.FLOAT, None)], weights


def image_part(operation):
    """The mean colour with ReduceMean, or the input itself with Flatten."""
    options = {"axes": [2, 3], "keepdims": 0} if operation == "ReduceMean" else {}
    return (
        [make_node(operation, ["pixel_values"], ["image_embeds"], **options)],
        [make_tensor_value_info("pixel_values", onnx.TensorProto.FLOAT, [1, 3, "h", "w"])],
        [make_tensor_value_info("image_embeds", onnx.TensorProto.FLOAT, None)],
        [],
    )


def write_graph(file, *parts):
    nodes, inputs, outputs, weights = (sum(lists, []) for lists in zip(*parts, strict=True))
    graph = make_graph(nodes, "tiny", inputs, outputs, weights)
    file.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(make_model(graph, ir_version=8, opset_imports=[make_opsetid("", 13)]), file)


def write_two_towers(folder, in_one_file=False):
    words = ["[UNK]", *MEANINGS]
    table = np.full((len(words), 3), 0.01)
    for word, colour in MEANINGS.items():
        table[words.index(word), colour] = 1
    if in_one_file:
        write_graph(folder / "model.onnx", text_part(table), image_part("ReduceMean"))
    else:
        write_graph(folder / "onnx/text_model.onnx", text_part(table))
        write_graph(folder / "onnx/vision_model.onnx", image_part("ReduceMean"))
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece({word: i for i, word in enumerate(words)}))
    tokenizer.normalizer = tokenizers.normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(folder / "tokenizer.json"))
    write_json(folder / "preprocessor_config.json", {"size": 8, "do_normalize": False})
    return folder


def write_picture(file, width, height):
    """Blobs with fine grain, so that a wrong filter or crop shows."""
    random = np.random.default_rng(width)
    blobs = Image.fromarray(random.integers(0, 200, (9, 12, 3), np.uint8)).resize((width, height))
    Image.fromarray(np.asarray(blobs) + random.integers(0, 55, (height, width, 3), np.uint8)).save(file)
    return file


class FoveaTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = dict(os.environ)

    def fovea(self, *arguments, status=0):
        done = subprocess.run(
            ["fovea", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr

    def search(self, *arguments):
        return json.loads(self.fovea("search", "idx", "--json", *arguments))

    def ids(self, *arguments):
        return [hit["id"] for hit in self.search(*arguments)["hits"]]

    def index(self, records, *options, status=0):
        (self.folder / "records.jsonl").write_text("\n".join(map(json.dumps, records)))
        return self.fovea("index", "idx", "records.jsonl", *options, status=status)

    def vectors(self, model, option, inputs):
        printed = self.fovea("encoder", model, *(part for given in inputs for part in (option, given)))
        return [json.loads(line)["embedding"] for line in printed.split("\n")[:-1]]

    def assert_agree(self, found, expected, least):
        for i, (mine, theirs) in enumerate(zip(found, expected, strict=True)):
            self.assertGreater(cosine(mine, np.ravel(theirs)), least, f"input {i}")
