"""Preparing for an opponent, drills, problems, and the console's ways through a game."""
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

import pytest
from conftest import cordon

EIGHT_EMPTIES = "OOOOOOOO--XXXOO-OXOXOXOOOXXOOXXOOXXOOXXXOOXXXOXX--XXOOO--OOOOOO- X"
# None of these transposes to another. In the third, White's f4 is a mistake.
LINES = ["f5 d6 c3 d3", "f5 f6 e6 f4", "f5 f4 e3 f6", "f5 d6 c5 f4"]
REPERTOIRE = "(;GM[2];B[fe](;W[df];B[cc];W[dc];B[cd])(;W[ff];B[ef]))"


def console(text, *flags):
    return cordon("play", "--seed", 1, "--depth", 4, *flags, text=text).stdout


def mirrored(line):
    return " ".join("abcdefgh"[int(row) - 1] + str("abcdefgh".index(column) + 1)
                    for column, row in line.split())


@pytest.fixture
def games():
    """Ann's games as White, among others, as the line and her points."""
    rng, anns, text = random.Random(1), [], ""
    for number in range(120):
        line, result = rng.choice(LINES), rng.choice(["40-24", "32-32", "20-44"])
        black, white = rng.choice([("Bo", "Ann"), ("Ann", "Bo"), ("Bo", "Annika")])
        anns += [(line, result)] * (white == "Ann")
        moves = mirrored(line) if number > 20 and rng.random() < 0.5 else line
        text += f'[Black "{black}"]\n[White "{white}"]\n[Result "{result}"]\n\n{moves} {result}\n\n'
    Path("g.pgn").write_text(text)
    return anns


def prepare(*flags, **options):
    return cordon("prepare", "g.pgn", "--player", "ann", "--colour", "white", "--depth", 6, *flags,
                  **options)


def test_counts_and_scores_equal_a_plain_count(games):
    found = json.loads(prepare("--json").stdout)
    counts = Counter((line[:3 * plies - 1], result) for line, result in games
                     for plies in range(1, 5))
    assert found["games"] == len(games)
    assert {move["line"]: [move["wins"], move["draws"], move["losses"]]
            for move in found["moves"]} == {
        line: [counts[line, result] for result in ("20-44", "32-32", "40-24")]
        for line, _ in counts}
    assert found["moves"][found["aims"][0]]["line"] == "f5 f4"


def test_the_lines_to_aim_for_can_be_drilled(games):
    text = prepare("--sgf", "aims.sgf", "--html", "ann.html").stdout
    assert re.search(r"Lines to aim for:\n 1\. f5 f4\n.*Answer e3", text)
    assert "A new line, as Black" in console("drill aims.sgf\n")
    assert "--force" in prepare("--html", "g.pgn", code=1).stderr
    prepare("--html", "ann.html")


@pytest.mark.parametrize("name, cause", [("an", "Ann"), ("Cy", "no game has 'Cy' as White")])
def test_a_name_must_fit_one_person(games, name, cause):
    assert cause in prepare("--player", name, code=1).stderr


def test_a_drill_takes_images_and_transpositions():
    Path("r.sgf").write_text("(;GM[2](;B[fe];W[df];B[cc];W[dc];B[cd];W[fd];B[ce])"
                             "(;B[fe];W[df];B[cd];W[dc];B[cc]))")
    output = console("drill r.sgf\ne6\nd3\nc3\ne3\n")
    assert output.count("Right.") == 4 and "end of the line" in output


def test_a_mistake_comes_back_first_even_after_an_edit():
    Path("r.sgf").write_text("(;GM[2];B[fe](;W[df];B[cc])(;W[ff];B[ef])(;W[fd];B[ec]))")
    answers = {"d6": "c3", "f6": "e6", "f4": "e3"}

    def first_asked():
        return re.search(r"cordon plays (\w\d)", console("drill r.sgf\nf5\n"))[1]

    asked = []
    for _ in answers:
        asked.append(first_asked())
        console(f"drill r.sgf\nf5\n{answers[asked[-1]]}\n")
    assert sorted(asked) == sorted(answers)
    missed = first_asked()
    assert f"The repertoire has {answers[missed]}" in console("drill r.sgf\nf5\nanswer\n")
    Path("r.sgf").write_text("(;GM[2];B[fe](;W[fd];B[ec];W[ff];B[dc])(;W[ff];B[ef])(;W[df];B[cc]))")
    assert first_asked() == missed


@pytest.mark.parametrize("progress, cause", [
    ("my notes", "no progress file"), ("cordon-drill 2 0\n", "newer"),
    ("cordon-drill 1 0\n12 3", "damaged")])
def test_a_bad_progress_file_is_named_and_kept(progress, cause):
    Path("r.sgf").write_text(REPERTOIRE)
    Path("r.sgf.progress").write_text(progress)
    assert cause in console("drill r.sgf\nf5\n") and Path("r.sgf.progress").read_text() == progress


def test_progress_of_version_1_is_read():
    Path("r.sgf").write_bytes(b"\xef\xbb\xbf" + REPERTOIRE.encode())
    Path("r.sgf.progress").write_bytes(b"cordon-drill 1 3\r\n01b22762050c7e54 1 4\r\n")
    assert "You know 1 of 4" in console("drill r.sgf\n")


