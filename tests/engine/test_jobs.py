import os
import pty
import resource
import struct
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CORDON, ROOT, cordon

JOBS = "gtp nboard play review convert match solve perft bench train book connection".split()
JOBS += ["openings"]
POSITION = "X" * 61 + "O-- X;"
TRAIN = ["train", "--eval", "classic", "--games", 64, "--depth", 1, "--solve", 6,
         "--match-games", 40]


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("job", JOBS)
def test_every_job_has_help_and_refuses_wrong_usage(job):
    assert f"\n  {job} " in cordon("--help").stdout
    assert cordon(job, "--help").stdout.startswith(f"Usage: cordon {job}")
    assert "unknown option '--frob'" in cordon(job, "--frob", code=2).stderr


@pytest.mark.parametrize("arguments, code, cause", [
    (["frob"], 2, "unknown job"), (["perft"], 2, "needs DEPTH"), (["perft", "x"], 2, "whole"),
    (["--threads", "0"], 2, "1 to 256"), (["--depth"], 2, "needs a value"),
    (["solve", "missing"], 1, "cannot read missing"), (["--book", "missing"], 1, "cannot read"),
    (["convert", "-", "out.doc"], 2, "must end in"), (["solve", "."], 1, "a folder")])
def test_errors_name_their_cause(arguments, code, cause):
    assert cause in cordon(*arguments, code=code).stderr


@pytest.mark.parametrize("path", ["", "portable"])
def test_perft_11(path):
    assert cordon("perft", 11, env={"CORDON_CPU": path}).stdout.startswith("212258800 ")


@pytest.mark.parametrize("flags", [["--depth", 16], ["--game", "dots", "--nodes", 5]])
def test_all_paths_have_one_bench_signature(flags):
    best, avx2, portable = (cordon("bench", *flags, env={"CORDON_CPU": path}).stdout.split()
                            for path in ("", "avx2", "portable"))
    assert best[0] == avx2[0] == portable[0] and portable[-1] == "portable" != "avx512" != avx2[-1]


def test_all_paths_solve_in_the_same_nodes():
    position = "----XX----OXXX--O-XOOXXXXOXXXXXX--OOOXOX-O-OXOOX--OXOX----XXXXX- X"
    best, avx2, portable = (
        cordon("solve", "-", "--threads", 1, text=position, env={"CORDON_CPU": path}).stdout.split()
        for path in ("", "avx2", "portable"))
    assert best[:4] == avx2[:4] == portable[:4] and int(best[3]) > 100000


def test_solve_names_a_bad_line_and_goes_on():
    text = f"\ufeff% note\r\n{POSITION}\r\n\r\n{POSITION[3:]}\r\n{POSITION.lower()}"
    done = cordon("solve", "-", text=text, code=1)
    assert [row.split()[:3] for row in done.stdout.splitlines()] == [
        ["1", "g8", "64"], ["3", "g8", "64"]]
    assert "line 4: a board is 64 squares" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_solve_reads_utf16(encoding):
    text = f"\ufeff% заметка\r\n{POSITION}\r{POSITION[3:]}\n{POSITION}"
    Path("wide.obf").write_bytes(text.encode(encoding))
    done = cordon("solve", "wide.obf", code=1)
    assert [row.split()[:3] for row in done.stdout.splitlines()] == [
        ["1", "g8", "64"], ["3", "g8", "64"]]
    assert "line 3: a board is 64 squares" in done.stderr


def test_play_in_a_pipe_is_plain_text():
    output = cordon("play", "--level", 1, "--depth", 2,
                    text="a1\nhint\nF5\nundo\nundo\nlevel 11\nlevel 3\nd3\nsave my.sgf\n").stdout
    for part in (" 4 . . * O X . . .", "a1 flips no disc", "Hint: ", "cordon plays", "Level 3.",
                 "you have made no move", "level must be from 1 to 10"):
        assert part in output
    assert "\033" not in output
    assert cordon("convert", "my.sgf", "-", "--to", "txt").stdout.startswith("d3")


