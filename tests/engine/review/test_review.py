import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from conftest import cordon

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
NAME = "</script><img src=x onerror=document.title='owned'>"
DOTS = (f"(;GM[40]SZ[9]PB[{NAME}];B[dc];W[dd]C[{NAME}];B[cd];W[ii];B[ed];W[ai];B[de])")

# Presses keys, and leaves what it saw after each in the page's title.
DRIVER = """<script>
const seen = ["End", "ArrowLeft", "Home", "ArrowRight", "ArrowRight"].map((key) => {
  document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  return [".stone", ".chain", ".threat"].map((kind) => document.querySelectorAll(kind).length);
});
const texts = ["title", "comment"].map((id) => document.getElementById(id).textContent);
document.title = encodeURIComponent(JSON.stringify([seen, texts, document.images.length]));
</script>"""


def test_the_blunder_is_found():
    repeatable = ["review", "-", "--depth", 4, "--threads", 1]
    review = json.loads(cordon(*repeatable, "--json", text=WIPE_OUT).stdout)
    blunder = review["moves"][7]
    assert review["worst"][0] == 8 and blunder["score"] == -64 and blunder["best"] != "f5"
    assert blunder["loss"] == pytest.approx(blunder["best_score"] + 64, abs=0.02)
    table = cordon("review", "-", text=WIPE_OUT).stdout
    assert re.search(r"Worst mistakes:\n +8  White  f5", table)
    annotated = cordon(*repeatable, "--sgf", text=WIPE_OUT).stdout
    assert f"Best was {blunder['best']}" in annotated
    assert cordon("convert", "-", "-", "--to", "txt", text=annotated).stdout == WIPE_OUT + "\n"


def test_exact_losses_add_up_to_the_result():
    cordon("--level", 1, "--seed", 3, text="genmove b\ngenmove w\n" * 40 + "printsgf g.sgf")
    review = json.loads(cordon("review", "g.sgf", "--json", "--depth", 2, "--solve", 14).stdout)
    exact = [move for move in review["moves"] if move["exact"]]
    sign = {"black": 1, "white": -1}
    lost = sum(sign[move["colour"]] * move["loss"] for move in exact)
    assert len(exact) == 14 and any(move["loss"] for move in exact)
    assert sign[exact[0]["colour"]] * exact[0]["best_score"] - lost == (
        sign[review["final"]["colour"]] * review["final"]["best_score"])


@pytest.mark.parametrize("record, counts, texts", [
    (WIPE_OUT, [[13, 0, 0], [12, 0, 0], [4, 0, 0], [5, 0, 0], [6, 0, 0]],
     ["Black against White", ""]),
    (DOTS, [[7, 1, 0], [6, 0, 1], [0, 0, 0], [1, 0, 0], [2, 0, 0]],
     [f"{NAME} against White", NAME])])
def test_the_page_in_chromium(tmp_path, record, counts, texts):
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    page = cordon("review", "-", "--html", "--depth", 1, text=record).stdout
    assert not re.search(r"https?:|<link", page)
    Path("page.html").write_text(page + DRIVER)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={tmp_path}/profile"] + ["--no-sandbox"] * (os.geteuid() == 0)
    dom = subprocess.run(["chromium", *flags, "--dump-dom", (tmp_path / "page.html").as_uri()],
                         capture_output=True, text=True, timeout=120).stdout
    assert json.loads(unquote(re.search("<title>(.*)</title>", dom)[1])) == [counts, texts, 0]


def test_mirror_images_get_one_review_and_the_first_move_loses_nothing():
    game = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b6"
    mirrored = "".join("abcdefgh"[int(row) - 1] + str("abcdefgh".index(column) + 1)
                       for column, row in re.findall("(.)(.)", game))
    first, second = (json.loads(cordon("review", "-", "--json", "--depth", 6, text=text).stdout)
                     for text in (game, mirrored))
    assert first["moves"][0]["loss"] == 0 and first["worst"] == second["worst"]
    assert [move["score"] for move in first["moves"]] == [move["score"] for move in second["moves"]]
    assert all(0 <= move["chance"] <= move["best_chance"] <= 1 for move in first["moves"])


def test_many_games_give_one_report_whatever_the_threads():
    games = "".join(f'[Black "Ann"][White "{name}"] {WIPE_OUT}\n' for name in ("Bo", "Cy", "Bo"))
    one, two = (cordon("review", "-", "--depth", 3, "--threads", threads, text=games).stdout
                for threads in (1, 2))
    assert one == two and "Ann, 3 games" in one
    assert re.search(r"Cy, 1 game\. Mean loss .*\n  Game 2, move 8: f5 instead of", one)
