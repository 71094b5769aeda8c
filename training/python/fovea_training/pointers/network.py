"""The image analyzer's Network as a PyTorch module."""

import io

import torch
from torch import Tensor, nn

PRODUCT_STEP = 16  # A layer's outputs are stored as a multiple of this.


def read_halves(stream: io.BytesIO, rows: int, columns: int) -> Tensor:
    values = torch.frombuffer(bytearray(stream.read(2 * rows * columns)), dtype=torch.float16)
    return values.view(rows, columns).float()


class Layer(nn.Module):
    """A convolution. Its weights are a matrix, as Muon requires, with a row for each output."""

    def __init__(self, stream: io.BytesIO, fields: bytes, inputs: int) -> None:
        super().__init__()
        self.fields = fields
        steps, width, height, self.stride, self.padding, self.dilation = fields
        self.outputs = steps * PRODUCT_STEP
        self.shape = (self.outputs, height, width, inputs)
        self.weight = nn.Parameter(read_halves(stream, height * width * inputs, self.outputs).T.contiguous())
        self.bias = nn.Parameter(read_halves(stream, 1, self.outputs)[0])

    def forward(self, values: Tensor) -> Tensor:
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        return torch.conv2d(values, kernel, self.bias, self.stride, self.padding, self.dilation)

    def serialise(self) -> bytes:
        halves = torch.cat([self.weight.T.flatten(), self.bias]).detach().half()
        return self.fields + bytes(halves.numpy().tobytes())


class Network(nn.Module):
    """Made from the bytes of a .net file. Its batches are by item, row, column and channel."""

    def __init__(self, stored: bytes) -> None:
        super().__init__()
        stream = io.BytesIO(stored)
        self.inputs = channels = stream.read(1)[0]
        self.layers: list[Layer] = []
        while fields := stream.read(6):
            self.layers.append(Layer(stream, fields, channels))
            self.add_module(str(len(self.layers)), self.layers[-1])
            channels = self.layers[-1].outputs

    def forward(self, batch: Tensor) -> Tensor:
        values = batch.permute(0, 3, 1, 2)
        for layer in self.layers[:-1]:
            values = layer(values).relu_()
        return self.layers[-1](values).permute(0, 2, 3, 1)

    def serialise(self) -> bytes:
        return bytes([self.inputs]) + b"".join(layer.serialise() for layer in self.layers)
