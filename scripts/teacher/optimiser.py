"""Muon for the convolutions and Adam for the rest, as in trainer.c. Its rates are tensors, and it
never waits for the GPU, so that a step can be replayed as a CUDA graph."""
import torch

from teacher.batch import ON_GPU
from teacher.network import Network

MUON_STEP, ADAM_STEP, DECAY, MOMENTUM, VARIANCE_MEMORY = 0.008, 0.002, 0.02, 0.95, 0.99


def orthogonalised(matrices: torch.Tensor) -> torch.Tensor:
    """By Newton-Schulz iteration, with Keller Jordan's coefficients."""
    result = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    result = result.bfloat16() if ON_GPU else result
    for _ in range(5):
        gram = result.mT @ result
        result = torch.baddbmm(result, result, torch.baddbmm(gram, gram, gram, beta=-4.775,
                                                             alpha=2.0315), beta=3.4445)
    return result


class Optimiser:
    def __init__(self, network: Network) -> None:
        self.network = Network(*(part.requires_grad_() for part in network))
        self.momenta = [torch.zeros_like(part) for part in network]
        self.variances = [torch.zeros_like(part) for part in network[1:]]

    def step(self, loss: torch.Tensor, rates: torch.Tensor) -> None:
        # Half precision may overflow.
        slopes = [each.nan_to_num(0, 0, 0) for each in torch.autograd.grad(loss, self.network)]
        with torch.no_grad():
            for momentum, slope in zip(self.momenta, slopes):
                momentum.lerp_(slope, 1 - MOMENTUM)
            weights = self.network.weights
            direction = orthogonalised(slopes[0].lerp(self.momenta[0], MOMENTUM).flatten(1, 2))
            weights -= rates[0] * MUON_STEP * (DECAY * weights + direction.view_as(weights))
            for part, slope, momentum, variance in zip(self.network[1:], slopes[1:],
                                                       self.momenta[1:], self.variances):
                variance.lerp_(slope.square(), 1 - VARIANCE_MEMORY)
                part -= rates[1] * ADAM_STEP * momentum / (variance.sqrt() + 1e-6)
