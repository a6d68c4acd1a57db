"""Other emulators, each started from a snapshot of the same workload."""

import os
import shutil
from pathlib import Path

from rig import Command, Rig, Scenario

ROMS = Path("/usr/share/spectrum-roms")
MAME = shutil.which("mame", path=os.environ["PATH"] + ":/usr/games")


def snapshot(rig: Rig, workload: Scenario, machine: str) -> str:
    """Taken once the workload has settled."""
    name = rig.write("peer.json", {**workload, "machine": machine, "steps": [{"wait": 5}]})
    rig.once(rig.zxgold("run", name, "--snapshot", f"{machine}.szx"))
    return f"{machine}.szx"


def z80ex(rig: Rig, workload: Scenario, frames: int) -> Command:
    start = snapshot(rig, workload, "48k")
    return [rig.build / "tests" / "z80ex_peer", rig.build / "spectrum.rom", start, frames]


def fuse(rig: Rig, workload: Scenario, frames: int) -> Command:
    return ["fuse-sdl", "--no-sound", "--speed", 1000000, "--rom-48", ROMS / "opense.rom",
            "--rom-128-0", ROMS / "opense-stub.rom", "--rom-128-1", ROMS / "opense.rom",
            "--snapshot", snapshot(rig, workload, str(workload.get("machine", "48k"))),
            "--debugger-command",
            f"break time 30000 if spectrum:frames >= {frames}\ncommands 1\nexit 0\nend"]


def mame(rig: Rig, system: str, rom: Path, rom_name: str, *options: object) -> Command:
    (rig.folder / "roms" / system).mkdir(parents=True, exist_ok=True)
    shutil.copy(rom, rig.folder / "roms" / system / rom_name)
    return [MAME, system, "-rompath", "roms", "-video", "none", "-sound", "none", "-nothrottle",
            "-skip_gameinfo", *options]


def mame_spectrum(rig: Rig, workload: Scenario, *options: object) -> Command:
    rig.once(["snapconv", snapshot(rig, workload, "48k"), "48k.z80"])
    return mame(rig, "spectrum", ROMS / "opense.rom", "spectrum.rom", "-dump", "48k.z80", *options)


def mame_zx81(rig: Rig) -> Command:
    """With nothing loaded, on the original ROM if ZXGOLD_ROMS has it and else on our own."""
    original = Path(os.environ.get("ZXGOLD_ROMS", ROMS)) / "zx81.rom"
    return mame(rig, "zx81", original if original.exists() else rig.build / "zx81.rom", "zx81b.rom")


def mame_rate(rig: Rig, command: Command, seconds: int) -> float:
    """Emulated seconds a second, leaving out its slow start."""
    short, long = (rig.once([*command, "-seconds_to_run", n]) for n in (2, 2 + seconds))
    return seconds / (long - short)
