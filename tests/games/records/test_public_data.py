"""Public positions and games, with the answers that come with them."""
import json
import re
from pathlib import Path

import pytest
from conftest import cordon

VARIANTS = {
    "as it is": lambda text: text,
    "CRLF and BOM": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    "a title and blank lines": lambda text: b"My games (2024)\n\n" + text.replace(b"\n", b"\n\n"),
}
DOTS_VARIANTS = {
    **VARIANTS,
    "breaks in values": lambda text: re.sub(rb"(\.[a-z]{3})", rb"\1\r\n", text),
    "cp1251 names": lambda text: text.replace(b"PB[Black]", "PB[Иван]".encode("cp1251")),
    "Latin-2 names": lambda text: text.replace(b"PW[White]", "PW[Łoś]".encode("latin2")),
}
ENCODINGS = {"cp1251 names": "cp1251", "Latin-2 names": "latin2"}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name, count", [("1-19", 19), ("20-39", 12)])
def test_ffo_positions_are_solved(data, name, count, threads):
    lines = (data / f"reversi/fforum-{name}.obf").read_text().splitlines()[:count]
    rows = cordon("solve", "-", "--threads", threads, text="\n".join(lines)).stdout.splitlines()
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
        scores = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]\d+)", line)}
        index, move, score = row.split()[:3]
        assert (int(index), int(score), scores[move]) == (number, *[max(scores.values())] * 2)


@pytest.mark.parametrize("variant", DOTS_VARIANTS)
def test_dots_records_give_their_results(data, start, variant):
    engine, counted = start("--force"), 0
    for path in sorted((data / "dots").glob("*.sgf")):
        Path("a game.sgf").write_bytes(DOTS_VARIANTS[variant](path.read_bytes()))
        engine(f"cordon-set encoding {ENCODINGS.get(variant, 'auto')}")
        engine("loadsgf a game.sgf")
        engine("cordon-set encoding auto")
        stated = re.search(r"RE\[([BW]\+\d+)\]", path.read_text())
        if path.name.startswith("szkrab"):
            assert engine("cordon-captured") == "17 0"
        elif stated:
            assert engine("final_score") == stated[1], path.name
            counted += 1
        questions = ("showboard", "final_score", "printsgf")
        state = [engine(command).strip() for command in questions]
        engine("printsgf saved.sgf")
        engine("set_game Othello")
        engine("loadsgf saved.sgf")
        assert [engine(command).strip() for command in questions] == state
    assert counted == 21


def test_pointsxt_there_and_back(data, start):
    engine = start()
    cordon("convert", data / "dots/pointsxt-long.sav", "there.sgf")
    cordon("convert", "there.sgf", "back.sav")
    for name in (data / "dots/pointsxt-long.sav", "there.sgf", "back.sav"):
        engine(f"loadsgf {name}")
        assert (engine("cordon-captured"), len(engine("get_moves").split())) == ("179 20", 2 * 661)
    engine("loadsgf back.sav 11")
    assert len(engine("get_moves").split()) == 2 * 10


@pytest.mark.parametrize("variant", [*VARIANTS, "upper case"])
@pytest.mark.parametrize("name, kind, count", [("ggs-games.ggf", "txt", 12),
                                               ("xot-openings.txt", "txt", 10784),
                                               ("fforum-40-59.obf", "obf", 20)])
def test_reversi_files_convert_there_and_back(data, name, kind, count, variant):
    original = data / "reversi" / name
    Path("typed").write_bytes(VARIANTS.get(variant, bytes.upper)(original.read_bytes()))
    expected = cordon("convert", original, "-", "--to", kind).stdout
    assert len(expected.splitlines()) == count
    for middle in ["sgf", "ggf"] + ["wtb"] * (kind == "txt"):
        cordon("convert", "typed", f"middle.{middle}")
        assert cordon("convert", f"middle.{middle}", "-", "--to", kind).stdout == expected


def test_a_game_that_cannot_be_read_is_named_and_skipped(data):
    done = cordon("convert", data / "reversi/ggs-variants.ggf", "-", "--to", "ggf", code=1)
    assert "game 1: the board is 4x4" in done.stderr
    assert done.stdout.count("(;GM[Othello]") == 2


def test_reviews_end_in_the_recorded_result(data):
    def reviews(path):
        output = cordon("review", path, "--json", "--depth", 1, "--solve", 10).stdout
        return [json.loads(line) for line in output.splitlines()]

    def black_lead(review):
        return review["final"]["best_score"] * (1 if review["final"]["colour"] == "black" else -1)

    games = data / "reversi/ggs-games.ggf"
    margins = [float(margin) for margin in re.findall(r"RE\[([-+.\d]+)", games.read_text())]
    assert [black_lead(review) for review in reviews(games)] == margins
    assert black_lead(reviews(data / "reversi/one-game.wtb")[0]) == 31 - 33
    assert black_lead(reviews(data / "dots/playdots-grounded.sgf")[0]) == 1
