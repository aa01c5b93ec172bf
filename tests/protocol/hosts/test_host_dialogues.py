"""What each host says, and what it needs to hear."""
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import CORDON, ROOT

CASES = Path(__file__).with_name("cases")
START = "BO[8 ---------------------------O*------*O--------------------------- *]"
BLACK_MUST_PASS = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]"
WIPE_OUT = "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5]"


def test_quarry(start):
    players = {"black": start("--depth", 2), "white": start("--depth", 1)}
    for engine in players.values():
        assert engine("protocol_version") == "2" and engine("name") and engine("version")
        assert {"list_games", "set_game", "time_left"} <= set(engine("list_commands").split())
        assert "Othello" in engine("list_games").split()
        for command in ("set_game Othello", "boardsize 8", "clear_board", "time_settings 60 0 0"):
            engine(command)
    mover, waiter = "black", "white"
    while players[mover]("cordon-legal b") or players[mover]("cordon-legal w"):
        if players[mover](f"cordon-legal {mover}"):
            players[mover](f"time_left {mover} 50 0")
            players[waiter](f"play {mover} {players[mover](f'genmove {mover}').upper()}")
        mover, waiter = waiter, mover
    assert players["black"]("final_score") == players["white"]("final_score")


def test_gogui_as_ruler_of_reversi(start):
    ruler = start()
    assert (ruler("gogui-rules_game_id"), ruler("gogui-rules_board_size")) == ("Othello", "8")
    assert ruler("gogui-rules_legal_moves") == "D3 C4 F5 E6"
    ruler("play B D3")
    assert ruler("gogui-rules_board").splitlines()[3:6] == [
        ". . . X O . . .", ". . . X X . . .", ". . . X . . . ."]
    assert ruler("gogui-rules_side_to_move") == "white"
    ruler("play w c3 b b3 w b2 b f5 w a3 b a1 w c1")
    assert ruler("gogui-rules_legal_moves") == "pass"


def test_gogui_as_ruler_and_analyst_of_dots(start):
    engine = start("--game", "dots", "--nodes", 20)
    assert engine("gogui-rules_board_size") == "20"
    engine("boardsize 9")
    engine("play b E6 b D5 b F5 w E5")
    for entry in engine("gogui-analyze_commands").splitlines():
        kind, _, command = entry.split("/")
        if kind == "gfx":
            for line in engine(command.replace("%m", "B")).splitlines() or ["nothing drawn"]:
                assert re.match(r"(COLOR #\w{6}|LABEL|VAR [bw])( [A-J]\d)|TEXT ", line), command
    engine("play b E4")
    assert engine("gogui-rules_captured_count") == "1 0"
    assert engine("gogui-rules_board_gfx") == "COLOR #505050 E5"
    engine("play w pass")
    assert engine("gogui-rules_legal_moves") == ""
    assert engine("gogui-rules_final_result") == "Black wins by 1."


def test_gogui_interrupts_a_search(start):
    engine = start("--depth", 60, "--book", "off")
    engine("gogui-interrupt")
    engine.send("genmove b\n# interrupt")
    assert re.fullmatch("= (d3|c4|f5|e6)", engine.reply())


def test_nboard(start):
    engine = start("--book", "off")
    engine.send(f"nboard 2\nwhat is this\nset depth 4\nset contempt 0\nset game (;{START}B[F5];)")
    engine.send("ping 1\ngo")
    lines = engine.until("===")
    assert lines[:2] == ["set myname cordon", "pong 1"]
    assert re.fullmatch(r"=== (D6|F6|F4)/-?[\d.]+/[\d.]+", lines[-1])
    engine.send("move D6//2.449\nhint 2\nlearn")
    hints = [line.split() for line in engine.until("learned") if line.startswith("search")]
    assert len({hint[1][:2] for hint in hints[-2:]}) == 2 and hints[-1][3:] == ["0", "4"]
    engine.send("analyze\nlearn")
    assert [line.split()[1] for line in engine.until("learned")[:-1]] == ["2", "1", "0"]
    engine.send("move A1\nset depth 60\nhint 1")
    assert "a1 flips no disc" in engine.until("search")[0].lower()
    engine.send("ping 2")
    engine.until("pong 2")


def test_nboard_passes(start):
    engine = start("nboard", "--depth", 2)
    for moves, expected in ((BLACK_MUST_PASS, "PA"), (WIPE_OUT, "PA"),
                            (BLACK_MUST_PASS + "B[PA]", "E3|F6")):
        engine.send(f"set game (;GM[Othello]{START}{moves};)\ngo")
        assert re.match(f"=== ({expected})/", engine.until("===")[-1])
    engine.send(f"set game (;GM[Othello]{START}{BLACK_MUST_PASS};)\nmove PA\ngo")
    assert re.match("=== (E3|F6)/", engine.until("===")[-1])


def test_nboard_go_keeps_within_the_time_left(start):
    engine = start("nboard", "--book", "off")
    engine.send(f"set depth 60\nset game (;GM[Othello]TI[99:00]{START}B[F5//5000]W[D6];)")
    engine.send("move C3//940\nmove D3\ngo")
    assert re.match(r"=== [A-H]\d/", engine.until("===")[-1])


def test_nboard_learns_into_a_book_file(start):
    subprocess.run([CORDON, "book", "grow", "own.book", "--positions", "1", "--depth", "2"])
    engine = start("nboard", "--book", "own.book", "--depth", 2)
    engine.send(f"set game (;GM[Othello]{START}B[F5]W[F4]B[G3];)\nlearn")
    engine.until("learned")
    shown = subprocess.check_output([CORDON, "book", "show", "own.book", "f5", "f4"], text=True)
    assert "\ng3 " in shown


