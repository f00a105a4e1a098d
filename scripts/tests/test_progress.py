"""Long commands show their progress on a terminal."""

import os
import pty
import subprocess
import termios

import pytest

from makool_cli import command, run


def shows(line, text):
    """Whether the text appears on the terminal before the command ends."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    with subprocess.Popen(line, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        seen = b""
        try:
            while text.encode() not in seen:
                seen += os.read(screen, 4096)
        except OSError:
            return False
        finally:
            process.kill()
            os.close(screen)
    return True


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("perft --game loa --depth 6", "/1,244"),
        ("tree --game loa --depth 6", "counting the nodes"),
        ("search --game loa --agent minimax:depth=6", "searching"),
    ],
)
def test_searches_show_progress(line, text):
    assert shows(command(*line.split()), text)


def test_classify_shows_progress(tmp_path):
    run("generate", game="awale", rows=40_000, agent="alphabeta:depth=1", out=tmp_path / "rows.parquet")
    line = command("classify", data=tmp_path / "rows.parquet", target="result", out=tmp_path / "model")
    assert shows(line, "fitting the classifier")
