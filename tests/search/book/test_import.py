"""Books as people and other programs write them."""
from pathlib import Path

import pytest
from conftest import cordon

CASES = Path(__file__).with_name("cases")


def shown(moves):
    rows = cordon("book", "show", "my.book", moves).stdout.split("\n")[1:]
    return {row.split()[0]: row.split()[1] for row in rows if row}


@pytest.mark.parametrize("name, moves, move, score", [
    ("decimal-comma.csv", "f5", "f6", "+1.25"), ("numbered-book.txt", "f5", "d6", "-2.00"),
    ("edax-export-mixed-levels.txt", "f5", "d6", "+0.00"),
    ("edax-export-mixed-levels.txt", "", "f5", "+0.00"),
    ("egaroucid-pass-sign.dat", "d3c3b3b2f5a3a1", "c1", "+20.00")])
def test_scores_are_read(name, moves, move, score):
    cordon("book", "import", "my.book", CASES / name)
    assert shown(moves)[move] == score


@pytest.mark.parametrize("text, cause", [
    ((CASES / "row-numbers.csv").read_text(), "row numbers"), ("f5d6,-1,25", "decimal"),
    ("f5d6 65", "beyond the game's range"), ("1 2.5 f5", "no depth")])
def test_an_unclear_line_is_named(text, cause):
    assert cause in cordon("book", "import", "my.book", "-", text=text, code=1).stderr
    assert not Path("my.book").exists()


def test_another_score_at_the_same_depth_is_reported():
    for text in ("2 10 f5d6", "2 10 f5d6", "3 12 f5d6"):
        cordon("book", "import", "my.book", "-", text=text)
    assert "another score" in cordon("book", "import", "my.book", "-", text="4 12 f5d6",
                                     code=1).stderr
    assert shown("f5")["d6"] == "-3.00"


def test_an_edax_book_is_read_to_its_end_whatever_its_header_counts():
    book = bytearray((CASES / "egaroucid-pass-sign.dat").read_bytes())
    book[38] = 2
    Path("book.dat").write_bytes(book)
    cordon("book", "import", "my.book", "book.dat")
    assert "c1" in shown("d3c3b3b2f5a3a1")


def test_the_built_in_book_comes_back_whole_from_its_export():
    export = cordon("book", "export", "built-in")
    size = cordon("book", "show", "built-in").stdout.split("\n")[0]
    assert not export.stderr
    assert cordon("book", "import", "my.book", "-", text=export.stdout).stdout.strip() == size
    assert cordon("book", "export", "my.book").stdout == export.stdout