def test_nboard_does_not_play_on_in_the_game_before_a_refused_one(start):
    engine = start("nboard")
    engine.send((CASES / "nboard-stale.txt").read_text() + "move D6\nanalyze\nping 2")
    lines = [line for line in engine.until("pong 2")[1:] if not line.startswith("pong")]
    assert lines and all(line.startswith("status error: TY[8a]") for line in lines)
    engine.send(f"set game (;GM[Othello]{START};)\nhint 1\nping 3")
    assert engine.until("pong 3")[-2] == "status"


def test_nboard_heeds_each_sides_own_clock(start):
    engine = start("nboard", "--book", "off")
    engine.send((CASES / "nboard-tb-tw.txt").read_text())
    assert re.match(r"=== [A-H]\d/", engine.until("===")[-1])


def replay(engine, name):
    return [engine(line) for line in (CASES / name).read_text().splitlines()]


def test_the_dots_gui_on_a_narrow_field(start):
    replies = replay(start("--game", "dots", "--nodes", 9), "dotsgui-4wide.gtp")
    assert re.fullmatch(r"[1-4]-\d+", replies[-1])


def test_the_smaller_of_the_dots_guis_two_limits_wins(start):
    engine = start("--game", "dots")
    assert replay(engine, "dotsgui-visits.gtp")[-2] == engine("cordon-get nodes") == "50"
    engine("kata-set-param maxVisits 0")
    assert engine("cordon-get nodes") == "5000"


def test_the_dots_gui_never_hears_of_a_pass(start):
    engine = start("--game", "dots")
    assert replay(engine, "dotsgui-full-field.gtp")[-1] == "ground"
    engine("undo")
    engine("play P2 ground")
    assert engine("get_moves").endswith("P1 5-1 P2 ground")


def test_gogui_sets_up_positions(start):
    engine = start()
    engine("gogui-setup b A1 w B1 w B2 b C3")
    engine("gogui-setup_player w")
    assert engine("gogui-rules_legal_moves") == "D4"
    assert "at most once" in engine.refusal("gogui-setup b A1 w A1")
    for command in ("set_game Dots", "boardsize 9", "gogui-setup w E5 b E4",
                    "gogui-setup_player w"):
        engine(command)
    assert engine("printsgf").endswith("AB[ef]AW[ee]PL[W])")


def test_it_resigns_only_when_told_to(start):
    engine = start("--depth", 4, "--book", "off")
    engine("cordon-setboard " + "O" * 40 + "OXXO" + "-" * 4 + "-XO-" + "-" * 12 + " X")
    assert engine("cordon-get resign") == "off" and engine("reg_genmove b") != "resign"
    engine("cordon-set resign 10")
    assert engine("genmove b") == "resign" and engine("final_score") == "W+R"


@pytest.mark.parametrize("command", ["cordon-tactics b", "cordon-cycles b", "cordon-analyze b"])
@pytest.mark.parametrize("name", ["default", "classic"])
def test_long_commands_end_on_an_interrupt_and_when_the_host_leaves(start, command, name):
    engine = start("--game", "dots", "--eval", name, "--move-time", 9000)
    for line in (CASES / "tactics-crosses.gtp").read_text().splitlines()[:-1]:
        engine(line)
    engine(f"{command}\n# interrupt")
    engine.send(command)
    engine.process.stdout.close()
    # A quick command may have answered already. The end of input alone interrupts nothing.
    engine.process.stdin.close()
    assert engine.process.wait(timeout=20) == 0


def test_dots_gui(start, tmp_path):
    shutil.copy(CORDON, tmp_path)
    launcher = shutil.copy(ROOT / "scripts/cordon-katagodots", tmp_path)
    engine = start("gtp", "-model", "m.bin", "-config", "c.cfg", program=launcher)
    assert (engine("name"), engine("kata-get-param maxTime")) == ("KataGoDots", "0")
    for command in ("kata-set-param maxVisits 20", "kata-set-param maxPlayouts 20", "boardsize 8:7",
                    "kata-set-rule dotsCaptureEmptyBase true", "kata-set-rule suicide false",
                    "komi 0.5", "set_position P1 2-2 P2 2-3", "play P1 1-3 P2 5-5 P1 3-3 P2 6-6 "):
        engine(command)
    assert (engine("get_boardsize"), engine("get_komi")) == ("8:7", "0.5")
    rules = engine("kata-get-rules")
    assert " " not in rules
    assert json.loads(rules) == {"dots": True, "dotsCaptureEmptyBase": True, "suicide": False}
    engine("undo 3")
    assert (engine("get_position"), engine("get_moves")) == ("P1 2-2 P2 2-3", "P1 1-3")
    assert re.fullmatch(r"\d-\d", engine("genmove P2"))
    engine("undo")
    engine("play P1 3-3 P1 2-4")
    assert engine("final_score") == "P1+0.5"
    engine("play P1 resign")
    assert engine("final_score") == "P2+0.0"


@pytest.mark.parametrize("game", ["Reversi", "Dots"])
@pytest.mark.parametrize("script", ["play.py", "play.js"])
def test_the_examples_play_a_game(script, game):
    examples = ROOT / "scripts/examples"
    output = subprocess.check_output([examples / script, CORDON, game], text=True, timeout=300)
    assert re.search(r"Game over: (\S+)\.\n\1\n$", output)
