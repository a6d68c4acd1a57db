"""A small game that can be rebuilt in many ways, and access to the inside of its recording."""

import ctypes
import ctypes.util
from pathlib import Path
from typing import Any

from batch_support import BatchCase

# Each frame it counts `ticks` and moves `cursor` along `table`. While P is down it adds STEP to
# `score`, which it shows in the top left cell, and while B is down it beeps.
GAME = """\
        org $8000
start:  ei
loop:   halt
        {extra}
        ld hl,ticks
        inc (hl)
        ld a,(hl)
        and 3
        ld e,a
        ld d,0
        ld hl,table+{offset}
        add hl,de
        ld (cursor),hl
        ld a,$df
        in a,($fe)
        rra
        call nc,count
        ld a,$7f
        in a,($fe)
        and 16
        call z,beep
        ld a,(score)
        ld ($4000),a
        jr loop
        ds {padding}
count:  ld a,(score)
        add a,{step}
        ld (score),a
        ret
beep:   ld c,{edges}
        xor a
edge:   xor 16
        out ($fe),a
        ld b,{pause}
pause:  djnz pause
        dec c
        jr nz,edge
        ret
ticks:  db 0
score:  db 0
spare:  db {spare}
cursor: dw table
table:  ds 8
"""
DEFAULTS = {"extra": "", "offset": 0, "padding": 0, "step": 1, "edges": 20, "pause": 100,
            "spare": 0}
HEADER_SIZE = 12
ZSTD = ctypes.CDLL(ctypes.util.find_library("zstd"))


def through_zstd(function: Any, data: bytes, *level: int) -> bytes:
    room = ctypes.create_string_buffer(1 << 20)
    size = function(room, ctypes.c_size_t(len(room)), data, ctypes.c_size_t(len(data)), *level)
    assert size > 0
    return room.raw[:size]


class VerdictCase(BatchCase):
    """Has one scenario, scenarios/s.json, of one program, scenarios/game.asm."""

    def setUp(self) -> None:
        super().setUp()
        self.build()
        self.recording: Path = self.folder / "golden/s/recording.zxr"

    def build(self, **changes: Any) -> None:
        self.write("scenarios/game.asm", GAME.format(**{**DEFAULTS, **changes}))

    def steps(self, *steps: Any, **keys: Any) -> None:
        self.write("scenarios/s.json", {"program": "game.asm", "steps": steps, **keys})

    def accept(self, *steps: Any, **keys: Any) -> None:
        self.steps(*steps, **keys)
        self.zxgold("accept")

    def passes(self) -> Any:
        return self.results("test")["scenarios"][0]["runs"][0]

    def fails(self, blame: str | None, *kinds: str) -> list[str]:
        """Checks the blame, unless None, and the kinds of the findings; gives their messages."""
        run = self.results("test", status=1)["scenarios"][0]["runs"][0]
        self.assertEqual([found["kind"] for found in run["findings"]], list(kinds), run)
        if blame is not None:
            self.assertEqual(run["blame"], blame)
        return [found["message"] for found in run["findings"]]

    def recorded(self) -> bytes:
        return through_zstd(ZSTD.ZSTD_decompress, self.recording.read_bytes()[HEADER_SIZE:])

    def record(self, body: bytes) -> None:
        header = self.recording.read_bytes()[:HEADER_SIZE]
        self.recording.write_bytes(header + through_zstd(ZSTD.ZSTD_compress, body, 1))

    def age_emulator(self) -> None:
        """Leaves goldens as if from an emulator on which the game, as it now is, added 1 for 2."""
        body = self.recorded()
        self.assertEqual(body.count(b"\xc6\x01\x32"), 1)
        self.record(body.replace(b"\xc6\x01\x32", b"\xc6\x02\x32"))
        self.build(step=2)
