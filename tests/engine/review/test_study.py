"""The console's study commands, the explorer, book imports and the solver's modes."""
import json
import re
import struct
from pathlib import Path

import pytest
from conftest import cordon

EIGHT_EMPTIES = "OOOOOOOO--XXXOO-OXOXOXOOOXXOOXXOOXXOOXXXOOXXXOXX--XXOOO--OOOOOO- X"
GAMES = """[Black "Ann"][White "Bo"][Date "1999"][Result "40-24"] 1. f5 d6 2. c3 d3 3. c4 f4
[Black "Bo"][White "Cy"][Date "2004"][Result "30-34"] 1. e6 f4 2. c3 c4 3. d3 d6
[Black "Cy"][White "Ann"][Date "2005"][Result "32-32"] 1. f5 d6 2. c4 d3 3. c3 b3
[Black "Cy"][White "Bo"][Date "2005"][Result "10-54"] 1. f5 f6
"""


def console(text, *flags):
    return cordon("play", "--seed", 1, *flags, text=text).stdout


def test_manual_mode_transcripts_and_redo():
    output = console("mode manual\nF5 d6 c3\nd3c4zz\nundo\nundo\nredo\nsave g.sgf\nhint 2\n",
                     "--depth", 2)
    assert "cordon plays" not in output and "Opening: Perpendicular" in output
    assert "'zz'" in output and len(re.search("Hint: (.*)", output)[1].split(",")) == 2
    assert cordon("convert", "g.sgf", "-", "--to", "txt").stdout == "f5d6\n"


def test_a_games_mistakes_become_puzzles():
    Path("g.txt").write_text("e6f4e3f6g5d6e7f5c5\n")
    output = console("practise g.txt\nf5\nstop\nload none\nload g.txt\nreview\n", "--depth", 4)
    assert "Puzzle 1: game 1, move 8. White" in output and "No: that scores -64" in output
    assert "cannot read none" in output and "Worst mistakes" in output


def test_an_endgame_puzzle_says_whether_the_win_was_kept():
    hints = re.search("Hint: (.*)", console("practise 8\nhint 9\n"))[1]
    scores = {move: float(score) for move, score in re.findall(r"(\w\d) \((\S+)\)", hints)}
    assert max(scores.values()) > 0 >= min(scores.values())
    for move, score in scores.items():
        assert ("win is kept" if score > 0 else "win is lost") in console(f"practise 8\n{move}\n")


@pytest.mark.parametrize("flags, games, moves", [
    ([], 3, {"f4": [2, 1, 0, 1], "b3": [1, 0, 1, 0]}),
    (["--player", "ANN"], 2, {"b3": [1, 0, 1, 0]}),
    (["--year", "2000-2004"], 1, {"f4": [1, 1, 0, 0]})])
def test_explore_finds_images_and_transpositions(flags, games, moves):
    Path("g.pgn").write_text(GAMES)
    found = json.loads(cordon("explore", "g.pgn", "--moves", "f5d6c3d3c4", "--json", "--list",
                              *flags).stdout)
    assert (found["games"], len(found["list"]), found["opening"]) == (games, games, "Tiger")
    assert {move["move"]: [move[key] for key in ("games", "wins", "draws", "losses")]
            for move in found["moves"]} == moves


def test_an_export_comes_back_the_same():
    cordon("book", "grow", "a.book", "--positions", 60, "--depth", 3)
    exported = cordon("book", "export", "a.book").stdout
    Path("lines").write_text("\ufeff" + exported.replace("\n", "\r\n"))
    cordon("book", "import", "b.book", "lines")
    assert cordon("book", "export", "b.book").stdout == exported


def test_lines_with_scores_are_backed_up():
    Path("lines").write_text("moves,score\nf5d6,-1\nF5 F6 +3\n")
    cordon("book", "import", "a.book", "lines")
    assert re.search(r"\nd6 \+1.00.*\nf6 -3.00", cordon("book", "show", "a.book", "f5").stdout)
    before = Path("a.book").read_bytes()
    Path("lines").write_text("f5f4 2\nf5a1 0\n")
    assert "line 2" in cordon("book", "import", "a.book", "lines", code=1).stderr
    assert Path("a.book").read_bytes() == before


def edax_book():
    """The position after f5, whose leaf is d6 at +2."""
    white, black = 1 << 27, 1 << 28 | 1 << 35 | 1 << 36 | 1 << 37
    return (b"XADEKOOB\x04\x04" + bytes(28) + struct.pack("<I", 1)
            + struct.pack("<QQ16xhhhBBbB", white, black, 2, -64, 64, 0, 21, 2, 43))


def test_edax_books_are_read_whole_or_refused():
    whole = edax_book()
    for damaged in (whole[:-1], whole + b"x", whole[:-1] + b"\0", whole[:20]):
        Path("book.dat").write_bytes(damaged)
        assert "damaged" in cordon("book", "import", "a.book", "book.dat", code=1).stderr
        assert not Path("a.book").exists()
    Path("book.dat").write_bytes(whole)
    cordon("book", "import", "a.book", "book.dat")
    assert "\ne3 +2.00" in cordon("book", "show", "a.book", "c4").stdout


def test_wld_and_all_agree_with_the_exact_solve():
    exact, outcome, every = (cordon("solve", "-", *flag, text=EIGHT_EMPTIES).stdout.split()
                             for flag in ([], ["--wld"], ["--all"]))
    scores = dict(pair.split(":") for pair in every[5:])
    assert sorted(scores) == ["a7", "b7", "h2", "h7"] and int(scores[exact[1]]) == int(exact[2])
    assert int(exact[2]) == max(map(int, scores.values())) > 0
    assert outcome[2] == "1" and int(scores[outcome[1]]) > 0
