"""Progress and notes of native work."""

import sys
import time
import warnings
from typing import Self

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.25
MAX_THREADS = 256


class Watch:
    """Shows work that takes over a second as one line on stderr, in a terminal or a notebook."""

    def __init__(self, threads: int | None, progress: bool, notes: bool = True) -> None:
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self.threads = threads
        self._progress = progress
        self._notes = notes
        self._due = time.monotonic() + QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def show(self, name: str, done: int, total: int, status: str) -> None:
        if self._progress and time.monotonic() >= self._due:
            self._due = time.monotonic() + SECONDS_BETWEEN_LINES
            count = f" {done:,}/{total:,}" if total else ""
            self._write(f"{name}{count} {status}")

    def warn(self, note: str) -> None:
        if self._notes:
            warnings.warn(note, stacklevel=3)
