"""Times zxgold beside z80ex, Fuse and MAME, and prints the tables of docs/performance.md."""

import argparse
import sys
import tempfile
from pathlib import Path

import commands
import emulation
import instructions
import jobs
import noise
from rig import ROOT, Rig, Scenario

PARTS = ["emulation", "instructions", "noise", "commands", *jobs.JOBS]


def workload_of(text: str) -> Scenario:
    path, *defines = text.split(":")
    return {"program": str(Path(path).resolve()), "defines": dict.fromkeys(defines, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--program", action="append", default=[], metavar="FILE[:DEFINE]",
                        help="time this 48K program in place of the usual workloads")
    arguments = parser.parse_args()
    parts = arguments.parts or (["emulation"] if arguments.program else PARTS)
    if not set(parts) <= set(PARTS):
        sys.exit(f"the parts are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(arguments.build.resolve(), Path(folder), arguments.repeats)
        if "emulation" in parts:
            emulation.run(rig, {Path(text).name: workload_of(text) for text in arguments.program})
        if "instructions" in parts:
            instructions.run(rig)
        if "noise" in parts:
            noise.run(rig)
        if "commands" in parts:
            commands.run(rig)
        if set(parts) & set(jobs.JOBS):
            jobs.run(rig, [part for part in parts if part in jobs.JOBS])


if __name__ == "__main__":
    main()
