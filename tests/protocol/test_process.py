"""The GTP loop as a process: its input, its ends and its limits."""
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import CORDON, cordon


def limited(mebibytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return limit


def test_framing_and_a_last_line_with_no_end():
    done = cordon(text="\ufeff\n\n# comment\n1 na\0me\r\n\x07\n\t2\tfrob\nversion")
    assert (done.stdout, done.stderr) == ("=1 cordon\n\n?2 unknown command\n\n= 0.2.0\n\n", "")


def test_a_line_is_read_up_to_its_limit(start):
    engine = start(preexec_fn=limited(200))
    assert engine("name".ljust(1 << 20)) == "cordon"
    assert "line too long" in engine.refusal("play b f5".ljust((1 << 20) + 1))
    assert "line too long" in engine.refusal("x" * (300 << 20))
    assert engine("final_score") == "0"


def test_a_record_is_read_up_to_its_limit(start):
    engine = start(preexec_fn=limited(250))
    engine("play b f5")
    Path("huge.sgf").write_text("(;GM[40]C[" + "x" * (16 << 20) + "])")
    assert "huge.sgf, game 1: too large" in engine.refusal("loadsgf huge.sgf")
    assert "not a regular file" in engine.refusal("loadsgf /dev/zero")
    assert engine("final_score") == "B+3"
    Path("large.sgf").write_text("(;GM[40]C[" + "x" * (15 << 20) + "];B[aa])")
    engine("loadsgf large.sgf")
    assert engine("get_moves") == "P1 1-32"


def test_nesting_is_read_up_to_its_limit(start):
    engine = start(preexec_fn=limited(200))
    for depth in (10000, 10001, 3000000):
        Path(f"{depth}.sgf").write_text("(;GM[2];B[f5]" + "(;" * (depth - 1) + ")" * depth)
    engine("loadsgf 10000.sgf")
    for depth in (10001, 3000000):
        assert "nested" in engine.refusal(f"loadsgf {depth}.sgf")
    assert engine("final_score") == "B+3"


def test_a_file_larger_than_memory_is_streamed():
    Path("many.sgf").write_text(("(;GM[2]C[" + "x" * (1 << 20) + "];B[f5])\n") * 130)
    assert cordon("convert", "many.sgf", "-", "--to", "txt",
                  preexec_fn=limited(100)).stdout == "f5\n" * 130


@pytest.mark.parametrize("table", [64, 4])
def test_the_table_makes_room_for_the_network_if_it_can(start, table):
    engine = start("--book", "off", "--depth", 1, "--hash", table)
    engine("name")
    pid = engine.process.pid
    used = int(Path(f"/proc/{pid}/statm").read_text().split()[0]) * resource.getpagesize()
    limits = resource.prlimit(pid, resource.RLIMIT_AS)
    resource.prlimit(pid, resource.RLIMIT_AS, (used + (8 << 20), limits[1]))
    if table == 4:
        assert "out of memory" in engine.refusal("genmove b")
        resource.prlimit(pid, resource.RLIMIT_AS, limits)
    assert engine("genmove b") in ("d3", "c4", "f5", "e6")
    assert int(engine("cordon-get hash")) == (32 if table == 64 else 4)


def test_a_clock_can_be_a_setting(start):
    engine = start("--clock", "0.2+0.01", "--book", "off")
    assert engine("cordon-get clock") == "0.2+0.01"
    assert "main time" in engine.refusal("cordon-set clock 1" + "0" * 46 + "e-46x+1")
    assert engine("genmove b") in ("d3", "c4", "f5", "e6")
    engine("time_settings 60 0 0")
    assert engine("cordon-get clock") == "60"
    engine("cordon-set clock OFF")
    assert engine("cordon-get clock") == "off"


def test_it_carries_on_with_less_when_memory_is_short(start):
    engine = start("--depth", 8, "--book", "off", preexec_fn=limited(150))
    assert "cannot allocate" in engine.refusal("cordon-set hash 4096")
    assert engine("cordon-get hash") == "64"
    assert "1 to 256" in engine.refusal("cordon-set threads 257")
    engine("cordon-set threads 256")
    assert 1 <= int(engine("cordon-get threads")) < 256
    assert engine("genmove b") in ("d3", "c4", "f5", "e6")


def test_a_host_that_leaves_ends_even_an_endless_search():
    engine = subprocess.Popen([CORDON], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    engine.stdin.write(b"cordon-solve\n")
    engine.stdin.close()
    engine.stdout.close()
    assert engine.wait(timeout=60) == 0


def test_sigterm_ends_a_search(start):
    engine = start("--threads", 2)
    engine("name")
    engine.send("cordon-solve")
    engine.process.terminate()
    assert engine.process.wait(timeout=60) == -signal.SIGTERM


def test_pondering_fills_the_table(start):
    Path("game").write_text(
        "e6f4c3c6d6e7f5c5e3c4b5a4g5f6d7b6f3d8f7g8c8b8a5b4d3a6e8f8g7h4h6c7g6g3g4f2b7e2a3c2")

    def nodes_for_the_reply(ponder, seconds):
        engine = start("--ponder", ponder, "--depth", 2, "--log", "log")
        engine("loadsgf game")
        engine("genmove b")
        time.sleep(seconds)
        engine("cordon-solve")
        thoughts = [line for line in Path("log").read_text().splitlines() if "nodes" in line]
        return int(thoughts[-1].split(", ")[2].split()[0])

    unaided = nodes_for_the_reply("off", 0)
    assert any(nodes_for_the_reply("on", seconds) < unaided / 10 for seconds in (0.3, 2, 20))


def test_a_seed_repeats_every_reply():
    script = "genmove b\ngenmove w\n" * 12
    for options in (["--depth", 4], ["--level", 2], ["--game", "dots", "--nodes", 10]):
        first, again, other = (cordon(*options, "--seed", seed, text=script).stdout
                               for seed in (1, 1, 2))
        assert first == again != other
