#!/usr/bin/env python3
"""Measure cordon, beside a peer where one is named. Run it on an otherwise idle machine.

Peers are commands that you have built. docs/benchmarks.md has the figures and the exact lines.
"""
import argparse
import os
import re
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gtp_engine import Engine


def run(command: list[str], text: str = "", portable: bool = False) -> tuple[str, float]:
    """The output of a command, and the seconds that it took."""
    environment = dict(os.environ, CORDON_CPU="portable" if portable else "")
    started = time.monotonic()
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True,
                          env=environment)
    return done.stdout, time.monotonic() - started


def figure(pattern: str, output: str) -> float:
    found = re.search(pattern, output)
    if not found:
        raise SystemExit(f"expected {pattern} in: {output[-300:]}")
    return float(found[1])


def perft(options: argparse.Namespace) -> None:
    """perft 11 against the time that Edax prints for that depth alone. Best of five."""
    times = [(figure(r"^212258800 .* in (\S+) s", run([options.cordon, "perft", "11"])[0]),
              figure(r"\n +11,.* 0:(\S+),", run(shlex.split(options.peer), "perft 11\n")[0]))
             for _ in range(5)]
    ours, theirs = (min(column) for column in zip(*times))
    print(f"cordon {ours:.3f} s, peer {theirs:.3f} s: {theirs / ours:.2f}x")


def paths(options: argparse.Namespace) -> None:
    """`cordon bench` on the AVX2 path against the portable one. Best of three."""
    outputs = [[run([options.cordon, "bench"], portable=portable)[0] for portable in (False, True)]
               for _ in range(3)]
    fast, slow = (max(figure(r"(\d+) nodes/s", pair[i]) for pair in outputs) for i in (0, 1))
    print(*outputs[0], f"{fast / slow:.2f}x", sep="")


