"""The third game, in a build whose list of games has one more entry."""
import json
import subprocess
from pathlib import Path

import pytest
from conftest import CORDON

COINS = Path(CORDON).with_name("cordon-coins")
pytestmark = pytest.mark.skipif(not COINS.exists(), reason="make build/cordon-coins")


def coins(*arguments):
    return subprocess.check_output([COINS, *map(str, arguments), "--game", "coins"], text=True)


def test_it_speaks_gtp_and_keeps_its_word(start):
    engine = start(program=COINS)
    assert "Coins" in engine("list_games").split()
    assert "is for coins" in engine.refusal("coins-value 1")
    engine("set_game Coins")
    assert engine("cordon-legal b") == "a1 b1 n1 o1" and engine("coins-value 1")
    assert "is for dots" in engine.refusal("cordon-captured")
    promised = int(engine("cordon-analyze b 1").split()[1])
    for turn in range(16):
        engine(f"genmove {'bw'[turn % 2]}")
    assert engine("final_score") == f"{'B' if promised > 0 else 'W'}+{abs(promised)}"
    board = engine("showboard")
    for command in ("printsgf game.sgf", "set_game Dots", "loadsgf game.sgf"):
        engine(command)
    assert engine("showboard") == board


def test_it_plays_a_match():
    output = coins("match", "--engine", f"'{COINS}'", "--engine", f"'{COINS}' --depth 1",
                   "--games", 10, "--json", "--sgf", "g")
    perfect = json.loads(output)["engines"][0]
    assert perfect["faults"] == 0 and perfect["margin"] > 0 and perfect["score"] >= 0.5
    assert Path("g").read_text().count("GM[99]") == 10


def test_it_grows_a_book(start):
    coins("book", "grow", "b", "--positions", 40)
    _, best, *_ = coins("book", "show", "b").splitlines()
    move, score = start("--game", "coins", program=COINS)("cordon-analyze b 1").split()[:2]
    assert best.split()[0] == move and float(best.split()[1]) == float(score)
