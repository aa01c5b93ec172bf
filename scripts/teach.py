#!/usr/bin/env python3
"""Train the Dots network by way of a larger teacher. It needs PyTorch and build/teacher.so, and
uses a GPU if there is one. A folder that holds networks and samples goes on from them."""
import argparse
import os
from pathlib import Path

import torch

from teacher.run import Run


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path)
    add("--play", type=float, default=1200, help="seconds in which the teacher plays and learns")
    add("--distil", type=float, default=120, help="seconds after that, for the students alone")
    add("--width", type=int, default=64, choices=(32, 64, 128), help="the teacher's channels")
    add("--blocks", type=int, default=15, help="the teacher's blocks")
    add("--students", type=int, nargs="+", default=[6, 12], help="the students' blocks")
    add("--nodes", type=int, default=56, help="evaluations in a full search")
    add("--lambda", type=float, default=0.7, dest="label_lambda", help="as for cordon train")
    add("--polish", type=float, default=0.35, help="the share of games by Polish rules")
    add("--reuse", type=float, default=3.5, help="how often the teacher sees a sample")
    add("--rate", type=float, default=0.35, help="the teacher's, as for cordon train")
    add("--student-rate", type=float, default=0.35, help="the same for the students")
    add("--rows", type=int, default=50688, help="points in a batch that is learned from")
    add("--table-rows", type=int, default=16896, help="points in a batch that is played")
    add("--threads", type=int, default=os.cpu_count(), help="cores to keep busy")
    add("--seed", type=int, default=1, help="give each run another")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    Run(options).finish()


if __name__ == "__main__":
    main()
