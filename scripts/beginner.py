#!/usr/bin/env python3
"""Play a stand-in for a beginner against one of cordon's levels, and print its score.

In Reversi it takes a corner if it can, and otherwise any move that is not next to an empty one.
In Dots it takes a capture, or else stops one, if that is a single move away. Otherwise it plays
beside one of the enemy's dots that is not on the edge. It grounds when that wins.
"""
import argparse
import json
import random
import statistics
from typing import Any

from gtp_engine import Engine

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
CORNERS = {"A1": {"B1", "A2", "B2"}, "H1": {"G1", "H2", "G2"},
           "A8": {"B8", "A7", "B7"}, "H8": {"G8", "H7", "G7"}}


def other(colour: str) -> str:
    return "w" if colour == "b" else "b"


def reversi_choices(engine: Engine, position: dict[str, Any], colour: str) -> list[str]:
    legal = set(engine(f"cordon-legal {colour}").upper().split())
    played = {move.split()[1].upper() for move in position["moves"]}
    risky = {square for corner, near in CORNERS.items() if corner not in played for square in near}
    return sorted(legal & set(CORNERS) or legal - risky or legal or {"pass"})


def captures(engine: Engine, colour: str) -> list[str]:
    lines = (line.split() for line in engine(f"cordon-tactics {colour}").splitlines())
    return [point for kind, point, _ in lines if kind == "capture"]


def dots_choices(engine: Engine, position: dict[str, Any], colour: str) -> list[str]:
    if position["wins_by_grounding"]:
        return ["ground"]
    legal = set(engine(f"cordon-legal {colour}").split())
    for side in (colour, other(colour)):
        if urgent := [point for point in captures(engine, side) if point in legal]:
            return urgent
    size, enemy = position["width"], "2" if colour == "b" else "1"
    beside = []
    for cell, holder in enumerate(position["cells"]):
        x, y = cell % size, size - cell // size
        if holder == enemy and 0 < x < size - 1 and 1 < y < size:
            sides = (f"{COLUMNS[x + dx]}{y + dy}" for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            beside += [point for point in sides if point in legal]
    return beside or sorted(legal)


def play_game(engine: Engine, game: str, beginner: str, draw: random.Random) -> float:
    """The beginner's margin."""
    engine("cordon-start cross" if game == "dots" else "clear_board")
    engine(f"cordon-set seed {draw.randrange(1 << 30)}")
    choices = dots_choices if game == "dots" else reversi_choices
    while not (position := json.loads(engine("cordon-position")))["result"]:
        if position["mover"] == beginner:
            engine(f"play {beginner} {draw.choice(choices(engine, position, beginner))}")
        else:
            engine(f"genmove {other(beginner)}")
    winner, _, margin = engine("final_score").lower().partition("+")
    return float(margin or 0) * (1 if winner == beginner else -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "dots"])
    parser.add_argument("--cordon", default="build/cordon")
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, choices=range(6, 26), default=14, metavar="N",
                        help="in Dots")
    options = parser.parse_args()
    engine = Engine(f"{options.cordon} --game {options.game} --level {options.level}"
                    + (f" --size {options.size}" if options.game == "dots" else ""))
    draw = random.Random(options.seed)
    margins = [play_game(engine, options.game, "bw"[game % 2], draw)
               for game in range(options.games)]
    engine.close()
    print(f"won {sum(margin > 0 for margin in margins)}, drew {margins.count(0)} of",
          f"{options.games}; mean margin {statistics.mean(margins):+.1f}")


if __name__ == "__main__":
    main()
