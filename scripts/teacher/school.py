"""The networks of a run, and the steps that change them."""
from functools import partial
from pathlib import Path

import torch

from teacher.batch import DEVICE, PLANES, Batch
from teacher.games import FAMILIES
from teacher.job import Job
from teacher.loss import forecast, loss_on_labels, loss_on_teacher
from teacher.native import library
from teacher.network import Network, shipped_network, write_weights
from teacher.optimiser import Optimiser

AVERAGED_STEPS = 200
CPU = torch.device("cpu")


def load(path: Path) -> Network:
    return Network(*torch.load(path)).copy(CPU)


def save(network: Network, path: Path, kind: torch.dtype = torch.float32) -> None:
    unfinished = path.with_suffix(".part")
    torch.save(tuple(network.copy(CPU, kind)), unfinished)
    unfinished.replace(path)


class School:
    """The teacher is the running average of a network that learns from the teacher's games. Each
    rule family has students, which learn from the teacher."""

    def __init__(self, folder: Path, width: int, blocks: int, depths: list[int], rows: int) -> None:
        self.folder, self.depths = folder, depths
        self.shipped = [shipped_network(family).copy(DEVICE) for family in range(len(FAMILIES))]
        self.teacher = self.resumed("teacher", shipped_network(0), width, blocks)
        self.learner = Optimiser(self.teacher.copy(DEVICE))
        self.students = [
            [Optimiser(self.resumed(f"{name}-{depth}", shipped_network(family), PLANES, depth))
             for depth in depths] for family, name in enumerate(FAMILIES)]
        self.study = Job(rows, self.study_games)
        self.lessons = [Job(rows, partial(self.teach, each)) for each in range(len(FAMILIES))]
        self.exams = [Job(rows, partial(self.examine, each)) for each in range(len(FAMILIES))]

    def resumed(self, name: str, start: Network, width: int, blocks: int) -> Network:
        path = self.folder / f"{name}.pt"
        return (load(path) if path.exists() else start).grown(width, blocks).copy(DEVICE)

    def save(self) -> None:
        save(self.teacher, self.folder / "teacher.pt", torch.float16)
        for name, students in zip(FAMILIES, self.students):
            for depth, student in zip(self.depths, students):
                save(student.network, self.folder / f"{name}-{depth}.pt")
        if library.shipped_blocks() in self.depths:
            place = self.depths.index(library.shipped_blocks())
            write_weights([students[place].network for students in self.students],
                          self.folder / "students.weights")

    def study_games(self, batch: Batch) -> torch.Tensor:
        loss = loss_on_labels(batch, self.learner.network.logits(batch))
        self.learner.step(loss.sum(), batch.rates)
        for average, part in zip(self.teacher, self.learner.network):
            average.lerp_(part.detach(), 1 / AVERAGED_STEPS)
        return loss.detach()

    def teach(self, family: int, batch: Batch) -> torch.Tensor:
        taught = forecast(batch, self.teacher.logits(batch))
        for student in self.students[family]:
            loss = loss_on_teacher(batch, student.network.logits(batch, rounds=True), taught)
            student.step(loss.sum(), batch.rates)
        return loss.detach()

    def examine(self, family: int, batch: Batch) -> torch.Tensor:
        """The losses of the shipped network, the teacher and the students."""
        with torch.no_grad():
            logits = [self.shipped[family].logits(batch, rounds=True), self.teacher.logits(batch),
                      *(each.network.logits(batch, rounds=True) for each in self.students[family])]
            return torch.stack([loss_on_labels(batch, each) for each in logits])
