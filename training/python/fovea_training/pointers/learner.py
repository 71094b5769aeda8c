"""Trains the networks whose batches `fovea train` writes to standard input.

It first answers the text "ready". A request is a letter and its fields. Numbers have 32 bits, in the
machine's byte order, and a text is its length and its bytes.

    s  batch, height, width, network    Start from this network, a text in the .net format.
    f  inputs                           Answer the outputs.
    u  learning rate, slopes            Update, given the loss's derivatives by those outputs.
    n                                   Answer the network.
"""

import struct
import sys
from collections.abc import Sequence

import torch
from torch import Tensor

from .network import Network

ADAM_SHARE = 0.25  # Of Muon's learning rate.


class Learner:
    """Muon (Jordan et al. 2024) trains the hidden weights, which learn several times as fast as under Adam.

    Adam trains the biases and the last layer.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        *hidden, last = network.layers
        self.muon = torch.optim.Muon([layer.weight for layer in hidden], momentum=0.9, weight_decay=0.03)
        others = [last.weight, *(layer.bias for layer in network.layers)]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    def update(self, outputs: Tensor, slopes: Tensor, rate: float) -> None:
        torch.autograd.backward(outputs, slopes)
        for optimiser, share in ((self.muon, 1), (self.adam, ADAM_SHARE)):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()


def read(count: int) -> bytes:
    data = sys.stdin.buffer.read(count)
    if len(data) < count:
        sys.exit()  # `fovea train` has ended.
    return data


def read_floats(shape: Sequence[int]) -> Tensor:
    return torch.frombuffer(bytearray(read(4 * torch.Size(shape).numel())), dtype=torch.float32).view(shape)


def answer(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def answer_text(text: bytes) -> None:
    answer(struct.pack("I", len(text)) + text)


def main() -> None:
    if not hasattr(torch.optim, "Muon"):
        sys.exit(f"PyTorch {torch.__version__} is too old: training needs 2.9 or later")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    answer_text(b"ready")
    while True:
        match read(1):
            case b"s":
                *shape, length = struct.unpack("4i", read(16))
                learner = Learner(Network(read(length)))
            case b"f":
                outputs = learner.network(read_floats([*shape, learner.network.inputs]))
                answer(outputs.detach().numpy().tobytes())
            case b"u":
                rate = read_floats([1]).item()
                learner.update(outputs, read_floats(outputs.shape), rate)
            case b"n":
                answer_text(learner.network.serialise())


if __name__ == "__main__":
    main()
