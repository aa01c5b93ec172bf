"""The game as a tree, through GTP."""
import json
from pathlib import Path

import pytest
from conftest import cordon


def tree(engine):
    return json.loads(engine("cordon-tree"))


def moves(engine):
    return engine("printsgf").replace("\n", "").split("PL[B]")[-1]


def test_a_host_that_loads_nothing_sees_only_its_line(start):
    engine = start()
    for command in ("play b f5 w d6", "undo", "play w f6", "undo"):
        engine(command)
    assert moves(engine) == ";B[fe])"
    assert [node["move"] for node in tree(engine)["nodes"]] == ["", "b f5", "w f6", "w d6"]


def test_variations_are_made_visited_promoted_and_deleted(start):
    Path("g.sgf").write_text("(;GM[2]PL[B];B[fe];W[df];B[cc])")
    engine = start()
    for command in ("loadsgf g.sgf 2", "play w f6", "cordon-comment 50% %23 a%0ab]"):
        engine(command)
    side = tree(engine)["node"]
    assert moves(engine).endswith(";B[fe](;W[df];B[cc])(;W[ff]C[50% # ab\\]]))")
    engine("cordon-goto end")
    assert "c3" in engine("cordon-position")
    engine(f"cordon-promote {side}")
    engine("cordon-player w Łukasz K")
    assert "PW[Łukasz K]" in engine("printsgf") and moves(engine).endswith("(;W[df];B[cc]))")
    engine("cordon-delete 2")
    assert tree(engine)["node"] == 1 and len(tree(engine)["nodes"]) == 3
    for command in ("cordon-goto 2", "cordon-delete 0", "cordon-goto 99", "cordon-comment %ff"):
        engine.refusal(command)


def test_an_illegal_variation_is_kept_and_named(start):
    Path("g.sgf").write_text("(;GM[2];B[fe](;W[df])(;W[aa]))")
    engine = start()
    engine("loadsgf g.sgf")
    assert "a1 flips no disc" in engine.refusal("cordon-goto 3")
    assert "(;W[aa])" in engine("printsgf")


@pytest.mark.parametrize("game", [2, 40])
@pytest.mark.parametrize("record, result", [
    ("RE[W+Resign];B[fe]", "W+R"), ("RE[B+T];B[fe]", "B+T"), (";B[fe];W[resign]", "B+R"),
    (";B[fe];W[time]", "B+T")])
def test_a_resignation_or_a_loss_on_time_is_kept(start, game, record, result):
    Path("g.sgf").write_text(f"(;GM[{game}]SZ[8]{record})")
    engine = start()
    engine("loadsgf g.sgf")
    assert engine("final_score") == result and f"RE[{result}" in engine("printsgf")
    review = json.loads(cordon("review", "g.sgf", "--json", "--depth", 1).stdout)
    assert "resign" not in [move["best"] for move in [*review["moves"], review["final"]]]
