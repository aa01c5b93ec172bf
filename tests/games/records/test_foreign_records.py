"""Records as other programs and people write them."""
import re
import struct
from pathlib import Path

import pytest
from conftest import cordon

CASES = Path(__file__).with_name("cases")
ZAGRAM = ("Punish=0,Holes=1,AddTurn={},MustSurr={},MinArea=1,Pass=0,Stop=1,LastSafe=0,"
          "ScoreTerr=0,InstantWin=15")


def converted(text, to="txt", code=0):
    return cordon("convert", "-", "-", "--to", to, text=text, code=code)


def case(name, to):
    return cordon("convert", CASES / name, "-", "--to", to).stdout


@pytest.mark.parametrize("name, replies", [
    ("zagram-russian", {"cordon-get rules": "russian", "cordon-captured": "1 0"}),
    ("oppai-russian-chain", {"cordon-get rules": "russian", "final_score": "W+1"}),
    ("katago-rules", {"cordon-get suicide": "off", "play w 4-4": None}),
    ("dotsgui-basemode", {"cordon-get suicide": "on", "play w 4-4": None}),
    ("kropki-opponents-chain", {"cordon-captured": "1 0"}),
    ("dots-pl-white", {"gogui-rules_side_to_move": "white"}),
    ("nested-territories", {"final_score": "B+8"})])
def test_dots_records_load_and_survive_being_saved(start, name, replies):
    engine = start()
    for path in (CASES / f"{name}.sgf", "saved.sgf"):
        engine(f"loadsgf {path}")
        engine("komi 0")
        for command, reply in replies.items():
            assert engine(command) == reply if reply else engine.refusal(command)
        engine("printsgf saved.sgf")


@pytest.mark.parametrize("rules, expected", [
    (ZAGRAM.format(0, 0), "polish off on"), ("Russian", "russian off on"), ("", "russian off on"),
    ("Border=0, BaseMode = 1, Suicide=0, StartIsRandom=1", "russian on off"),
    ("dotsCaptureEmptyBase0startPosCROSS_2startPosIsRandom1sui0komi0.5", "russian off off")])
def test_rule_flags_are_read(start, rules, expected):
    Path("g.sgf").write_text(f"(;GM[40]SZ[9]RU[{rules}])")
    engine = start()
    engine("loadsgf g.sgf")
    settings = ("rules", "capture-empty-bases", "suicide")
    assert " ".join(engine(f"cordon-get {name}") for name in settings) == expected


@pytest.mark.parametrize("rules, named", [
    ("Border=1", "Border"), ("BaseMode=2", "BaseMode"), (ZAGRAM.format(1, 1), "AddTurn"),
    ("sui1frob1", "frob1"), ("Japanese", "Japanese")])
def test_a_rule_that_is_not_played_is_refused_by_name(rules, named):
    assert named in converted(f"(;GM[40]SZ[9]RU[{rules}])", "sgf", 1).stderr


@pytest.mark.parametrize("word, result", [("resign", "B+R"), ("time", "B+T"), ("draw", "0")])
@pytest.mark.parametrize("game", [2, 40])
def test_endings_written_as_moves(game, word, result):
    assert f"RE[{result}]" in converted(f"(;GM[{game}]SZ[8];B[fe];W[{word}])", "sgf").stdout


@pytest.mark.parametrize("name, games", [
    ("edax-setup.sgf", "f5d6"), ("two-games.pgn", "f5d6c3d3c4f4 f5f6e6f4"),
    ("numbered-two-a-line.txt", "f5f6e6f4"), ("one-move-a-line.txt", "f5d6c3d3c4f4"),
    ("first-game-dropped.txt", "f5d6c3 f5f6e6"), ("board-then-moves.txt", "f5d6c3"),
    ("named-openings.txt", "f5d6c3d3c4 f5f6e6f4c3"), ("quoted-sgf-in-comment.sgf", "f5d6")])
def test_reversi_records(name, games):
    assert case(name, "txt").split() == games.split()


@pytest.mark.parametrize("text, games", [
    ("f5 f6\ne6 f4\n", "f5f6e6f4"), ("1. f5d6c3\n2. f5f6e6\n3. d3c5\n", "f5d6c3 f5f6e6 d3c5"),
    ("1 f5\n2 f6\n3 e6\n1 d3\n2 c5\n", "f5f6e6 d3c5"), ("f5f6\n\ne6f4\n", "f5f6 e6f4"),
    ("Tiger\nf5d6c3\nHeath (Tobidashi)\nf5f6e6f4g5\n", "f5d6c3 f5f6e6f4g5"),
    ("Board A1: f5d6\nNo-Kung, f5 f6 e6\n", "f5d6 f5f6e6"),
    ("f5d6c3\nd3c4f4\nc5\n", "f5d6c3d3c4f4c5"),
    ("-" * 27 + "OX------XO" + "-" * 27 + " X\nf5 d6\n", "f5d6")])
