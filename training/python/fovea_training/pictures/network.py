"""MobileNetV3-Large (Howard et al. 2019) with heads for type, topics and the teacher's features."""

from contextlib import nullcontext
from typing import Any, NamedTuple

import cv2
import numpy as np
import timm
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..images import Pixels
from ..panel_types import PANEL_TYPES
from .captions import TOPICS

TEACHER_SIZE, HIDDEN_SIZE = 256, 1280
SMALL_SIDE, LARGE_SIDE = 144, 224
FROZEN_BLOCKS = 6
IMAGENET_DEVIATION = 57.6  # One for all three colours, so that it can be folded into rounded weights.
# The blocks after which the maps of strides 8, 16 and 32 are last seen.
MAPPED_BLOCKS = (5, 11, 14)


def input_side(pixels: Pixels) -> int:
    """Grey pictures without paper, such as scans, have no thin lines and are read smaller."""
    sample = cv2.resize(pixels, (32, 32), interpolation=cv2.INTER_NEAREST)
    low, high = sample.min(axis=2), sample.max(axis=2)
    return SMALL_SIDE if ((high - low > 24) | (low > 235)).mean() < 0.35 else LARGE_SIDE


def as_input(pictures: list[Pixels]) -> Tensor:
    """Standardised as ImageNet's pictures were."""
    levels = ((np.arange(256)[None, :, None] - [123.675, 116.28, 103.53]) / IMAGENET_DEVIATION).astype(
        np.float32
    )
    return torch.from_numpy(np.stack([cv2.LUT(pixels, levels) for pixels in pictures])).permute(0, 3, 1, 2)


class Convolution(nn.Module):
    """With its batch normalisation folded in, at the pretrained statistics."""

    def __init__(self, convolution: Any, norm: Any) -> None:
        super().__init__()
        self.stride, self.groups = convolution.stride[0], convolution.groups
        self.activation = {nn.ReLU: "relu", nn.Hardswish: "hard_swish", nn.Identity: "none"}[type(norm.act)]
        self.weight, self.gain, self.offset = convolution.weight, norm.weight, norm.bias
        self.mean, self.deviation = norm.running_mean, (norm.running_var + norm.eps).sqrt()
        # On a CPU the gradients of these few weights cost more than all the rest of training.
        if self.groups > 1 and (self.stride > 1 or self.weight.shape[-1] > 3):
            self.requires_grad_(False)

    def folded(self) -> tuple[Tensor, Tensor]:
        scale = self.gain / self.deviation
        return self.weight * scale[:, None, None, None], self.offset - self.mean * scale

    def forward(self, x: Tensor) -> Tensor:
        # PyTorch has no quick gradient of a strided depthwise convolution in bfloat16.
        wide = self.stride > 1 and x.requires_grad
        with torch.autocast("cpu", enabled=False) if wide else nullcontext():
            padding = self.weight.shape[-1] // 2
            x = F.conv2d(x.float() if wide else x, *self.folded(), self.stride, padding, 1, self.groups).to(
                x.dtype
            )
        return F.relu_(x) if self.activation == "relu" else x if self.activation == "none" else F.hardswish(x)


class Block(nn.Module):
    """Expand, filter each channel, squeeze and excite, project."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        expands = hasattr(block, "conv_pwl")
        self.expand = Convolution(block.conv_pw, block.bn1) if expands else None
        self.depthwise = Convolution(block.conv_dw, block.bn2 if expands else block.bn1)
        self.project = Convolution(*((block.conv_pwl, block.bn3) if expands else (block.conv_pw, block.bn2)))
        self.excite, self.residual = block.se, bool(block.has_skip)

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.project(self.excite(self.depthwise(self.expand(x) if self.expand else x)))
        return x + y if self.residual else y


class Outputs(NamedTuple):
    maps: list[Tensor]
    hidden: Tensor
    logits: Tensor
    topics: Tensor
    teacher: Tensor


class PictureNetwork(nn.Module):
    head_sizes = (len(PANEL_TYPES), TOPICS, TEACHER_SIZE)

    def __init__(self) -> None:
        super().__init__()
        start: Any = timm.create_model("mobilenetv3_large_100.ra_in1k", pretrained=True)
        self.stem = Convolution(start.conv_stem, start.bn1).requires_grad_(False)
        self.blocks = nn.ModuleList(Block(block) for stage in start.blocks[:-1] for block in stage)
        self.blocks[:FROZEN_BLOCKS].requires_grad_(False)
        self.last = Convolution(start.blocks[-1][0].conv, start.blocks[-1][0].bn1)
        self.hidden = start.conv_head
        self.heads = nn.Linear(HIDDEN_SIZE, sum(self.head_sizes))

    def forward(self, x: Tensor) -> Outputs:
        x, maps = self.stem(x), []
        for number, block in enumerate(self.blocks):
            x = block(x)
            maps += [x] if number in MAPPED_BLOCKS else []
        hidden = F.hardswish(self.hidden(self.last(x).mean(dim=(2, 3), keepdim=True))).flatten(1)
        heads = self.heads(F.dropout(hidden, 0.2, self.training)).float()
        return Outputs(maps, hidden.float(), *heads.split(self.head_sizes, dim=1))
