"""Snapshots that go to Fuse, and recordings that come from it."""

import struct
import unittest
import zlib

import fuse
from harness import Case

ROMS = "/usr/share/spectrum-roms"

# Runs in contended memory and stirs ports, R and the ROM into HL, so that any slip in time or state
# shows. The ROM's own handler counts frames. With HALTING it spends most of each one halted.
GAME = """
        org $6000
        xor a
        ld (23672),a
again:  in a,($FF)
        ld c,a
        in a,($FE)
        ld b,a
        add hl,bc
        ld a,r
        ld c,a
        ld b,$1A
        ld a,(bc)
        ld c,a
        add hl,bc
        di
        inc de
        ei
        if HALTING
        halt
        endif
middle: ld a,(23672)
        cp 40
        jr c,again
done:   jr done
"""


@unittest.skipUnless(fuse.INSTALLED, "Fuse is not installed")
class Handover(Case):
    def save(self, machine="48k", halting=0, steps=({"wait": 5},)):
        """Saves start.szx, and gives the address of `done`."""
        self.write("game.asm", GAME)
        # An NTSC snapshot holds no ROM, so there both sides use Fuse's.
        self.rom = {"rom": f"{ROMS}/opense.rom"} if machine == "48k-ntsc" else {}
        self.write("game.json", {"program": "game.asm", "machine": machine, **self.rom,
                                 "defines": {"HALTING": halting}, "steps": steps})
        return self.values("game.json", "done", options=("--snapshot", "start.szx"))[0]

    def fuse(self, condition, *options):
        """Resumes start.szx, and gives the registers and T-state once the breakpoint is hit."""
        prints = "".join(f"print z80:{name}\n" for name in ("hl", "de", "af", "sp", "i", "r"))
        roms = [word for name, file in (("16", "opense"), ("48", "opense"),
                                        ("128-0", "opense-stub"), ("128-1", "opense"))
                for word in (f"--rom-{name}", f"{ROMS}/{file}.rom")]
        return fuse.run(self.folder, [*roms, "--snapshot", "start.szx", *options],
                        f"break {condition}\ncommands 1\n{prints}print ula:tstates\nexit 0\nend")

    def ours(self, program, address):
        self.write("resume.json", {"program": program, "steps": [{"reach": address}], **self.rom})
        return self.values("resume.json", "HL", "DE", "AF", "SP", "I", "R", "tstate")

    def test_fuse_continues_a_snapshot_identically(self):
        at_frame_start, in_mid_frame = [{"wait": 5}], [{"wait": 5}, {"reach": "middle"}]
        for machine in ("48k", "16k", "48k-ntsc", "128k"):
            for halting, steps in ((0, at_frame_start), (0, in_mid_frame), (1, at_frame_start)):
                with self.subTest(machine=machine, halting=halting, steps=steps):
                    done = self.save(machine, halting, steps)
                    self.assertEqual(self.ours("start.szx", done), self.fuse(done))

    def test_a_recording_made_by_fuse_plays_the_same(self):
        for machine, halting in (("48k", 0), ("48k", 1), ("128k", 0)):
            with self.subTest(machine=machine, halting=halting):
                done = self.save(machine, halting)
                self.fuse("time 1000 if spectrum:frames > 50", "--record", "bug.rzx")
                self.assertEqual(self.ours("bug.rzx", done), self.fuse(done))

    def test_keys_that_a_recording_overrides_are_explained(self):
        self.save(halting=1)
        self.fuse("time 1000 if spectrum:frames > 50", "--record", "bug.rzx")
        self.write("a.json", {"program": "bug.rzx", "steps": [{"press": "P"}], **self.rom})
        self.assertIn("the RZX still supplies", self.zxgold("run", "a.json").stderr)
        self.assertIn("until the RZX ends", self.zxgold("debug", "a.json", input="press P").stdout)
        self.assertIn("search from its end",
                      self.zxgold("explore", "a.json", "--frames", 10, status=2).stderr)

    def test_a_wrong_count_of_reads_names_its_frame(self):
        self.save(halting=1, steps=[{"wait": 5}, {"reach": "middle"}])
        self.fuse("time 1000 if spectrum:frames > 20", "--record", "bug.rzx")
        rzx = (self.folder / "bug.rzx").read_bytes()
        at = 10
        while rzx[at] != 0x80:
            at += struct.unpack_from("<I", rzx, at + 1)[0]
        frames = zlib.decompress(rzx[at + 18:])
        end = 0
        for _ in range(7):
            reads = struct.unpack_from("<H", frames, end + 2)[0]
            end += 4 + reads % 0xFFFF
        frames = frames[:end + 2] + bytes(2)
        self.write("bug.rzx", rzx[:at] + struct.pack("<BIIxII", 0x80, 18 + len(frames), 8, 0, 0)
                   + frames)
        done = self.zxgold("run", "bug.rzx", "--frames", 20, status=1)
        self.assertIn("the RZX loses step in its frame 7", done.stdout + done.stderr)
