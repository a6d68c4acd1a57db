"""The ZX81 as users meet it: files, the firmware, pictures and failures.

Where the Sinclair ROM is installed, the Firmware cases run on it too, with the same expectations.
"""

import os
import struct
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, Case

SINCLAIR = Path(os.environ.get("ZXGOLD_ROMS") or "/usr/share/spectrum-roms") / "zx81.rom"
NEWLINE, QUOTE = b"\x76", b"\x0b"
VAL, USR, STOP, FAST, REM, GOTO = b"\xc5", b"\xd4", b"\xe3", b"\xe5", b"\xea", b"\xec"
FOR, POKE, PRINT, RAND = b"\xeb", b"\xf4", b"\xf5", b"\xf9"
D_FILE, VARS, E_LINE, LAST_K, NXTLIN, FRAMES, CDFLAG = (
    0x400C, 0x4010, 0x4014, 0x4025, 0x4029, 0x4034, 0x403B)
PRINT_A = "ld a,38\n rst $10\n"


def digits(value):
    return bytes(28 + int(digit) for digit in str(value))


def number(value):
    bits = value.bit_length()
    return digits(value) + struct.pack(">BBI", 0x7E, 0x80 + bits, value << 32 - bits & 0x7FFFFFFF)


def line(label, text):
    return struct.pack(">H", label) + struct.pack("<H", len(text) + 1) + text + NEWLINE


def p_file(program, starts=True, columns=32, fill=b"\0"):
    display = NEWLINE + (fill * columns + NEWLINE) * 24
    d_file = 0x407D + len(program)
    end = d_file + len(display) + 1
    variables = bytearray(116)
    for address, value in {D_FILE: d_file, 0x400E: d_file + 1, VARS: end - 1, E_LINE: end,
                           0x401A: end, 0x401C: end, 0x401F: 0x405D, 0x4022: 2, LAST_K: 0xFFFF,
                           0x4028: 55, NXTLIN: 0x407D if starts else d_file, FRAMES: 0xFFFF,
                           0x4039: 0x1821, CDFLAG: 0x40}.items():
        variables[address - 0x4009:address - 0x4007] = struct.pack("<H", value)
    return bytes(variables) + program + display + b"\x80"


