#!/usr/bin/env python3
"""Compare cordon's winning chances with the results of new games against itself, by tenths.

For Reversi it also fits the two numbers of logistic_chance in search/reversi/module.c.
For Dots it fits a factor for the log odds, which is 1 if they are right as they are.
"""
import argparse
import json
import math
import random
import re
import statistics
from typing import NamedTuple

from gtp_engine import Engine


class Forecast(NamedTuple):
    chance: float
    score: float
    unseen: int  # The empty squares beyond the search's sight.
    result: float


def stray_move(engine: Engine, colour: str, draw: random.Random) -> str:
    """One of the four best, so that games differ and are not all even."""
    return draw.choice(engine(f"cordon-analyze {colour} 4").splitlines()).split()[0]


def play_game(engine: Engine, options: argparse.Namespace, draw: random.Random) -> list[Forecast]:
    engine("clear_board")
    engine(f"cordon-set seed {draw.randrange(1 << 30)}")
    if options.game == "dots":
        engine(f"cordon-start {draw.choice(['cross', 'double-cross', 'four-crosses'])}")
    strays, said = draw.randrange(2, 10), []
    while not (position := json.loads(engine("cordon-position")))["result"]:
        colour = position["mover"]
        if strays:
            strays -= 1
            engine(f"play {colour} {stray_move(engine, colour, draw)}")
            continue
        empties = position["cells"].count("0")
        reports = re.findall(r"winrate (\S+) scoreMean (\S+) [^\n]* order 0",
                             engine(f"kata-genmove_analyze {colour} 9999 maxmoves 1"))
        if reports:
            said.append((colour, *map(float, reports[-1]), max(empties - options.depth, 0)))
    winner = engine("final_score")[0]
    return [Forecast(chance, score, unseen,
                     0.5 if winner == "0" else float(winner == colour.upper()))
            for colour, chance, score, unseen in said]


def surprise(forecasts: list[Forecast], base: float, growth: float) -> float:
    return sum(math.log1p(math.exp(-odds)) + (1 - forecast.result) * odds
               for forecast in forecasts
               for odds in [forecast.score / (base + growth * math.sqrt(forecast.unseen))])


def sharpened_surprise(forecasts: list[Forecast], factor: float) -> float:
    """Of the chances whose log odds are multiplied by the factor."""
    return sum(math.log1p(math.exp(-odds)) + (1 - forecast.result) * odds
               for forecast in forecasts if 0 < forecast.chance < 1
               for odds in [factor * math.log(forecast.chance / (1 - forecast.chance))])


def report_tenth(games: list[list[Forecast]]) -> None:
    """The positions of a game share its result, so the interval counts games."""
    forecasts = [said for game in games for said in game]
    chance = statistics.mean(said.chance for said in forecasts)
    result = statistics.mean(said.result for said in forecasts)
    misses = [sum(said.result - result for said in game) for game in games]
    error = 1.96 * math.hypot(*misses) / len(forecasts)
    print(f"{len(forecasts):6} positions: said {chance:.1%}, won {result:.1%} ± {100 * error:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "dots"])
    parser.add_argument("--cordon", default="build/cordon")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--depth", type=int, default=8, help="in Reversi")
    parser.add_argument("--nodes", type=int, default=16, help="in Dots")
    parser.add_argument("--size", default="39:32", help="in Dots")
    parser.add_argument("--rules", default="russian", help="in Dots")
    options = parser.parse_args()
    limit = (f"--depth {options.depth}" if options.game == "reversi"
             else f"--nodes {options.nodes} --size {options.size} --rules {options.rules}")
    engine = Engine(f"{options.cordon} --game {options.game} --book off --hash 4 {limit}")
    draw = random.Random(options.seed)
    # Short openings recur, and a game that is counted many times would outweigh the rest.
    games = {tuple(play_game(engine, options, draw)) for _ in range(options.games)}
    engine.close()
    print(f"{len(games)} different games")
    forecasts = [said for game in games for said in game]
    for tenth in range(10):
        parts = [[said for said in game if min(int(10 * said.chance), 9) == tenth]
                 for game in games]
        if any(parts):
            report_tenth(parts)
    if options.game == "reversi":
        pairs = [(base / 10, growth / 20) for base in range(2, 16, 2) for growth in range(2, 20)]
        print("best fit: {} + {} * sqrt(unseen)".format(
            *min(pairs, key=lambda pair: surprise(forecasts, *pair))))
    else:
        factors = [twentieths / 20 for twentieths in range(4, 41)]
        print("best factor:", min(factors, key=lambda each: sharpened_surprise(forecasts, each)))


if __name__ == "__main__":
    main()
