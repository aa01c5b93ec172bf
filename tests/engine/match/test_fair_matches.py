"""A result must mean what it says."""
import json
import re
import sys
from pathlib import Path

import pytest
from conftest import CORDON, cordon

WEAK, STRONG = (f"'{CORDON}' --book off --depth {depth}" for depth in (1, 3))
NBOARD = ["--with", "1:protocol=nboard"]


def against(habit, *flags, code=0):
    peer = f"'{sys.executable}' '{Path(__file__).with_name('mock_peer.py')}' '{CORDON}' {habit}"
    return cordon("match", "--engine", peer, "--engine", WEAK, "--games", 2, "--sgf", "g", *flags,
                  code=code)


def test_a_move_time_reaches_an_engine_that_reads_only_the_main_time():
    assert not against("plain", "--move-time", 2).stderr
    heard = Path("heard").read_text()
    assert "time_settings 2 2 1\n" in heard and "time_left b 2 1\ngenmove b\n" in heard


def test_an_nboard_engine_that_wants_a_depth_is_left_to_its_clock():
    assert not against("timed", *NBOARD, "--clock", 90).stderr
    assert re.search(r"set depth 60\n(.*\n)*.*TI\[1:30\]", Path("heard").read_text())
    assert re.search(r";B\[..\]MT\[[\d.]+\]PD\[1\]V\[", Path("g").read_text())


@pytest.mark.parametrize("habit, flags, code, cause", [
    ("ntest", [*NBOARD, "--clock", 1], 2, "does not keep to a clock"),
    ("ntest", NBOARD, 2, "give it a depth"), ("ntest", [*NBOARD, "--move-time", 1], 2, "move-time"),
    ("plain", ["--depth", 3], 2, "cannot take a depth"),
    ("plain", ["--move-time", 0.1], 2, "whole seconds"),
    ("timeless", ["--clock", 5], 2, "cannot take a clock"),
    ("reversi", ["--game", "dots"], 1, "refused 'set_game Dots'"),
    ("dies", [], 1, "  | error: cannot open ?[31meval.dat\n")])
def test_what_is_wrong_is_said_and_nothing_is_played(habit, flags, code, cause):
    done = against(habit, *flags, code=code)
    assert "engine 1" in done.stderr and cause in done.stderr
    assert not done.stdout and not Path("g").exists() and not list(Path().glob("*.state"))


def test_a_banner_and_stray_lines_are_logged_and_forgiven():
    assert not against("chatty", "--log-folder", "logs").stderr
    log = Path("logs/engine-1.log").read_text()
    for line in ("0 < === Mock 1.0 ===", "1 > genmove b", "2 < thinking...", "2 ! a note"):
        assert re.search(rf"^\d+\.\d\d\d game {line}$", log, re.M)
    assert log.count("! a note") >= log.count("< thinking...")


def test_the_table_is_sorted_and_repeats_are_counted():
    Path("three").write_text("f5d6\nf5f6\nf5f4\n")
    match = ["match", "--engine", WEAK, "--engine", STRONG, "--games", 120, "--openings", "three"]
    table = cordon(*match).stdout
    assert [row.split()[0] for row in table.splitlines()[1:3]] == ["2", "1"]
    assert "120 games, 6 different" in table and "Warning" in table
    done = cordon(*match, "--json")
    assert json.loads(done.stdout)["different_games"] == 6 and "Warning" in done.stderr


def test_games_are_written_in_order_with_scores_and_depths():
    table = cordon("match", "--engine", STRONG, "--engine", WEAK, "--games", 80, "--concurrency", 6,
                   "--openings", "xot", "--sgf", "g").stdout
    games = Path("g").read_text()
    assert re.findall(r"game (\d+)\]", games) == [str(number) for number in range(1, 81)]
    assert re.search(r"MT\[[\d.]+\]PD\[3\]V\[-?[\d.]+\]", games) and "Warning" not in table


def test_generated_openings_are_balanced_and_all_different(start):
    openings = cordon("openings", "--count", 6, "--depth", 5, "--within", 1).stdout.split()
    assert len(set(openings)) == 6
    for opening in openings:
        engine = start("--depth", 5)
        engine("play " + " ".join(f"{'bw'[i % 2]} {opening[2 * i:2 * i + 2]}" for i in range(8)))
        assert abs(float(engine("cordon-analyze b 1").split()[1])) <= 1
    assert "only 1 such" in cordon("openings", "--moves", 1, "--depth", 2, "--within", 9,
                                   code=1).stderr


def test_the_referee_grounds_for_a_side_that_would_win():
    Path("won.sgf").write_text("(;GM[40]SZ[9];B[ba];B[ab];B[cb];B[ca];B[ac];W[bb];B[bc];W[ee])")
    against("plain", "--game", "dots", "--openings", "won.sgf", "--auto-ground")
    assert Path("g").read_text().count(";W[ee];B[])") == 2
    assert "genmove" not in Path("heard").read_text()