def test_moves_as_people_type_them(text, games):
    assert converted(text).stdout.split() == games.split()


@pytest.mark.parametrize("text, cause, games", [
    ("f5f6\ne6f4\n", "unclear whether line 2", ""), ("Mine: f5d6z9\nf5f6\n", "f5d6z9", "f5f6"),
    ("1. f5 d6\n2. c3 a1\n3. c4 f4\n", "move 4", ""), ("f5d6\nlorem\nf5f6\n", "lorem", "f5d6 f5f6"),
    ("(;GM[2]C[cut\n(;GM[2];B[fe])", "truncated", "f5"),
    ("(GM[2];B[fe])(;GM[2];B[dc])", "';'", "d3"),
    ('[Black "a"]\n1. f5 1-0\n1. d3 *\n', "follows the result", ""),
    ("(;GM[2]CA[frob]PB[é])", "encoding 'frob'", "")])
def test_no_game_is_dropped_in_silence(text, cause, games):
    done = converted(text, code=1)
    assert cause in done.stderr and done.stdout.split() == games.split()


@pytest.mark.parametrize("name, black, white", [
    ("utf-16", "Łukasz", "Иван"), ("cp1250", "Dvořák Šťastný", "x"),
    ("cp1251", "Ігор Їжак Євген", "x"), ("shift-jis", "黒", "可能")])
def test_names_are_decoded(name, black, white):
    assert f"CA[UTF-8]PB[{black}]PW[{white}]" in case(f"{name}.sgf", "sgf")


def test_pgn_keeps_names_results_and_set_up_positions():
    assert re.findall(r"(?:PB|PW|RE)\[(.*?)\]", case("two-games.pgn", "sgf")) == [
        "a", "b", "B+", "c", "d", "W+"]
    sgf = '(;GM[2]PB[A "x"]RE[W+12]AB[aa][ed]AW[ba][dd][hh]PL[W];W[fd]C[a}b];B[ca])'
    pgn = converted(sgf, "pgn").stdout
    assert '[Result "26-38"]' in pgn and '[FEN "7P/8/8/8/3Pp3/8/8/pP6 w - - 0 1"]' in pgn
    assert converted(pgn, "obf").stdout == converted(sgf, "obf").stdout
    assert 'PB[A "x"]RE[W+12]' in converted(pgn, "sgf").stdout


def test_sgf_keeps_what_cordon_does_not_know():
    original = (CASES / "variations.sgf").read_text()
    assert case("variations.sgf", "sgf").replace("CA[UTF-8]", "") == original
    reviewed = cordon("review", "-", "--sgf", "--depth", 1,
                      text=original.replace("W[df]", "C[mine]V[9]W[df]XX[1]")).stdout
    assert "(;W[ff]C[alt line];B[ef])" in reviewed and "BR[3d]RO[4]" in reviewed
    assert re.search(r";C\[mine\nScore [^]]*\]V\[-?[\d.]+\]W\[df\]XX\[1\];B\[cc\]V", reviewed)
    assert reviewed.count("Score ") == 3


def test_wthor_keeps_its_bytes_and_finds_its_names():
    cordon("convert", CASES / "unfinished-1977.wtb", "copy.wtb")
    assert Path("copy.wtb").read_bytes()[4:] == (CASES / "unfinished-1977.wtb").read_bytes()[4:]
    Path("WTH.JOU").write_bytes(bytes(16) + struct.pack("20s" * 4, b"", b"", b"Ren\xe9", b"Ann"))
    Path("WTH.TRN").write_bytes(bytes(16) + struct.pack("26s" * 2, b"", b"Open"))
    assert "PB[René]PW[Ann]EV[Open]DT[1977]RE[B+4]" in cordon("convert", "copy.wtb", "-").stdout


def test_ggf_keeps_its_comment_and_both_clocks():
    sgf = converted("(;GM[Othello]CO[hello]TB[1:00]TW[2:30]TY[8]B[F5];)", "sgf").stdout
    assert re.search(r"CO\[hello\].*TB\[1:00\]TW\[2:30\]", converted(sgf, "ggf").stdout)


def test_a_resignation_as_a_move_becomes_the_result(start):
    engine = start()
    engine(f"loadsgf {CASES}/dotsgui-resign.sgf")
    assert engine("final_score") == "B+R" and "RE[B+R]" in engine("printsgf")