def start(options: argparse.Namespace) -> None:
    """The time from launch to exit with one command, and the memory after long searches."""
    seconds = statistics.median(run([options.cordon], "name\n")[1] for _ in range(21))
    print(f"launch, reply and exit: {1000 * seconds:.1f} ms")
    for game in ("reversi", "dots"):
        engine = subprocess.Popen([options.cordon, "--game", game, "--book", "off"],
                                  stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        assert engine.stdin
        with engine.stdin:
            engine.stdin.write(b"genmove b\ngenmove w\n" * 3)
        print(f"{game}: peak memory {os.wait4(engine.pid, 0)[2].ru_maxrss / 1024:.0f} MiB")


def usage(command: list[str], path: Path) -> tuple[float, float]:
    """The processor seconds and the peak MiB of a command that reads a file on its stdin."""
    with path.open("rb") as file:
        done = subprocess.run(["time", "-f", "%U %S %M", *command], stdin=file, check=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return user + system, kibibytes / 1024


def scaling(options: argparse.Namespace) -> None:
    """Time and memory for inputs just under a limit, and for a tenth of them. Needs GNU time."""
    game = "(;GM[2];B[f5];W[d6];B[c3];W[d3];B[c4])\n"
    convert = ["convert", "-", "-", "--to", "sgf"]
    inputs: dict[str, tuple[list[str], Callable[[int], str]]] = {
        "200 GTP lines of 1 MB": ([], lambda n: ("name" + " " * n * 100000 + "\n") * 200),
        "a comment of 16 MB": (convert, lambda n: f"(;GM[2]C[{'x' * n * 1600000}])"),
        "16 MB of nodes": (convert, lambda n: f"(;GM[2]{';C[]' * n * 400000})"),
        "200 games nested 9,990 deep": (convert, lambda n: (
            f"(;GM[2]{'(;C[]' * n * 999}{')' * n * 999})\n" * 200)),
        "200,000 games": (convert, lambda n: game * n * 20000),
        "200,000 PGN games": (convert, lambda n: '[Black "A"]\n\n1. f5 d6 2. c3\n\n' * n * 20000),
        "200,000 typed games": (convert, lambda n: "1. f5 d6\n2. c3 d3\n\n" * n * 20000),
        "200,000 commands": ([], lambda n: "play b f5\nundo\n" * n * 10000),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (arguments, make) in inputs.items():
            figures = []
            for tenths in (1, 10):
                path.write_text(make(tenths))
                figures.append("{:.2f} s, {:.0f} MiB".format(
                    *usage([options.cordon, *arguments], path)))
            print(f"{name}: {figures[1]}; a tenth: {figures[0]}")


def solve_checked(options: argparse.Namespace, lines: list[str], threads: int) -> float:
    output, seconds = run([options.cordon, "solve", "-", "--threads", str(threads),
                           "--hash", str(options.hash)], "\n".join(lines))
    rows = [row.split() for row in output.splitlines()]
    for line, row in zip(lines, rows, strict=True):
        scores = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]\d+)", line)}
        if not int(row[2]) == scores[row[1]] == max(scores.values()):
            raise SystemExit(f"wrong answer {row} for {line}")
    nodes = sum(int(row[3]) for row in rows)
    print(f"{threads} thread(s): {len(rows)} right, {nodes:,} nodes, {seconds:.1f} s", flush=True)
    return seconds


def solve(options: argparse.Namespace) -> None:
    """Solve an OBF file that lists each move's score, check the answers, and compare times."""
    lines = [line for line in options.file.read_text().splitlines() if ":" in line][:options.first]
    times = [solve_checked(options, lines, threads) for threads in options.threads]
    if len(times) > 1:
        print(f"speed-up from threads: {times[0] / times[-1]:.2f}x")
    if options.peer:
        script = "".join(f"{line[:64]} {line[65]}\n" for line in lines)
        seconds = run(shlex.split(options.peer), script)[1]
        print(f"peer {seconds:.1f} s: {seconds / times[0]:.2f}x")


def own_endings(cordon: str, count: int) -> list[str]:
    """Positions with 22 to 24 empty squares from quick games, as lines of OBF."""
    engine, games = Engine(f"{cordon} --book off --depth 4"), []
    openings = (Path(__file__).parent.parent / "search/reversi/reversi.openings").read_text()
    for number, opening in enumerate(openings.split()[:count]):
        engine("clear_board")
        moves = re.findall(r"[a-h][1-8]", opening.lower())
        for turn, move in enumerate(moves):
            engine(f"play {'bw'[turn % 2]} {move}")
        for turn in range(len(moves), 36 + number % 3):
            moves.append(engine(f"genmove {'bw'[turn % 2]}"))
        games.append("".join(moves) + "\n")
    engine.close()
    return run([cordon, "convert", "--to", "obf", "-", "-"], "".join(games))[0].splitlines()


def threads(options: argparse.Namespace) -> None:
    """The nodes that more threads add, in exact solves and in the middle game."""
    endings = own_endings(options.cordon, options.first)
    first = None
    for count in options.threads:
        flags = ["--threads", str(count)]
        rows = [run([options.cordon, "solve", "-", *flags], line)[0].split() for line in endings]
        bench = run([options.cordon, "bench", "--depth", "22", *flags])[0].splitlines()[-1]
        nodes = sum(int(row[3]) for row in rows), int(bench.split()[0])
        first = first or nodes
        print(f"{count} threads: solves {nodes[0] / first[0]:.2f}x,",
              f"middle game {nodes[1] / first[1]:.2f}x", flush=True)


def judgement(options: argparse.Namespace) -> None:
    """At 589,000 nodes: how often a best move of an OBF file is chosen, and the score's error."""
    engine = Engine(f"{options.cordon} --book off --nodes 589000")
    hits, misses = [], []
    for line in (line for line in options.file.read_text().splitlines() if ":" in line):
        scores = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]\d+)", line)}
        engine(f"cordon-setboard {line[:66]}")
        move, score = engine(f"cordon-analyze {'b' if line[65] == 'X' else 'w'} 1").split()[:2]
        hits.append(scores[move] == max(scores.values()))
        misses.append(abs(float(score) - max(scores.values())))
    engine.close()
    print(f"best moves {statistics.mean(hits):.1%} of {len(hits)},",
          f"mean error {statistics.mean(misses):.2f}")