def test_play_on_a_terminal_is_coloured():
    screen, terminal = pty.openpty()
    subprocess.run([CORDON, "play", "--game", "dots", "--size", "5"], input=b"quit\n",
                   stdout=terminal, env={}, check=True)
    os.close(terminal)
    assert "\033[49;94m●" in os.read(screen, 1 << 16).decode(errors="replace")


def test_training_starts_from_ones_and_resumes_and_shards_to_the_same_weights():
    output = cordon(*TRAIN, "--folder", "whole", "--generations", 2).stdout
    assert "  mobility     " + "   1.00" * 6 in output and "kept" in output
    cordon(*TRAIN, "--folder", "parts", "--generations", 1, "--threads", 2)
    subprocess.run([ROOT / "scripts/shards", "2", "--", CORDON, *map(str, TRAIN), "--folder",
                    "parts", "--generations", "2"], check=True)
    assert len(list(Path("parts").glob("samples-2-*"))) == 16
    cordon(*TRAIN, "--folder", "parts", "--generations", 2)
    assert Path("whole/checkpoint").read_bytes() == Path("parts/checkpoint").read_bytes()
    assert ElementTree.parse("parts/curve.svg").getroot().tag.endswith("svg")
    assert cordon("--eval", "parts/best.weights", "--depth", 2, text="genmove b").stdout[0] == "="


def test_the_held_out_error_covers_the_other_runs():
    cordon(*TRAIN, "--folder", "other", "--generations", 1, "--seed", 2)
    idle = ["train", "--games", 16, "--depth", 1, "--solve", 0, "--match-games", 2,
            "--generations", 1, "--eval", "classic", "--epochs", 0]
    errors = [cordon(*idle, *more).stdout.split("by phase")[1].split(",")[0]
              for more in (["--folder", "a"], ["--folder", "b"],
                           ["--folder", "c", "--samples", "other"])]
    assert errors[0] == errors[1] != errors[2]


def test_a_generation_that_only_draws_is_kept_by_an_allowance():
    unchanged = [*TRAIN, "--generations", 1, "--from", "classic", "--epochs", 0]
    assert "50.0%, not kept" in cordon(*unchanged, "--folder", "strict").stdout
    assert "50.0%, kept" in cordon(*unchanged, "--folder", "lenient", "--allowance", 0.01).stdout


def middle_games(even):
    """The share of self-play's middle game positions that are distinct, and that are close."""
    cordon("train", "--from", "default", "--folder", even, "--even", even, "--games", 1600,
           "--depth", 1, "--solve", 0, "--random", 0, "--shard", "1/1")
    samples = [(own, other, score) for path in Path(even).glob("samples-*")
               for own, other, score in struct.iter_unpack("<QQh", path.read_bytes()[64:])
               if bin(own | other).count("1") == 30]
    return (len(set(samples)) / len(samples),
            sum(abs(score) < 10 * 64 for *_, score in samples) / len(samples))


def test_even_games_are_varied_and_close():
    distinct, close = middle_games("1")
    plain_distinct, plain_close = middle_games("0")
    assert distinct > 0.99 and plain_distinct < 0.9
    assert close > plain_close + 0.15


def test_a_dots_network_grows_from_smaller_weights_and_says_its_size():
    train = ["train", "--game", "dots", "--games", 2, "--nodes", 2, "--match-games", 2, "--seed", 3,
             "--epochs", 0, "--allowance", 1, "--generations"]
    cordon(*train, 1, "--from", "default", "--width", 64, "--blocks", 7, "--folder", "large")
    assert struct.unpack_from("<II", Path("large/best.weights").read_bytes(), 64) == (64, 7)
    assert "-" in cordon("--game", "dots", "--eval", "large/best.weights", "--nodes", 9,
                         text="play b 9-9\ngenmove w").stdout
    for flags, cause in ((["--width", 40], "multiple of 32"), (["--width", 16], "multiple of 32")):
        assert cause in cordon(*train, 1, *flags, "--folder", "bad", code=1).stderr
    assert "only the Dots" in cordon("train", "--width", 64, code=2).stderr


