"""cordon at depth 1, with one fault. usage: mock_engine.py CORDON FAULT

A FAULT that starts with = is given as the answer.
It misbehaves at its first genmove unless the file `misbehaved` exists, and then makes that file.
"""
import os
import subprocess
import sys
import time
from pathlib import Path

program, fault = sys.argv[1:]
engine = subprocess.Popen([program, "--depth", "1", "--book", "off"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True)
ANSWERS = {"illegal": "= d4", "refusal": "? no", "resign": "= resign"}


def has_misbehaved():
    return Path("misbehaved").exists()


def misbehave():
    Path("misbehaved").touch()
    if fault == "crash":
        os.abort()
    if fault == "hang":
        sleeper = subprocess.Popen(["sleep", "600"])
        Path("pids").write_text(f"{os.getpid()} {sleeper.pid}")
        time.sleep(600)
    if fault == "nonsense":
        print("lorem ipsum\n", flush=True)
        time.sleep(600)
    while fault == "flood":
        print("= " + "x" * 9999, flush=True)
    return fault if fault.startswith("=") else ANSWERS[fault]


for line in sys.stdin:
    if line.startswith("genmove") and fault == "slow":
        time.sleep(0.03)
    if line.startswith("genmove") and fault not in ("passes", "slow") and not has_misbehaved():
        print(misbehave() + "\n", flush=True)
    elif line.endswith(" pass\n") and fault == "passes":
        print("? illegal move\n", flush=True)
    else:
        print(line, end="", file=engine.stdin, flush=True)
        while (reply := engine.stdout.readline()).strip():
            print(reply, end="")
        print(flush=True)
