#!/usr/bin/env python3
"""Play many games between two long-lived engines, over sizes, rules, threads and pondering.

It fails on a crash, an illegal move, a loss on time, or growth in memory. It needs Linux's /proc.
"""
import argparse
import random
import re
import time
from pathlib import Path

from gtp_engine import Engine

RULES = ["russian", "polish"]
LARGEST_GROWTH = 2  # MiB, from a fifth of the way through to the end.


def allocated_mebibytes(engine: Engine) -> float:
    """Not the resident size, which also rises when a fixed pool is first used further."""
    status = Path(f"/proc/{engine.process.pid}/status").read_text()
    return int(re.findall(r"VmData:\s*(\d+)", status)[0]) / 1024


def play_game(engines: list[Engine], seconds: float) -> float:
    """The most time that a side used, or 0 with no clock. Each engine checks the other's moves."""
    used, passes, side = [0.0, 0.0], 0, 0
    for engine in engines:
        engine(f"time_settings {seconds} 0 0" if seconds else "time_settings 0 1 0")
        engine(f"cordon-set level {10 if seconds else 3}")
    while passes < 2:
        started = time.monotonic()
        move = engines[side](f"genmove {'bw'[side]}")
        used[side] += time.monotonic() - started
        if move != "pass" or engines[0]("cordon-get rules") == "polish":
            engines[1 - side](f"play {'bw'[side]} {move}")
        passes, side = 2 if move == "ground" else passes + 1 if move == "pass" else 0, 1 - side
    if engines[0]("final_score") != engines[1]("final_score"):
        raise SystemExit("the engines disagree on the result")
    return max(used) if seconds else 0


def set_up(engines: list[Engine], game: str, is_timed: bool, rng: random.Random) -> float:
    """Returns how many times the usual clock the board deserves. Most fields are small."""
    largest = rng.choices([8, 14, 52], [90, 9, 1])[0]
    width, height = rng.randint(4, largest), rng.randint(4, largest)
    commands = ["clear_board"]
    if game == "dots":
        commands += [f"boardsize {width}:{height}", f"cordon-set rules {rng.choice(RULES)}",
                     "cordon-start cross"]
    for engine in engines:
        for command in commands:
            engine(command)
        engine(f"cordon-set threads {rng.randint(1, 2) if is_timed else 1}")
        engine(f"cordon-set ponder {rng.choice(['on', 'off']) if is_timed else 'off'}")
    return max(width * height / 200, 1) if game == "dots" else 1


def warm_up(engines: list[Engine], game: str) -> None:
    """What a second thread, pondering or an ending needs is no growth, whenever it comes."""
    for rules in RULES if game == "dots" else RULES[:1]:
        commands = ["cordon-set threads 2", "cordon-set ponder on"]
        if game == "dots":
            commands += ["boardsize 7", f"cordon-set rules {rules}", "cordon-start cross"]
        for engine in engines:
            for command in commands:
                engine(command)
        play_game(engines, 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "dots"])
    parser.add_argument("games", type=int)
    parser.add_argument("seconds", type=float, help="each side's time for 200 points")
    parser.add_argument("--timed", type=float, default=1,
                        help="the share of games on a clock; the rest are quick ones at level 3")
    parser.add_argument("--cordon", default="build/cordon --hash 8")
    options = parser.parse_args()
    engines = [Engine(f"{options.cordon} --game {options.game}") for _ in range(2)]
    warm_up(engines, options.game)
    baseline = max(map(allocated_mebibytes, engines))
    rng, sizes, timed, losses = random.Random(1), [], 0, 0
    for _ in range(options.games):
        is_timed = rng.random() < options.timed
        seconds = is_timed * options.seconds * set_up(engines, options.game, is_timed, rng)
        losses += play_game(engines, seconds) > seconds
        timed += is_timed
        sizes.append(max(map(allocated_mebibytes, engines)))
    for engine in engines:
        engine.close()
    early = max(baseline, *sizes[:len(sizes) // 5 + 1])
    print(f"{len(sizes)} games, {timed} on a clock, {losses} losses on time; "
          f"{early:.1f} MiB allocated in the first fifth and {max(sizes):.1f} at most")
    if losses or max(sizes) > early + LARGEST_GROWTH or any(e.process.returncode for e in engines):
        raise SystemExit("the soak failed")


if __name__ == "__main__":
    main()
