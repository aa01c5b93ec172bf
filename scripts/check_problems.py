#!/usr/bin/env python3
"""Checks the shipped problems: that a deeper search agrees, and which level first solves each."""
import argparse
import json
import re
import statistics
from collections import defaultdict
from urllib.parse import quote

from gtp_engine import Engine


def load(engine: Engine, problem: str) -> tuple[str, str]:
    """Goes to the problem's start, and gives the side to move and the solution."""
    engine(f"cordon-load {quote(problem)}")
    side, move = json.loads(engine("cordon-position"))["moves"][0].split()
    engine("cordon-goto start")
    return side, move


def lowest_level(engine: Engine, problem: str) -> int:
    side, solution = load(engine, problem)
    for level in range(1, 10):
        engine(f"cordon-set level {level}")
        if engine(f"reg_genmove {side}") == solution:
            return level
    return 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "dots"])
    parser.add_argument("--cordon", default="build/cordon")
    options = parser.parse_args()
    command = f"{options.cordon} --game {options.game} --book off --seed 1"
    # Reversi's are solved. Dots' get ten times the search that checked them.
    judge = Engine(command + (" --depth 60" if options.game == "reversi" else " --nodes 15000"))
    player = Engine(command)
    judge("cordon-feed-problems")
    problems = [each["sgf"] for each in json.loads(judge("cordon-records"))]
    levels, held = defaultdict(list), 0
    for number, problem in enumerate(problems, 1):
        side, solution = load(judge, problem)
        best = judge(f"cordon-analyze {side} 1").split()[0]
        held += best == solution
        if best != solution:
            print(f"problem {number}: {best}, not {solution}", flush=True)
        levels[re.findall(r"XG\[(\d)", problem)[0]].append(lowest_level(player, problem))
    print(f"{held} of {len(problems)} answers hold")
    for grade, found in sorted(levels.items()):
        print(f"grade {grade}: {len(found)} problems, "
              f"first solved at level {statistics.mean(found):.1f} on average")


if __name__ == "__main__":
    main()
