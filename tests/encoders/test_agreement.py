"""Fovea's vectors against those of the models' own libraries."""

import importlib.util
import subprocess
import sys
from pathlib import Path

from support import (
    SENTENCES,
    FoveaTest,
    Image,
    image_part,
    np,
    onnxruntime,
    text_part,
    tokenizers,
    transformers,
    write_graph,
    write_json,
    write_picture,
)

MINILM = "Xenova/all-MiniLM-L6-v2"
EXPORT = Path(__file__).parents[2] / "examples/encoders/export_onnx.py"


def clip_tokenizer():
    """CLIP's own steps, with merges that are learned here."""
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(end_of_word_suffix="</w>", unk_token="<e>"))
    steps, cuts = tokenizers.normalizers, tokenizers.pre_tokenizers
    tokenizer.normalizer = steps.Sequence(
        [steps.NFC(), steps.Replace(tokenizers.Regex(r"\s+"), " "), steps.Lowercase()]
    )
    words = tokenizers.Regex(r"'s|'t|'re|'ve|'m|'ll|'d|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+")
    tokenizer.pre_tokenizer = cuts.Sequence(
        [cuts.Split(words, "removed", invert=True), cuts.ByteLevel(add_prefix_space=False)]
    )
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=160, special_tokens=["<s>", "<e>"], end_of_word_suffix="</w>", show_progress=False
    )
    tokenizer.train_from_iterator(SENTENCES[:2], trainer)
    tokenizer.post_processor = tokenizers.processors.RobertaProcessing(("<e>", 1), ("<s>", 0))
    return tokenizer


