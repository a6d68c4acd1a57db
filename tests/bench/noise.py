"""Searches for the worst workload: instructions in an order that no host can learn."""

import random
from functools import partial

import emulation
import peers
from rig import Command, Rig, Scenario, print_header, print_row

FRAMES = 5000
CODE_BYTES = 8000
SHORTEST_A_FRAME = 69888 // 4

Mix = list[bytes]

REGISTERS = (0, 1, 2, 3, 4, 5, 7)  # as opcodes number them
PAIRS = range(0x00, 0x40, 0x10)


def one_byte(*opcodes: int) -> Mix:
    return [bytes([opcode]) for opcode in opcodes]


LOADS_AND_SUMS = one_byte(*(opcode for opcode in range(0x40, 0xC0)
                            if opcode % 8 in REGISTERS and opcode & 0xF8 != 0x70))
OTHER_SHORTEST = one_byte(0x00, 0x08, 0xD9, 0xEB, *range(0x07, 0x40, 8),
                          *(base + 8 * reg for base in (4, 5) for reg in REGISTERS))

MIXES = {
    "4 T loads and sums": LOADS_AND_SUMS,
    "Other 4 T instructions": OTHER_SHORTEST,
    "16-bit sums": one_byte(*(base + pair for base in (0x03, 0x09, 0x0B) for pair in PAIRS)),
    "Loads and sums with (HL)": one_byte(0x46, 0x4E, 0x56, 0x5E, 0x7E, *range(0x86, 0xC0, 8),
                                         *(0x70 + reg for reg in REGISTERS)),
    "PUSH and POP": [bytes([0xC5 + pushed, 0xC1 + popped]) for pushed in PAIRS for popped in PAIRS],
    "Shifts and bits": [bytes([0xCB, opcode]) for opcode in range(256) if opcode % 8 in REGISTERS],
    "Loads and sums after DD": [b"\xDD" + instruction for instruction in LOADS_AND_SUMS],
}

# A 128K has paged its other ROM in. Every 32 turns, `rewritten` bytes are copied over themselves:
# seldom enough to take little time, and too often for the code cache to settle in between.
SOURCE = """        org {origin}
start:  di
        ld bc, $7ffd
        xor a
        out (c), a
round:  ld iyl, 32
again:  ld sp, $f000
        ld hl, $f800
code:   INCBIN "noise.bin"
        dec iyl
        jp nz, again
        ld hl, code
        ld de, code
        ld bc, {rewritten}
        IF {rewritten}
        ldir
        ENDIF
        jp round
        end start
"""

SETTINGS = {  # the machine, the origin and how much is rewritten
    "48K": ("48k", 0x8000, 0),
    "128K, contended": ("128k", 0x6000, 0),
    "128K, written over": ("128k", 0x8000, CODE_BYTES),
}


def workload(rig: Rig, mix: Mix, machine: str, origin: int, rewritten: int) -> Scenario:
    code = random.Random(1).choices(mix, k=CODE_BYTES // len(mix[0]))
    (rig.folder / "noise.bin").write_bytes(b"".join(code))
    path = rig.folder / "noise.asm"
    path.write_text(SOURCE.format(origin=origin, rewritten=rewritten), encoding="ascii")
    return {"program": str(path), "machine": machine}


def against_z80ex(rig: Rig, command: Command, scenario: Scenario) -> str:
    commands = command, peers.z80ex(rig, scenario, FRAMES)
    ours, z80ex = rig.medians(*(partial(rig.once, each) for each in commands))
    return f"{z80ex / ours:.1f}"


def run(rig: Rig) -> None:
    print_header(f"{CODE_BYTES:,} bytes of random instructions, x z80ex", "Drawn from", *SETTINGS,
                 "Empty handlers")
    for name, mix in MIXES.items():
        cells = []
        for setting in SETTINGS.values():
            scenario = workload(rig, mix, *setting)
            test = emulation.passing_test(rig, scenario, FRAMES)
            cells.append(against_z80ex(rig, test, scenario))
        floor = "-"
        if mix in (LOADS_AND_SUMS, OTHER_SHORTEST):
            jumps = [rig.build / "tests" / "jump_floor", FRAMES * SHORTEST_A_FRAME]
            floor = against_z80ex(rig, jumps, workload(rig, mix, *SETTINGS["48K"]))
        print_row(name, *cells, floor)
