"""Each thing that a user waits for, on each kind of machine, at two sizes."""

import shutil
from typing import Callable

import workloads
from rig import Rig, Scenario, print_header, print_row

SIZES = (500, 5000)
MACHINES = {"48K": workloads.BUSY, "128K": workloads.SPECTRUM["busy, 128K"], "ZX81": workloads.ZX81}


def first_accept(rig: Rig) -> float:
    shutil.rmtree(rig.folder / "golden" / "game", ignore_errors=True)
    return rig.once(rig.zxgold("accept", "game.json"))


def timings(rig: Rig, workload: Scenario, frames: int) -> dict[str, float]:
    def timed(*arguments: object, status: int = 0) -> Callable[[], float]:
        return lambda: rig.once(rig.zxgold(*arguments), status)

    def median(*arguments: object, status: int = 0) -> float:
        return rig.medians(timed(*arguments, status=status))[0]

    game = rig.write("game.json", workloads.with_late_lamp(workload, frames, bug=False))
    found = {
        "`run`": median("run", game),
        "`accept`": rig.medians(lambda: first_accept(rig))[0],
        "`test`": median("test", game),
        "`test --coverage`": median("test", game, "--coverage", "lcov.info"),
        "`run --profile`": median("run", game, "--profile"),
        "`run --film`, a tenth": median("run", game, "--film", "film.gif", "--film-frames",
                                        f"0-{frames // 10 - 1}"),
        "`debug`, to the end": median("debug", game, "--frame", frames - 1),
        "`explore`, a try a frame": median("explore", game, "--keys", "Q,A", "--frames", 20,
                                           "--tries", frames, "--jobs", 1),
        "`run --trace`": median("run", game, "--trace", "was.zxt"),
        "`trace show`, a tenth": median("trace", "show", "was.zxt", "--frames",
                                        f"0-{frames // 10 - 1}"),
    }
    rig.write(game, workloads.with_late_lamp(workload, frames, bug=True))
    rig.once(rig.zxgold("run", game, "--trace", "now.zxt"))
    return {
        **found,
        "`test`, failing, with its report": median("test", game, status=1),
        "`trace diff`": median("trace", "diff", "was.zxt", "now.zxt", status=1),
        "`trace diff --exact`": median("trace", "diff", "--exact", "was.zxt", "now.zxt", status=1),
    }


def run(rig: Rig) -> None:
    columns = {f"{machine}, {frames:,} frames": timings(rig, workload, frames)
               for machine, workload in MACHINES.items() for frames in SIZES}
    print_header("Each command, in milliseconds", "Command", *columns)
    for command in next(iter(columns.values())):
        print_row(command, *(f"{1000 * column[command]:,.0f}" for column in columns.values()))
