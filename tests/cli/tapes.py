"""Builds Spectrum tapes, for the tests and the benchmark."""

import functools
import operator
import random
import struct
import subprocess
import tempfile
from pathlib import Path

TZX = b"ZXTape!\x1a\x01\x14"

# Loads a block of LENGTH bytes to DEST by timing the EAR bit, at SPEED times the ROM's rate. A turn
# of `edge` takes 45 T-states.
OWN_LOADER = """
        di
        ld sp,stack
again:  ld e,64
leader: call edge
        cp 30/SPEED
        jr c,again
        dec e
        jr nz,leader
sync:   call edge
        cp 30/SPEED
        jr nc,sync
        call edge
        ld ix,DEST-1            ; the flag byte comes first
        ld de,LENGTH+1
byte:   ld l,1
next:   call edge
        call more
        cp 50/SPEED
        ccf
        rl l
        jr nc,next
        ld (ix),l
        inc ix
        dec de
        ld a,d
        or e
        jr nz,byte
        jr loaded
edge:   ld b,0
more:   inc b
        ld a,$FF
        in a,($FE)
        xor c
        and $40
        jr z,more
        xor c
        ld c,a
        ld a,b
        ret
        ds 8
stack:
loaded: jr loaded
"""

TURBO_START, TURBO_LOADER, TURBO_LOADED = 0x4000, 0xFF00, 0xFFF0


def block(flag: int, data: bytes) -> bytes:
    body = bytes([flag]) + data
    return body + bytes([functools.reduce(operator.xor, body)])


def tap(*blocks: bytes) -> bytes:
    return b"".join(struct.pack("<H", len(body)) + body for body in blocks)


def standard(body: bytes, pause: int = 1000) -> bytes:
    return struct.pack("<BH", 0x10, pause) + tap(body)


def turbo(body: bytes, speed: int, pause: int = 0) -> bytes:
    lengths = (length // speed for length in (2168, 667, 735, 855, 1710))
    return struct.pack("<B6HBHHB", 0x11, *lengths, 3223, 8, pause, len(body), 0) + body


def saved(kind: int, data: bytes, first: int, second: int) -> tuple[bytes, bytes]:
    header = struct.pack("<B10s3H", kind, b"test      ", len(data), first, second)
    return block(0, header), block(0xFF, data)


def code_with_basic(code: bytes, org: int) -> tuple[bytes, ...]:
    """The four blocks of `CLEAR org-1: LOAD ""CODE: RANDOMIZE USR org` and its code."""
    line = b'\xfd\xb0"%d":\xef""\xaf:\xf9\xc0\xb0"%d"\r' % (org - 1, org)
    basic = b"\x00\x0a" + struct.pack("<H", len(line)) + line
    return *saved(0, basic, 10, len(basic)), *saved(3, code, org, 0x8000)


def turbo_data() -> bytes:
    """What turbo_tape() loads: all of a 48K's RAM but the loader's own 256 bytes."""
    return random.Random(0).randbytes(TURBO_LOADER - TURBO_START)


def turbo_tape() -> bytes:
    """A TZX that loads turbo_data() at twice the ROM's rate, in about 7,200 frames, and then stays
    at TURBO_LOADED. It needs pasmo."""
    data = turbo_data()
    source = (f"SPEED equ 2\nDEST equ {TURBO_START}\nLENGTH equ {len(data)}\n org {TURBO_LOADER}"
              + OWN_LOADER.replace("loaded: jr loaded",
                                   f"loaded: jp {TURBO_LOADED}\n org {TURBO_LOADED}\n jr $"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "loader.asm").write_text(source)
        subprocess.run(["pasmo", "loader.asm", "loader.bin"], cwd=folder, check=True)
        loader = Path(folder, "loader.bin").read_bytes()
    opening = b"".join(map(standard, code_with_basic(loader, TURBO_LOADER)))
    return TZX + opening + turbo(block(0xFF, data), 2)
