"""cordon analyse."""
import json
from pathlib import Path

import pytest
from conftest import cordon

EIGHT_EMPTIES = "OOOOOOOO--XXXOO-OXOXOXOOOXXOOXXOOXXOOXXXOOXXXOXX--XXOOO--OOOOOO- X"
DOTS = "(;GM[40]SZ[9];B[ed];W[ee];B[de];W[aa];B[fe];W[ab])"


@pytest.mark.parametrize("record, lines", [
    ("f5d6", 5), ("Tiger", 5), (EIGHT_EMPTIES, 4), (DOTS, 5), ('[Black "a"]\n\n1. f5 *', 3),
    ("(;GM[Othello]BO[8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *]B[F5];)", 3)])
def test_each_record_of_a_pipe_is_answered_before_the_next_comes(start, record, lines):
    analyst = start("analyse", "-", "--json", "--lines", 5, "--depth", 2)
    for _ in range(2):
        analyst.send(record)
        moves = json.loads(analyst.process.stdout.readline())["moves"]
        assert 1 < len(moves) <= lines and all(move["pv"][0] == move["move"] for move in moves)
        assert [move["score"] for move in moves] == sorted(move["score"] for move in moves)[::-1]


def test_scores_are_the_solvers_and_a_bad_record_gets_its_line():
    Path("a.txt").write_text(f"{EIGHT_EMPTIES}\nf5a1\nd3c3b3d2e1d6d7e3f4\n")
    output = cordon("analyse", "a.txt", "--json", "--lines", 9, code=1).stdout
    solved, bad, over = map(json.loads, output.splitlines())
    exact = cordon("solve", "-", "--all", text=EIGHT_EMPTIES).stdout.split()[5:]
    assert {f"{move['move']}:{move['score']:+.0f}" for move in solved["moves"]} == set(exact)
    assert "a1" in bad["error"] and (over["moves"], over["result"]) == ([], "B+64")


def test_a_bad_first_line_is_answered_too(start):
    analyst = start("analyse", "--json")
    analyst.send("hello")
    assert "hello" in json.loads(analyst.process.stdout.readline())["error"]


def test_the_table():
    table = cordon("analyse", "--nodes", 100, "--lines", 2, text=DOTS).stdout.splitlines()
    assert table[0] == "-, game 1: Black to move." and len(table) == 5
