"""The levels, against the stand-in for a beginner."""
import re
import subprocess

import pytest
from conftest import CORDON, ROOT


def beginner_wins(game, level, games):
    output = subprocess.check_output(
        [ROOT / "scripts/beginner.py", game, "--cordon", CORDON, "--level", str(level),
         "--games", str(games), "--size", "8"], text=True)
    return int(re.match(r"won (\d+)", output)[1]) / games


@pytest.mark.parametrize("game, games", [("reversi", 60), ("dots", 30)])
def test_a_beginner_can_beat_level_1_but_not_level_6(game, games):
    assert beginner_wins(game, 1, games) >= 0.3
    assert beginner_wins(game, 6, games) <= 0.1