def test_the_dots_network_trains_to_the_same_weights_in_parts():
    train = ["train", "--game", "dots", "--games", 2, "--nodes", 4, "--epochs", 0.5, "--from",
             "default", "--match-games", 2, "--generations"]
    cordon(*train, 2, "--folder", "whole")
    cordon(*train, 1, "--folder", "parts", "--threads", 2)
    cordon(*train, 2, "--folder", "parts", "--shard", "2/2")
    cordon(*train, 2, "--folder", "parts", "--threads", 3)
    assert Path("whole/checkpoint").read_bytes() == Path("parts/checkpoint").read_bytes()


@pytest.mark.parametrize("name, games", [("default", 2), ("classic", 8)])
def test_dots_trains_through_the_same_command(name, games):
    output = cordon("train", "--game", "dots", "--eval", name, "--generations", 1, "--games", games,
                    "--epochs", 1, "--match-games", 2).stdout
    assert "generation 1:" in output
    assert "not weights for reversi" in cordon("--eval", "training/best.weights", code=1).stderr


def test_training_classic_by_russian_rules_keeps_the_given_polish_weights():
    cordon("train", "--game", "dots", "--from", "classic", "--generations", 1, "--games", 4,
           "--epochs", 0, "--match-games", 2, "--allowance", 1)
    games = [cordon("--game", "dots", "--rules", "polish", "--size", 12, "--eval", weights,
                    "--nodes", 50, "--seed", 1, text="genmove b\ngenmove w\n" * 10).stdout
             for weights in ("classic", "training/best.weights")]
    assert games[0] == games[1]


def test_the_connection_network_trains_by_turns_and_resumes():
    train = ["connection", "train", "--games", 30, "--rounds"]
    rounds = cordon(*train, 3, "whole").stdout.splitlines()
    assert [row.split()[2] for row in rounds] == ["connector:", "blocker:", "connector:"]
    Path("parts/samples-3").mkdir(parents=True)
    assert "samples-3" in cordon(*train, 3, "parts", code=1).stderr
    Path("parts/samples-3").rmdir()
    cordon(*train, 3, "parts")
    assert Path("whole/checkpoint").read_bytes() == Path("parts/checkpoint").read_bytes()
    marks = cordon("connection", "test", "--positions", 4, "--network", "parts/last.weights").stdout
    assert marks.count(": 2 positions") == 4
    assert "holds dots-connection-state, not dots-connection" in cordon(
        "--network", "parts/checkpoint", code=1).stderr


def test_a_book_grows_in_shards_as_in_one_run():
    grow = ["book", "grow", "--depth", 3, "--positions"]
    cordon(*grow, 100, "whole")
    Path("parts").write_bytes(Path("whole").read_bytes())
    count = len(cordon("book", "export", "whole").stdout.splitlines())
    assert cordon("book", "show", "whole").stdout.startswith(f"{count} positions")
    cordon(*grow, count + 1, "whole")
    for shard in ("1/2", "2/2"):
        cordon(*grow, count + 1, "parts", "--shard", shard)
    cordon("book", "merge", "parts", "parts.1", "parts.2")
    assert Path("parts").read_bytes() == Path("whole").read_bytes()


@pytest.mark.parametrize("positions", [2, 3, 10, 101, 500])
@pytest.mark.parametrize("records", [[], ["games"]])
def test_a_book_stops_at_the_count_that_it_was_given(positions, records):
    Path("games").write_text("f5f4e3f6d3c5d6c4e6c7\n" * 2)
    said = cordon("book", "grow", "b", *records, "--depth", 2, "--positions", positions).stdout
    assert said.startswith(f"{positions} positions")


def test_a_book_follows_the_lines_that_most_games_take():
    popular, its_image, rare = "f5f4e3f6g4h4", "e6d6c5f6d7d8", "f5f6f7g7"
    Path("games").write_text(f"{popular}\n{its_image}\n{rare}\n")
    cordon("book", "grow", "b", "games", "--depth", 2, "--positions", 20)
    assert "not in the book" not in cordon("book", "show", "b", popular).stdout
    assert "not in the book" in cordon("book", "show", "b", rare).stdout


