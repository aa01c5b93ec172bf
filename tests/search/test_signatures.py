"""The node counts of fixed searches. A change that means to alter one also changes it here."""
import re

import pytest
from conftest import cordon


@pytest.mark.parametrize("flags, nodes", [
    (["--depth", 20], 6563798),
    (["--nodes", 200000], 2414306),
    (["--game", "dots", "--depth", 2], 589)])
def test_the_signature(flags, nodes):
    assert int(cordon("bench", *flags).stdout.splitlines()[-1].split()[0]) == nodes


def test_the_tree_search_of_dots():
    """Its bench always makes as many evaluations as it is told, so its findings stand in."""
    reply = cordon("--game", "dots", "--size", "16:14", "--nodes", 150, "--book", "off",
                   text="cordon-start double-cross\ncordon-analyze b 3").stdout
    rows = reply.replace("=", "").strip().splitlines()
    assert [" ".join(row.split()[:3]) for row in rows] == [
        "9-6 0.15 9", "8-6 0.15 7", "7-6 0.09 4"]


def test_the_classic_tree_search_of_dots_weighs_several_moves():
    reply = cordon("--game", "dots", "--eval", "classic", "--size", "16:14", "--nodes", 600,
                   "--book", "off", "--seed", 1,
                   text="cordon-start double-cross\nlz-genmove_analyze b 9999").stdout
    assert 50 < int(re.findall(r"visits (\d+)", reply)[-1]) < 500
