"""Whole jobs at their largest: loading, traces, the debugger, the explorer and big suites."""

import random
import re
import statistics
import subprocess
import time
from functools import partial

import peers
import tapes
import workloads
from rig import HERE, ROOT, Rig, print_header, print_row

HOUR = 180000


def loading(rig: Rig) -> None:
    rig.once(["pasmo", "--equ", "IDLE", "--tapbas", HERE / "game.asm", "idle.tap"])
    for kind, tape in (("idle", "idle.tap"), ("busy", small_tape(rig, 0))):
        small = rig.write("small.json", workloads.lasting({"program": tape}, 500))
        rig.once(rig.zxgold("accept", small))
        seconds = statistics.median(rig.once(rig.zxgold("test", small)) for _ in range(31))
        print_row(f"Load a small tape, 500 {kind} frames, one screen", f"{1000 * seconds:.1f} ms")
    print_row("Start and end", f"{1000 * rig.seconds(rig.zxgold('--version')):.1f} ms")
    (rig.folder / "turbo.tzx").write_bytes(tapes.turbo_tape())
    turbo = rig.write("turbo.json", {"program": "turbo.tzx", "start": tapes.TURBO_LOADED,
                                     "steps": [{"wait": 1}]})
    print_row("Load a 48 KB turbo tape", f"{rig.seconds(rig.zxgold('run', turbo)):.2f} s")


def small_tape(rig: Rig, number: int) -> str:
    """Each number gives other bytes."""
    if not (rig.folder / "game.tap").exists():
        rig.once(["pasmo", "--tapbas", HERE / "game.asm", "game.tap"])
    tape = bytearray((rig.folder / "game.tap").read_bytes())
    low, high = number % 256, number // 256
    tape[-3:] = low, high, tape[-1] ^ tape[-2] ^ tape[-3] ^ low ^ high
    path = rig.folder / "tapes" / f"{number}.tap"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(tape)
    return str(path)


def count_lines(rig: Rig, name: str) -> int:
    with open(rig.folder / name, "rb") as text:
        return sum(block.count(b"\n") for block in iter(partial(text.read, 1 << 20), b""))


def traces(rig: Rig) -> None:
    sample, frames = 500, 13000
    for name, bug in (("was", False), ("now", True)):
        rig.write(f"{name}.json", workloads.with_late_lamp(workloads.BUSY, frames, bug))
    seconds = rig.seconds(rig.zxgold("run", "was.json", "--trace", "was.zxt"))
    rig.once(rig.zxgold("run", "now.json", "--trace", "now.zxt"))
    showing = rig.seconds(rig.zxgold("trace", "show", "was.zxt", "--frames", f"0-{sample - 1}"))
    shown = count_lines(rig, "output")
    steps = shown * frames / sample
    size = (rig.folder / "was.zxt").stat().st_size
    print_row(f"Record a trace of busy, {steps / 1e6:.0f} million instructions",
              f"{steps / seconds / 1e6:.0f} million a second, {size / steps:.2f} bytes each")
    versus = f", {shown / showing / mame_trace_rate(rig):.0f} x MAME's trace" if peers.MAME else ""
    print_row("`trace show` to a file", f"{shown / showing / 1e6:.1f} million a second{versus}")
    for name in ("trace diff", "trace diff --exact"):
        diff = rig.zxgold(*name.split(), "was.zxt", "now.zxt")
        print_row(f"`{name}` of two such traces",
                  f"{rig.seconds(diff, 1):.2f} s, {rig.megabytes(diff, 1):.0f} MB")


def mame_trace_rate(rig: Rig) -> float:
    (rig.folder / "trace.cmd").write_text(
        'trace mame.txt,0,noloop,{tracelog "AF=%04X BC=%04X DE=%04X HL=%04X ",af,bc,de,hl}\ngo\n',
        encoding="ascii")
    command = peers.mame_spectrum(rig, workloads.BUSY, "-debug", "-debugger", "qt",
                                  "-debugscript", "trace.cmd")
    runs = [(rig.once([*command, "-seconds_to_run", n]), count_lines(rig, "mame.txt"))
            for n in (2, 5)]
    return (runs[1][1] - runs[0][1]) / (runs[1][0] - runs[0][0])


