#!/usr/bin/env python3
"""Tunes rows of search/tuned.h by SPSA, and prints the values that it ends with.

Each round moves every number up or down at random for one engine and the other way for its
opponent, plays a short match, and steps towards the winner. Confirm the result by an SPRT.

    make tuning
    scripts/spsa.py --rounds 2000 BOLD_ REDUCTION_ -- --move-time 0.004 --concurrency 2
"""
import argparse
import json
import random
import shlex
import subprocess
import sys
from dataclasses import dataclass

# Spall's exponents, for the step and for the perturbation.
STEP_DECAY, PERTURBATION_DECAY = 0.602, 0.101


@dataclass
class Number:
    name: str
    value: float
    low: int
    high: int

    def clamped(self, value: float) -> float:
        return min(max(value, self.low), self.high)


def read_numbers(cordon: str, prefixes: list[str]) -> list[Number]:
    reply = subprocess.run([cordon], input="cordon-get tune", text=True, capture_output=True,
                           check=True).stdout
    if not reply.startswith("="):
        sys.exit(f"{cordon} is no tuning build: run make tuning")
    rows = [line.split()[:4] for line in reply[1:].strip().splitlines()]
    numbers = [Number(name, float(value), int(low), int(high)) for name, value, low, high in rows
               if name.startswith(tuple(prefixes))]
    return numbers or sys.exit(f"no tuned number starts with {' or '.join(prefixes)}")


def lead_of_first(cordon: str, numbers: list[Number], shifts: list[float],
                  flags: list[str]) -> int:
    """Wins less losses, for the engine with the shifts against the one with their opposites."""
    command = [cordon, "match", "--json", *flags]
    for engine, sign in ((1, 1), (2, -1)):
        values = ",".join(f"{number.name}={round(number.clamped(number.value + sign * shift))}"
                          for number, shift in zip(numbers, shifts))
        command += ["--engine", shlex.join([cordon, "--book", "off"]),
                    "--with", f"{engine}:option.tune={values}"]
    first = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return int(first["engines"][0]["wins"] - first["engines"][0]["losses"])


def main() -> None:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prefixes", nargs="+", help="tune the numbers whose names start so")
    parser.add_argument("--cordon", default="build/tuning/cordon")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--games", type=int, default=16, help="in each round")
    parser.add_argument("--rate", type=float, default=0.004,
                        help="the last round's step for each game of lead, in perturbations")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(words[:split])
    numbers = read_numbers(options.cordon, options.prefixes)
    rng = random.Random(options.seed)
    try:
        for done in range(1, options.rounds + 1):
            width = (options.rounds / done) ** PERTURBATION_DECAY
            rate = options.rate * (1.1 / (0.1 + done / options.rounds)) ** STEP_DECAY / width ** 2
            shifts = [rng.choice((-1, 1)) * width * max((number.high - number.low) / 16, 1)
                      for number in numbers]
            flags = ["--games", str(options.games), "--seed", str(rng.randrange(2 ** 31))]
            lead = lead_of_first(options.cordon, numbers, shifts, flags + words[split + 1:])
            for number, shift in zip(numbers, shifts):
                number.value = number.clamped(number.value + rate * lead * shift)
    finally:
        for number in numbers:
            print(number.name, round(number.value))


if __name__ == "__main__":
    main()