class Agreement(FoveaTest):
    def downloaded(self, model, file):
        try:
            return Path(transformers.utils.cached_file(model, file))
        except OSError as error:
            self.skipTest(f"{model} cannot be downloaded: {error}")

    def pictures(self):
        sizes = [(640, 481), (150, 333), (40, 30), (1900, 1300)]
        return [write_picture(self.folder / f"{size[0]}.png", *size) for size in sizes]

    def check_tokens(self, tokenizer):
        """Each token has a random vector, so one wrong token in a hundred shows."""
        table = np.random.default_rng(1).normal(size=(tokenizer.get_vocab_size(), 64))
        write_graph(self.folder / "model/model.onnx", text_part(table))
        tokenizer.save(str(self.folder / "model/tokenizer.json"))
        write_json(self.folder / "model/tokenizer_config.json", {"model_max_length": 77})
        tokenizer.no_padding()
        tokenizer.enable_truncation(77)
        expected = [table[tokenizer.encode(text).ids].sum(0) for text in SENTENCES]
        self.assert_agree(self.vectors("model", "--text", SENTENCES), expected, 0.9995)

    def test_tokens_of_clip(self):
        tokenizer = clip_tokenizer()
        tokenizer.add_tokens(["hypodense", "Catenin"])
        self.check_tokens(tokenizer)

    def test_tokens_of_published_tokenizers(self):
        for model in (MINILM, "FacebookAI/roberta-base", "google-t5/t5-small"):
            with self.subTest(model):
                file = self.downloaded(model, "tokenizer.json")
                self.check_tokens(tokenizers.Tokenizer.from_file(str(file)))

    def test_preprocessing(self):
        write_graph(self.folder / "model/model.onnx", image_part("Flatten"))
        pictures = self.pictures()[:3]
        for processor in (
            transformers.CLIPImageProcessor(size={"shortest_edge": 64}, crop_size=64),
            transformers.BitImageProcessor(size={"shortest_edge": 73}, crop_size=64, resample=1),
            transformers.ViTImageProcessor(size={"height": 48, "width": 80}),
            transformers.ConvNextImageProcessor(size={"shortest_edge": 64}, crop_pct=0.875),
        ):
            with self.subTest(type(processor).__name__):
                processor.save_pretrained(self.folder / "model")
                expected = [processor(Image.open(file)).pixel_values[0] for file in pictures]
                self.assert_agree(self.vectors("model", "--image", pictures), expected, 0.9995)

    def test_preprocessing_of_open_clip(self):
        write_graph(self.folder / "model/model.onnx", image_part("Flatten"))
        processor = transformers.CLIPImageProcessor(size={"shortest_edge": 64}, crop_size=64)
        config = {
            "model_cfg": {"vision_cfg": {"image_size": 64}},
            "preprocess_cfg": {"mean": processor.image_mean, "std": processor.image_std},
        }
        write_json(self.folder / "model/open_clip_config.json", config)
        picture = self.pictures()[0]
        expected = processor(Image.open(picture)).pixel_values
        self.assert_agree(self.vectors("model", "--image", [picture]), expected, 0.9995)

    def test_minilm_with_each_pooling_and_a_prompt(self):
        self.downloaded(MINILM, "config.json")
        found = self.vectors(MINILM, "--text", SENTENCES)
        graph = self.downloaded(MINILM, "onnx/model.onnx")
        session = onnxruntime.InferenceSession(graph)
        tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)

        def states(text):
            return session.run(None, dict(tokenizer(text, truncation=True, return_tensors="np")))[0][0]

        self.assert_agree(found, [states(text).mean(0) for text in SENTENCES], 0.999)
        model = self.folder / "model"
        write_json(model / "config_sentence_transformers.json", {"prompts": {"query": "query: "}})
        (model / "model.onnx").symlink_to(graph)
        (model / "tokenizer.json").symlink_to(self.downloaded(MINILM, "tokenizer.json"))
        rows = states("query: liver lesion")
        for mode, expected in {
            "cls_token": rows[0],
            "max_tokens": rows.max(0),
            "lasttoken": rows[-1],
        }.items():
            write_json(model / "1_Pooling/config.json", {f"pooling_mode_{mode}": True})
            self.assert_agree(self.vectors("model", "--text", ["liver lesion"]), [expected], 0.999)

    def exported(self, model):
        subprocess.run([sys.executable, EXPORT, model, self.folder / "model"], check=True)
        return transformers.AutoModel.from_pretrained(model).requires_grad_(False)

    def need_torch(self):
        if importlib.util.find_spec("torch") is None:
            self.skipTest("exporting needs PyTorch")

    def test_exported_dinov2(self):
        self.need_torch()
        name = "facebook/dinov2-small"
        self.downloaded(name, "config.json")
        model, pictures = self.exported(name), self.pictures()
        processor = transformers.AutoImageProcessor.from_pretrained(name, use_fast=False)
        expected = [model(**processor(Image.open(f), return_tensors="pt")).pooler_output for f in pictures]
        self.assert_agree(self.vectors("model", "--image", pictures), expected, 0.99)

    def test_exported_sentence_transformer(self):
        self.need_torch()
        name = "sentence-transformers/all-MiniLM-L6-v2"
        self.downloaded(name, "config.json")
        model, tokenizer = self.exported(name), transformers.AutoTokenizer.from_pretrained(name)
        inputs = [tokenizer(text, truncation=True, max_length=256, return_tensors="pt") for text in SENTENCES]
        expected = [model(**tokens).last_hidden_state.mean(1) for tokens in inputs]
        self.assert_agree(self.vectors("model", "--text", SENTENCES), expected, 0.999)

    def test_exported_clip(self):
        self.need_torch()
        transformers.set_seed(1)
        small = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
        config = transformers.CLIPConfig(
            text_config={**small, "vocab_size": 300, "bos_token_id": 0, "eos_token_id": 1},
            vision_config={**small, "image_size": 64, "patch_size": 16},
        )
        source = self.folder / "clip"
        transformers.CLIPModel(config).save_pretrained(source)
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=clip_tokenizer(), pad_token="<e>")
        processor = transformers.CLIPImageProcessor(size={"shortest_edge": 64}, crop_size=64)
        tokenizer.save_pretrained(source)
        processor.save_pretrained(source)
        model, pictures = self.exported(source), self.pictures()
        ids = [tokenizer(t, truncation=True, max_length=77, return_tensors="pt").input_ids for t in SENTENCES]
        self.assert_agree(
            self.vectors("model", "--text", SENTENCES), map(model.get_text_features, ids), 0.999
        )
        pixels = [processor(Image.open(file), return_tensors="pt").pixel_values for file in pictures]
        self.assert_agree(
            self.vectors("model", "--image", pictures), map(model.get_image_features, pixels), 0.99
        )
