"""The network's layers for a GPU, in Triton. network.plain_trunk says the same more simply."""
from typing import Any

import torch
import triton
import triton.language as tl

from teacher.batch import ALL_TAPS, NEAR_TAPS, PLANES, REACHES, Batch

TILE = 128  # Rows that one program works on.
SLOPE_SCALE = 8.0  # Keeps small slopes within half precision.
CEILING = tl.constexpr(127 / 32)


@triton.jit
def gather(source: tl.tensor, rows: tl.tensor, WIDTH: tl.constexpr) -> tl.tensor:
    """Row 0 stands for zeros."""
    return tl.load(source + rows[:, None] * WIDTH + tl.arange(0, WIDTH)[None, :],
                   mask=rows[:, None] > 0, other=0)


@triton.jit
def convolve(source: tl.tensor, taps: tl.tensor, weights: tl.tensor, biases: tl.tensor,
             trunk: tl.tensor, output: tl.tensor, INPUTS: tl.constexpr, WIDTH: tl.constexpr,
             TAPS: tl.constexpr, IS_STEM: tl.constexpr, ROUNDS: tl.constexpr,
             TILE: tl.constexpr) -> None:
    rows, channels = tl.program_id(0) * TILE + tl.arange(0, TILE), tl.arange(0, WIDTH)
    matrix = weights + tl.arange(0, INPUTS)[:, None] * WIDTH + channels[None, :]
    sums = tl.zeros((TILE, WIDTH), tl.float32)
    for tap in range(TAPS):
        sums = tl.dot(gather(source, tl.load(taps + rows * 10 + tap), INPUTS),
                      tl.load(matrix + tap * WIDTH * WIDTH), sums)
    sums += tl.load(biases + channels)[None, :]
    places = rows[:, None] * WIDTH + channels[None, :]
    if TAPS == 9:
        if not IS_STEM:
            sums += tl.load(trunk + places)
        tl.store(trunk + places, sums)
    sums = tl.minimum(tl.maximum(sums, 0.0), CEILING)
    if ROUNDS:
        sums = tl.floor(sums * 32 + 0.5) / 32
    tl.store(output + places, sums.to(tl.float16))


@triton.jit
def pool(values: tl.tensor, members: tl.tensor, starts: tl.tensor, winners: tl.tensor, rows: int,
         WIDTH: tl.constexpr, ADDS: tl.constexpr, STEP: tl.constexpr) -> None:
    """Puts a pool's sum after the rows; or its maximum, and then notes whose that was."""
    number, channels = tl.program_id(0), tl.arange(0, WIDTH)
    start, end = tl.load(starts + number), tl.load(starts + number + 1)
    if start < end:
        sums, keys = tl.zeros((STEP, WIDTH), tl.float32), tl.zeros((STEP, WIDTH), tl.int32)
        for first in range(start, end, STEP):
            places = first + tl.arange(0, STEP)
            chosen = tl.load(members + places, mask=places < end, other=0)
            found = gather(values, chosen, WIDTH)
            if ADDS:
                sums += found
            else:
                # Positive floats are ordered as their bits are. The row's low bits ride along.
                bits = found.to(tl.int16, bitcast=True).to(tl.int32)
                keys = tl.maximum(keys, bits << 16 | chosen[:, None] & 0x7FFF)
        if ADDS:
            result = tl.sum(sums, 0).to(tl.float16)
        else:
            key = tl.max(keys, 0)
            result = (key >> 16).to(tl.int16).to(tl.float16, bitcast=True)
            tl.store(winners + number * WIDTH + channels, (key & 0x7FFF).to(tl.int16))
        tl.store(values + (rows + number) * WIDTH + channels, result)


@triton.jit
def to_inputs(slopes: tl.tensor, taps: tl.tensor, weights: tl.tensor, inputs: tl.tensor,
              winners: tl.tensor, output: tl.tensor, row_count: int, WIDTH: tl.constexpr,
              POOLED: tl.constexpr, TILE: tl.constexpr) -> None:
    """Taps are mutual, so slopes go back by the opposite tap. A pooled layer reads the trunk."""
    rows, channels = tl.program_id(0) * TILE + tl.arange(0, TILE), tl.arange(0, WIDTH)
    transposed = weights + channels[None, :] * WIDTH + channels[:, None]
    sums = tl.zeros((TILE, WIDTH), tl.float32)
    if POOLED:
        pools = tl.load(taps + rows * 10 + 9)
        sums = tl.dot(gather(slopes, pools, WIDTH), tl.load(transposed + 9 * WIDTH * WIDTH))
        won = gather(winners - row_count * WIDTH, pools, WIDTH) == rows[:, None] & 0x7FFF
        sums = tl.where(won, sums, 0.0)
    for tap in range(9):
        sums = tl.dot(gather(slopes, tl.load(taps + rows * 10 + tap), WIDTH),
                      tl.load(transposed + (8 - tap) * WIDTH * WIDTH), sums)
    places = rows[:, None] * WIDTH + channels[None, :]
    seen = tl.load(inputs + places)
    sums = tl.where((seen > 0) & (seen < CEILING), sums, 0.0)
    if POOLED:
        sums += tl.load(output + places)
    tl.store(output + places, sums.to(tl.float16))


