"""`make test-teacher` runs these. Without a GPU, Triton's interpreter runs the kernels."""
import pytest
import torch

from teacher.batch import DEVICE, HEADS, IS_USED, Batch
from teacher.games import Decoder, Samples, Table
from teacher.kernels import fused_trunk
from teacher.loss import forecast, loss_on_labels, loss_on_teacher
from teacher.native import library
from teacher.network import plain_trunk, shipped_network
from teacher.optimiser import Optimiser


@pytest.fixture(scope="module")
def samples():
    table = Table(shipped_network(0).copy(DEVICE), 2048, 3, 4, 0.7, 0.5)
    found = Samples()
    while min(map(len, found.families)) < 20:
        found.add(table.advance())
    return found.families


def batch_of(chosen, rows=2048):
    decoder, batch = Decoder(rows, 1), Batch(rows, DEVICE)
    batch.block.copy_(decoder.decode(chosen).block)
    return batch, decoder


def error(found, expected):
    return float((found - expected).detach().norm() / expected.detach().norm())


@pytest.mark.parametrize("family", [0, 1])
def test_the_logits_are_the_engines(samples, family):
    batch, decoder = batch_of(samples[family][5:6])
    expected, used = torch.zeros(batch.rows, HEADS), batch.has(IS_USED).cpu()
    assert library.judge_decoded(decoder.handle, expected.data_ptr())
    found = shipped_network(family).copy(DEVICE).logits(batch, rounds=True).cpu()
    assert error(found[used], expected[used]) < 0.02


def test_positions_in_a_batch_do_not_affect_each_other(samples):
    network, chosen = shipped_network(0).copy(DEVICE), [samples[1][3], samples[0][3]]
    together, _ = batch_of(chosen)
    before = together.block.clone()
    together.planes[together.owners == 0] = 100
    changed = network.logits(together)
    together.block.copy_(before)
    logits, used = network.logits(together), together.has(IS_USED)
    second = used & (together.owners == 1)
    assert second.any() and torch.equal(changed[second], logits[second])
    assert error(changed[used], logits[used]) > 0.1


def test_a_grown_network_gives_the_same_results(samples):
    batch, _ = batch_of(samples[0][::3])
    network, used = shipped_network(0), batch.has(IS_USED)
    grown = network.grown(64, len(network.biases) // 2 + 2)
    assert error(*(each.copy(DEVICE).logits(batch)[used] for each in (grown, network))) < 0.002


@pytest.mark.parametrize("width, rounds", [(32, True), (64, False), (128, False)])
def test_the_kernels_agree_with_plain_pytorch(samples, width, rounds):
    torch.manual_seed(1)
    batch, _ = batch_of(samples[0][::3], 512)
    network = shipped_network(0)
    network = network.grown(width, len(network.biases) // 2).copy(DEVICE)
    weights, biases = network.weights[:7], network.biases[:7]
    weights = (weights + 0.01 * torch.randn_like(weights)).half().float().requires_grad_()
    biases = biases.clone().requires_grad_()
    used = batch.has(IS_USED)[:, None]
    slopes, results = torch.randn(batch.rows, width, device=DEVICE) * used, []
    for layers in (fused_trunk, plain_trunk):
        trunk = layers(batch, weights, biases, rounds) * used
        results.append([trunk, *torch.autograd.grad(trunk, (weights, biases), slopes)])
    errors = [error(found, expected) for found, expected in zip(*results)]
    print(errors)
    assert errors[0] < 0.01 and max(errors) < (0.15 if rounds else 0.05)


def test_steps_bring_a_network_nearer_to_labels_and_to_a_teacher(samples):
    batch, _ = batch_of(samples[0][::3], 1024)
    rates = torch.full((2,), 0.2, device=DEVICE)
    teacher, student = (Optimiser(shipped_network(0).copy(DEVICE)) for _ in range(2))
    losses = []
    for _ in range(10):
        losses.append(loss_on_labels(batch, teacher.network.logits(batch)).sum())
        teacher.step(losses[-1], rates)
    assert losses[-1] < losses[0]
    taught, losses = forecast(batch, teacher.network.logits(batch).detach()), []
    for _ in range(10):
        losses.append(loss_on_teacher(batch, student.network.logits(batch, True), taught).sum())
        student.step(losses[-1], rates)
    assert losses[-1] < losses[0]
