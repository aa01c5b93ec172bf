"""cordon on other processors and on Windows. `make test-ports` builds for them and runs this."""
import os
import subprocess
from pathlib import Path

import pytest
from conftest import CORDON, cordon

BUILD = Path(CORDON).parent
SYSTEMS = {
    "aarch64": ["qemu-aarch64", BUILD / "aarch64/cordon"],
    "Nehalem": ["qemu-x86_64", "-cpu", "Nehalem", CORDON],
    "Windows": ["wine", BUILD / "windows/cordon.exe"],
}


@pytest.fixture(autouse=True)
def quiet_wine(monkeypatch):
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.setenv("WINEPREFIX", os.environ.get("WINEPREFIX", str(BUILD / "wine")))


@pytest.fixture
def windows(start):
    program, exe = SYSTEMS["Windows"]
    # Wine's first run talks while it sets itself up.
    subprocess.run([program, exe, "--version"], check=True)
    return lambda *arguments: start(exe, *arguments, program=program)


def run_on(system, *arguments, text=""):
    return subprocess.run([*SYSTEMS[system], *arguments], input=text, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_bench_signature_is_the_same(system):
    words = run_on(system, "bench").split()
    assert words[0] == cordon("bench").stdout.split()[0]
    assert system == "Windows" or words[-1] == "portable"


@pytest.mark.parametrize("system", SYSTEMS)
def test_dots_is_played_the_same(system):
    arguments = "--game dots --size 12 --book off --seed 1 --nodes 20".split()
    text = "cordon-start cross\n" + "genmove b\ngenmove w\n" * 15 + "cordon-tactics b\n"
    assert run_on(system, *arguments, text=text) == cordon(*arguments, text=text).stdout


@pytest.mark.parametrize("options", [["--game", "reversi"], ["--game", "dots", "--size", 9]])
def test_a_gtp_game_on_windows(start, windows, options):
    engines = [windows("--move-time", 0.02, "--threads", 2, "--ponder", "on", *options),
               start("--depth", 1, *options)]
    moves = []
    while moves[-2:] != ["pass", "pass"] and moves[-1:] != ["ground"]:
        side = len(moves) % 2
        moves.append(engines[side](f"genmove {'bw'[side]}"))
        if moves[-1] != "pass":
            engines[1 - side](f"play {'bw'[side]} {moves[-1]}")
    score = engines[1]("final_score")
    engines[0]("printsgf game.sgf")
    engines[1]("loadsgf game.sgf")
    assert len(moves) > 8 and engines[0]("final_score") == engines[1]("final_score") == score


def test_an_nboard_game_on_windows(start, windows):
    engine, referee = windows("nboard"), start()
    engine.send("nboard 2\nset depth 4")
    side = 0
    while referee("cordon-legal b") or referee("cordon-legal w"):
        engine.send("go")
        move = engine.until("===")[-1].split()[1][:2]
        engine.send(f"move {move}")
        referee(f"play {'bw'[side]} {'pass' if move == 'PA' else move}")
        side = 1 - side
    engine.send("ping 7")
    assert engine.until("pong")[-1] == "pong 7"


def test_a_match_on_windows(windows):
    exe = "Z:" + str(SYSTEMS["Windows"][1]).replace("/", "\\")
    engines = ["--engine", f'"{exe}" --depth 3', "--engine", f'"{exe}" nboard', "--with",
               "2:protocol=nboard", "--with", "2:depth=1"]
    table = run_on("Windows", "match", *engines, "--games", "12", "--concurrency", "3", "--sgf",
                   "g.sgf", "--log-folder", "logs")
    assert "12 games" in table and "Forfeits" not in table and not list(Path().glob("*.state"))
    assert len(cordon("convert", "g.sgf", "-", "--to", "txt").stdout.split()) == 12
    assert "> genmove" in Path("logs/engine-1.log").read_text()
    done = subprocess.run([*SYSTEMS["Windows"], "match", *engines, "--engine", f'"{exe}" --frob'],
                          capture_output=True, text=True)
    assert done.returncode == 1 and "| cordon: unknown option '--frob'" in done.stderr


def test_encodings_on_windows(windows):
    for name, black in (("utf-16", "Łukasz"), ("shift-jis", "黒"), ("cp1250", "Dvořák")):
        path = Path(__file__).parent.parent / f"games/records/cases/{name}.sgf"
        assert f"PB[{black}" in run_on("Windows", "convert", path, "-")
