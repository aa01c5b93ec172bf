"""Each call of some kind fails in turn, until the job gets by without meeting the fault."""
import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import CORDON, cordon

TRAIN = ["train", "--eval", "classic", "--games", 2, "--depth", 1, "--solve", 0,
         "--match-games", 2, "--generations"]
GROW = ["book", "grow", "b", "--depth", 1, "--positions"]
CONNECT = ["connection", "train", "c", "--games", 1, "--epochs", 0, "--rounds"]
MATCH = ["match", "--engine", CORDON, "--engine", CORDON, "--depth", 1, "--state", "s",
         "--resume", "--games"]
REVERSI = "play b f5\ngenmove w\nprintsgf g.sgf\nundo\nloadsgf g.sgf\ncordon-analyze b\nshowboard\n"
DOTS = ("cordon-start cross\ngenmove b\nplay w 1-1\ncordon-cycles b\ncordon-tactics w\n"
        "cordon-set rules polish\nprintsgf\n")
SGF = "(;GM[2]PB[Black];B[f5];W[d6]C[note](;B[c3])(;B[c4]))"


@pytest.fixture(scope="session")
def preload(tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "preload.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    Path(__file__).with_name("preload.c")], check=True)
    return library


def with_each_fault(preload, kind, arguments, text="", before=lambda: None):
    """Yields each run that met its fault. Past the first calls it samples ever more thinly."""
    at = 1
    for runs in itertools.count():
        before()
        done = subprocess.run([CORDON, *map(str, arguments)], input=text, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=60,
                              env={"LD_PRELOAD": preload, "FAULT": kind, "FAULT_AT": str(at)})
        if not Path("fault-happened").exists():
            assert runs and done.returncode == 0, done.stderr
            return
        Path("fault-happened").unlink()
        yield done
        at += 1 + at // 100


def start_afresh():
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()


@pytest.mark.parametrize("arguments, text", [
    (["--depth", 2, "--threads", 2, "--hash", 1, "--ponder", "on"], REVERSI),
    (["--game", "dots", "--size", 8, "--nodes", 5, "--book", "off"], DOTS),
    (["nboard", "--depth", 2], "nboard 2\nmove F5\nhint 2\ngo\nping 1\n"),
    (["play", "--depth", 1], "f5\nhint\nundo\nsave g.sgf\n"),
    (["convert", "-", "out.ggf"], SGF), (["review", "-", "--html", "p", "--depth", 1], SGF),
    (["solve", "-"], "X" * 61 + "O-- X"), ([*GROW, 6], ""), ([*TRAIN, 1], ""), ([*MATCH, 2], ""),
    (["connection", "export", "m"], "")], ids=lambda value: str(value[:1]))
def test_a_failed_allocation_ends_cleanly_or_is_survived(preload, arguments, text):
    for done in with_each_fault(preload, "memory", arguments, text, start_afresh):
        assert done.returncode == 0 or (done.returncode in (1, 2) and done.stderr), done


@pytest.mark.parametrize("arguments, text", [
    (["--depth", 8, "--threads", 3, "--ponder", "on", "--book", "off"], "genmove b\n"),
    ([*TRAIN, 1, "--threads", 3], ""), ([*MATCH, 4, "--concurrency", 3], "")])
def test_it_goes_on_without_a_thread(preload, arguments, text):
    for done in with_each_fault(preload, "thread", arguments, text, start_afresh):
        assert done.returncode == 0 and done.stdout and "?" not in done.stdout, done


@pytest.mark.parametrize("job, paths", [
    (GROW, ["b"]), (TRAIN, ["training/checkpoint", "training/best.weights"]),
    (CONNECT, ["c/checkpoint", "c/last.weights"])])
def test_a_kill_while_writing_leaves_each_file_whole(preload, job, paths):
    def contents():
        return [Path(path).read_bytes() for path in paths]

    def restore():
        start_afresh()
        cordon(*job, first)

    first, second = (6, 40) if job is GROW else (1, 2)
    restore()
    old = contents()
    cordon(*job, second)
    new = contents()
    assert old != new
    for done in with_each_fault(preload, "kill", [*job, second], before=restore):
        assert done.returncode == -signal.SIGKILL
        if job is GROW:
            assert "positions" in cordon("book", "show", "b").stdout
        else:
            assert all(now in pair for now, *pair in zip(contents(), old, new))
        cordon(*job, second)
        assert contents() == new


def test_a_match_killed_while_writing_goes_on(preload):
    for done in with_each_fault(preload, "kill", [*MATCH, 4], before=start_afresh):
        assert done.returncode == -signal.SIGKILL
        cordon(*MATCH, 4)
        assert sorted(row[0] for row in Path("s").read_text().splitlines()[2:]) == list("0123")


@pytest.mark.parametrize("job, first, second", [(GROW, 6, 40), (TRAIN, 1, 2), (CONNECT, 1, 2),
                                                (MATCH, 2, 2)])
def test_a_read_only_folder_is_named_and_left_as_it_was(job, first, second):
    cordon(*job, first)
    shutil.copy(CORDON, "cordon")
    paths = [Path(), *Path().rglob("*")]
    before = {path: path.read_bytes() for path in paths if path.is_file()}
    for path in paths:
        path.chmod(0o555)
    # Permissions do not bind root.
    done = subprocess.run(["./cordon", *map(str, job), str(second)], capture_output=True,
                          text=True, user=65534 if os.geteuid() == 0 else None)
    for path in paths:
        path.chmod(0o755)
    assert done.returncode == 1 and "Permission denied" in done.stderr
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before
