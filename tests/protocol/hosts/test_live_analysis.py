import json
import re

import pytest

THREAT = ["set_game dots", "boardsize 9:9", "play b 4-7 w 4-6 b 3-6 w 9-1 b 5-6 w 1-1"]


def infos(line):
    parts = [part.split(" pv ") for part in line.split(" ownership ")[0].split("info ")[1:]]
    return [dict(zip(keys.split()[::2], keys.split()[1::2]), pv=pv.split()) for keys, pv in parts]


@pytest.mark.parametrize("command, top", [("lz-analyze", 10000), ("kata-analyze", 1)])
@pytest.mark.parametrize("setup", [["play b f5"], THREAT])
def test_it_streams_until_the_next_command(start, command, top, setup):
    engine = start()
    for line in setup:
        engine(line)
    before = engine("showboard")
    engine.send(f"5 {command} 2")
    assert engine.until("info")[0] == "=5"
    first, later = (infos(engine.until("info")[-1]) for _ in range(2))
    assert [int(info["order"]) for info in later] == list(range(len(later))) and len(later) > 1
    assert all(0 <= float(info["winrate"]) <= top and info["pv"][0] == info["move"]
               for info in first + later)
    engine.send("showboard")
    assert all(line.startswith("info") for line in engine.reply().splitlines())
    assert engine.reply() == "= " + before


def test_ownership_shows_the_dot_that_is_lost(start):
    engine = start("--nodes", 60)
    for line in THREAT:
        engine(line)
    engine.send("kata-genmove_analyze b interval 1000 ownership true")
    *_, report, played = engine.reply().splitlines()
    ownership = list(map(float, report.split(" ownership ")[1].split()))
    assert len(ownership) == 81 and ownership[3 * 9 + 3] > 0.5 and ownership[80] < -0.9
    assert played == f"play {infos(report)[0]['move']}"
    assert json.loads(engine("cordon-position"))["moves"][-1] == "b" + played[4:]


def test_moves_may_be_avoided_and_bad_keys_are_refused(start):
    engine = start()
    engine.send("kata-analyze b avoid b d3,C4 1 duration 5")
    assert set(re.findall(r"info move (\w+)", engine.reply())) == {"f5", "e6"}
    assert "unknown key" in engine.refusal("kata-analyze b speed 9")
    assert "interval" in engine.refusal("lz-analyze interval soon")
