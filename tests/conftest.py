"""What the tests of the whole program share."""
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("CORDON_DATA", ROOT.parent / "shared/data")).absolute()
CORDON = str(ROOT / os.environ.get("CORDON", "build/cordon"))


def cordon(*arguments, text="", code=0, **options):
    done = subprocess.run([CORDON, *map(str, arguments)], input=text, capture_output=True,
                          encoding="utf-8", timeout=300, **options)
    assert done.returncode == code, done.stderr
    return done


class Engine:
    """A process on pipes, whose stderr is merged into its stdout as some hosts do."""

    def __init__(self, *command, **options):
        self.process = subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                        text=True, **options)

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def reply(self):
        lines = []
        while (line := self.process.stdout.readline()) != "\n":
            assert line, "the engine ended"
            lines.append(line)
        return "".join(lines).rstrip("\n")

    def __call__(self, command):
        self.send(command)
        reply = self.reply()
        assert reply.startswith("= "), f"{command}: {reply}"
        return reply[2:]

    def refusal(self, command):
        self.send(command)
        reply = self.reply()
        assert reply.startswith("? "), f"{command[:60]}: {reply}"
        return reply[2:]

    def until(self, prefix):
        lines = [self.process.stdout.readline()]
        while not lines[-1].startswith(prefix):
            assert lines[-1], "the engine ended"
            lines.append(self.process.stdout.readline())
        return [line.rstrip("\n") for line in lines]


@pytest.fixture
def start():
    engines = []

    def launch(*arguments, program=CORDON, **options):
        engines.append(Engine(program, *arguments, **options))
        return engines[-1]

    yield launch
    for engine in engines:
        engine.process.kill()
        engine.process.wait()


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def data():
    if not DATA.is_dir():
        pytest.skip("CORDON_DATA names no folder of public data")
    return DATA
