"""Films, profiles and coverage, each read back by an outside program."""

import re
import shutil
import subprocess
import unittest

from harness import Case
from lock import MACHINES, SOURCE, LockCase

BOUNCE = """\
        org $8000
start:  ld hl,$5800
move:   halt
        halt
        ld (hl),$38
        ld de,33
        add hl,de
        ld (hl),$50
        ld a,l
        and 4
        out ($fe),a
        jr move
        end start
"""

# Each frame costs the same, but for every eighth, which spends two more with interrupts off.
TIMED = """\
        org $8000
start:  ld sp,$9000             ; out of contended memory
        ld e,0
tick:   halt
        call outer
        inc e
        ld a,e
        and 7
        call z,deaf
        jr tick
outer:  call inner              ; 17
        call inner              ; 17
        ld hl,last              ; 10
        call through_hl         ; 17
        ret                     ; 10
inner:  ld b,10                 ; 7
spin:   djnz spin               ; 125
        ret                     ; 10
through_hl:
        jp (hl)                 ; 4
last:   ret                     ; 10
deaf:   di                      ; 4
        ld bc,6000              ; 10
wait:   dec bc                  ; 6
        ld a,b                  ; 4
        or c                    ; 4
        jr nz,wait              ; 12 or 7
        ei                      ; 4
        ret                     ; 10
        end start
"""


def tool(*words, data=b""):
    return subprocess.run(words, check=True, capture_output=True, input=data).stdout


def needs(*names):
    return unittest.skipUnless(all(map(shutil.which, names)), "needs " + " and ".join(names))


class Film(LockCase):
    def still(self, name):
        return tool("ppmtoppm", data=tool("pngtopnm", self.folder / name))

    def frames(self, name):
        """The whole picture in each fiftieth of a second."""
        film = tool("gifsicle", "--unoptimize", self.folder / name)
        delays = re.findall(rb"delay ([\d.]+)s", tool("gifsicle", "--info", data=film))
        frames = []
        for number, delay in enumerate(delays, 1):
            picture = tool("ppmtoppm", data=tool("giftopnm", f"-image={number}", data=film))
            frames += [picture] * round(float(delay) * 50)
        return frames

    @needs("gifsicle", "giftopnm")
    def test_each_frame_is_the_picture_of_that_frame(self):
        self.write("bounce.asm", BOUNCE)
        self.zxgold("run", "bounce.asm", "--frames", 30, "--film", "a.gif", "--film-frames", "5-16")
        frames = self.frames("a.gif")
        self.assertEqual(len(frames), 12)
        self.assertGreater(len(set(frames)), 5)
        for index, frame in enumerate(frames):
            self.zxgold("run", "bounce.asm", "--frames", 6 + index, "--png", "one.png")
            self.assertTrue(self.still("one.png") == frame, index)

    @needs("gifsicle", "giftopnm")
    def test_every_machine(self):
        for machine in MACHINES:
            with self.subTest(machine):
                self.zxgold("run", self.lock(machine), "--film", "a.gif", "--png", "last.png")
                frames = self.frames("a.gif")
                self.assertEqual(len(frames), 10)
                self.assertTrue(self.still("last.png") == frames[-1])

    def test_bad_input(self):
        for options, words in ((["--film", "a.png"], ".gif"), (["--film-frames", "1"], "--film"),
                               (["--film", "a.gif", "--film-frames", "10-"], "ends with frame 9")):
            self.assertIn(words, self.zxgold("run", self.lock(), *options, status=2).stderr)
        self.assertFalse(list(self.folder.glob("a.*")))


class Profile(Case):
    def setUp(self):
        super().setUp()
        self.write("timed.asm", TIMED)

    def test_times_are_those_of_the_z80_manual(self):
        text = self.zxgold("run", "timed.asm", "--frames", 25, "--profile").stdout
        rows = {name: tuple(map(int, numbers)) for *numbers, name in
                re.findall(r"^ +(\d+) +[\d.]+% +(\d+) +(\d+) +(\d+)  (\S+)$", text, re.M)}
        calls = rows["outer"][2]
        self.assertEqual(calls, 20)
        self.assertEqual(rows["outer"], (71 * calls, 369 * calls, calls, 369))
        self.assertEqual(rows["inner"], (284 * calls, 284 * calls, 2 * calls, 142))
        self.assertEqual(rows["last"], (10 * calls, 10 * calls, calls, 10))
        self.assertEqual(rows["deaf"][3], 28 + 6000 * 26 - 5)
        self.assertRegex(text, r"Worst frame: 8, busy for 69888 of 69888 T-states: deaf ")
        self.assertIn("Missed interrupts: 4, the first in frame 9: deaf 4", text)

        busy, halted = map(int, re.search(r"(\d+) T-states busy .*, (\d+) halted", text).groups())
        start, end = (self.values("timed.asm", "tstate", options=["--frames", n])[0]
                      for n in (0, 25))
        self.assertEqual(busy + halted, 25 * 69888 + end - start)

    def test_print_keeps_standard_output_to_itself(self):
        done = self.zxgold("run", "timed.asm", "--frames", 3, "--profile", "--print", "frame")
        self.assertEqual(done.stdout, "3\n")
        self.assertTrue((self.folder / "zxgold-out/callgrind.out.timed").exists())

    @needs("callgrind_annotate")
    def test_callgrind_annotate_agrees(self):
        path = self.folder / "profile.out"
        self.zxgold("run", self.folder / "timed.asm", "--frames", 25, "--profile-file", path)
        text = tool("callgrind_annotate", "--threshold=100", path).decode().replace(",", "")
        self.assertRegex(text, rf"\n *{284 * 20} .*timed.asm:inner\n")
        self.assertRegex(text, rf"\n *{125 * 40} .*spin:   djnz spin")
        text = tool("callgrind_annotate", "--threshold=100", "--inclusive=yes", path).decode()
        self.assertRegex(text.replace(",", ""), rf"\n *{369 * 20} .*timed.asm:outer\n")


class Coverage(LockCase):
    def measure(self, *options):
        self.lock("48k", "scenarios/idle.json")
        self.lock("zx81", "scenarios/wrong.json", steps=[{"frame": 10, "press": "O"}])
        self.zxgold("accept")
        done = self.zxgold("test", "--coverage", "out/lines.info", *options)
        return done.stdout, (self.folder / "out/lines.info").read_text()

    def test_a_line_counts_the_runs_that_reach_it(self):
        printed, text = self.measure()
        lines = [line.strip() for line in SOURCE.splitlines()]
        runs = {lines[int(line) - 1]: int(count)
                for line, count in re.findall(r"^DA:(\d+),(\d+)$", text, re.M)}
        chosen = ("cpl", "cp 5", "inc a", "stage:  dw 0", "di")
        self.assertEqual([runs.get(line) for line in chosen], [2, 1, 0, None, None])
        self.assertIn("22 of 25 source lines ran", printed)
        self.assertEqual(text, self.measure("--jobs", 1)[1])

    @needs("genhtml")
    def test_genhtml_reads_it(self):
        self.measure()
        self.assertIn(b"22 of 25 lines",
                      tool("genhtml", "-o", self.folder / "html", self.folder / "out/lines.info"))

    def test_no_source_is_an_error(self):
        self.write("rest.bin", b"\x18\xfe")
        self.write("scenarios/a.json", {"program": "../rest.bin", "org": 32768,
                                        "steps": [{"wait": 2}]})
        self.zxgold("accept")
        done = self.zxgold("test", "--coverage", "lines.info", status=2)
        self.assertIn("no scenario has source lines", done.stdout + done.stderr)
