"""The teacher's games, and the samples that they leave."""
import ctypes
import random
import struct
from collections.abc import Iterator

import torch

from teacher.batch import HEADS, ON_GPU, Batch
from teacher.job import Job
from teacher.native import library
from teacher.network import Network

FAMILIES = ("russian", "polish")
FAMILY_BYTE = 6  # In a DotsSample.
ROWS_A_GAME = 300  # A table seats enough games to fill its batch.


def split_samples(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        end = start + struct.unpack_from("<I", data, start)[0]
        yield data[start:end]
        start = end


class Table:
    def __init__(self, teacher: Network, rows: int, seed: int, nodes: int, label_lambda: float,
                 polish_share: float) -> None:
        self.handle = library.open_table(rows // ROWS_A_GAME, seed, nodes, label_lambda,
                                         polish_share)
        if not self.handle:
            raise MemoryError
        self.batch, self.job = Batch(rows), Job(rows, teacher.logits, is_urgent=True)
        self.logits = torch.zeros(rows, HEADS, pin_memory=ON_GPU)
        self.games = self.evaluations = 0

    def advance(self) -> bytes:
        """Takes each game one evaluation on. Returns the samples of those that ended."""
        ended = library.advance_table(self.handle, self.logits.data_ptr(),
                                      ctypes.byref(self.batch.layout))
        if ended < 0:
            raise MemoryError
        self.job.run(self.batch, self.logits)
        self.games += ended
        self.evaluations += self.batch.layout.positions
        length = ctypes.c_size_t()
        start = library.table_samples(self.handle, ctypes.byref(length))
        return ctypes.string_at(start, length.value)


class Samples:
    """By rule family, the oldest first."""

    def __init__(self) -> None:
        self.families: list[list[bytes]] = [[] for _ in FAMILIES]

    def __len__(self) -> int:
        return sum(map(len, self.families))

    def add(self, data: bytes) -> None:
        for sample in split_samples(data):
            self.families[sample[FAMILY_BYTE]].append(sample)


class Decoder:
    """One thread's way from samples to a batch."""

    def __init__(self, rows: int, seed: int) -> None:
        self.handle, self.batch = library.open_decoder(), Batch(rows)
        if not self.handle:
            raise MemoryError
        self.random = random.Random(seed)

    def decode(self, samples: list[bytes], with_detours: bool = False) -> Batch:
        library.decode_samples(self.handle, (ctypes.c_char_p * len(samples))(*samples),
                               len(samples), self.random.getrandbits(64), with_detours,
                               ctypes.byref(self.batch.layout))
        return self.batch

    def draw(self, samples: list[bytes], window: float, with_detours: bool = False) -> Batch:
        """Fills the batch from the newest `window` share of the samples."""
        places = range(int(len(samples) * (1 - window)), len(samples))
        enough = self.random.choices(places, k=self.batch.rows // 128)
        return self.decode([samples[place] for place in enough], with_detours)