def explaining(rig: Rig) -> None:
    for cause, lit in (("ten frames before", 2990), ("in frame 0", 0)):
        for bug in (False, True):
            minute = rig.write("minute.json", workloads.with_lamp(workloads.BUSY, 3000, bug, lit))
            if not bug:
                rig.once(rig.zxgold("accept", minute))
        print_row(f"Explain a failure at the end of a busy minute, caused {cause}, two cores",
                  f"{rig.seconds(rig.zxgold('test', minute), 1, cores=2):.2f} s")


def debugging(rig: Rig) -> None:
    hour = rig.write("hour.json", workloads.lasting(workloads.BUSY, HOUR))
    debugger = rig.start(["time", "-f", "peak %M", *rig.zxgold("debug", hour)], 1,
                         subprocess.PIPE, subprocess.PIPE)

    def ask(command: str) -> float:
        assert debugger.stdin and debugger.stdout
        began = time.perf_counter()
        print(f"{command}\nprint 54321", file=debugger.stdin, flush=True)
        next(line for line in debugger.stdout if line.startswith("54321"))
        return time.perf_counter() - began

    ask("goto end")
    backs, whos = [], []
    for frame in random.Random(1).sample(range(HOUR), 40):
        ask(f"goto {frame}")
        backs += [ask("rstep"), ask("back"), ask(f"back {frame // 2}")]
        whos += [ask("who $fc00"), ask("who pixel 100 100")]
    peak = int(debugger.communicate("")[0].split()[-1]) / 1024
    print_row("`debug` in a busy hour: the slowest of 120 steps back, and of 80 `who`",
              f"{1000 * max(backs):.0f} ms, {1000 * max(whos):.0f} ms, {peak:.0f} MB")


def exploring(rig: Rig) -> None:
    hunt = ROOT / "scenarios" / "centipede" / "hunt.json"
    bug = rig.zxgold("explore", hunt, "--define", "BUG_PASS_THROUGH")
    print_row("`explore` finds and shrinks Centipede's bug, two cores",
              f"{rig.seconds(bug, 1, cores=2):.1f} s")
    busy = rig.write("explore.json", {**workloads.BUSY, "steps": [{"wait": 5}]})
    search = rig.zxgold("explore", busy, "--keys", "Q,A", "--tries", 1000)
    rig.once(search)
    frames = int(re.findall(r"(\d+) frames run", rig.output())[0])
    plain, one, two = rig.medians(partial(rig.once, rig.zxgold("run", busy, "--frames", frames)),
                                  partial(rig.once, [*search, "--jobs", 1]),
                                  partial(rig.once, [*search, "--jobs", 2], cores=2))
    print_row("`explore` on busy against `run`, for each core",
              f"{plain / one:.0%} on one, {plain / two / 2:.0%} on two")


def suites(rig: Rig) -> None:
    for count in (1000, 10000):
        suite = f"suite-{count}/scenarios"
        for number in range(count):
            rig.write(f"{suite}/{number // 100}/{number}.json",
                      workloads.lasting({"program": small_tape(rig, number)}, 500))
        rig.once(rig.zxgold("accept", suite), cores=2)
        test = rig.zxgold("test", suite, "--jobs", 2)
        began = time.perf_counter()
        peak = rig.megabytes(test, cores=2)
        result = f"{time.perf_counter() - began:.1f} s, {peak:.0f} MB a process"
        if count == 1000:
            one, two = rig.medians(partial(rig.once, rig.zxgold("test", suite, "--jobs", 1)),
                                   partial(rig.once, test, cores=2))
            result += f", {one / two:.2f} x one core"
        print_row(f"{count:,} such small tapes, two cores", result)


JOBS = {job.__name__: job for job in (loading, traces, explaining, debugging, exploring, suites)}


def run(rig: Rig, chosen: list[str]) -> None:
    print_header("Whole jobs", "Job", "Result")
    for name in chosen:
        JOBS[name](rig)
