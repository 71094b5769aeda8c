"""The bytes that analyzers/image/src/network/mobile_net.cc and learning/stored_matrix.cc read."""

import struct
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .network import IMAGENET_DEVIATION, MAPPED_BLOCKS, Convolution, PictureNetwork

STRIP = 16
ACTIVATIONS = ["none", "relu", "hard_swish", "hard_sigmoid"]


def steps_of(weight: Tensor) -> Tensor:
    """The weights of each output are whole multiples of its step, from -127 to 127."""
    return weight.abs().amax(dim=(1, 2, 3), keepdim=True).clamp(min=1e-20) / 127


def round_weights(network: PictureNetwork) -> None:
    """Makes the network compute what its exported bytes will."""
    for module in network.modules():
        if isinstance(module, Convolution | nn.Conv2d):
            steps = steps_of(module.weight.data)
            module.weight.data = (module.weight.data / steps).round() * steps


def layer_bytes(weight: Tensor, bias: Tensor, activation: str, stride: int = 1) -> bytes:
    steps = steps_of(weight)
    multiples = (weight / steps).round().permute(0, 2, 3, 1).flatten(1).numpy()
    spare, inputs = -len(weight) % STRIP, multiples.shape[1]
    strips = np.pad(multiples, ((0, spare), (0, 0))).reshape(-1, STRIP, inputs).transpose(0, 2, 1)
    reals = np.pad(torch.stack([steps.flatten(), bias]).numpy(), ((0, 0), (0, spare)))
    header = struct.pack("<HHBB", inputs, len(weight) + spare, stride, ACTIVATIONS.index(activation))
    return b"".join([header, reals.astype("<f4").tobytes(), strips.astype(np.int8).tobytes()])


def convolution_bytes(layer: Convolution) -> bytes:
    return layer_bytes(*layer.folded(), layer.activation, layer.stride)


def network_bytes(network: Any) -> bytes:
    with torch.no_grad():
        # The analyzer's pixels are BGR.
        weight, bias = network.stem.folded()
        parts = [
            layer_bytes(weight.flip(1) / IMAGENET_DEVIATION, bias, "hard_swish"),
            bytes([len(network.blocks)]),
        ]
        for number, block in enumerate(network.blocks):
            parts += [b"\1", convolution_bytes(block.expand)] if block.expand else [b"\0"]
            excites = not isinstance(block.excite, nn.Identity)
            parts += [convolution_bytes(block.depthwise), bytes([excites])]
            if excites:
                squeeze, excite = block.excite.conv_reduce, block.excite.conv_expand
                parts += [layer_bytes(squeeze.weight, squeeze.bias, "relu")]
                parts += [layer_bytes(excite.weight, excite.bias, "hard_sigmoid")]
            parts += [convolution_bytes(block.project), bytes([block.residual, number in MAPPED_BLOCKS])]
        parts += [
            convolution_bytes(network.last),
            layer_bytes(network.hidden.weight, network.hidden.bias, "hard_swish"),
        ]
    return b"".join(parts)


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def matrix_bytes(matrix: NDArray[Any]) -> bytes:
    """With columns of zeros added to fill the last strip."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % STRIP)))
    return b"".join([*map(varint, padded.shape), padded.astype("<f4").tobytes()])
