"""Runs Debian's Fuse with no display, as an oracle."""

import os
import shutil
import subprocess
from pathlib import Path

INSTALLED = shutil.which("fuse-sdl") is not None


def run(folder: Path, options: list[str], commands: str) -> list[int]:
    """The values that the debugger's commands print. They must end Fuse with `exit 0`."""
    done = subprocess.run(
        ["fuse-sdl", "--no-sound", "--speed", "1000000", *options, "--debugger-command", commands],
        cwd=folder, capture_output=True, text=True, timeout=120, check=True,
        env={**os.environ, "HOME": str(folder), "SDL_VIDEODRIVER": "dummy"})
    return [int(line, 16) for line in done.stdout.splitlines() if line.startswith("0x")]
