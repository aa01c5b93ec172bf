"""Inputs that were once misread, with their right answers."""
import json
import re
import shutil
import struct
from pathlib import Path

import pytest
from conftest import cordon

CASES = Path(__file__).with_name("cases")
START = "-" * 27 + "OX------XO" + "-" * 27


def convert(name, to, *flags, code=0):
    return cordon("convert", CASES / name, "-", "--to", to, *flags, code=code)


@pytest.mark.parametrize("name, games", [
    ("hash-names.txt", "f5d6c3d3c4 f5f6e6f4c3 f5d6c5"), ("semicolons.txt", "f5d6c3d3c4 f5f6e6"),
    ("names-and-moves.csv", "f5d6c3d3c4 f5d6c5f4e3"), ("no-break-spaces.txt", "f5d6c3")])
def test_typed_moves(name, games):
    assert convert(name, "txt").stdout.split() == games.split()


@pytest.mark.parametrize("name, position", [
    ("board-bw.txt", START + " X"), ("board-ggs.txt", START + " X"),
    ("showboard.txt", "-" * 27 + "OX------XXX" + "-" * 26 + " O"),
    ("diagram.txt", "-XXXXXX---XOOOO--OOXXOO-OOXXOOO-OOXOOOOOXXOOXOXOXXXXXXXO--XOOXXO X")])
def test_boards_and_diagrams(name, position):
    assert convert(name, "obf").stdout == position + ";\n"


def test_the_consoles_own_board_reads_back():
    board = cordon("play", text="mode manual\nf5d6").stdout.split("Black> ")[-2]
    assert (cordon("convert", "-", "-", "--to", "obf", text=board).stdout ==
            cordon("convert", "-", "-", "--to", "obf", text="f5d6").stdout)


@pytest.mark.parametrize("name, cause", [
    ("bad-move-in-a-list.txt", "move 6 (White a1)"), ("board-no-side.txt", "side to move"),
    ("no-first-semicolon.sgf", "';'"), ("cut-off.pgn", "cut off")])
def test_the_cause_is_named_everywhere(name, cause):
    assert cause in convert(name, "sgf", code=1).stderr
    escaped = "".join(f"%{byte:02x}" for byte in (CASES / name).read_bytes())
    for command in (f"loadsgf {CASES / name}", f"cordon-load {escaped}"):
        assert cause in cordon(text=command).stdout
    assert cause in cordon("play", text=f"load {CASES / name}").stdout


@pytest.mark.parametrize("name, encoding, part", [
    ("ca-space.sgf", None, "PB[Иван]"), ("ca-after-sjis-bracket.sgf", None, "PB[江本(5)]"),
    ("ca-iso-2022-jp.sgf", None, "PB[山田]"), ("cp1251-no-ca.sgf", "windows-1251", "PB[Иван]"),
    ("cp1252.pgn", "windows-1252", "PB[Šimon O’Neil]"),
    ("ca-sjis-holds-cp932.sgf", "CP932", "PB[髙橋]"),
    ("sjis-no-ca-drops-move.sgf", "CP932", "C[可能];B[cc]")])
def test_encodings(name, encoding, part):
    assert part in convert(name, "sgf", *(["--encoding", encoding] if encoding else [])).stdout
    assert not encoding or "--encoding" in convert(name, "sgf", code=1).stderr


def test_an_escape_in_shift_jis_is_still_one():
    Path("g.sgf").write_bytes("(;GM[2]CA[Shift_JIS]C[能\\]];B[fe])".encode("cp932"))
    assert "C[能\\]];B[fe]" in cordon("convert", "g.sgf", "-").stdout


def test_pgn_keeps_its_variations_and_tags_by_way_of_sgf():
    sgf = convert("annotated.pgn", "sgf").stdout
    assert "(;B[ce];W[fd]C[Cow])" in sgf
    pgn = cordon("convert", "-", "-", "--to", "pgn", text=sgf).stdout
    assert sorted(pgn.replace("2... ", "").split("\n")) == sorted(
        (CASES / "annotated.pgn").read_text().split("\n") + [""])


def test_dates():
    assert "DT[2026]" in convert("edax-two-dates.pgn", "sgf").stdout
    for flags in (["--year", 2024], ["--player", "MÜLLER"]):
        found = cordon("explore", CASES / "day-first.pgn", "--json", *flags).stdout
        assert json.loads(found)["games"] == 1


def test_a_format_says_what_it_leaves_out():
    assert re.search("variations, comments, names.* left out of 1 game",
                     convert("repertoire.sgf", "txt").stderr)
    assert not convert("repertoire.sgf", "pgn").stderr


def test_explore_and_book_learn_use_variations():
    found = json.loads(cordon("explore", CASES / "repertoire.sgf", "--moves", "f5d6",
                              "--json").stdout)
    assert (found["games"], {move["move"] for move in found["moves"]}) == (1, {"c3", "c5"})
    cordon("book", "learn", "my.book", CASES / "repertoire.sgf", "--depth", 1)
    assert "not in the book" not in cordon("book", "show", "my.book", "f5d6c5f4").stdout


def test_wthors_names_are_found_and_are_no_games():
    shutil.copy(CASES / "unfinished-1977.wtb", "WTH_1977.wtb")
    header = bytes([20, 24, 1, 1, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0])
    Path("WTHOR.JOU").write_bytes(header + struct.pack("20s" * 8, *[b"Ann"] * 8))
    Path("WTHOR.TRN").write_bytes(header + struct.pack("26s" * 8, *[b"Open"] * 8))
    assert "\tAnn\tAnn\t" in cordon("explore", *Path().glob("WTH*"), "--list").stdout
    assert "names, and no games" in cordon("convert", "WTHOR.JOU", "-", code=1).stderr


def test_a_review_scores_the_move_and_not_the_grounding():
    review = json.loads(cordon("review", CASES / "review-sawtooth.sgf", "--json").stdout)
    assert all(abs(move["best_score"]) > 7 for move in review["moves"])


@pytest.mark.parametrize("arguments, flag", [
    (["solve", "-", "--depth", 3], "--depth"), (["review", "-", "--level", 3], "--level"),
    (["book", "show", "built-in", "--positions", 9], "--positions"),
    (["train", "--polish", 0.5], "--polish"), (["play", "--start", "cross"], "--start")])
def test_a_flag_that_would_be_ignored_is_refused(arguments, flag):
    assert flag in cordon(*arguments, code=2).stderr


def test_a_match_refuses_openings_of_another_size():
    assert "--size says 8x8" in cordon("match", "--game", "dots", "--size", 8, "--openings",
                                       CASES / "opening-10x10.sgf", "--engine", "a", "--engine",
                                       "b", code=1).stderr


@pytest.mark.parametrize("moves", ["f5 ?6 *", "f5 d6?c3 *", "f5 d6 33-32"])
def test_what_only_looks_like_a_mark_or_a_result_is_refused(moves):
    assert "game 1" in cordon("convert", "-", "-", "--to", "sgf", text=f'[Black "a"]\n\n{moves}',
                              code=1).stderr


def test_a_win_by_nothing_survives_pgn():
    pgn = cordon("convert", "-", "-", "--to", "pgn", text="(;GM[2]RE[B+0];B[fe])").stdout
    assert "RE[B+0]" in cordon("convert", "-", "-", "--to", "sgf", text=pgn).stdout
