"""Runs and times whole processes in a scratch folder."""

import json
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

Command = Sequence[object]
Scenario = dict[str, object]


@dataclass
class Rig:
    build: Path
    folder: Path
    repeats: int

    def zxgold(self, *arguments: object) -> Command:
        return [self.build / "zxgold", *arguments]

    def write(self, name: str, scenario: Scenario) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(scenario), encoding="utf-8")
        return name

    def start(self, command: Command, cores: int, stdin: int, stdout: int) -> subprocess.Popen[str]:
        """The child inherits its cores from this process, which spares it a slow fork."""
        everywhere = os.sched_getaffinity(0)
        os.sched_setaffinity(0, sorted(everywhere)[-cores:])
        try:
            return subprocess.Popen(
                [str(word) for word in command], cwd=self.folder, text=True, stdin=stdin,
                stdout=stdout, stderr=subprocess.STDOUT,
                env={**os.environ, "HOME": str(self.folder), "SDL_VIDEODRIVER": "dummy",
                     "QT_QPA_PLATFORM": "offscreen"})
        finally:
            os.sched_setaffinity(0, everywhere)

    def once(self, command: Command, status: int = 0, cores: int = 1) -> float:
        """Seconds by the wall clock. What it prints goes to the file "output"."""
        with open(self.folder / "output", "wb") as output:
            began = time.perf_counter()
            ended_with = self.start(command, cores, subprocess.DEVNULL, output.fileno()).wait()
            seconds = time.perf_counter() - began
        if ended_with != status:
            raise RuntimeError(f"{command} gave status {ended_with}:\n{self.output()[-2000:]}")
        return seconds

    def output(self) -> str:
        return (self.folder / "output").read_text(encoding="utf-8", errors="replace")

    def medians(self, *runs: Callable[[], float]) -> list[float]:
        """The runs take turns, so that a change in the host's speed falls on all alike."""
        rounds = [[run() for run in runs] for _ in range(self.repeats)]
        return [statistics.median(column) for column in zip(*rounds)]

    def seconds(self, command: Command, status: int = 0, cores: int = 1) -> float:
        return self.medians(lambda: self.once(command, status, cores))[0]

    def megabytes(self, command: Command, status: int = 0, cores: int = 1) -> float:
        """The peak resident size of its largest process."""
        self.once(["time", "-q", "-f", "%M", "-o", "peak", *command], status, cores)
        return int((self.folder / "peak").read_text(encoding="ascii")) / 1024


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
