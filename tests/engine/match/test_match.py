import json
import math
import re
import resource
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import CORDON, ROOT, cordon

WEAK, STRONG = (f"'{CORDON}' --book off --depth {depth}" for depth in (1, 3))
PAIR = ["match", "--engine", STRONG, "--engine", WEAK]


def mock(fault):
    return f"'{sys.executable}' '{ROOT}/tests/engine/match/mock_engine.py' '{CORDON}' {fault}"


def untimed(output):
    return json.loads(re.sub(r'"seconds\w*": [^,}]+', '"seconds": 0', output))


def games_in(path):
    return re.sub(r"(MT|DT)\[[^]]*\]|\n", "", Path(path).read_text()).split("(;")[1:]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_statistics_agree_with_the_records():
    first = json.loads(cordon(*PAIR, "--games", 60, "--json", "--ggf", "g.ggf", "--sgf", "g.sgf",
                              "--with", "1:name=a]b\\").stdout)["engines"][0]
    margins = [float(margin) * (-1) ** number for number, margin in
               enumerate(re.findall(r"RE\[([^]]+)", Path("g.ggf").read_text()))]
    points = [(margin > 0) + (margin == 0) / 2 for margin in margins]
    pairs = [(a + b) / 2 for a, b in zip(points[::2], points[1::2])]
    low = statistics.mean(pairs) - 1.96 * statistics.stdev(pairs) / math.sqrt(30)
    assert (first["name"], first["games"], first["wins"]) == ("a]b\\", 60, points.count(1))
    assert first["margin"] == pytest.approx(statistics.mean(margins), abs=1e-3)
    assert first["elo_low"] == pytest.approx(-400 * math.log10(1 / low - 1), abs=1e-2)
    moves = cordon("convert", "g.sgf", "-", "--to", "txt").stdout.split()
    assert moves == cordon("convert", "g.ggf", "-", "--to", "txt").stdout.split()
    assert [game[:16] for game in moves[::2]] == [game[:16] for game in moves[1::2]]
    assert not list(Path().glob("*.state"))


@pytest.mark.parametrize("flags, games", [([], [6, 6, 6]), (["--gauntlet"], [6, 3, 3])])
def test_tournaments_of_gtp_and_nboard_engines(flags, games):
    done = cordon(*PAIR, "--engine", f"'{CORDON}' nboard", "--with", "3:protocol=nboard", "--with",
                  "3:depth=2", "--games", 3, "--json", *flags)
    engines = json.loads(done.stdout)["engines"]
    assert [engine["games"] for engine in engines] == games and not done.stderr


@pytest.mark.parametrize("rules", ["russian", "polish"])
def test_dots(rules):
    done = cordon("match", "--game", "dots", "--rules", rules, "--size", "9:8", "--komi", 0.5,
                  "--engine", CORDON, "--engine", CORDON, "--nodes", 10, "--games", 4, "--sgf", "g")
    assert not done.stderr
    assert all(re.search(rf"SZ\[9:8\]RU\[{rules}\].*RE\[.\+\d+\.5\]", g) for g in games_in("g"))


def test_a_move_with_a_long_chain_is_read_whole():
    side = range(2, 15)
    chain = ([f"{x}-2" for x in side] + [f"15-{y}" for y in side] +
             [f"{17 - x}-15" for x in side] + [f"2-{17 - y}" for y in side])
    flags = ["--game", "dots", "--rules", "polish", "--size", 16]
    opening = " ".join(f"b {point}" for point in chain[1:])
    cordon(*flags, text=f"play {opening} w 8-8\nprintsgf openings.sgf\n")
    cordon("match", *flags, "--engine", mock(f"={chain[0]}/{','.join(chain)}"),
           "--engine", WEAK, "--games", 2, "--openings", "openings.sgf", "--sgf", "g")
    assert re.search(r";B\[bo\.[a-p]{104,106}\]", games_in("g")[0])


def test_an_engine_may_refuse_passes():
    Path("openings").write_text("d3c3b3b2f5a3a1c1\n")
    done = cordon("match", "--engine", mock("passes"), "--engine", WEAK, "--games", 2,
                  "--openings", "openings", "--ggf", "g")
    assert not done.stderr and Path("g").read_text().count("W[C1]B[PA]") == 2


@pytest.mark.parametrize("fault, flags, reason", [
    ("crash", [], "crashed"), ("hang", ["--timeout", 3], "did not answer in time"),
    ("hang", ["--clock", 2], "ran out of time"), ("flood", [], "flooded"),
    ("nonsense", ["--timeout", 3], "answered nonsense"), ("illegal", [], "d4 is occupied"),
    ("refusal", [], "refused 'genmove b'")])
def test_a_fault_loses_one_game_and_the_engine_is_restarted(fault, flags, reason):
    done = cordon("match", "--engine", mock(fault), "--engine", WEAK, "--games", 2, "--json",
                  "--sgf", "g", *flags)
    first, second = games_in("g")
    forfeits = json.loads(done.stdout)["engines"][0]["forfeits"]
    cause = {"hang": "time" if "--clock" in flags else "silence", "flood": "nonsense"}
    assert forfeits[cause.get(fault, fault)] == sum(forfeits.values()) == 1
    assert reason in done.stderr and reason in first and re.search(r"RE\[W\+[FT]\]", first)
    assert second.count(";B[") > 10
    if fault == "hang":
        wait_for(lambda: not any(map(is_running, Path("pids").read_text().split())))


