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


OLD_FILES = {
    "notes": "My notes.\n", "notes with moves": "Try f5d6c3 next time.\n",
    "another game": "(;GM[2];B[dc])\n", "a longer game": "(;GM[2];B[fe];W[df];B[cc])\n",
    "the game with names": "(;GM[2]PB[Ann];B[fe];W[df])\n",
    "the game with a variation": "(;GM[2];B[fe](;W[df])(;W[ff]))\n",
    "the game with a comment": "(;GM[2];B[fe]C[Score 2, I think];W[df])\n",
    "a book's export": "+0.00 22\n+0.00 21 f5\n+0.00 20 f5 d6\n",
    "a scored position": "-" * 27 + "OX------XO" + "-" * 27 + " X; f5:+0;\n",
    "a damaged game": "(;GM[2];B[fe];W[aa])\n", "PGN": '[Black "Ann"]\n1. f5 d6 *\n',
    "a picture": "<svg><!-- Game 1 --></svg>\n", "JSON": '{"number": 1, "mine": true}\n'}
WRITERS = [
    *[["convert", "a.sgf", "old", "--to", name] for name in "sgf pgn ggf txt obf wtb".split()],
    *[[*REVIEW, *flags, "old"] for flags in ([], ["--sgf"], ["--html"], ["--json"], ["--summary"])],
    [*MATCH, "--sgf", "old"], [*MATCH, "--ggf", "old"], ["connection", "export", "old"],
    ["explore", "a.sgf", "--export", "old.sgf"]]


@pytest.mark.parametrize("arguments", WRITERS, ids=lambda words: " ".join(map(str, words[-3:])))
def test_a_job_replaces_what_it_would_lose_only_by_force(arguments):
    path = Path("old.sgf" if "old.sgf" in arguments else "old")
    for kind, text in OLD_FILES.items():
        path.write_text(text)
        assert "--force" in cordon(*arguments, code=1).stderr, kind
        assert path.read_text() == text, kind
    cordon(*arguments, "--force")
    assert path.read_bytes() != text.encode()
    assert sorted(os.listdir()) == sorted(["a.sgf", "b.sgf", "notes.sgf", path.name])
    if "match" not in arguments:
        cordon(*arguments)


@pytest.mark.parametrize("kind", OLD_FILES)
def test_saving_keeps_what_a_file_holds(kind):
    Path("old").write_text(OLD_FILES[kind])
    assert "--force" in cordon(text="play b f5 w d6\nprintsgf old").stdout
    assert "--force" in cordon("play", text="mode manual\nf5d6\nsave old").stdout
    assert Path("old").read_text() == OLD_FILES[kind]


@pytest.mark.parametrize("first, rest", [
    ("(;GM[2]PB[Ann]XY[1];B[fe]C[ok](;W[df])(;W[ff]C[side]))", "\nA note.\n(;GM[2];B[zz])\n"),
    ('[Black "Ann"]\n[XY "1"]\n\n1. f5 {ok} d6 (1... f6 {side}) *',
     '\n\n[Black "Bo"]\n\n1. d3 *\n')])
@pytest.mark.parametrize("job, load, move, save", [
    ([], "loadsgf", "play b c3", "printsgf"), (["play"], "load", "mode manual\nc3", "save")])
def test_a_loaded_game_is_put_back_among_the_others(first, rest, job, load, move, save):
    Path("old").write_text("My games\n" + first + rest)
    output = cordon(*job, text=f"{load} old\n{move}\n{save} old\nundo\n{save} old").stdout
    saved = Path("old").read_text()
    assert "force" not in output and saved.startswith("My games\n") and saved.endswith(rest)
    sgf = subprocess.run([CORDON, "convert", "old", "-"], capture_output=True, text=True).stdout
    assert "PB[Ann]" in sgf and "XY" in sgf and "C[ok](;W[df];B[cc])(;W[ff]C[side])" in sgf


def test_a_session_may_rewrite_its_own_game_but_not_with_the_next():
    replies = cordon(text="play b f5 w d6\nprintsgf g\nundo\nprintsgf g\n"
                          "clear_board\nplay b d3\nprintsgf g").stdout
    assert replies.count("?") == 1 and ";B[fe])" in Path("g").read_text()


def test_a_log_spoils_no_record():
    assert "--force" in cordon("--log", "b.sgf", code=1).stderr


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


def test_a_file_converts_onto_itself_if_nothing_is_lost():
    assert "--force" in cordon("convert", "a.sgf", "a.sgf", "--to", "obf", code=1).stderr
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
