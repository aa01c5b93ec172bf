"""Work on one batch at a time, which any thread may ask for."""
import threading
from collections.abc import Callable

import torch

from teacher.batch import DEVICE, ON_GPU, Batch


class Job:
    """On a GPU the work is recorded once, on an empty batch at a rate of 0, and then replayed:
    launching its kernels from Python would take longer than running them."""

    def __init__(self, rows: int, work: Callable[[Batch], torch.Tensor],
                 is_urgent: bool = False) -> None:
        self.work, self.lock = work, threading.Lock()
        if not ON_GPU:
            return
        self.batch, self.graph = Batch(rows, DEVICE), torch.cuda.CUDAGraph()
        self.stream = torch.cuda.Stream(priority=-1 if is_urgent else 0)
        torch.cuda.synchronize()
        with torch.cuda.stream(self.stream):
            work(self.batch)
        with torch.cuda.graph(self.graph, stream=self.stream):
            self.result = work(self.batch)

    def run(self, batch: Batch, result: torch.Tensor | None = None) -> None:
        if not ON_GPU:
            with self.lock:
                found = self.work(batch)
            if result is not None:
                result.copy_(found)
            return
        done = torch.cuda.Event(blocking=True)
        with self.lock, torch.cuda.stream(self.stream):
            self.batch.block.copy_(batch.block, non_blocking=True)
            self.graph.replay()
            if result is not None:
                result.copy_(self.result, non_blocking=True)
            done.record()
        done.synchronize()
