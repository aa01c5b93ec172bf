"""No slip on the command line destroys a file."""
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import CORDON, cordon

GAME = "(;GM[2];B[fe];W[df])\n"
MATCH = ["match", "--engine", CORDON, "--engine", CORDON, "--depth", 1, "--games", 2]
REVIEW = ["review", "--depth", 1, "a.sgf"]


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    Path("a.sgf").write_text(GAME)
    Path("b.sgf").write_text(GAME)
    Path("notes.sgf").write_text("My notes.\n")


@pytest.mark.parametrize("arguments, path", [
    ([*REVIEW, "b.sgf"], "b.sgf"), ([*REVIEW, "--sgf", "b.sgf"], "b.sgf"),
    ([*REVIEW, "--html", "b.sgf"], "b.sgf"), ([*REVIEW, "--json", "notes.sgf"], "notes.sgf"),
    (["convert", "a.sgf", "notes.sgf"], "notes.sgf"), ([*MATCH, "--ggf", "b.sgf"], "b.sgf"),
    (["convert", "a.sgf", "b.sgf", "--to", "txt"], "b.sgf"), (["--log", "b.sgf"], "b.sgf"),
    (["connection", "export", "b.sgf"], "b.sgf")])
def test_another_kind_of_file_is_replaced_only_by_force(arguments, path):
    before = Path(path).read_text()
    assert "--force" in cordon(*arguments, text="name\n", code=1).stderr
    assert Path(path).read_text() == before
    cordon(*arguments, "--force", text="name\n")
    assert Path(path).read_bytes() != before.encode()
    cordon(*arguments)


def test_gtp_and_the_console_keep_the_rule():
    assert "--force" in cordon(text="printsgf notes.sgf").stdout
    assert "--force" in cordon("play", text="save notes.sgf").stdout
    assert Path("notes.sgf").read_text() == "My notes.\n"


def test_a_state_file_is_not_taken_for_the_output_of_a_merge():
    for shard in (1, 2):
        cordon(*MATCH, "--games", 4, "--shard", f"{shard}/2", "--state", f"{shard}.state")
    before = Path("1.state").read_bytes()
    for flag in ("--ggf", "--sgf"):
        assert "--force" in cordon("match", "--merge", flag, "1.state", "2.state", code=1).stderr
    assert Path("1.state").read_bytes() == before


def test_a_file_converts_onto_itself():
    cordon("convert", "a.sgf", "a.sgf", "--to", "txt")
    assert Path("a.sgf").read_text() == "f5d6\n"


def test_a_link_is_followed_and_a_read_only_file_refused():
    Path("far").mkdir()
    Path("far/link.txt").symlink_to("target.txt")
    cordon("convert", "a.sgf", "far/link.txt")
    assert Path("far/link.txt").is_symlink() and Path("far/target.txt").read_text() == "f5d6\n"
    Path("b.sgf").chmod(0o444)
    assert "Permission denied" in cordon("convert", "a.sgf", "b.sgf", "--force", code=1).stderr
    assert Path("b.sgf").read_text() == GAME


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_write_leaves_nothing(stop):
    before = sorted(os.listdir())
    job = subprocess.Popen([CORDON, "review", "--depth", "40", "a.sgf", "out"],
                           preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not list(Path().glob("*.tmp")):
        assert job.poll() is None
        time.sleep(0.01)
    job.send_signal(stop)
    assert job.wait() == -stop and sorted(os.listdir()) == before


def test_two_writers_of_a_book_both_keep_their_work():
    os.mkfifo("slow")
    learn = ["book", "learn", "--depth", "2", "x.book"]
    first = subprocess.Popen([CORDON, *learn, "slow"])
    with open("slow", "w") as slow:  # It opens once the first has read the book.
        cordon(*learn, "-", text="f5f4g3")
        slow.write("f5d6c7")
    assert first.wait() == 0
    assert "\ng3 " in cordon("book", "show", "x.book", "f5", "f4").stdout
    assert "\nc7 " in cordon("book", "show", "x.book", "f5", "d6").stdout


@pytest.mark.parametrize("job", [["train", "--games", "9000000", "--folder"],
                                 ["connection", "train"]])
def test_a_training_folder_takes_one_run(job):
    first = subprocess.Popen([CORDON, *job, "run"], stdout=subprocess.DEVNULL)
    while not Path("run/lock").exists():
        assert first.poll() is None
        time.sleep(0.01)
    time.sleep(0.2)
    try:
        assert "in use by another run" in cordon(*job, "run", code=1).stderr
    finally:
        first.kill()
        first.wait()
