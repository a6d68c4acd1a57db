"""Searches for the worst workload: one instruction over and over, wherever it is slowest."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Iterator, NamedTuple

import emulation
import peers
from rig import Rig, Scenario, print_header, print_row

SCREENING_FRAMES = 1500
RETIMED = 40
SHOWN = 8

# One of each kind of bus cycle and of arithmetic.
ANYWHERE = """nop; ld b,c; ld b,1; ld de,1; inc a; inc b; inc c; inc de; add a,b; adc a,b; sbc a,1
    cp b; and b; rla; daa; cpl; scf; ccf; neg; add hl,de; adc hl,de; sbc hl,de; ex de,hl; exx
    ex af,af'; di; im 1; ld sp,hl; rl b; sra b; bit 1,b; set 1,b; ld ix,1; inc ix; add ix,de
    ld a,ixl; inc ixh; ld a,i; ld a,r; ld i,a; ld r,a; jr $+2; jr c,$+2; jr nc,$+2; djnz $+2
    jr $; jp $+3; jp c,$+3; call c,0; ret c; db $dd; db $dd,0; db $ed,0"""
ON_MEMORY = """ld a,(hl); ld (hl),a; ld (hl),1; adc a,(hl); inc (hl); rl (hl); bit 1,(hl)
    set 1,(hl); ld a,(de); ld (de),a; ld a,(data); ld (data),a; ld hl,(data); ld (data),hl
    ld de,(data); ld (data),de; ld a,(ix+1); ld (ix+1),a; ld (ix+1),1; adc a,(ix+1); inc (ix+1)
    rl (ix+1); bit 1,(ix+1); db $dd,$cb,1,$10; push de; pop de; push af; pop af; push ix; pop ix
    ex (sp),hl; ex (sp),ix; call $+3; rld; ldi; cpi; ldir; cpir"""
ON_A_PORT = "in a,(LOW port); out (LOW port),a; in d,(c); out (c),a"
ON_BOTH = "ini; outi; inir; otir"

# The ULA, the joystick, the floating bus, sound, paging, and both the ULA and paging.
PORTS = [0x7FFE, 0x001F, 0x40FF, 0xFFFD, 0x14FD, 0x14FC]

# The 128K has paged its other ROM in, so that it cannot be run as a 48K.
SOURCE = """data    equ {data}
port    equ {port}
        org {code}
start:  di
        ld bc, $7ffd
        xor a
        out (c), a
again:  ld sp, data + 512
        ld hl, data
        ld de, data + 1024
        ld ix, data
        ld bc, {bc}
        ld a, port >> 8
        or a
        REPT {count}
        {instruction}
        ENDM
        jp again
        end start
"""

CONTENDED_CODE, CONTENDED_DATA = 0x6000, 0x7000


class Case(NamedTuple):
    instruction: str
    port: int
    machine: str
    code: int
    data: int

    def __str__(self) -> str:
        slow = [name for name, address in (("code", self.code), ("data", self.data))
                if address in (CONTENDED_CODE, CONTENDED_DATA)]
        port = f", port ${self.port:04X}" if self.port else ""
        where = f", {' and '.join(slow)} contended" if slow else ""
        return f"`{self.instruction}`{port}, {self.machine.upper()}{where}"


def cases_of(instructions: str, ports: list[int], has_data: bool) -> Iterator[Case]:
    names = [name.strip() for name in instructions.replace("\n", ";").split(";")]
    for name, port, machine in product(names, ports, ("48k", "128k")):
        may_page = port & 0xFE == 0xFC
        codes = [0x8000 if may_page else 0xC000, CONTENDED_CODE]
        for code, data in product(codes, [0xD000, CONTENDED_DATA] if has_data else [0xD000]):
            yield Case(name, port, machine, code, data)


def all_cases() -> list[Case]:
    return [*cases_of(ANYWHERE, [0], False), *cases_of(ON_MEMORY, [0], True),
            *cases_of(ON_A_PORT, PORTS, False), *cases_of(ON_BOTH, PORTS, True)]


def workload(rig: Rig, case: Case) -> Scenario:
    repeats_itself = case.instruction.endswith("ir")
    path = rig.folder / "instruction.asm"
    path.write_text(SOURCE.format(**case._asdict(), bc="port" if case.port else 256,
                                  count=1 if repeats_itself else 64), encoding="ascii")
    return {"program": str(path), "machine": case.machine}


def seconds(rig: Rig, case: Case, frames: int) -> list[float]:
    """Of zxgold and of z80ex."""
    scenario = workload(rig, case)
    commands = emulation.passing_test(rig, scenario, frames), peers.z80ex(rig, scenario, frames)
    return rig.medians(*(partial(rig.once, command) for command in commands))


def ranked(rig: Rig, cases: list[Case], frames: int) -> list[tuple[float, float, Case]]:
    """The worst first, each after its ratio to z80ex and its frames a second."""
    times = [seconds(rig, case, frames) for case in cases]
    return sorted((z80ex / ours, frames / ours, case) for (ours, z80ex), case in zip(times, cases))


def run(rig: Rig) -> None:
    screened = ranked(replace(rig, repeats=1), all_cases(), SCREENING_FRAMES)
    worst = ranked(rig, [case for _, _, case in screened[:RETIMED]], emulation.FRAMES)
    print_header(f"The slowest of {len(screened)} runs of one instruction", "Instruction",
                 "Frames/s", "x z80ex")
    for ratio, rate, case in worst[:SHOWN]:
        print_row(case, f"{rate:,.0f}", f"**{ratio:.1f}**")
