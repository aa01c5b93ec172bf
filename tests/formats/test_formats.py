"""What a release stored must load for ever, and give the scores that the release gave.

Each archive holds tiny training runs: version-1 from d634040, and version-1-networks from 0a3b8b3.
The large tables in them repeat their first rows, so that they pack.
"""
import shutil
import tarfile
from pathlib import Path

import pytest
from conftest import cordon


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    for path in Path(__file__).parent.glob("*.tar.xz"):
        with tarfile.open(path) as archive:
            archive.extractall(folder)
    yield folder
    shutil.rmtree(folder)


def scores(*options, text):
    rows = cordon(*options, "--depth", 1, "--book", "off", text=text).stdout.replace("=", "")
    return " ".join(sorted(" ".join(row.split()[:2]) for row in rows.split("\n") if row.strip()))


@pytest.mark.parametrize("folder, options", [
    ("classic", ["--eval", "classic"]), ("network", []), ("narrow", []), ("wide", []),
    ("access", []), ("dots", ["--game", "dots"]),
    ("dots-network", ["--game", "dots", "--nodes", 2, "--seed", 3])])
def test_a_training_run_goes_on_with_its_samples(released, folder, options):
    def train(generations, window):
        return cordon("train", *options, "--folder", "run", "--generations", generations,
                      "--games", 2, "--depth", 1, "--solve", 0, "--epochs", 0.01,
                      "--match-games", 2, "--window", window).stdout

    def positions(window):
        shutil.copytree(released / folder, "run", dirs_exist_ok=True)
        output = train(2, window)
        assert "starting after generation 1" in output
        return int(output.split("generation 2: ")[1].split()[0])

    assert positions(window=2) > positions(window=1)
    assert "starting after generation 2" in train(2, 1)
    shutil.rmtree("run")


def test_a_connection_run_goes_on(released):
    shutil.copytree(released / "connection", "run")
    output = cordon("connection", "train", "run", "--rounds", 2, "--games", 2).stdout
    assert output.startswith("round 2, blocker")


@pytest.mark.parametrize("folder, expected", [
    ("classic", "c3 -1.00 c4 -1.00 c5 2.00 c6 2.00 c7 -1.00"),
    ("network", "c3 -43.81 c4 -61.36 c5 -44.31 c6 -60.34 c7 -24.58"),
    ("narrow", "c3 11.58 c4 14.47 c5 14.34 c6 8.58 c7 8.34"),
    ("wide", "c3 21.03 c4 18.77 c5 19.39 c6 19.69 c7 15.88"),
    ("access", "c3 23.69 c4 24.11 c5 25.80 c6 21.80 c7 20.38")])
def test_reversi_weights_score_as_they_did_also_after_a_resume(released, folder, expected):
    shutil.copytree(released / folder, "run")
    for _ in range(2):
        assert scores("--eval", "run/best.weights",
                      text="play b f5 w d6\ncordon-analyze b") == expected
        cordon("train", "--folder", "run", "--generations", 1)
    shutil.rmtree("run")


@pytest.mark.parametrize("folder, rules, expected", [
    ("dots", "russian", "11-9 0.00 5-3 1.00 8-10 0.00 9-3 0.00"),
    ("dots-network", "russian", "4-3 0.69 5-2 0.88 5-3 1.25 6-7 0.69"),
    ("dots-network", "polish", "5-2 0.44 5-3/5-5,4-4,5-3,6-4 1.00 5-7 0.12 6-7 0.19")])
def test_dots_weights_score_as_they_did(released, folder, rules, expected):
    dots = ("b 6-5 w 7-5 b 7-4 w 6-4 b 8-5 w 7-6 b 8-6 w 5-5 b 6-6 w 7-7 b 5-4 w 6-3 "
            "b 8-7 w 4-4 b 7-3")
    assert scores("--game", "dots", "--rules", rules, "--size", "12:10", "--eval",
                  released / folder / "best.weights", "--network",
                  released / "connection/last.weights",
                  text=f"play {dots}\ncordon-analyze w 4") == expected


def test_books_find_their_positions(released):
    assert cordon("book", "show", released / "reversi.book", "f5").stdout == (
        "14 positions, 5 of them expanded\nd6 -0.94\nf6 -1.88\nf4 -5.62\n")
    assert cordon("book", "show", released / "dots.book", "--game", "dots", "--size", 8).stdout == (
        "5 positions, 2 of them expanded\n5-3 +0.12\n6-4 +0.12\n3-5 +0.12\n4-6 +0.12\n")
