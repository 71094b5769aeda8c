"""Exports a Transformers model as a folder for `fovea index --encoder`.

usage: python3 export_onnx.py facebook/dinov2-small dinov2/
needs: pip install torch transformers onnx pillow

It takes text encoders such as BERT, image encoders such as DINOv2 and ViT, and two towers such as CLIP.
"""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers
from PIL import Image

# They state a text encoder's length, pooling and prompts.
SENTENCE_FILES = [
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
]


class Tower(torch.nn.Module):
    def __init__(self, model: Any, run: Callable[..., Any]) -> None:
        super().__init__()
        self.model = model
        self.run = run

    def forward(self, *inputs: Any) -> Any:
        output = self.run(*inputs)
        return output if isinstance(output, torch.Tensor) else output.pooler_output


def export(tower: Tower, inputs: dict[str, Any], output: str, file: Path) -> None:
    any_length = {name: {1: "tokens"} for name in inputs if name != "pixel_values"}
    if output == "token_embeddings":
        any_length[output] = {1: "tokens"}
    torch.onnx.export(
        tower.eval(),
        tuple(inputs.values()),
        str(file),
        input_names=list(inputs),
        output_names=[output],
        dynamic_axes=any_length,
        opset_version=17,
        dynamo=False,
    )


def export_text(name: str, model: Any, folder: Path) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    tokenizer.save_pretrained(folder)
    # With padding in the sample, the trace keeps the use of the mask.
    sample = tokenizer("a chest radiograph", padding="max_length", max_length=16, return_tensors="pt")
    inputs = {key: sample[key] for key in ("input_ids", "attention_mask") if key in sample}
    if hasattr(model, "get_text_features"):
        export(Tower(model, model.get_text_features), inputs, "text_embeds", folder / "text_model.onnx")
        return
    tower = Tower(model, lambda *tokens: model(*tokens).last_hidden_state)
    export(tower, inputs, "token_embeddings", folder / "text_model.onnx")
    for file in SENTENCE_FILES:
        if found := transformers.utils.cached_file(name, file, _raise_exceptions_for_missing_entries=False):
            (folder / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(found, folder / file)


def export_images(name: str, model: Any, folder: Path) -> None:
    processor = transformers.AutoImageProcessor.from_pretrained(name, use_fast=False)
    processor.save_pretrained(folder)
    inputs = {"pixel_values": processor(Image.new("RGB", (640, 480)), return_tensors="pt").pixel_values}
    if hasattr(model, "get_image_features"):
        export(Tower(model, model.get_image_features), inputs, "image_embeds", folder / "vision_model.onnx")
        return
    tower = Tower(model, lambda pixels: model(pixels).last_hidden_state)
    export(tower, inputs, "last_hidden_state", folder / "vision_model.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description="Export a Transformers model for fovea index --encoder.")
    parser.add_argument("model", help="a Hugging Face name, or a folder")
    parser.add_argument("folder", type=Path, help="where to write it")
    arguments = parser.parse_args()
    model = transformers.AutoModel.from_pretrained(arguments.model, attn_implementation="eager")
    model.config.save_pretrained(arguments.folder)
    has_both = hasattr(model, "get_text_features")
    if has_both or model.main_input_name == "input_ids":
        export_text(arguments.model, model, arguments.folder)
    if has_both or model.main_input_name == "pixel_values":
        export_images(arguments.model, model, arguments.folder)


if __name__ == "__main__":
    main()
