"""What is made small. A teacher's loss follows loss.c; a student's labels are its teacher's."""
from typing import NamedTuple

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss, softplus

from teacher.batch import ENEMY_AT_STAKE, IS_SCORED, IS_USED, MAY_PLAY, OWN_AT_STAKE, Batch

PARTS = ("policy", "points", "margin", "spread")
LEAST_VARIANCE = 0.02
DRIFT_WEIGHT = 1e-4  # Only differences of policy logits count, so nothing else holds them near 0.


class Forecast(NamedTuple):
    """What logits add up to. The first three are by row, and the others by position."""
    log_policy: torch.Tensor
    at_stake: torch.Tensor
    losses: torch.Tensor
    margin: torch.Tensor  # Of the points that count in the search's score.
    mean: torch.Tensor
    spread: torch.Tensor
    log_total: torch.Tensor
    is_used: torch.Tensor


def forecast(batch: Batch, logits: torch.Tensor) -> Forecast:
    policy, used = logits[:, 0].clamp(-60, 60), batch.has(IS_USED)
    at_stake = torch.stack([batch.has(OWN_AT_STAKE), batch.has(ENEMY_AT_STAKE)], 1)
    losses = logits[:, 1:3].sigmoid() * at_stake
    gains = losses[:, 1] - losses[:, 0]
    total, margin, mean, variance, rows = batch.by_position(torch.stack(
        [policy.exp() * batch.has(MAY_PLAY), gains * batch.has(IS_SCORED), gains,
         logits[:, 3].clamp(max=4).exp() * used, used], 1)).unbind(1)
    log_total = torch.where(total > 0, total, 1).log()
    return Forecast(policy - log_total.index_select(0, batch.owners), at_stake, losses, margin,
                    mean, (variance + LEAST_VARIANCE).sqrt(), log_total, rows > 0)


def point_loss(logits: torch.Tensor, seen: Forecast, losses: torch.Tensor) -> torch.Tensor:
    each = binary_cross_entropy_with_logits(logits[:, 1:3], losses, reduction="none")
    return (each * seen.at_stake).sum()


def margin_loss(seen: Forecast, margin: torch.Tensor, linear_from: float) -> torch.Tensor:
    each = huber_loss(seen.margin, margin, reduction="none", delta=linear_from)
    return (each * seen.is_used).sum()


def policy_loss(seen: Forecast, shares: torch.Tensor) -> torch.Tensor:
    return DRIFT_WEIGHT * seen.log_total.square().sum() - (shares * seen.log_policy).sum()


def loss_on_labels(batch: Batch, logits: torch.Tensor) -> torch.Tensor:
    """The PARTS, each summed over the batch."""
    seen = forecast(batch, logits)
    distance = (batch.totals[:, 1] - seen.mean.detach()).abs() / seen.spread
    # Beyond ten spreads, one result would swamp the batch.
    distance = distance * (10 / distance.detach().clamp(min=10))
    surprise = seen.spread.log() + distance + 2 * softplus(-distance)
    return torch.stack([policy_loss(seen, batch.targets[:, 0] * batch.has(MAY_PLAY)),
                        0.5 * point_loss(logits, seen, batch.targets[:, 1:]),
                        0.1 * margin_loss(seen, batch.totals[:, 0], 2),
                        0.3 * (surprise * seen.is_used).sum()])


def loss_on_teacher(batch: Batch, logits: torch.Tensor, taught: Forecast) -> torch.Tensor:
    """A teacher's margin is free of a game's luck, so a student is held closer to it."""
    seen = forecast(batch, logits)
    shares = torch.where(batch.has(MAY_PLAY), taught.log_policy.exp(), 0)
    return torch.stack([policy_loss(seen, shares), 0.5 * point_loss(logits, seen, taught.losses),
                        0.6 * margin_loss(seen, taught.margin, 0.5),
                        0.2 * (seen.spread / taught.spread).log().square().sum()])
