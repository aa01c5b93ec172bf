"""Every recipe of scripts/make-shipped runs from nothing, and cordon can use what it makes."""
import os
import subprocess

from conftest import CORDON, ROOT, cordon


def test_tiny_recipes():
    subprocess.run([ROOT / "scripts/make-shipped", "-s", "0.002", "-o", ".", "all"], check=True,
                   env={**os.environ, "CORDON": CORDON}, stdout=subprocess.DEVNULL)
    for game, more in (("reversi", []), ("dots", ["--network", "dots-connection.weights"])):
        for kind in ("classic", "network"):
            reply = cordon("--game", game, "--eval", f"{game}-{kind}.weights", "--depth", 1,
                           "--book", f"{game}.book", *more, text="genmove b").stdout
            assert reply.startswith("= ")
        assert "Puzzle 1" in cordon("play", text=f"practise {game}.problems").stdout
    assert len(cordon("convert", "reversi.openings", "-", "--to", "txt").stdout.split()) == 2
