"""The programs that are timed, as scenarios without steps."""

from rig import HERE, Scenario


def source(name: str, *defines: str, machine: str = "48k") -> Scenario:
    return {"program": str(HERE / name), "machine": machine, "defines": dict.fromkeys(defines, 1)}


BUSY = source("game.asm")
ZX81 = source("zx81.asm", machine="zx81")

SPECTRUM = {
    "busy": BUSY,
    "idle": source("game.asm", "IDLE"),
    "busy, 128K": source("game.asm", machine="128k"),
    "busy, 128K, another bank": source("game.asm", "PAGED", machine="128k"),
    "busy, contended": source("game.asm", "CONTENDED"),
    "idle, contended": source("game.asm", "IDLE", "CONTENDED"),
    "BASIC": source("sums.bas"),
    "block moves": source("stress.asm", "BLOCKS"),
    "beeper": source("stress.asm", "BEEPER"),
    "border stripes": source("stress.asm", "BORDER"),
    "key wait": source("stress.asm", "KEY_WAIT"),
    "floating bus wait": source("stress.asm", "FLOATING"),
    "128K paging": source("stress.asm", "PAGING", machine="128k"),
    "screen shifts": source("stress.asm", "SHIFTS"),
    "4 T instructions": source("stress.asm", "SHORTEST"),
    "stack fill": source("stress.asm", "STACK_FILL"),
    "self-modifying code": source("stress.asm", "REWRITES"),
    "random branches": source("stress.asm", "DICE"),
    "block moves, contended": source("stress.asm", "BLOCKS", "SLOW_MEMORY"),
    "key wait, contended": source("stress.asm", "KEY_WAIT", "SLOW_MEMORY"),
    "screen shifts, contended": source("stress.asm", "SHIFTS", "SLOW_MEMORY"),
    "random branches, contended": source("stress.asm", "DICE", "SLOW_MEMORY"),
}


def lasting(workload: Scenario, frames: int) -> Scenario:
    """With a screen in its last frame."""
    return {**workload, "steps": [{"frame": frames - 1, "screen": "end"}]}


def with_lamp(workload: Scenario, frames: int, bug: bool, lit: int) -> Scenario:
    """Where the two builds first differ in frame `lit`."""
    return {**workload, "defines": {"BUG": 1} if bug else {},
            "steps": [{"frame": lit, "poke": "late", "value": 1},
                      {"frame": frames - 1, "screen": "end"}]}


def with_late_lamp(workload: Scenario, frames: int, bug: bool) -> Scenario:
    return with_lamp(workload, frames, bug, frames - 10)
