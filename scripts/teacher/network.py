"""The Dots network of eval/dots/network, at any width and depth."""
from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import torch

from teacher.batch import ALL_TAPS, HEADS, NEAR_TAPS, ON_GPU, PLANES, REACHES, Batch
from teacher.native import library

CEILING, TRUNK_CEILING = 127 / 32, 16


def straight_through(exact: torch.Tensor, rounded: torch.Tensor) -> torch.Tensor:
    return exact + (rounded - exact).detach()


def rounded_weights(weights: torch.Tensor) -> torch.Tensor:
    """As rounding.c stores them."""
    finest = torch.where(torch.arange(len(weights), device=weights.device) == 0, 2.0**-17, 2.0**-18)
    finest = finest.view(-1, 1, 1, 1)
    largest = weights.detach().abs().amax((1, 2), keepdim=True).clamp(min=0.01)
    steps = (largest / 127 / finest).ceil() * finest
    return straight_through(weights, (weights / steps).round() * steps)


def plain_trunk(batch: Batch, weights: torch.Tensor, biases: torch.Tensor,
                rounds: bool) -> torch.Tensor:
    values = batch.planes / 64
    for layer in range(len(weights)):
        taps = batch.taps[layer // 2 % REACHES if layer % 2 else 0].long()
        width = values.shape[1]
        table = torch.cat([values.new_zeros(1, width), values[1:],
                           values.new_zeros(batch.pools, width)])
        if layer % 2:
            pools = taps[:, NEAR_TAPS:]
            table = table.scatter_reduce(0, pools.expand_as(values), values * (pools > 0), "amax")
        count = ALL_TAPS if layer % 2 else NEAR_TAPS
        sums = biases[layer] + (torch.nn.functional.embedding(taps[:, :count], table).flatten(1)
                                @ weights[layer, :count, :width].flatten(0, 1))
        if not layer:
            trunk = sums
        elif layer % 2 == 0:
            sums = trunk = trunk + sums
        values = sums.clamp(0, CEILING)
        if rounds:
            values = straight_through(values, (values * 32 + 0.5).floor() / 32)
            values = torch.where((values > 0) & (values < CEILING), values, values.detach())
    return trunk


class Network(NamedTuple):
    weights: torch.Tensor  # By layer, tap, input and output. What a layer does not read is zero.
    biases: torch.Tensor
    heads: torch.Tensor
    head_biases: torch.Tensor

    def logits(self, batch: Batch, rounds: bool = False) -> torch.Tensor:
        """With `rounds` it sees what the engine's integers will."""
        weights = rounded_weights(self.weights) if rounds else self.weights
        if ON_GPU:
            from teacher.kernels import fused_trunk
            trunk = fused_trunk(batch, weights, self.biases, rounds)
        else:
            trunk = plain_trunk(batch, weights, self.biases, rounds)
        return trunk.clamp(0, TRUNK_CEILING) @ self.heads.T + self.head_biases

    def copy(self, device: torch.device, kind: torch.dtype = torch.float32) -> Network:
        return Network(*(part.detach().to(device, kind, copy=True) for part in self))

    def grown(self, width: int, blocks: int) -> Network:
        """A larger network that gives the same results: nothing old reads what is new."""
        layers, (old_layers, old_width) = 1 + 2 * blocks, self.biases.shape
        weights = torch.randn(layers, ALL_TAPS, width, width) / (ALL_TAPS * width) ** 0.5
        weights[0] *= (width / PLANES) ** 0.5
        weights[2::2] *= 0.3
        weights[0, :, PLANES:] = weights[::2, NEAR_TAPS] = 0
        weights[:old_layers, :, :, :old_width] = weights[::2, :, :, :old_width] = 0
        weights[:old_layers, :, :old_width, :old_width] = self.weights
        pad = torch.nn.functional.pad
        return Network(weights, pad(self.biases, (0, width - old_width, 0, layers - old_layers)),
                       pad(self.heads, (0, width - old_width)), self.head_biases.clone())


def shipped_network(family: int) -> Network:
    layers = 1 + 2 * library.shipped_blocks()
    sizes = [layers * ALL_TAPS * PLANES, layers, HEADS, 1]
    rows = torch.zeros(sum(sizes), PLANES)  # A FloatNetwork.
    library.read_shipped(family, rows.data_ptr())
    weights, biases, heads, head_biases = rows.split(sizes)
    return Network(weights.view(layers, ALL_TAPS, PLANES, PLANES), biases, heads,
                   head_biases[0, :HEADS])


def write_weights(networks: list[Network], path: Path) -> None:
    """One network for each rule family, of the engine's size."""
    parts = [part for network in networks for part in network.copy(torch.device("cpu"))]
    floats = torch.cat([torch.nn.functional.pad(part.flatten(), (0, -part.numel() % PLANES))
                        for part in parts])
    if problem := library.write_weights(floats.data_ptr(), bytes(path)):
        raise OSError(problem.decode())