def test_resignation_and_adjudication():
    cordon("match", "--engine", mock("resign"), "--engine", STRONG, "--games", 6, "--sgf", "g",
           "--adjudicate", 6)
    assert "RE[W+R]" in games_in("g")[0] and "C[Adjudicated]" in Path("g").read_text()


def test_the_table_tells_of_overruns_and_of_too_few_games():
    table = cordon("match", "--engine", mock("slow"), "--engine", WEAK, "--games", 1,
                   "--move-time", 0.002, "--state", "s").stdout
    assert re.search(r"Engine 1 overran .* not at equal time", table) and "+0 (" not in table
    assert "odd number of games" in table and "too few games for an Elo" in table
    assert cordon("match", "--merge", "s").stdout == table
    assert not re.search("overran|odd number|too few", cordon(*PAIR, "--games", 4).stdout)


def test_no_child_outlives_kill_9():
    match = subprocess.Popen([CORDON, "match", "--engine", mock("hang"), "--engine", WEAK])
    wait_for(lambda: Path("pids").exists() and Path("pids").read_text())
    match.kill()
    match.wait()
    wait_for(lambda: not any(map(is_running, Path("pids").read_text().split())))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_resuming_loses_and_repeats_nothing(stop):
    arguments = [*PAIR, "--games", "300", "--json", "--concurrency", "2"]
    whole = cordon(*arguments, "--sgf", "whole").stdout
    match = subprocess.Popen([CORDON, *arguments, "--sgf", "part"], stdout=subprocess.DEVNULL)
    wait_for(lambda: Path("part").exists() and Path("part").stat().st_size > 9000)
    match.send_signal(stop)
    assert match.wait() != 0
    state, = Path().glob("*.state")
    state.write_bytes(state.read_bytes()[:-40])
    assert "--resume" in cordon(*arguments, code=1).stderr
    assert untimed(cordon(*arguments, "--sgf", "part", "--resume").stdout) == untimed(whole)
    assert games_in("part") == games_in("whole")


@pytest.mark.parametrize("flag", ["--sgf", "--ggf"])
@pytest.mark.parametrize("harm", ["a lost game", "a torn game", "two lost games", "a note"])
def test_resuming_replaces_its_own_records_past_a_gap_and_no_others(flag, harm):
    arguments = [*PAIR, "--games", 6, "--state", "s", flag, "part"]
    cordon(*arguments)
    whole, lines = Path("part").read_text(), Path("s").read_text().splitlines(keepends=True)
    lost = {"a torn game": [], "two lost games": [3, 5]}.get(harm, [4])
    Path("s").write_text("".join(line for row, line in enumerate(lines) if row not in lost))
    harmed = {"a torn game": whole[:-30], "a note": whole + "Study these.\n"}.get(harm, whole)
    Path("part").write_text(harmed)
    if harm in ("a lost game", "a torn game"):
        cordon(*arguments, "--resume")
        assert re.findall(r"game (\d)", Path("part").read_text()) == list("123456")
    else:
        assert "would be lost" in cordon(*arguments, "--resume", code=1).stderr
        assert Path("part").read_text() == harmed


def test_a_full_disk_stops_the_match_and_it_resumes():
    arguments = [*PAIR, "--games", 20, "--json", "--state", "s"]
    done = cordon(*arguments, code=1,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    assert "cannot write s" in done.stderr
    assert untimed(cordon(*arguments, "--resume").stdout) == untimed(cordon(*arguments[:-2]).stdout)


@pytest.mark.parametrize("flags", [[], ["--sprt", "0,150"]])
def test_shards_through_gnu_parallel_merge_into_one_run(flags):
    arguments = [*PAIR, "--games", "90", *flags]
    whole = cordon(*arguments, "--json", "--sgf", "whole").stdout
    subprocess.run([ROOT / "scripts/shards", "3", "--", CORDON, *arguments, "--state", "{}.state"],
                   check=True, capture_output=True)
    merged = cordon("match", "--merge", "3.state", "1.state", "2.state", "1.state", "--json",
                    "--sgf", "merged").stdout
    assert untimed(merged) == untimed(whole) and games_in("merged") == games_in("whole")
    assert "in none of these files" in cordon("match", "--merge", "1.state", code=1).stderr
    if flags:
        assert json.loads(whole)["sprt"]["verdict"] == "H1" and len(games_in("whole")) < 90


def test_mistakes_on_the_command_line_cost_nothing():
    Path("kept.sgf").write_text("precious")
    assert "cannot run nowhere" in cordon(*PAIR, "--engine", "nowhere", "--sgf", "kept.sgf",
                                          code=1).stderr
    assert Path("kept.sgf").read_text() == "precious"
    cordon(*PAIR, "--games", 2, "--state", "s")
    assert "other engines or options" in cordon(*PAIR, "--state", "s", "--resume", code=1).stderr
    cordon("match", "--engine", WEAK + "; touch hacked", "--engine", WEAK, "--games", 2, code=1)
    assert not Path("hacked").exists()
