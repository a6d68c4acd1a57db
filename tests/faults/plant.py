#!/usr/bin/env python3
"""Plants faults in a copy of the emulator, one at a time, and sees what the scenarios catch."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from catalogue import FAULTS, Fault

ROOT = Path(__file__).resolve().parents[2]
LEAST_PERCENT = 90
BLAME = "the emulator changed; the program did not"
SHARDS = 16


def stale_faults() -> list[Fault]:
    return [fault for fault in FAULTS
            if (ROOT / "src" / fault.file).read_text(encoding="utf-8").count(fault.right) != 1]


class Workshop:
    """A copy of the source, and an unoptimised build of it, which is quick to make again."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder = folder
        self.jobs = str(jobs)
        for name in ("src", "ci", "scenarios", "golden", "traces"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "CMakeLists.txt", folder)
        self.cmake("-B", "build", "-DCMAKE_BUILD_TYPE=None", "-DZXGOLD_TESTS=OFF",
                   "-DCMAKE_C_FLAGS=-O0 -w -DZXGOLD_NO_FORCED_INLINE")

    def cmake(self, *arguments: str) -> None:
        subprocess.run(["cmake", *arguments], cwd=self.folder, check=True,
                       stdout=subprocess.DEVNULL)

    def test(self, *options: str) -> list[dict[str, Any]]:
        """The runs that do not pass, each with its scenario's name."""
        done = subprocess.run(["build/zxgold", "test", "--json", "--jobs", self.jobs, *options],
                              cwd=self.folder, stdout=subprocess.PIPE, check=False)
        return [{**run, "name": scenario["name"]}
                for scenario in json.loads(done.stdout)["scenarios"]
                for run in scenario["runs"] if run["status"] != "pass"]

    def failures(self, whole: bool) -> list[dict[str, Any]]:
        """Builds and tests. Unless `whole`, it stops after the first shard that has a failure."""
        self.cmake("--build", "build", "--target", "zxgold", "--parallel", self.jobs)
        shards = 1 if whole else SHARDS
        results = (self.test("--shard", f"{number + 1}/{shards}") for number in range(shards))
        return next(filter(None, results), [])

    def failures_with(self, fault: Fault, whole: bool) -> list[dict[str, Any]]:
        path = self.folder / "src" / fault.file
        sound = path.read_text(encoding="utf-8")
        path.write_text(sound.replace(fault.right, fault.wrong), encoding="utf-8")
        try:
            return self.failures(whole)
        finally:
            path.write_text(sound, encoding="utf-8")


def judge(fault: Fault, failures: list[dict[str, Any]]) -> bool:
    """Prints a line. A fault is caught if something fails and every failure blames the emulator."""
    astray = [run for run in failures if run.get("blame") != BLAME]
    if astray:
        run = astray[0]
        print(f"MISBLAMED  {fault.name}: {run['name']}: {run.get('blame') or run.get('error')}")
    elif failures:
        print(f"caught     {fault.name}: {failures[0]['name']}")
    else:
        print(f"MISSED     {fault.name}")
    sys.stdout.flush()
    return bool(failures) and not astray


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the faults whose name has one of these")
    parser.add_argument("--check", action="store_true", help="only see that each fault still fits")
    parser.add_argument("--whole", action="store_true", help="run all scenarios for each fault")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    given = parser.parse_args()

    stale = stale_faults()
    for fault in stale:
        print(f"src/{fault.file} must have {fault.right!r} once; mend the fault {fault.name!r} "
              "in tests/faults/catalogue.py", file=sys.stderr)
    if stale or given.check:
        return 2 if stale else 0
    chosen = [fault for fault in FAULTS if any(word in fault.name for word in given.words or [""])]
    if not chosen:
        parser.error("no fault has such a name")

    with tempfile.TemporaryDirectory() as folder:
        workshop = Workshop(Path(folder), given.jobs)
        if workshop.failures(whole=True):
            print("The scenarios fail with no fault planted.", file=sys.stderr)
            return 2
        caught = sum(judge(fault, workshop.failures_with(fault, given.whole)) for fault in chosen)
    print(f"{caught} of {len(chosen)} faults caught")
    return 0 if 100 * caught >= LEAST_PERCENT * len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
