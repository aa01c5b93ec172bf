#!/usr/bin/env python3
"""Play a game against cordon over pipes: random moves for Black, the engine for White.

usage: play.py [PATH_TO_CORDON] [Reversi|Dots]
"""
import random
import subprocess
import sys


def main(program: str = "cordon", game: str = "Reversi") -> None:
    engine = subprocess.Popen([program, "--level", "4"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True)

    def ask(command: str) -> str:
        assert engine.stdin and engine.stdout
        print(command, file=engine.stdin, flush=True)
        reply = ""
        while (line := engine.stdout.readline()).strip():  # An empty line ends a reply.
            reply += line
        if not reply.startswith("="):
            raise RuntimeError(f"{command}: {reply.strip()}")
        return reply[2:].rstrip()

    ask(f"set_game {game}")
    ask("boardsize 8")
    while ask("cordon-legal black") or ask("cordon-legal white"):
        moves = ask("cordon-legal black").split()
        ask(f"play black {random.choice(moves) if moves else 'pass'}")
        ask("genmove white")
    print(ask("showboard"))
    print(ask("final_score"))
    ask("quit")
    engine.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
