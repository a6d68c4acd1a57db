"""A passing `zxgold test` beside the peers, workload by workload."""

from functools import partial

import peers
import workloads
from rig import Command, Rig, Scenario, print_header, print_row

FRAMES = 20000
SHORT_FRAMES = FRAMES // 10


def passing_test(rig: Rig, workload: Scenario, frames: int) -> Command:
    name = rig.write(f"run-{frames}.json", workloads.lasting(workload, frames))
    rig.once(rig.zxgold("accept", name))
    return rig.zxgold("test", name)


def spectrum_row(rig: Rig, name: str, workload: Scenario) -> None:
    commands = [passing_test(rig, workload, FRAMES), peers.z80ex(rig, workload, FRAMES),
                passing_test(rig, workload, SHORT_FRAMES), peers.z80ex(rig, workload, SHORT_FRAMES)]
    ours, z80ex, ours_short, z80ex_short = rig.medians(*(partial(rig.once, c) for c in commands))
    fuse = rig.once(peers.fuse(rig, workload, FRAMES // 4)) * 4
    mame = "-"
    if peers.MAME and name in ("busy", "idle"):
        rate = 50 * peers.mame_rate(rig, peers.mame_spectrum(rig, workload), 60)
        mame = f"{FRAMES / ours / rate:.0f}"
    print_row(name, f"{FRAMES / ours:,.0f}", f"{FRAMES / z80ex:,.0f}", f"**{z80ex / ours:.1f}**",
              f"{z80ex_short / ours_short:.1f}", f"{fuse / ours:.0f}", mame,
              f"{rig.megabytes(commands[0]):.0f}")


def run(rig: Rig, others: dict[str, Scenario]) -> None:
    print_header(f"A passing test of {FRAMES:,} frames", "Workload", "Frames/s", "z80ex frames/s",
                 "x z80ex", f"At {SHORT_FRAMES:,} frames", "x Fuse", "x MAME", "Peak MB")
    for name, workload in (others or workloads.SPECTRUM).items():
        spectrum_row(rig, name, workload)
    if others:
        return
    real_time = FRAMES * 64170 / 3250000 / rig.seconds(passing_test(rig, workloads.ZX81, FRAMES))
    print(f"\nZX81 in SLOW mode: {real_time:,.0f} times real time", end="")
    if peers.MAME:
        print(f", {real_time / peers.mame_rate(rig, peers.mame_zx81(rig), 60):.0f} x MAME", end="")
    print(".")