@triton.jit
def to_weights(slopes: tl.tensor, taps: tl.tensor, inputs: tl.tensor, gradient: tl.tensor,
               row_count: int, INPUTS: tl.constexpr, WIDTH: tl.constexpr,
               STEP: tl.constexpr) -> None:
    tap, channels = tl.program_id(0), tl.arange(0, WIDTH)
    sums = tl.zeros((INPUTS, WIDTH), tl.float32)
    for first in range(tl.program_id(1) * STEP, row_count, tl.num_programs(1) * STEP):
        rows = first + tl.arange(0, STEP)
        sums = tl.dot(tl.trans(gather(inputs, tl.load(taps + rows * 10 + tap), INPUTS)),
                      tl.load(slopes + rows[:, None] * WIDTH + channels[None, :]), sums)
    tl.atomic_add(gradient + (tap * WIDTH + tl.arange(0, INPUTS)[:, None]) * WIDTH
                  + channels[None, :], sums, sem="relaxed")


def run_pools(batch: Batch, reach: int, values: torch.Tensor, winners: torch.Tensor,
              adds: bool) -> None:
    is_whole_field = reach == REACHES - 1
    pool[(batch.pools,)](values, batch.members[reach], batch.starts[reach], winners, batch.rows,
                         values.shape[1], adds, (4, 8, 64)[reach],
                         num_warps=4 if is_whole_field else 1)


def warps_for(width: int) -> int:
    return 8 if width > 64 else 4


def run_layers(batch: Batch, weights: torch.Tensor, biases: torch.Tensor, rounds: bool,
               kept: list[Any] | None) -> torch.Tensor:
    """Returns the trunk. Each layer's input and its pools' winners are added to `kept`."""
    width = biases.shape[1]
    trunk = biases.new_empty(batch.rows, width)
    values = batch.planes.half() / 64
    for layer in range(len(weights)):
        reach = layer // 2 % REACHES if layer % 2 else 0
        winners = batch.planes.new_empty(batch.pools, width, dtype=torch.int16)
        if layer % 2:
            run_pools(batch, reach, values, winners, adds=False)
        if kept is not None:
            kept.append((values, winners))
        source, values = values, values.new_empty(batch.rows + batch.pools, width)
        convolve[(batch.rows // TILE,)](
            source, batch.taps[reach], weights[layer], biases[layer], trunk, values,
            width if layer else PLANES, width, ALL_TAPS if layer % 2 else NEAR_TAPS, not layer,
            rounds, TILE, num_warps=warps_for(width))
    return trunk


class FusedTrunk(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, weights: torch.Tensor, biases: torch.Tensor, batch: Batch,
                rounds: bool) -> torch.Tensor:
        context.batch, context.weights, context.kept = batch, weights.half(), []
        return run_layers(batch, context.weights, biases, rounds, context.kept)

    @staticmethod
    def backward(context: Any, trunk_slopes: torch.Tensor) -> tuple[Any, ...]:
        batch, weights, width = context.batch, context.weights, trunk_slopes.shape[1]
        gradient = torch.zeros_like(weights, dtype=torch.float32)
        bias_gradient = gradient.new_empty(len(weights), width)
        both = weights.new_empty(2, batch.rows + batch.pools, width)  # The trunk's, and the inner.
        both[0, :batch.rows] = trunk_slopes * SLOPE_SCALE
        for layer in reversed(range(len(weights))):
            reach = layer // 2 % REACHES if layer % 2 else 0
            slopes, (inputs, winners) = both[layer % 2], context.kept[layer]
            torch.sum(slopes[:batch.rows], 0, dtype=torch.float32, out=bias_gradient[layer])
            to_weights[(ALL_TAPS if layer % 2 else NEAR_TAPS, 3328 // width)](
                slopes, batch.taps[reach], inputs, gradient[layer], batch.rows, inputs.shape[1],
                width, 64, num_warps=warps_for(width))
            if layer % 2:
                run_pools(batch, reach, slopes, winners, adds=True)
            if layer:
                to_inputs[(batch.rows // TILE,)](
                    slopes, batch.taps[reach], weights[layer], inputs, winners, both[1 - layer % 2],
                    batch.rows, width, bool(layer % 2), TILE, num_warps=warps_for(width))
        return gradient / SLOPE_SCALE, bias_gradient / SLOPE_SCALE, None, None


def fused_trunk(batch: Batch, weights: torch.Tensor, biases: torch.Tensor,
                rounds: bool) -> torch.Tensor:
    if torch.is_grad_enabled() and weights.requires_grad:
        return FusedTrunk.apply(weights, biases, batch, rounds)
    return run_layers(batch, weights.half(), biases, rounds, None)
