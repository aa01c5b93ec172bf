"""What Sabaki, Lizzie and other hosts of Go engines ask for."""
import re
from pathlib import Path

import pytest
from conftest import cordon

CASES = Path(__file__).parent / "cases"


def replies_to(start, name):
    engine = start("--move-time", 0.3, "--seed", 1)
    replies = []
    for line in (CASES / name).read_text().splitlines():
        engine.send(line)
        replies.append(engine.reply())
    assert all(reply.startswith("=") for reply in replies), replies
    return replies


def moves_in(report):
    return [move.upper() for move in re.findall(r"info move (\S+)", report)]


def test_allow_reaches_a_point_that_the_search_would_not_look_at(start):
    assert set(moves_in(replies_to(start, "allow-far-point.gtp")[-1])) == {"E5"}


def test_genmove_keeps_to_allow_and_minmoves(start):
    assert replies_to(start, "genmove-allow.gtp")[-1].upper().endswith("PLAY F4")
    assert len(moves_in(replies_to(start, "genmove-minmoves.gtp")[-1].splitlines()[-2])) == 3


def test_an_oblong_field_is_spelt_as_in_go(start):
    assert re.fullmatch(r"= [A-U]\d+", replies_to(start, "rectangular.gtp")[-1])


def test_a_pass_stands_for_grounding(start):
    assert replies_to(start, "ground-and-pass.gtp")[4].endswith("play pass")


def test_nboard_counts_a_pass_that_the_record_leaves_out():
    output = cordon(text=(CASES / "nboard-implied-pass.txt").read_text()).stdout
    assert re.search(r"analysis (\d+)", output)[1] == "10"


@pytest.mark.parametrize("host", ["sabaki", "lizzie"])
def test_the_komi_of_go_is_ignored(start, host):
    engine = start("--game", "dots", "--host", host, "--nodes", 20)
    for command in ("boardsize 19", "komi 6.5", "play b K10"):
        engine(command)
    assert engine("genmove w") != "pass" and engine("final_score") == "0"


@pytest.mark.parametrize("size, count, points", [
    ("19", 2, "D4 Q16"), ("19", 5, "D4 Q16 D16 Q4 K10"), ("19", 6, "D4 Q16 D16 Q4 D10 Q10"),
    ("19", 9, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"), ("9", 3, "C3 G7 C7"),
    ("39:32", 4, "4-4 36-29 4-29 36-4")])
def test_fixed_handicaps_are_where_the_specification_has_them(start, size, count, points):
    engine = start("--game", "dots", "--size", size)
    assert engine(f"fixed_handicap {count}") == points
    assert "cannot undo" in engine.refusal("undo")
    assert "board not empty" in engine.refusal("fixed_handicap 2")


def test_free_handicaps_survive_a_record(start):
    engine = start("--game", "dots", "--size", 12)
    assert "invalid number of stones" in engine.refusal("fixed_handicap 5")
    for points in ("C3", "C3 C3", "C3 pass", "C3 Z30"):
        assert "bad vertex list" in engine.refusal(f"set_free_handicap {points}")
    points = engine("place_free_handicap 11")
    assert len(set(points.split())) == 11
    record = engine("printsgf")
    engine("clear_board")
    engine(f"set_free_handicap {points}")
    assert "HA[11]" in record and engine("printsgf") == record
    engine("printsgf h.sgf")
    engine("loadsgf h.sgf")
    assert '"mover": "w"' in engine("cordon-position")
