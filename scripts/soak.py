#!/usr/bin/env python3
"""Play many games between two long-lived engines, on a short clock with two threads and pondering.

It fails on a crash, an illegal move, a loss on time, or growth in memory. It needs Linux's /proc.
"""
import argparse
import re
import time
from pathlib import Path

from gtp_engine import Engine

LARGEST_GROWTH = 2  # MiB, from a fifth of the way through to the end.


def allocated_mebibytes(engine: Engine) -> float:
    """Not the resident size, which also rises when a fixed pool is first used further."""
    status = Path(f"/proc/{engine.process.pid}/status").read_text()
    return int(re.findall(r"VmData:\s*(\d+)", status)[0]) / 1024


def play_game(engines: list[Engine], seconds: float) -> float:
    """The most time that a side used. Each engine checks the other's moves."""
    used, passes, side = [0.0, 0.0], 0, 0
    for engine in engines:
        engine(f"time_settings {seconds} 0 0")
    while passes < 2:
        started = time.monotonic()
        move = engines[side](f"genmove {'bw'[side]}")
        used[side] += time.monotonic() - started
        if move != "pass" or engines[0]("cordon-get rules") == "polish":
            engines[1 - side](f"play {'bw'[side]} {move}")
        passes, side = 2 if move == "ground" else passes + 1 if move == "pass" else 0, 1 - side
    if engines[0]("final_score") != engines[1]("final_score"):
        raise SystemExit("the engines disagree on the result")
    return max(used)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "dots"])
    parser.add_argument("games", type=int)
    parser.add_argument("seconds", type=float, help="each side's time for a game")
    parser.add_argument("--cordon", default="build/cordon --threads 2 --ponder on --hash 8")
    options = parser.parse_args()
    engines = [Engine(f"{options.cordon} --game {options.game}") for _ in range(2)]
    times, sizes = [], []
    for number in range(options.games):
        for engine in engines:
            engine("clear_board")
            if options.game == "dots":
                engine("boardsize 14")
                engine(f"cordon-set rules {'polish' if number % 2 else 'russian'}")
                engine("cordon-start cross")
        times.append(play_game(engines, options.seconds))
        sizes.append(max(map(allocated_mebibytes, engines)))
    for engine in engines:
        engine.close()
    losses = sum(used > options.seconds for used in times)
    early = max(sizes[:len(sizes) // 5 + 1])
    print(f"{len(times)} games, {losses} losses on time, at most {max(times):.3f} s used; "
          f"{early:.1f} MiB allocated in the first fifth and {max(sizes):.1f} at most")
    if losses or max(sizes) > early + LARGEST_GROWTH or any(e.process.returncode for e in engines):
        raise SystemExit("the soak failed")


if __name__ == "__main__":
    main()
