"""A GTP engine as a child process, for the other scripts."""
import shlex
import subprocess


class Engine:
    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True)

    def __call__(self, command: str) -> str:
        """The reply. A refusal ends the script."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise SystemExit(f"{command[:60]}: {reply or 'the engine ended'}")
        return reply[1:].strip()

    def close(self) -> None:
        self.process.communicate()
