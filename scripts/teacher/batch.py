"""The arrays that batch.h describes, in one block so that one copy moves them."""
import ctypes
import math

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ON_GPU = DEVICE.type == "cuda"

PLANES, NEAR_TAPS, ALL_TAPS, REACHES, HEADS = 32, 9, 10, 3, 4
MAY_PLAY, OWN_AT_STAKE, ENEMY_AT_STAKE, IS_USED, IS_SCORED = 1, 4, 8, 16, 32


class Layout(ctypes.Structure):
    _fields_ = [("row_capacity", ctypes.c_int), ("pool_capacity", ctypes.c_int),
                ("arrays", ctypes.c_void_p * 8), ("rows", ctypes.c_int),
                ("positions", ctypes.c_int), ("pools", ctypes.c_int * REACHES)]


class Batch:
    def __init__(self, rows: int, device: torch.device = torch.device("cpu")) -> None:
        self.rows, self.pools = rows, rows // 4
        shapes = [(torch.uint8, (rows, PLANES)), (torch.uint8, (rows,)), (torch.int32, (rows,)),
                  (torch.int32, (REACHES, rows, ALL_TAPS)), (torch.int32, (REACHES, rows)),
                  (torch.int32, (REACHES, self.pools + 1)), (torch.float32, (rows, 3)),
                  (torch.float32, (self.pools, 2)), (torch.float32, (2,))]
        sizes = [kind.itemsize * math.prod(shape) for kind, shape in shapes]
        aligned = [(size + 255) // 256 * 256 for size in sizes]
        self.block = torch.zeros(sum(aligned), dtype=torch.uint8, device=device,
                                 pin_memory=ON_GPU and device.type == "cpu")
        arrays = [part[:size].view(kind).view(shape)
                  for part, size, (kind, shape) in zip(self.block.split(aligned), sizes, shapes)]
        # The rates, for the convolutions and for the rest, travel with the batch.
        (self.planes, self.flags, self.owners, self.taps, self.members, self.starts, self.targets,
         self.totals, self.rates) = arrays
        self.layout = Layout(rows, self.pools, tuple(array.data_ptr() for array in arrays[:-1]))

    def has(self, flag: int) -> torch.Tensor:
        return self.flags & flag != 0

    def by_position(self, values: torch.Tensor) -> torch.Tensor:
        """Adds up each position's rows."""
        return values.new_zeros(self.pools, *values.shape[1:]).index_add(0, self.owners, values)
