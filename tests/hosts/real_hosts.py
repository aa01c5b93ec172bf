"""The real Quarry and GoGui, under Xvfb: `make test-hosts`.

GOGUI names a built GoGui's folder. If SCREENSHOTS names a folder, pictures are saved there.
"""
import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from conftest import CORDON, cordon

QUARRY_SETTINGS = """
[GTP Engine "cordon"]
Screen name format = "%n"
Name = "cordon"
Command line = "{cordon} --move-time 0.05 --seed 1 --log {home}/log"
Supported games = "Reversi"

[GTP Engine "gtp-rhino"]
Screen name format = "%n"
Name = "gtp-rhino"
Command line = "/usr/games/gtp-rhino"
Supported games = "Reversi"

[New Game Parameters]
Game = "Reversi"
Black is computer = true
Engine playing black = "{black}"
White is computer = true
Engine playing white = "{white}"

[New Reversi Game Parameters]
Time control type = 1
Time limit for game = 05:00
"""


class Desktop:
    def __init__(self, home):
        server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x760x24"]
        self.programs = [subprocess.Popen(server, stdout=subprocess.PIPE)]
        display = ":" + self.programs[0].stdout.readline().decode().strip()
        java = f"-Duser.home={home} -Djava.util.prefs.userRoot={home}"
        self.environment = dict(os.environ, DISPLAY=display, HOME=str(home), JAVA_TOOL_OPTIONS=java)

    def launch(self, *command):
        self.programs.append(subprocess.Popen(command, env=self.environment))

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60)
        time.sleep(1)

    def point_at(self, title):
        """With no window manager, keys go to the window under the pointer."""
        self.do("search", "--sync", "--onlyvisible", "--name", title, "mousemove", "-w", "%1", 9, 8)

    def photograph(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            subprocess.run(["import", "-window", "root", "-trim", f"{folder}/{name}.png"],
                           env=self.environment, check=True)


@pytest.fixture
def desktop(tmp_path):
    screen = Desktop(tmp_path)
    yield screen
    for program in reversed(screen.programs):
        program.terminate()
        program.wait()


@pytest.fixture
def gogui():
    if "GOGUI" not in os.environ:
        pytest.skip("GOGUI is not set")
    return Path(os.environ["GOGUI"]) / "bin"


def log_once(condition):
    """The log, as soon as it meets the condition and has stopped growing."""
    text = ""
    for _ in range(60):
        time.sleep(2)
        before, text = text, Path("log").read_text() if Path("log").exists() else ""
        if text == before and condition(text):
            return text
    pytest.fail(text[-500:])


@pytest.mark.parametrize("black, white", [("gtp-rhino", "cordon"), ("cordon", "gtp-rhino")])
def test_quarry_plays_a_timed_game_and_saves_it(desktop, tmp_path, black, white):
    Path(".quarry").write_text(QUARRY_SETTINGS.format(cordon=CORDON, home=tmp_path, black=black,
                                                      white=white))
    desktop.launch("/usr/games/quarry")
    desktop.point_at("Quarry")
    for key in ("alt+n", "alt+f", "alt+p"):
        desktop.do("key", key)
    log = log_once(lambda text: text.count("genmove") > 15)
    assert "time_settings 300 0 0" in log and "time_left" in log and "> ?" not in log
    desktop.photograph("quarry")
    desktop.do("mousemove", 200, 200, "key", "ctrl+s")
    desktop.point_at("Save")
    desktop.do("key", "ctrl+a", "type", f"{tmp_path}/saved.sgf")
    desktop.do("key", "Return")
    result = re.search(r"RE\[(.)\+", Path("saved.sgf").read_text())[1]
    assert f"Game over: {result}+" in cordon(text="loadsgf saved.sgf\nshowboard").stdout


@pytest.mark.parametrize("game, size", [("reversi", 8), ("dots", 11)])
def test_gogui_twogtp_plays_a_match(gogui, game, size):
    black, white = (f"{CORDON} --game {game} --level {level}" for level in (6, 2))
    subprocess.run([gogui / "gogui-twogtp", "-black", black, "-white", white, "-size", str(size),
                    "-komi", "0", "-games", "4", "-alternate", "-auto", "-sgffile", "match"],
                   check=True, timeout=300)
    lines = Path("match.dat").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line[0] != "#"]
    assert len(rows) == 4
    for row in rows:
        assert row[1] == row[2] != "?" and row[11] == "0", row


@pytest.mark.parametrize("game, size", [("reversi", 8), ("dots", 10)])
def test_gogui_hosts_it_as_player_and_ruler(desktop, gogui, tmp_path, game, size):
    """GoGui makes a program that knows the rules its ruler too."""
    desktop.launch(gogui / "gogui", "-komi", "0", "-computer-both", "-program",
                   f"{CORDON} --game {game} --size {size} --level 5 --seed 1 --log {tmp_path}/log")
    log = log_once(lambda text: "gogui-rules_final_result" in text)
    # GoGui sends its ruler each move twice, and ignores the refusal of the second.
    assert all("illegal move" in line for line in log.splitlines() if line.startswith("> ?"))
    assert log.count("< genmove") > 8
