"""The firmwares that a test can run on."""

import os
from pathlib import Path


def firmwares(machine: str = "48k") -> list[str | None]:
    """Values for a scenario's `rom`: the built-in one, and Sinclair's if ZXGOLD_ROMS has it."""
    folder = os.environ.get("ZXGOLD_ROMS")
    name = "128-0.rom" if machine == "128k" else "48.rom"
    return [None, "sinclair"] if folder and Path(folder, name).exists() else [None]
