"""The Universal Game Interface, as cutegames speaks it."""
import json
import time

import pytest
from conftest import CORDON, cordon

WIPE_OUT = "d3 c3 b3 d2 e1 d6 d7 e3 f4"
BLACK_MUST_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


@pytest.fixture
def engine(start):
    started = start("--book", "off")
    started.send("ugi")
    assert "option name hash type string default 64" in started.until("ugiok")
    return started


def ask(engine, question):
    engine.send(f"query {question}")
    answer, = engine.until("response")
    return answer.split()[1]


def best_move(engine, limits):
    engine.send(f"go {limits}")
    _, move = engine.until("bestmove")[-1].split()
    return move


@pytest.mark.parametrize("position, answers", [
    ("startpos", ["true", "false", "none"]),
    ("startpos moves f5", ["false", "false", "none"]),
    ("fen startpos moves f5 moves d6", ["true", "false", "none"]),
    (f"startpos moves {BLACK_MUST_PASS} pass", ["false", "false", "none"]),
    (f"startpos moves {BLACK_MUST_PASS} e3", ["true", "false", "none"]),
    (f"startpos moves {WIPE_OUT}", ["false", "true", "p1win"]),
    ("fen " + "X" * 32 + "O" * 32 + " X", ["true", "true", "draw"]),
    ("fen " + "X" * 31 + "O" * 33 + " O", ["false", "true", "p2win"])])
def test_queries(engine, position, answers):
    engine.send(f"position {position}")
    assert [ask(engine, question) for question in ("p1turn", "gameover", "result")] == answers


def test_a_forced_pass_is_a_move(engine):
    engine.send(f"position startpos moves {BLACK_MUST_PASS}")
    assert best_move(engine, "depth 3") == "pass"


@pytest.mark.parametrize("options, opening", [
    ({}, "startpos"),
    ({"game": "dots", "size": "7:6"}, "startpos"),
    ({"game": "dots", "rules": "polish"}, "fen 7:7 cross b=2-2 w")])
def test_a_game_as_cutegames_plays_it(engine, options, opening):
    for name, value in options.items():
        engine.send(f"setoption name {name} value {value}")
    moves = []
    while True:
        engine.send(f"position {opening} moves {' '.join(moves)}")
        if ask(engine, "gameover") == "true":
            break
        moves.append(best_move(engine, "p1time 100 p2time 100 p1inc 0 p2inc 0"))
    assert len(moves) > 4 and ask(engine, "result") != "none"


def test_an_endless_search_answers_isready_and_waits_for_stop(engine):
    engine.send("position fen " + "X" * 60 + "OO-- X")
    engine.send("go infinite")
    time.sleep(0.1)
    engine.send("isready")
    assert not any(line.startswith("bestmove") for line in engine.until("readyok"))
    engine.send("stop")
    assert engine.until("bestmove")[-1].lower() == "bestmove g8"


def test_stop_cuts_a_search_short_and_quit_does_not(engine):
    engine.send("go depth 60")
    engine.send("stop")
    assert engine.until("bestmove")
    assert "info depth 8 " in cordon("ugi", "--book", "off", text="go depth 8\nquit\n").stdout


@pytest.mark.parametrize("line, cause", [
    ("position startpos moves f5 a1", "move 2"), ("position startpos moves f5 d6 zz", "move 3"),
    ("position fen XO X", "64"), ("position", "the form is"), ("go depth x", "depth"),
    ("go sideways 3", "sideways"), ("query colour", "colour"), ("frobnicate", "frobnicate"),
    ("setoption name hash value 0", "hash"), ("setoption name nothing value 1", "nothing"),
    pytest.param("position startpos moves" + " f5" * 400000, "1 MiB", id="long")])
def test_a_bad_line_names_its_cause_and_changes_nothing(engine, line, cause):
    engine.send("position startpos moves f5")
    engine.send(line)
    answer, = engine.until("info string")
    assert cause in answer and ask(engine, "p1turn") == "false"


@pytest.mark.parametrize("flags", [[], ["--game", "dots", "--size", "9:8", "--komi", 1.5],
                                   ["--game", "dots", "--size", "8", "--rules", "polish"]])
def test_a_match_gives_the_same_games_by_either_protocol(flags):
    def results(*protocol):
        engines = ["--engine", f"'{CORDON}' --seed 1"] * 2
        found = json.loads(cordon("match", *engines, "--games", 4, "--depth", 1, "--json", *flags,
                                  "--with", "option.book=off", "--with", "2:depth=2",
                                  *protocol).stdout)["engines"][0]
        return [found[key] for key in ("wins", "draws", "margin", "faults")]

    assert results("--with", "protocol=ugi") == results()


@pytest.mark.parametrize("assignments, sent", [
    (["1:protocol=ugi", "1:option.Level=3"], "setoption name Level value 3"),
    (["1:option.level=3"], "cordon-set level 3"),
    (["1:send=cordon-set level 3"], "cordon-set level 3")])
def test_a_match_passes_options_on(assignments, sent, tmp_path):
    match = ["match", *["--engine", f"'{CORDON}'"] * 2, "--games", 2, "--depth", 1]
    cordon(*match, "--log-folder", "logs", *(f"--with={each}" for each in assignments))
    assert sent in (tmp_path / "logs/engine-1.log").read_text()
    assert sent not in (tmp_path / "logs/engine-2.log").read_text()
    wrong = (f"--with={each.replace('evel', 'ever')}" for each in assignments)
    assert "ever" in cordon(*match, *wrong, code=2).stderr