def dots(options: argparse.Namespace) -> None:
    """Random games with undo on 39x32, against a peer that prints 'N moves/s'. Best of three."""
    program = str(Path(options.cordon).with_name("dots-speed"))
    commands = [[program, "field"], shlex.split(options.peer)]
    rates = [[figure(r"(\d+) moves/s", run(command)[0]) for command in commands] for _ in range(3)]
    ours, theirs = (max(column) for column in zip(*rates))
    print(f"cordon {ours:,.0f} moves/s, peer {theirs:,.0f}: {ours / theirs:.2f}x")
    print(run([program])[0].partition("\n")[2], end="")


def agreement(options: argparse.Namespace) -> None:
    """How often the first choice after 0.1 s is the dot that was played, at each 13th move."""
    engine = Engine(f"{options.cordon} --book off --seed 1 --move-time 0.1")
    agreed = []
    for record in options.records:
        engine(f"loadsgf {record}")
        words = engine("get_moves").split()
        for turn in range(0, len(words) // 2, 13):
            colour, move = words[2 * turn:2 * turn + 2]
            engine(f"loadsgf {record} {turn + 1}")
            if "-" in move:
                agreed.append(engine(f"reg_genmove {colour}").split("/")[0] == move.split("/")[0])
    engine.close()
    print(f"{statistics.mean(agreed):.1%} of {len(agreed)} moves in {len(options.records)} games")


def book(options: argparse.Namespace) -> None:
    """After how many moves a file's Reversi games reach a position where the book has no move."""
    engine, lengths = Engine(options.cordon), []
    games = run([options.cordon.split()[0], "convert", "--to", "txt", str(options.file), "-"])[0]
    for game in games.split():
        engine("clear_board")
        moves = re.findall(r"[a-h][1-8]", game.lower())
        length = 0
        # A pass is so rare this early that it counts as the end.
        while length < len(moves) and re.search(r"[a-h][1-8]", engine("cordon-book")):
            engine(f"play {'bw'[length % 2]} {moves[length]}")
            length += 1
        lengths.append(length)
    engine.close()
    print(f"{len(lengths)} games: median {statistics.median(lengths):.0f},",
          f"mean {statistics.mean(lengths):.1f}")


def problems(options: argparse.Namespace) -> None:
    """Dots problems on 20x20, a second each. A line: number, level, right moves, Black's field."""
    engine = Engine(f"{options.cordon} --game dots --book off --seed 1 --move-time 1")
    solved = []
    for line in options.file.read_text().splitlines():
        right, dots = line.split("\t")[2:]
        engine("boardsize 20:20")
        engine(f"play {dots}")
        solved.append(engine("reg_genmove b") in re.findall(r"\d+-\d+", right))
    engine.close()
    print(f"{sum(solved)} of {len(solved)}: {statistics.mean(solved):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cordon", default="build/cordon")
    measures = parser.add_subparsers(required=True, dest="name")
    for measure in (perft, paths, start, scaling, solve, threads, judgement, book, dots,
                    agreement, problems):
        command = measures.add_parser(measure.__name__, help=measure.__doc__)
        command.set_defaults(measure=measure)
        if measure in (perft, dots):
            command.add_argument("peer", help="the peer's command")
        if measure is agreement:
            command.add_argument("records", type=Path, nargs="+", help="games of Dots")
        if measure in (solve, judgement, book, problems):
            command.add_argument("file", type=Path)
        if measure is threads:
            command.add_argument("--first", type=int, default=30, help="so many solves")
            command.add_argument("--threads", type=int, nargs="+", default=[1, 2, 4, 8, 16, 32])
        if measure is solve:
            command.add_argument("--first", type=int, help="only so many positions")
            command.add_argument("--threads", type=int, nargs="+", default=[1])
            command.add_argument("--hash", type=int, default=64)
            command.add_argument("--peer", help="a command that solves the positions on its stdin")
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