def test_a_wrong_answer_is_refuted_and_may_be_tried_again():
    Path("p.obf").write_text(EIGHT_EMPTIES + "\n")
    scores = cordon("solve", "p.obf", "--all").stdout.split()[5:]
    best, worst = scores[0][:2], scores[-1][:2]
    output = console(f"practise p.obf\n{worst}\n{best}\n")
    assert re.search(r"No: .* It is met by \w\d.*Try again.*\n.*Right", output)
    assert "You solved 0 of 1" in output and "1 of 1" in console(f"practise p.obf\n{best}\n")


@pytest.mark.parametrize("words, flags, asks", [
    ("white", [], True), ("--colour black", [], False), ("bo", [], True), ("Ann", [], False),
    ("", ["--colour", "black"], False)])
def test_whose_mistakes(words, flags, asks):
    Path("my game.pgn").write_text('[Black "Ann"]\n[White "Bo"]\n\ne6f4e3f6g5d6e7f5c5 *\n')
    assert ("move 8. White" in console(f"practise my game.pgn {words}\n", *flags)) == asks


@pytest.mark.parametrize("game", ["reversi", "dots"])
def test_the_shipped_problems_are_graded_and_take_their_answers(start, game):
    engine = start("--game", game)
    engine("cordon-feed-problems")
    problems = [each["sgf"] for each in json.loads(engine("cordon-records"))]
    assert len(set(problems)) == 200
    assert {re.search(r"XG\[(.)", each)[1] for each in problems} == set("1234")
    shown = console("practise grade 2\nanswer\n", "--game", game)
    answer = re.search(r"The answer is (\S+)\.", shown)
    assert "Right" in console(f"practise grade 2\n{answer[1]}\n", "--game", game)


def test_made_problems_have_one_best_move():
    cordon("problems", "--count", 3, "--grade", 2, "--seed", 5, "--sgf", "p.sgf")
    starts = re.sub(r"\n;[^)]*", "", Path("p.sgf").read_text())
    solved = cordon("analyse", "--json", "--depth", 60, text=starts).stdout.splitlines()
    solutions = re.findall(r"\n;.\[(.)(.)", Path("p.sgf").read_text())
    assert len(solutions) == 3
    for line, (column, row) in zip(solved, solutions, strict=True):
        best, second, *_ = json.loads(line)["moves"]
        assert best["move"] == f"{column}{ord(row) - 96}" and best["score"] >= second["score"] + 6


def test_the_console_walks_through_variations_and_puzzles_leave_them_alone():
    Path("r.sgf").write_text(REPERTOIRE)
    output = console("mode manual\nload r.sgf\nstart\nforward\nvariation 2\ncomment Diagonal.\n"
                     "practise 4\nstop\npromote\nback\nf4\nsave r.sgf\n")
    assert "Next: (1) d6, (2) f6" in output and "Saved." in output
    assert re.sub(r"\s", "", Path("r.sgf").read_text()).endswith(
        ";B[fe](;W[ff]C[Diagonal.];B[ef])(;W[df];B[cc];W[dc];B[cd])(;W[fd]))")


def test_the_console_takes_boards_and_solves_them():
    diagram = console(EIGHT_EMPTIES + "\n", "--colour", "black").split("Black> ")[-2]
    score = cordon("solve", "-", text=EIGHT_EMPTIES).stdout.split()[2]
    assert f"Solved: Black scores {int(score):+} with" in console(diagram + "solve\n")
    assert "whose turn" in console(diagram.rsplit("\n", 2)[0] + "\nboard\n")


def test_a_trap_deep_in_the_book_does_not_spoil_the_tigers_main_line():
    move, score = cordon("book", "show", "built-in", "f5", "d6", "c3", "d3", "c4").stdout.split(
        "expanded")[-1].split()[:2]
    assert move == "f4" and abs(float(score)) < 2


def test_the_consoles_book_explorer_and_openings(games):
    output = console("mode manual\nf5\nbook\nexplore g.pgn\nd6\nexplore\nnew random\nsave r.sgf\n")
    assert "Book: d6" in output and "120 games reached" in output and "c3 " in output
    assert len(re.findall(r";[BW]\[", Path("r.sgf").read_text())) == 8
    console("save h.sgf\n", "--game", "dots", "--handicap", 3, "--komi", 0.5, "--depth", 1)
    assert re.search(r"KM\[0.5\]HA\[3\].*;W\[", Path("h.sgf").read_text(), re.S)


def test_the_console_enforces_its_clocks(start):
    person = start("play", "--clock", 0.2, "--level", 1)
    person.until("Clocks: Black 0:01, White 0:01")
    time.sleep(0.3)
    for line in ("f5", "f5", "save t.sgf"):
        person.send(line)
    assert "Black has lost on time" in person.until("Black> Saved")[0]
    assert "RE[W+T]" in Path("t.sgf").read_text() and ";B[" not in Path("t.sgf").read_text()


def test_the_study_tools_by_gtp(start, games):
    engine = start("--depth", 4)
    engine("cordon-feed " + Path("g.pgn").read_text().replace("\n", "%0A"))
    assert json.loads(engine("cordon-prepare w Ann"))["games"] == len(games)
    assert json.loads(engine("cordon-explore"))["games"] == 120
    engine("cordon-feed")
    engine("cordon-feed " + REPERTOIRE)
    assert json.loads(engine("cordon-drill w"))["positions"] == 2
    wrong = json.loads(engine("cordon-drill-answer f4"))
    assert (wrong["right"], wrong["expected"]) == (False, "d6 f6")
    assert json.loads(engine("cordon-drill-answer f6"))["ended"]
    assert "no line" in engine.refusal("cordon-drill-answer f6")
