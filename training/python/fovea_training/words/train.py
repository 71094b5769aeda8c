"""Fits the skimmer to drawn strips, with a label for each slot."""

import logging
from itertools import pairwise

import torch
from torch import Tensor, nn

from ..workshop import Workshop
from .strips import BLANK, Strips, gather_material, make_strips

STRIPS, STEPS, BATCH = 60_000, 20_000, 16
CLASSES = BLANK + 1
PRODUCT_STEP = 16  # The analyzer's layers have a multiple of this many outputs.


def make_network() -> nn.Sequential:
    """Sees 44 columns, moves by 4, and names two slots at each place."""
    channels = [1, 16, 32, 64, 128, 128, 128]
    shapes = [((4, 4), 2, 1), ((3, 3), 1, 1), ((3, 3), 2, 1), ((3, 3), 1, 1), ((1, 3), 1, 1), ((1, 3), 1, 2)]
    layers: list[nn.Module] = []
    for (inputs, outputs), (kernel, stride, dilation) in zip(pairwise(channels), shapes, strict=True):
        layers += [
            nn.Conv2d(inputs, outputs, kernel, stride, 0, dilation, bias=False),
            nn.BatchNorm2d(outputs),
            nn.ReLU(True),
        ]
    return nn.Sequential(*layers, nn.Conv2d(channels[-1], 2 * CLASSES, 1))


def slot_loss(network: nn.Module, strips: Strips, chosen: Tensor) -> Tensor:
    """-log p(glyph), or -log(p(glyph) + p(blank)) where the glyph is optional."""
    pixels, glyphs, optional = (
        torch.from_numpy(part)[chosen] for part in (strips.pixels, strips.glyphs, strips.optional)
    )
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network((pixels[:, None] / 255).contiguous(memory_format=torch.channels_last))
    logs = outputs.permute(0, 2, 3, 1).reshape(len(chosen), -1, CLASSES).float().log_softmax(2)
    right = logs.gather(2, glyphs.long()[..., None])[..., 0]
    loss: Tensor = -torch.where(optional, torch.logaddexp(right, logs[..., BLANK]), right).mean()
    return loss


def network_bytes(network: nn.Sequential) -> bytes:
    """For Network::parse, with each batch normalisation folded into its convolution."""
    stored = bytes([1])
    for layer, following in pairwise([*network.eval(), None]):
        if isinstance(layer, nn.Conv2d):
            conv = (
                nn.utils.fuse_conv_bn_eval(layer, following)
                if isinstance(following, nn.BatchNorm2d)
                else layer
            )
            assert conv.bias is not None
            stored += bytes(
                [
                    conv.out_channels // PRODUCT_STEP,
                    *conv.kernel_size[::-1],
                    conv.stride[1],
                    0,
                    conv.dilation[1],
                ]
            )
            for values in (conv.weight.permute(2, 3, 1, 0), conv.bias):
                stored += values.detach().half().contiguous().numpy().tobytes()
    return stored


def fit(strips: Strips) -> nn.Sequential:
    torch.manual_seed(0)
    network = make_network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=STEPS, pct_start=0.1)
    total = 0.0
    for step in range(1, STEPS + 1):
        loss = slot_loss(network, strips, torch.randint(len(strips.pixels), (BATCH,)))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 500 == 0:
            logging.info("skimmer: step %d of %d, loss %.4f", step, STEPS, total / 500)
            total = 0
    return nn.Sequential(*network)


def train_words(workshop: Workshop) -> None:
    strips = workshop.cached("word-strips", lambda: make_strips(gather_material(workshop.data), STRIPS))
    (workshop.output / "line-skimmer.net").write_bytes(network_bytes(fit(strips)))
