"""Stands in for other engines, with cordon at depth 1 behind it. usage: mock_peer.py CORDON HABIT

It appends every command that it gets to the file `heard`.
"""
import subprocess
import sys
import time

program, habit = sys.argv[1:]
is_nboard = habit in ("ntest", "timed")
engine = subprocess.Popen([program, "nboard" if is_nboard else "gtp",
                           "--depth", "1", "--book", "off"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
UNKNOWN = ("cordon-", "kgs-") + ("time_",) * (habit == "timeless")


def relay(line, is_last):
    print(line, file=engine.stdin, flush=True)
    while is_last and (reply := engine.stdout.readline()):
        print(reply, end="", flush=True)
        if is_last(reply):
            break


def answer_gtp(line):
    if line.startswith("known_command"):
        print(f"= {str(not line.split()[1].startswith(UNKNOWN)).lower()}\n", flush=True)
    elif line.startswith(UNKNOWN) or (habit == "reversi" and line == "set_game Dots"):
        print("? no\n", flush=True)
    else:
        if habit == "chatty":
            print("thinking...", flush=True)
            print("a note", file=sys.stderr, flush=True)
        relay(line, lambda reply: reply == "\n")


def answer_nboard(line, depth):
    if line == "go" and not depth:
        print('warning Must pick a depth with "set depth <n>" first', flush=True)
    elif line == "go" and depth > 20 and habit == "ntest":
        time.sleep(600)
    elif not line.startswith("set depth"):
        prefix = {"go": "===", "ping": "pong"}.get(line.split()[0])
        relay(line, prefix and (lambda reply: reply.startswith(prefix)))


if habit == "dies":
    sys.exit("first line\nerror: cannot open \033[31meval.dat")
if habit == "chatty":
    print("=== Mock 1.0 ===\n\nReady.", flush=True)
depth = 0
for line in map(str.strip, sys.stdin):
    with open("heard", "a") as heard:
        print(line, file=heard)
    depth = int(line.split()[2]) if line.startswith("set depth") else depth
    answer_nboard(line, depth) if is_nboard else answer_gtp(line)
