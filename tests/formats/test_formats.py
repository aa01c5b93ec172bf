"""What a release stored must load for ever. Each archive holds files of one format version.

They are tiny training runs. The large tables in them repeat their first rows, so that they pack.
"""
import tarfile
from pathlib import Path

import pytest
from conftest import cordon


@pytest.fixture(autouse=True)
def version_1(in_scratch_folder):
    with tarfile.open(Path(__file__).with_name("version-1.tar.xz")) as archive:
        archive.extractall()


@pytest.mark.parametrize("folder, options", [
    ("classic", ["--eval", "classic"]), ("network", []), ("dots", ["--game", "dots"])])
def test_a_training_run_goes_on_with_its_samples(folder, options):
    def positions(window):
        saved = Path(folder, "checkpoint").read_bytes()
        output = cordon("train", *options, "--folder", folder, "--generations", 2, "--games", 2,
                        "--depth", 1, "--solve", 0, "--epochs", 0.01, "--match-games", 2,
                        "--window", window).stdout
        Path(folder, "checkpoint").write_bytes(saved)
        assert "starting after generation 1" in output
        return int(output.split("generation 2: ")[1].split()[0])

    assert positions(window=2) > positions(window=1)


def test_a_connection_run_goes_on():
    output = cordon("connection", "train", "connection", "--rounds", 2, "--games", 2).stdout
    assert output.startswith("round 2, blocker")


@pytest.mark.parametrize("folder, scores", [
    ("classic", "c3 -1.00 c4 -1.00 c5 2.00 c6 2.00 c7 -1.00"),
    ("network", "c3 -43.81 c4 -61.36 c5 -44.31 c6 -60.34 c7 -24.58")])
def test_reversi_weights_score_as_they_did(folder, scores):
    rows = cordon("--eval", f"{folder}/best.weights", "--depth", 1,
                  text="play b f5 w d6\ncordon-analyze b").stdout.replace("=", "").split("\n")
    assert " ".join(sorted(" ".join(row.split()[:2]) for row in rows if row.strip())) == scores


def test_dots_weights_play():
    assert "-" in cordon("--game", "dots", "--eval", "dots/best.weights", "--network",
                         "connection/last.weights", "--nodes", 5, "--book", "off",
                         text="cordon-start cross\ngenmove b").stdout


def test_books_find_their_positions():
    assert cordon("book", "show", "reversi.book", "f5").stdout == (
        "14 positions, 5 of them expanded\nd6 -0.94\nf6 -1.88\nf4 -5.62\n")
    assert cordon("book", "show", "dots.book", "--game", "dots", "--size", 8).stdout == (
        "5 positions, 2 of them expanded\n5-3 +0.12\n6-4 +0.12\n3-5 +0.12\n4-6 +0.12\n")
