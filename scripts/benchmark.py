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
import time
from pathlib import Path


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


def ask(engine: "subprocess.Popen[str]", command: str) -> str:
    assert engine.stdin and engine.stdout
    print(command, file=engine.stdin, flush=True)
    reply = engine.stdout.readline() + engine.stdout.readline()
    if not reply.startswith("="):
        raise SystemExit(f"{command}: {reply}")
    return reply[1:].strip()


def clock(options: argparse.Namespace) -> None:
    """Reversi at `time_settings 1 0 0` with no time_left, timed from outside."""
    engines = [subprocess.Popen([options.cordon], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                text=True) for _ in range(2)]
    totals: list[float] = []
    for _ in range(options.games):
        used, passes, side = [0.0, 0.0], 0, 0
        for engine in engines:
            ask(engine, "clear_board")
            ask(engine, "time_settings 1 0 0")
        while passes < 2:
            started = time.monotonic()
            move = ask(engines[side], f"genmove {'bw'[side]}")
            used[side] += time.monotonic() - started
            ask(engines[1 - side], f"play {'bw'[side]} {move}")
            passes, side = passes + 1 if move == "pass" else 0, 1 - side
        totals += used
    for engine in engines:
        engine.communicate()
    print(f"{options.games} games, {sum(total > 1 for total in totals)} losses on time, "
          f"{statistics.mean(totals):.3f} s used on average and {max(totals):.3f} s at most")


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


def dots(options: argparse.Namespace) -> None:
    """Random games with undo on 39x32, against a peer that prints 'N moves/s'. Best of three."""
    program = str(Path(options.cordon).with_name("dots-speed"))
    commands = [[program, "field"], shlex.split(options.peer)]
    rates = [[figure(r"(\d+) moves/s", run(command)[0]) for command in commands] for _ in range(3)]
    ours, theirs = (max(column) for column in zip(*rates))
    print(f"cordon {ours:,.0f} moves/s, peer {theirs:,.0f}: {ours / theirs:.2f}x")
    print(run([program])[0].partition("\n")[2], end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cordon", default="build/cordon")
    measures = parser.add_subparsers(required=True, dest="name")
    for measure in (perft, paths, start, clock, solve, dots):
        command = measures.add_parser(measure.__name__, help=measure.__doc__)
        command.set_defaults(measure=measure)
        if measure in (perft, dots):
            command.add_argument("peer", help="the peer's command")
        if measure is clock:
            command.add_argument("--games", type=int, default=200)
        if measure is solve:
            command.add_argument("file", type=Path)
            command.add_argument("--first", type=int, help="only so many positions")
            command.add_argument("--threads", type=int, nargs="+", default=[1])
            command.add_argument("--hash", type=int, default=64)
            command.add_argument("--peer", help="a command that solves the positions on its stdin")
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
