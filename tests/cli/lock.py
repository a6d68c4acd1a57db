"""A combination lock that runs on every machine, for the tests of explore and debug."""

from typing import Iterable

from harness import Case

MACHINES = ("48k", "16k", "48k-ntsc", "128k", "zx81", "zx81-1k")

# Each new press on the half-row P O I U Y must be the next of the code, or it starts again.
# Every stage runs the same instructions, so coverage alone is no guide.
SOURCE = """\
        org ORIGIN
start:  call read_row
        ld hl,held
        cp (hl)
        ld (hl),a
        jr z,start
        and a
        call nz,try_key
        jr start
read_row:
        IF DEFINED PACED
        halt
        ENDIF
        ld a,$df
        in a,($fe)
        cpl
        and 31
        ret
try_key:
        ld de,(stage)
        ld hl,code
        add hl,de
        cp (hl)
        ld a,0
        jr nz,store
        ld a,e
        inc a
store:  ld (stage),a
        cp 5
        ret nz
opened:
        IF DEFINED LOCK_UP
        IF ORIGIN = 16514
        out ($fd),a
        ENDIF
        di
        halt
        ENDIF
        IF DEFINED RESET
        jp 0
        ENDIF
        ret
code:   db 16, 2, 8, 1, 4, 0
stage:  dw 0
held:   db 0
        end start
"""
CODE = ["Y", "O", "U", "P", "I"]


class LockCase(Case):
    def lock(self, machine: str = "48k", name: str = "lock.json", defines: Iterable[str] = (),
             **keys: object) -> str:
        self.write("lock.asm", SOURCE)
        origin = 16514 if machine.startswith("zx81") else 0x6000
        self.write(name, {"machine": machine, "program": str(self.folder / "lock.asm"),
                          "defines": {"ORIGIN": origin, **dict.fromkeys(defines, 1)},
                          "steps": [{"wait": 10}], **keys})
        return name
