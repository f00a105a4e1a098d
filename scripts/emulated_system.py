"""Running an unpacked release, on this machine or in an emulator."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 900


class Failure(Exception):
    """A check has found a fault."""


def require(holds: object, message: object) -> None:
    if not holds:
        raise Failure(message)


@dataclass(frozen=True)
class System:
    """A release, and a folder in which its commands run. A command is a line of words, quoted as for sh."""

    name: str
    emulator: tuple[str, ...]
    binary: Path
    folder: Path

    def _words(self, line: str) -> list[str]:
        return [*self.emulator, str(self.binary), *shlex.split(line)]

    def attempt(self, line: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self._words(line),
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def run(self, line: str, note: str = "") -> Any:
        """The JSON result of a command that must succeed, with that note."""
        done = self.attempt(f"{line} --json")
        require(done.returncode == 0 and note in done.stderr, done)
        return json.loads(done.stdout)

    def refuses(self, line: str, cause: str) -> None:
        done = self.attempt(line)
        require(done.returncode == 1 and cause in done.stderr, done)

    @contextmanager
    def running(self, line: str, until: Callable[[], bool] = lambda: True) -> Iterator[subprocess.Popen[str]]:
        """A command that has come as far as `until` says. It is killed afterwards."""
        words = self._words(f"{line} --json --quiet")
        deadline = time.monotonic() + PATIENCE_SECONDS
        with subprocess.Popen(
            words, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            try:
                while not until():
                    require(process.poll() is None and time.monotonic() < deadline, f"{line}: no progress")
                    time.sleep(0.01)
                yield process
            finally:
                process.kill()
