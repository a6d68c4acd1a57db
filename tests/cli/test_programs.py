"""Programs as their makers bring them, from the file to the running machine."""

import shutil
import subprocess
import unittest

from harness import Case
from tapes import OWN_LOADER, TZX, block, code_with_basic, standard, tap, turbo

DATA = bytes(range(1, 200, 3))
MARK = 0x7000

STORE_42 = "ld a,42\n ld ($7000),a\nstop: jr stop\n"
EAR_STAGE = f"DEST equ $9000\nLENGTH equ {len(DATA)}\n org $8000" + OWN_LOADER

PATIENT_LOADER = """
        org $8000
        ld bc,500
pause:  halt
        dec bc
        ld a,b
        or c
        jr nz,pause
        ld ix,$9000
        ld de,67
        ld a,$FF
        scf
        call $0556
loaded: jr loaded
"""


def game_blocks():
    return code_with_basic(b"\x3e\x2a\x32\x00\x70\x18\xfe", 0x8000)  # the same as STORE_42


class Programs(Case):
    def after(self, program, steps, *expressions, **keys):
        self.write("game.json", {"program": program, "steps": steps, **keys})
        return self.values("game.json", *expressions)

    def assert_stores_42(self, program):
        self.assertEqual(self.after(program, [{"wait": 20}], f"peek({MARK})"), [42])

    def assert_loads_data(self, program, **keys):
        bytes_loaded = [f"peek({0x9000 + i})" for i in range(len(DATA))]
        steps = [{"reach": "loaded", "within": 1000}]
        self.assertEqual(bytes(self.after(program, steps, *bytes_loaded, **keys)), DATA)

    def test_tapes_load_however_they_end(self):
        *first, last = game_blocks()
        tapes = {
            "copied.tap": tap(*first, last) + b"\x1a",
            "PADDED.TAP": tap(*first, last) + bytes(101),
            "no pause.tzx": TZX + b"".join(map(standard, first)) + standard(last, pause=0),
            "turbo.tzx": TZX + b"".join(turbo(body, 1) for body in (*first, last)),
            "code only.tap": tap(first[-1], last),
        }
        for name, content in tapes.items():
            with self.subTest(name):
                self.write(name, content)
                self.assert_stores_42(name)

    def test_a_second_stage_reads_ear_itself(self):
        self.write("stage.asm", EAR_STAGE)
        self.write("data.tap", tap(block(0xFF, DATA)))
        self.assert_loads_data(["stage.asm", "data.tap"], defines={"SPEED": 1})

    def test_a_turbo_block_loads_from_pulses(self):
        self.write("stage.asm", EAR_STAGE)
        self.write("data.tzx", TZX + turbo(block(0xFF, DATA), 2))
        self.assert_loads_data(["stage.asm", "data.tzx"], defines={"SPEED": 2})

    def test_the_tape_waits_between_two_loads(self):
        self.write("stage.asm", PATIENT_LOADER)
        self.write("data.tap", tap(block(0xFF, DATA)))
        self.assert_loads_data(["stage.asm", "data.tap"])

    def test_a_list_is_loaded_by_its_basic(self):
        self.write("loader.bas", '10 CLEAR 32767: LOAD "" CODE\r\n20 RANDOMIZE USR 32768\r\n')
        self.write("game.asm", " org $8000\n " + STORE_42)
        self.assert_stores_42(["loader.bas", "game.asm"])

    def test_a_picture_and_code_need_no_loader(self):
        self.write("title.bin", bytes([0xAA]) * 6912)
        self.write("game.asm", " org $8000\n " + STORE_42)
        program = [{"file": "title.bin", "org": 16384}, "game.asm"]
        picture = [f"peek({address})" for address in (0x4000, 0x4100, 0x4020, 0x4120, 0x5AFF)]
        self.assertEqual(self.after(program, [{"wait": 20}], f"peek({MARK})", *picture),
                         [42] + [0xAA] * 5)

    def test_zx81_code_runs_from_its_rem_line(self):
        self.write("game.asm", " org 16514\nmark: db 0\ngo: ld a,42\n ld (mark),a\n jr go\n end go")
        for machine in ("zx81", "zx81-1k"):
            with self.subTest(machine):
                self.assertEqual(
                    self.after("game.asm", [{"wait": 20}], "peek(mark)", machine=machine), [42])

    def test_damaged_files_are_refused(self):
        *first, last = game_blocks()
        cases = {
            "cut.tzx": (TZX + standard(first[0]) + standard(first[1])[:-3], "block 2 at offset 34"),
            "sum.tap": (tap(first[0], first[1][:-1] + b"?"), "block 2 at offset 21: bad checksum"),
            "jump.tzx": (TZX + b"\x23\0\0", "jumps to itself"),
            "short.z80": (bytes(10), "10 bytes"),
            "header.szx": (b"ZXST\x01\x04\x01\x00", "no registers"),
            "short.p": (bytes(11) + b"\x00\x44" + bytes(200), "213 bytes, but its E_LINE asks for"),
        }
        for name, (content, message) in cases.items():
            with self.subTest(name):
                self.write(name, content)
                errors = self.zxgold("run", name, status=2).stderr
                self.assertIn(f"{name}: ", errors)
                self.assertIn(message, errors)

    @unittest.skipUnless(shutil.which("sdcc"), "sdcc is not installed")
    def test_a_c_game_has_names_and_lines(self):
        self.write("game.c", "static void score_point(void);\n"
                             "static unsigned char score;\n"
                             "void main(void) { score = 0; for (;;) score_point(); }\n"
                             "static void score_point(void) {\n"
                             "    if (score < 7)\n"
                             "        score++;\n"
                             "}\n")
        layout = "--no-std-crt0 --code-loc 0x8000 --data-loc 0xC000"
        for command in (f"sdcc -mz80 --debug {layout} game.c",
                        "makebin -s 65536 -o 32768 -p game.ihx game.bin"):
            subprocess.run(command.split(), cwd=self.folder, check=True)
        steps = [{"reach": "score_point"}, {"wait": 1}]
        self.assertEqual(
            self.after("game.bin", steps, "peek(score)", org=0x8000, symbols="game.noi"), [7])
        self.write("game.json", {"program": "game.bin", "org": 0x8000, "symbols": "game.noi",
                                 "steps": [*steps, {"expect": "peek(score) == 1"}]})
        self.assertIn("(game.c:6)", self.zxgold("test", "game.json", status=1).stdout)
