"""A game of cordon's own, where Black leads by one dot after 480 moves and the fights are over."""
import json
from pathlib import Path

from conftest import cordon

GAME = Path(__file__).with_name("one-dot-ahead.sgf")


def test_a_small_lead_on_a_settled_field_is_a_likely_win():
    best = json.loads(cordon("analyse", "--json", "--nodes", 30, GAME).stdout)["moves"][0]
    assert 0.5 < best["score"] < 2 and best["chance"] > 0.85
