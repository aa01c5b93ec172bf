#!/usr/bin/env python3
"""Measure how far `cordon review` can be trusted."""
import argparse
import json
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any


def cordon(options: argparse.Namespace, *arguments: str, text: str = "") -> str:
    return subprocess.run([options.cordon, *arguments], input=text, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


def review(options: argparse.Namespace, record: str) -> Any:
    return json.loads(cordon(options, "review", "-", "--json", text=record))


def games_of(options: argparse.Namespace) -> list[str]:
    games = cordon(options, "convert", str(options.file), "-", "--to", "sgf")
    return re.split(r"(?m)^(?=\(;(?:FF|GM)\[)", games)[1:options.games + 1]


def blame(options: argparse.Namespace) -> None:
    """Reversi, 21 to 24 empty squares: losses of 2 discs or more that the solver says are none."""
    charged = false = 0
    seconds = []
    for game in games_of(options):
        started = time.monotonic()
        moves = review(options, game)["moves"]
        seconds.append(time.monotonic() - started)
        placed = [move for move in moves if move["move"] != "pass"]
        for move in (move for move in placed[36:40] if move["loss"] >= 2):
            script = ["play " + " ".join(f"{m['colour']} {m['move']}"
                                         for m in moves[:move["number"] - 1]), "cordon-solve",
                      f"play {move['colour']} {move['move']}", "cordon-solve"]
            best, after = map(int, re.findall(r"= \w+ (\S+)", cordon(
                options, text="\n".join(script))))
            charged += 1
            false += best == -after
    print(f"{false} false of {charged} charged in {len(seconds)} games; a review took",
          f"{statistics.mean(seconds):.1f} s, and at most {max(seconds):.1f} s")


def mirrored(game: str) -> str:
    """Reflected in its main diagonal, which keeps Reversi's start."""
    game = re.sub(r"SZ\[(\d+):(\d+)\]", r"SZ[\2:\1]", game)
    return re.sub(r"(?<=\[)[a-zA-Z]{2}(?:\.\w+)*(?=\])",
                  lambda value: re.sub(r"(\w)(\w)", r"\2\1", value[0]), game)


def mirror(options: argparse.Namespace) -> None:
    """The reviews of each game and of its mirror image."""
    for game in games_of(options):
        started = time.monotonic()
        first, second = (review(options, record)["moves"] for record in (game, mirrored(game)))
        apart = statistics.mean(abs(a["score"] - b["score"]) for a, b in zip(first, second))
        worst = [{move["number"] for move in sorted(moves, key=lambda move: float(
            move["chance"] - move["best_chance"] - move["loss"] / 500))[:10]}
            for moves in (first, second)]
        print(f"{len(first)} moves, {(time.monotonic() - started) / 2:.1f} s a review: scores",
              f"{apart:.2f} apart, {len(worst[0] & worst[1])} of the ten worst moves in common")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["blame", "mirror"])
    parser.add_argument("file", type=Path, help="a file of games")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--cordon", default="build/cordon")
    options = parser.parse_args()
    {"blame": blame, "mirror": mirror}[options.measure](options)


if __name__ == "__main__":
    main()