class Zx81Case(Case):
    rom = {}

    def assemble(self, code, org=16514):
        source = self.write("part.asm", f" org {org}\n {code}\n")
        subprocess.run(["pasmo", source, self.folder / "part.bin"], check=True)
        return (self.folder / "part.bin").read_bytes()

    def basic(self, code, *lines, **options):
        program = line(1, REM + self.assemble(code))
        program += b"".join(line(10 * at, text) for at, text in enumerate(lines, 1))
        return self.write("game.p", p_file(program, **options))

    def scenario(self, program, *steps, **keys):
        """`program` is a file, or code that is followed by a loop at `done`."""
        if isinstance(program, str):
            program = self.write("game.asm", f" org 16514\nmain:\n {program}\ndone: jr done\n")
        steps = [{"expect": step} if isinstance(step, str) else step for step in steps]
        return self.write("test.json", {"machine": "zx81", "program": program.name, **self.rom,
                                        **keys, "steps": steps})

    def passes(self, program, *steps, **keys):
        return self.zxgold("run", self.scenario(program, *steps, **keys), "--text").stdout

    def fails(self, program, message, *steps):
        done = self.zxgold("run", self.scenario(program, *steps, {"wait": 40}), status=1)
        self.assertIn(message, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def picture(self, program, *steps, **keys):
        self.zxgold("run", self.scenario(program, *steps, **keys), "--png", "out.png")
        return (self.folder / "out.png").read_bytes()


DONE = {"reach": "done"}


class Firmware(Zx81Case):
    def test_usr_leaves_the_usual_registers(self):
        for machine, ramtop in (("zx81", 0x8000), ("zx81-1k", 0x4400)):
            self.passes("nop", {"reach": "main"}, f"SP == {ramtop - 22} && word(SP) == $1520",
                        "BC == 16514 && HL == $1520 && AF == $8254 && DE == word($401C)",
                        "IX == $0281 && IY == $4000 && I == $1E && R == $2F && !IFF1",
                        "frame == 0 && tstate == 58294", machine=machine)

    def test_the_start_does_not_depend_on_the_length(self):
        moments = [self.values(self.scenario(f"jr done\n defs {size}", {"reach": "main"}),
                               "frame", "tstate", "R", f"word({FRAMES})") for size in (1, 120)]
        self.assertEqual(moments[0], moments[1])

    def test_start_makes_frame_0_later(self):
        self.passes("call $0A2A\n " + PRINT_A, "frame == 0 && PC == done", {"wait": 3},
                    f'shows("A") && word({FRAMES}) < $FFFF - 18', start="done")

    def test_slow_mode_leaves_the_program_a_quarter_of_the_time(self):
        count = "ld hl,0\nagain: inc hl\n ld (16507),hl\n jp again"
        slow, fast = (self.values(self.scenario(mode + count, {"frame": 20}), "word(16507)")[0]
                      for mode in ("", "call $0F23\n "))
        self.assertEqual(slow, 9531)  # as measured on the Sinclair ROM
        self.assertAlmostEqual(fast / slow, 4, delta=0.05)

    def test_the_driver_keeps_its_variables(self):
        self.passes("nop", {"frame": 10}, f"word({FRAMES}) == $FFFF - 10 && peek($4028) == 55",
                    {"press": "E", "for": 4}, {"wait": 1},
                    f"word({LAST_K}) == $F7FB && peek({CDFLAG}) == $C0", {"wait": 1},
                    f"peek({CDFLAG}) == $C1", {"wait": 1}, f"peek({CDFLAG}) == $C0", {"wait": 3},
                    f"word({LAST_K}) == $FFFF")

    def test_frames_runs_through_zero(self):
        self.passes("nop", {"frame": 2, "poke": FRAMES, "value": [2, 0x80]}, {"wait": 3},
                    f"word({FRAMES}) == $FFFF")

    def test_every_character_can_be_typed_and_decoded(self):
        echo = f"""bit 0,(iy+{CDFLAG - 0x4000})
            jr z,main
            ld bc,({LAST_K})
            call $0F4B
            call $07BD
            ld a,(hl)
            rst $10
            jr main"""
        rows = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789 LLOO", '""£$:?()><=+-*/;,.']
        text = self.passes(echo, {"frame": 8, "type": "\n".join(rows)}, {"wait": 5})
        self.assertEqual(text.splitlines()[:3], rows)

    def test_decode_refuses_two_keys(self):
        self.passes("call $02BB\n ld b,h\n ld c,l\n call $07BD", {"press": ["A", "S"], "for": 9},
                    DONE, "!(F & 1)")

    def test_printing_on_full_and_collapsed_display_files(self):
        code = PRINT_A + """call $0A2A
            ld bc,$021E
            call $08F5
            ld de,text
            ld bc,3
            call $0B6B
            ld a,$76
            rst $10
            ld a,$80+41
            rst $10
            jr done
            text: defb 38,39,40"""
        pictures = []
        for machine, size in (("zx81", 793), ("zx81-1k", 25 + 34)):
            text = self.passes(code, DONE, f"word({VARS}) - word({D_FILE}) == {size}",
                               f"peek(word({VARS})) == $80", "pixel(0, 32) && !pixel(8, 32)",
                               machine=machine)
            self.assertEqual(text.splitlines()[:5], ["", "", " " * 30 + "AB", "C", "D"])
            pictures.append(self.picture(code, DONE, {"wait": 5}, machine=machine))
        self.assertEqual(pictures[0], pictures[1])
        self.assertNotEqual(pictures[0], self.picture("nop", {"wait": 5}))

    def test_cls_expands_a_collapsed_display_file(self):
        self.passes(self.basic("call $0A2A\n ret", RAND + USR + number(16514), columns=0),
                    {"until": "returned"}, f"word({VARS}) - word({D_FILE}) == 793")

    def test_errors_are_named_with_their_line(self):
        self.fails(PRINT_A + " ld bc,$151F\n call $08F5\n" + " rst $10\n" * 2,
                   "BASIC error 5/2: the screen is full")
        self.fails("ld bc,$0020\n call $08F5", "BASIC error B/2")
        self.fails("rst 8\n defb 1", "BASIC error 2/2")
        self.passes(PRINT_A + " jr main\n defs 400", {"until": "basic_error"},
                    "peek($4000) == 3", machine="zx81-1k")

    def test_a_lock_up_and_a_reset(self):
        self.fails("out ($FD),a\n halt", "locked up")
        self.fails("rst 0", "reset")

    def test_break(self):
        self.passes("call $0F46", DONE, "F & 1")
        self.passes("call $0F46", {"reach": "main"}, {"press": "SPACE"}, DONE, "!(F & 1)")
        self.fails(self.basic("ret", GOTO + number(10)), "D/10", {"frame": 3, "press": "SPACE"})

    def test_the_basic_around_machine_code(self):
        program = self.basic("ld a,(16507)\n ld c,a\n ld b,1\n ret", GOTO + number(25), STOP,
                             POKE + number(16507) + b"\x1a" + number(44), FAST,
                             RAND + USR + VAL + QUOTE + digits(16514) + QUOTE,
                             PRINT + USR + number(16514), STOP)
        self.passes(program, {"until": 'shows("9/70")'}, 'returned && shows("300")',
                    "word($4032) == 300")

    def test_a_program_that_does_not_start_by_itself_is_run(self):
        program = self.basic(PRINT_A + " ret", RAND + USR + number(16514), starts=False,
                             fill=b"\x3f")
        self.assertEqual(self.passes(program, {"wait": 9}).split(), ["A", "0/10"])

    def test_fast_mode_is_blank_until_slow(self):
        blank = self.picture("nop", {"wait": 9})
        slow = self.picture(PRINT_A, {"wait": 9})
        self.assertNotEqual(slow, blank)
        self.assertEqual(self.picture(PRINT_A + " call $0F23", {"wait": 9}), blank)
        self.assertEqual(self.picture("call $0F23\n " + PRINT_A + " call $0F2B", {"wait": 9}), slow)


@unittest.skipUnless(SINCLAIR.exists(), "the Sinclair ROM is not installed")
class Sinclair(Firmware):
    rom = {"rom": "sinclair"}

    def test_basic_can_be_typed(self):
        self.passes("ret", {"frame": 10, "type": "P6*7\n"}, {"until": 'shows("42")'})

    def test_the_games_behave_as_on_the_built_in_firmware(self):
        for game in ("spirals", "breakout"):
            for file in sorted((ROOT / "scenarios" / game).glob("0*.json")):
                ends = [self.zxgold("run", file, "--machine", "zx81", "--text", *rom).stdout
                        for rom in ((), ("--rom", "sinclair"))]
                self.assertEqual(ends[0], ends[1], file)


class Refusals(Zx81Case):
    def refuses(self, program, message, *steps):
        self.assertIn('"sinclair"', self.fails(program, message, *steps))

    def test_basic(self):
        self.refuses(self.basic("ret", REM, FOR), "BASIC in line 20")
        self.refuses(self.basic("ret", PRINT + QUOTE + QUOTE), "BASIC in line 10")
        self.refuses(self.basic("ret", RAND + USR + number(16514) + b"\x15" + number(1)),
                     "result of USR in line 10")

    def test_addresses(self):
        for address in ("$0BB2", "$0A2B", "$1520", "$1530", "$00CC", "$2000", "$8010"):
            self.refuses(f"call {address}", f"no routine at {address}")

    def test_the_editor(self):
        self.refuses("ret", "no editor", {"frame": 10, "press": "A"})

    def test_keywords(self):
        self.refuses("ld de,16513\n ld bc,1\n call $0B6B", "keywords")

    def test_patterns_from_the_original_rom(self):
        self.refuses("ld a,$0C\n ld i,a", "no pixel patterns at $0C00")

    def test_frames_used_as_a_pause(self):
        self.refuses(f"ld hl,3\n ld ({FRAMES}),hl", "PAUSE")

    def test_a_rom_that_is_not_zx81_basic(self):
        self.write("blank.rom", bytes(8192))
        done = self.zxgold("run", self.scenario("nop", {"wait": 1}, rom="blank.rom"), status=2)
        self.assertIn("does not start ZX81 BASIC", done.stderr)


class Files(Zx81Case):
    def test_short_and_padded_files(self):
        image = self.basic(PRINT_A + " ret", RAND + USR + number(16514)).read_bytes()
        for name, content in (("a.P", image + bytes(99)), ("b.81", image),
                              ("c.p81", b"\x26\xa7" + image)):
            text = self.zxgold("run", self.write(name, content), "--frames", 9, "--text").stdout
            self.assertEqual(text.split(), ["A", "0/10"])
        done = self.zxgold("run", self.write("d.p", image[:-3]), "--frames", 1, status=2)
        self.assertRegex(done.stderr, f"{len(image) - 3} bytes.*{len(image)}")


class HighResolution(Zx81Case):
    def test_wrx_needs_no_option(self):
        """A driver of its own shows a row of 32 cells over and over, from $6000 on."""
        code = """call $0F23
            ld hl,$6000
            fill: ld (hl),$FF
            inc l
            jr nz,fill
            ld a,h
            ld i,a
            picture: in a,($FE)
            ld b,50
            djnz $
            out ($FF),a
            ld de,300
            scan: xor a
            ld r,a
            call cells+$8000
            dec de
            ld a,d
            or e
            jp nz,scan
            jr picture
            cells: defs 32
            ret"""
        row = [f"pixel({x}, 100)" for x in range(0, 256, 8)]
        lit = self.values(self.scenario(code, {"wait": 9}), *row)
        dark = self.values(self.scenario(code, {"wait": 3}, {"poke": 0x6000, "value": [0] * 64},
                                         {"wait": 3}), *row)
        self.assertGreater(sum(lit), 8)
        self.assertEqual(sum(dark), 0)