@pytest.mark.parametrize("order", [1, -1])
def test_a_book_that_is_short_of_room_prefers_the_commoner_line(order):
    common, rarer = "f5f4e3f6d3c5d6c4e6c7", "f5d6c3d3c4f4f6f3e6e7"
    Path("games").write_text("\n".join(([rarer] * 3 + [common] * 9)[::order]))
    cordon("book", "grow", "b", "games", "--depth", 2, "--positions", 18)
    assert "not in the book" not in cordon("book", "show", "b", common).stdout
    assert "not in the book" in cordon("book", "show", "b", rarer).stdout


def test_a_rerun_removes_what_a_killed_run_left():
    dead = subprocess.Popen(["true"])
    dead.wait()
    kept = {f"b.cordon-{os.getpid()}.tmp", f"b.{dead.pid}.tmp", f"other.cordon-{dead.pid}.tmp"}
    for name in (*kept, f"b.cordon-{dead.pid}.tmp"):
        Path(name).write_text("half")
    cordon("book", "grow", "b", "--depth", 1, "--positions", 20)
    assert {path.name for path in Path().glob("*.tmp")} == kept


def test_a_book_finds_other_moves_where_its_only_one_is_refuted():
    def moves():
        rows = cordon("book", "show", "my.book", "f5").stdout.splitlines()[1:]
        return [row.split()[0] for row in rows if "Opening" not in row]

    cordon("book", "grow", "my.book", "--depth", 4, "--positions", 2, "--all-lines", 1)
    only, = moves()
    cordon("book", "import", "my.book", "-", text=f"+30 20 f5 {only}\n")
    cordon("book", "grow", "my.book", "--depth", 4, "--positions", 7)
    assert len(moves()) == 3 and moves()[-1] == only


def test_a_book_gives_the_main_line_of_the_games_its_other_moves():
    def moves():
        rows = cordon("book", "show", "b", "f5d6").stdout.splitlines()[1:]
        return [row for row in rows if "Opening" not in row]

    cordon("book", "grow", "b", "--depth", 4, "--positions", 2, "--all-lines", 2)
    assert len(moves()) == 1
    cordon("book", "grow", "b", "--depth", 4, "--positions", 60)
    assert len(moves()) >= 3


@pytest.mark.parametrize("line, fatal", [
    ("d3 c5 e6 e3 f3 f4 b6", "f5"), ("d3 c5 f6 e3 c3 f3 g3", "c4"),
    ("d3 e3 f4 c3 f5 f6 e6 d6 c4 f3", "c5")])
def test_the_built_in_book_avoids_wipe_outs(line, fatal):
    assert cordon("book", "show", "built-in", line).stdout.splitlines()[1].split()[0] != fatal


def test_the_built_in_book_is_large():
    assert int(cordon("book", "show", "built-in").stdout.split()[0]) >= 30000


@pytest.mark.parametrize("path, first, second", [
    ("b", ["book", "grow", "b", "--depth", 1, "--positions", 20], ["--positions", 60]),
    ("training/checkpoint", [*TRAIN, "--generations", 0], ["--generations", 1]),
    ("out.sgf", ["convert", "-", "out.sgf"], ["--force"])])
def test_a_full_disk_leaves_the_old_file_whole(path, first, second):
    cordon(*first, text="f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6")
    before = Path(path).read_bytes()
    assert "cannot write" in cordon(*first, *second, text="f5f6e6f4e3c5c4e7c6e2f3", code=1,
                                    preexec_fn=full_disk).stderr
    assert Path(path).read_bytes() == before and not list(Path().rglob("*.tmp"))


@pytest.mark.parametrize("path, header, is_allowed", [
    ("eval/a.c", "search/search.h", False), ("support/a.c", "games/game.h", False),
    ("search/a.c", "games/dots/dots.h", False), ("eval/dots/a.c", "games/reversi/board.h", False),
    ("games/records/dots/a.c", "games/dots/dots.h", True)])
def test_the_include_check(tmp_path, path, header, is_allowed):
    Path(path).parent.mkdir(parents=True)
    Path(path).write_text(f'#include "{header}"\n')
    done = subprocess.run([ROOT / "scripts/check_includes.py", tmp_path], capture_output=True)
    assert done.returncode == (not is_allowed)
    assert done.stderr.startswith(f"{path} may not include {header}".encode()) != is_allowed
