#!/usr/bin/env python3
"""Measure whether a Dots engine saves a large group from an enclosure that is far from closing.

Each position has a white group in a dotted black ring, with one opening towards a white wall that
reaches the edge. One white dot in the opening makes a join to the wall that cannot be cut.
A position is kept only if the cheapest enclosure needs 8 dots or more, and if the group is lost
when White first plays elsewhere and the judge plays on for both. The engine then defends it
against the judge, until it is captured or can no longer be enclosed, or the game ends.
"""
import argparse
import math
import random
from dataclasses import dataclass

from gtp_engine import Engine

Point = tuple[int, int]
SIDE, LEAST_NEEDED, LEAST_GROUP = 22, 8, 12
CORNER = "1-1"
LINKS = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]


@dataclass
class Position:
    black: set[Point]
    white: set[Point]
    group: set[Point]

    def moves(self) -> str:
        return " ".join(f"{colour} {spell(dot)}" for colour, dots in
                        (("b", self.black), ("w", self.white)) for dot in sorted(dots))


def spell(point: Point) -> str:
    return f"{point[0]}-{point[1]}"


def grow_group(chance: random.Random, centre: Point) -> set[Point]:
    group, size = {centre}, chance.randint(LEAST_GROUP, 2 * LEAST_GROUP)
    while len(group) < size:
        x, y = chance.choice(sorted(group))
        dx, dy = chance.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if max(abs(x + dx - centre[0]), abs(y + dy - centre[1])) <= 3:
            group.add((x + dx, y + dy))
    return group


def ring_round(group: set[Point], centre: Point, reach: float) -> list[Point]:
    """The points just past `reach` from the group, in order from the east."""
    near = {(x, y) for x in range(1, SIDE + 1) for y in range(1, SIDE + 1)
            if any(math.dist((x, y), dot) <= reach for dot in group)}
    ring = {(x + dx, y + dy) for x, y in near for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
    return sorted(ring - near,
                  key=lambda p: (math.atan2(p[1] - centre[1], p[0] - centre[0]) % math.tau, p))


def make_position(chance: random.Random) -> Position:
    centre = chance.randint(9, 10), chance.randint(10, 13)
    group = grow_group(chance, centre)
    ring = ring_round(group, centre, chance.choice([1.5, 2, 2.3]))
    (x, y), black, at = ring[0], set(), chance.randint(1, 3)
    while at < len(ring) - 1:
        run = chance.randint(2, 4)
        black |= set(ring[at:min(at + run, len(ring) - chance.randint(0, 1))])
        at += run + 1
    # The saving dot is at (x, y). A slanting link holds if both points beside it are free.
    tail_y, wall_y = (y + step for step in chance.choice(LINKS))
    group |= {(column, tail_y) for column in range(centre[0], x)}
    wall = {(column, wall_y) for column in range(x + 1, SIDE + 1)}
    black -= {(x - 1, y), (x, tail_y), (x, y), (x, wall_y), (x + 1, y)}
    flip_x, flip_y, swap = (chance.random() < 0.5 for _ in range(3))

    def turn(point: Point) -> Point:
        a = SIDE + 1 - point[0] if flip_x else point[0]
        b = SIDE + 1 - point[1] if flip_y else point[1]
        return (b, a) if swap else (a, b)

    return Position(set(map(turn, black - group - wall)), set(map(turn, group | wall)),
                    set(map(turn, group)))


def set_up(engine: Engine, position: Position) -> None:
    for command in ("set_game Dots", f"boardsize {SIDE}:{SIDE}", f"play {position.moves()}"):
        engine(command)


def cheapest_enclosure(judge: Engine, position: Position) -> int:
    """The dots that Black still needs round the group; 0 if it is safe."""
    rows = [row.split() for row in judge("cordon-cycles b").splitlines()]
    return min((int(row[0]) for row in rows if int(row[1]) >= len(position.group)), default=0)


def survives(attacker: Engine, defender: Engine, position: Position, first: str = "") -> bool:
    """White starts, with `first` if that is given."""
    for engine in (attacker, defender):
        set_up(engine, position)
    turn = 0
    while cheapest_enclosure(attacker, position):
        colour, mover, other = ("b", attacker, defender) if turn % 2 else ("w", defender, attacker)
        if first and not turn:
            mover(f"play w {first}")
        move = first if first and not turn else mover(f"genmove {colour}")
        if move == "ground":
            # A side that grounds gives up whatever is not joined to the edge.
            return colour == "b"
        other(f"play {colour} {move}")
        if int(attacker("cordon-captured").split()[0]) >= LEAST_GROUP:
            return False
        turn += 1
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+", help="the commands of the engines to measure")
    parser.add_argument("--judge", default="build/cordon --book off --seed 1 --nodes 50")
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    attacker, defender = Engine(options.judge), Engine(options.judge)
    engines = [Engine(command) for command in options.engines]
    saved, needs = [0] * len(engines), list[int]()
    while len(needs) < options.positions:
        position = make_position(chance)
        set_up(attacker, position)
        needed = cheapest_enclosure(attacker, position)
        if needed < LEAST_NEEDED or survives(attacker, defender, position, CORNER):
            continue
        needs.append(needed)
        for index, engine in enumerate(engines):
            if survives(attacker, engine, position):
                saved[index] += 1
            else:
                print(f"position {len(needs)}, engine {index + 1} loses: "
                      f"play {position.moves()}", flush=True)
    print(f"{len(needs)} positions, {min(needs)} to {max(needs)} dots from closing")
    for command, count in zip(options.engines, saved):
        print(f"{count} saved: {command}")


if __name__ == "__main__":
    main()
